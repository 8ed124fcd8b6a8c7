"""The side panel: the present place, what is due, what is prepared and noted, and what to press next."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from textual import work
from textual.content import Content
from textual.geometry import Size

from engine.tracker.adventure.current import is_slow_to_read
from engine.tracker.memory.stored import Kept, Memory
from engine.tracker.roster.notes import ListedNote, recent_notes
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time.durations import ROUND
from engine.tracker.time.verbs import AgendaLine
from engine.words import on_one_line
from saves.session import Session
from tui.art.look import look_of
from tui.art.parts import LABEL, STORY, SUM, beside, heading
from tui.tracker.board.first_reading import read_after_frame
from tui.tracker.board.section import Section, rows_of
from tui.tracker.board.what_next import KeyTip, steps_for
from tui.typeahead import lull
from tui.widgets.canvas import Canvas
from tui.widgets.paint import KEY, cell, first_lines, hanging, text, wrapped

if TYPE_CHECKING:
    from tui.tracker.adventure.panel import PlacePanel
    from tui.tracker.maps.section import MapSection

_MOST_PROSE = 72
_TWO_COLUMNS_FROM = 80
_MOST_DUE = 6
_MOST_NOTES = 3
_MOST_NOTE_LINES = 4
_MOST_ENCOUNTERS = 6
_THREAD_ROWS = 6
_PLACE_STRIP_ROWS = 3
_FEWEST_MAP_ROWS = 6
_MAP_FROM = 42
"""The rows that a window needs before the side panel has a map."""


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

    @cached_property
    def _place_panel(self) -> "PlacePanel":
        from tui.tracker.adventure.panel import PlacePanel

        return PlacePanel(self._session)

    @cached_property
    def _map_section(self) -> "MapSection":
        from tui.tracker.maps.section import MapSection

        return MapSection(self._session)

    def _map(self, most: Size) -> list[Section]:
        section = self._map_section.within(most, look_of(self))
        return [section] if section else []

    def shows_passage(self) -> bool:
        self.draw(self.size)
        return self._place_panel.shows_passage

    def _with_place(self, size: Size) -> list[Section]:
        """Put the present place first. Its text takes the rows that are left by all that must be seen."""
        due, *others = self._sections(size.width)
        # These are always shown, between the place's exits and the sections that may be left out.
        kept = [due] if self.agenda else []
        if self._session.table.memory.threads:
            threads = others.pop(0)
            kept.append(threads._replace(lines=first_lines(threads.lines, _THREAD_ROWS, size.width)))
        map_rows = size.height * 3 // 10 + 1 if self.app.size.height >= _MAP_FROM else 0
        # A section's heading and the gap below it take two rows.
        self._place_panel.sections(size.width, size.height - 1 - rows_of(kept) - map_rows)
        if self._place_panel.is_cut:
            # The GM needs the text more than the far rooms, or what is due tomorrow.
            map_rows = min(map_rows, _FEWEST_MAP_ROWS)
            if self.agenda:
                kept[0] = due._replace(lines=_due_lines(self._session.table, self.agenda, size.width, 2))
        if map_rows:
            kept = [*self._map(Size(size.width, map_rows)), *kept]
        place = self._place_panel.sections(size.width, size.height + 1 - rows_of(kept))
        if self._place_panel.is_behind:
            self._catch_up_place()
        return [*place, *kept, *others]

    @work(group="place", exclusive=True)
    async def _catch_up_place(self) -> None:
        """A turn seldom changes the odds of a hook, so it does not wait for them to be worked out again."""
        await lull(self.app)
        self._place_panel.catch_up()
        self.repaint()

    def _sections(self, width: int) -> list[Section]:
        table = self._session.table
        if self._notes is None:
            self._notes = recent_notes(self._session.past, _MOST_NOTES)
        notes = []
        for note in self._notes:
            if not table.memory.is_thread(note.number):
                notes += _note_lines(on_one_line(note.title, note.text), note.secret, width)
        steps = steps_for(Scene(table, self._session.context()))
        sections = [
            Section("DUE", "W sets a timer", _due_lines(table, self.agenda, width)),
            Section("OPEN THREADS", "J closes", _thread_lines(table.memory, width)),
            Section("NOTES", "j adds, J reads", notes),
            Section("PREPARED", "p opens", _encounter_lines(table, width)),
            Section("WHAT NEXT", "? lists all keys", _step_lines(steps, width)),
        ]
        return [section for section in sections if section.lines]

    def draw(self, size: Size) -> list[Content]:
        if is_slow_to_read(self._session.table):
            return read_after_frame(self, self._session)
        if self._session.table.adventure:
            return _stacked(self._with_place(size), size.width, size.height)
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


def _thread_lines(memory: Memory, width: int) -> list[Content]:
    lines = []
    for thread in memory.threads:
        lines += _thread_paragraph(thread, 2 if len(memory.threads) <= _MOST_NOTES else 1, width)
    return lines


@lru_cache(maxsize=64)
def _thread_paragraph(thread: Kept, most_lines: int, width: int) -> list[Content]:
    words = text(
        ("GM only · ", "bold italic $primary") if thread.secret else "",
        text((thread.title, "bold"), (" · ", SUM)) if thread.title else "",
        (on_one_line("", thread.text), STORY),
    )
    return first_lines(hanging(("◆ ", "$accent"), words, width), most_lines, width)


def _is_pressing(table: GmTable, due: AgendaLine) -> bool:
    return due.at - table.clock <= ROUND


def _due_lines(
    table: GmTable, agenda: Sequence[AgendaLine], width: int, most: int = _MOST_DUE
) -> list[Content]:
    if not agenda:
        return [text(("Nothing is due.", SUM))]
    lines = []
    for due in agenda[:most]:
        is_pressing = _is_pressing(table, due)
        lines += _due_paragraph(due.what, due.exactly_when if is_pressing else due.when, is_pressing, width)
    if len(agenda) > most:
        lines.append(text((f"  and {len(agenda) - most} more, which :due lists", SUM)))
    return lines


@lru_cache(maxsize=64)
def _due_paragraph(what: str, when: str, is_pressing: bool, width: int) -> list[Content]:
    if is_pressing:
        return hanging(("! ", "bold $warning"), text((what, "bold"), (f" {when}", "$warning")), width)
    return hanging(("· ", SUM), text(what, (f" {when}", LABEL)), width)


class DueLine(Canvas):
    """What is due, in one line, for a screen with no side panel. Between fights the place stands above it."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__(classes="line")
        self._session = session
        self.agenda: Sequence[AgendaLine] = ()

    @property
    def _shows_place(self) -> bool:
        return self._session.table.adventure is not None and not self._session.table.fight

    @property
    def rows_wanted(self) -> int:
        return (_PLACE_STRIP_ROWS if self._shows_place else 0) + (1 if self.agenda else 0)

    def draw(self, size: Size) -> list[Content]:
        due = _due_line(self._session.table, self.agenda, size.width)
        if not self._shows_place:
            return [due]
        if is_slow_to_read(self._session.table):
            return read_after_frame(self, self._session)
        from tui.tracker.adventure.panel import strip_lines

        return [*strip_lines(self._session, size.width), due]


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
def _step_lines(steps: tuple[KeyTip, ...], width: int) -> list[Content]:
    widest = max((len(step.key) for step in steps), default=0)
    lines = []
    for step in steps:
        lines += hanging((f"{step.key:>{widest}}  ", KEY), (step.does, LABEL), width)
    return lines
