"""The side panel: what is due, what the GM has prepared and noted, and what to press next."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from engine.tracker.roster.notes import ListedNote, recent_notes
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time.durations import ROUND
from engine.tracker.time.verbs import AgendaLine
from saves.session import Session
from tui.art.parts import LABEL, STORY, SUM, beside, heading
from tui.tracker.board.what_next import Step, steps_for
from tui.widgets.canvas import Canvas
from tui.widgets.paint import KEY, cell, first_lines, hanging, text, wrapped

_MOST_PROSE = 72
_TWO_COLUMNS_FROM = 80
_MOST_DUE = 6
_MOST_NOTES = 3
_MOST_NOTE_LINES = 4
_MOST_ENCOUNTERS = 6


class Section(NamedTuple):
    title: str
    aside: str
    lines: list[Content]


class BoardSide(Canvas):
    """Shows its sections from the top, as far as they fit. A further panel is one more `Section`."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__()
        self._session = session
        self.agenda: Sequence[AgendaLine] = ()
        self._notes: list[ListedNote] | None = None

    def forget_notes(self) -> None:
        """Have the notes read again, which is too slow to do at every key."""
        self._notes = None

    def _sections(self, width: int) -> list[Section]:
        table = self._session.table
        if self._notes is None:
            self._notes = recent_notes(self._session.past, _MOST_NOTES)
        notes = [line for note in self._notes for line in _note_lines(note.text, note.secret, width)]
        sections = [
            Section("DUE", "W sets a timer", _due_lines(table, self.agenda, width)),
            Section("NOTES", "j adds, J reads", notes),
            Section("PREPARED", "p opens", _encounter_lines(table, width)),
            Section("WHAT NEXT", "? lists all keys", _step_lines(steps_for(table), width)),
        ]
        return [section for section in sections if section.lines]

    def draw(self, size: Size) -> list[Content]:
        if size.width < _TWO_COLUMNS_FROM:
            return _stacked(self._sections(size.width), size.width, size.height)
        width = min(_MOST_PROSE, size.width // 2 - 2)
        sections = self._sections(width)
        half = (len(sections) + 1) // 2
        left = _stacked(sections[:half], width, size.height)
        right = _stacked(sections[half:], width, size.height)
        return beside((left, width), (right, width), gap=4)


def _stacked(sections: Sequence[Section], width: int, rows: int) -> list[Content]:
    lines: list[Content] = []
    for section in sections:
        room = rows - len(lines) - 1
        if room < 1:
            break
        body = first_lines(section.lines, room, width)
        lines += [heading(section.title, width, section.aside), *body, text()]
    return lines


@lru_cache(maxsize=16)
def _note_lines(note: str, is_secret: bool, width: int) -> list[Content]:
    words = text(("GM only · ", "bold italic $primary") if is_secret else "", (note, STORY))
    lines = first_lines(wrapped(words, width - 2), _MOST_NOTE_LINES, width - 2)
    return [text(("│ ", SUM), line) for line in lines]


def _is_pressing(table: GmTable, due: AgendaLine) -> bool:
    return due.at - table.clock <= ROUND


def _due_lines(table: GmTable, agenda: Sequence[AgendaLine], width: int) -> list[Content]:
    if not agenda:
        return [text(("Nothing is due.", SUM))]
    lines = []
    for due in agenda[:_MOST_DUE]:
        is_pressing = _is_pressing(table, due)
        lines += _due_paragraph(due.what, due.exactly_when if is_pressing else due.when, is_pressing, width)
    if len(agenda) > _MOST_DUE:
        lines.append(text((f"  and {len(agenda) - _MOST_DUE} more, which :due lists", SUM)))
    return lines


@lru_cache(maxsize=64)
def _due_paragraph(what: str, when: str, is_pressing: bool, width: int) -> list[Content]:
    if is_pressing:
        return hanging(("! ", "bold $warning"), text((what, "bold"), (f" {when}", "$warning")), width)
    return hanging(("· ", SUM), text(what, (f" {when}", LABEL)), width)


class DueLine(Canvas):
    """What is due, in one line, for a screen with no side panel."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__(classes="line")
        self._session = session
        self.agenda: Sequence[AgendaLine] = ()

    def draw(self, size: Size) -> list[Content]:
        return [_due_line(self._session.table, self.agenda, size.width)]


def _due_line(table: GmTable, agenda: Sequence[AgendaLine], width: int) -> Content:
    line = text(("DUE ", "bold $warning"))
    for shown, due in enumerate(agenda):
        style = "bold" if _is_pressing(table, due) else ""
        longer = text(line, (" · " if shown else "", SUM), (due.what, style), (f" {due.when}", LABEL))
        still_to_come = len(agenda) - shown - 1
        if shown and longer.cell_length + len(_more(still_to_come)) > width:
            return cell(text(line, (_more(still_to_come + 1), SUM)), width)
        line = longer
    return cell(line, width)


def _more(count: int) -> str:
    return f" · {count} more" if count else ""


def _encounter_lines(table: GmTable, width: int) -> list[Content]:
    lines = []
    for encounter in list(table.encounters.values())[:_MOST_ENCOUNTERS]:
        groups = [
            f"{group.monster.name} ×{group.count}" if group.count > 1 else group.monster.name
            for group in encounter.groups
        ]
        lines.append(cell(text((encounter.name, "bold"), (f"  {', '.join(groups)}", LABEL)), width))
    return lines


@lru_cache(maxsize=16)
def _step_lines(steps: tuple[Step, ...], width: int) -> list[Content]:
    widest = max((len(step.key) for step in steps), default=0)
    lines = []
    for step in steps:
        lines += hanging((f"{step.key:>{widest}}  ", KEY), (step.does, LABEL), width)
    return lines
