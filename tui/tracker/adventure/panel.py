"""The present place, as the GM's table shows it: its text, its hooks and its exits."""

from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.fights import fight_at
from engine.tracker.adventure.parsed import Adventure, Hook, Place
from engine.tracker.adventure.stored import Progress, Visit
from engine.tracker.state import GmTable, TrackerContent
from engine.words import counted
from saves.session import Session
from tui.art.parts import LABEL, SUM, heading
from tui.tracker.adventure.choices import choice_lines
from tui.tracker.adventure.outlook import Outlook, chance_rows, chances, hook_title, outlook, scene_of
from tui.tracker.adventure.prose import hook_cap, next_passage, place_title, prose
from tui.tracker.board.section import Section, rows_of
from tui.widgets.paint import KEY, cell, clickable, first_lines, short, text

_MOST_EXIT_ROWS = 3


class Outlooks:
    """Keeps hooks' odds for as long as nothing that bears on them changes."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._session = session
        self._known: dict[str, Outlook] = {}
        self._table = session.table

    def of(self, hook: Hook) -> Outlook:
        if self._session.table is not self._table:
            self._table = self._session.table
            self._known.clear()
        if hook.command not in self._known:
            self._known[hook.command] = outlook(self._session, hook)
        return self._known[hook.command]


class _Fitted(NamedTuple):
    sections: list[Section]
    shows_passage: bool
    is_cut: bool


class PlacePanel:
    """Makes the side panel's sections for the place where the party is."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._session = session
        self._outlooks = Outlooks(session)
        self.shows_passage = False
        """Whether the passage that was last read was drawn whole."""
        self.is_cut = False
        """Whether some of the text did not fit when it was last drawn."""
        self._table = session.table
        self._fitted: dict[tuple[int, int], _Fitted] = {}
        self.is_behind = False
        """Whether its odds may be those of an earlier turn, which they stay until `catch_up` is called."""

    def sections(self, width: int, rows: int) -> list[Section]:
        """Fit the place into `rows`. The hooks take at most half, and the text has what is left."""
        before, self._table = self._table, self._session.table
        if _is_another_turn_here(before, self._table):
            self.is_behind = True
        elif before is not self._table:
            self.catch_up()
        if (width, rows) not in self._fitted:
            sections = self._fit(width, rows)
            self._fitted[width, rows] = _Fitted(sections, self.shows_passage, self.is_cut)
        sections, self.shows_passage, self.is_cut = self._fitted[width, rows]
        return sections

    def catch_up(self) -> None:
        self._fitted.clear()
        self.is_behind = False

    def _fit(self, width: int, rows: int) -> list[Section]:
        adventure, place = _whereabouts(self._session)
        progress = self._session.table.progress
        visit = progress.at(place.name)
        exits = exit_lines(place, progress, width)
        if not place.name and not exits and adventure.places:
            exits = [text(("G takes the party to its first place.", SUM))]
        lists = [Section("EXITS", "G goes", exits)] if exits else []
        choices = []
        if self._session.table.solo or place.is_played_by_choices():
            choices = choice_lines(self._session, width, max(2, (rows - rows_of(lists)) // 3))
        if choices:
            lists.insert(0, Section("CHOICES", "| takes one", choices))
        if place.hooks:
            most = max(2, (rows - rows_of(lists)) // (3 if choices else 2) - 2)
            hooks = hook_lines(place, visit, self._outlooks.of, width, most)
            has_fight = not self._session.table.present("foes") and fight_at(scene_of(self._session), place)
            keys = "h runs, O forecasts" if has_fight else "h runs"
            lists.insert(1 if choices else 0, Section("HOOKS", keys, hooks))
        words = self._text(place, progress, width, max(2, rows - rows_of(lists) - 2))
        state = reading_state(place, visit)
        title = title_of(adventure, place).truncate(max(8, width - state.cell_length - 3), ellipsis=True)
        return [Section(title, state, words), *lists]

    def _text(self, place: Place, progress: Progress, width: int, rows: int) -> list[Content]:
        """Return as much of the text as fits, with the passage that is being read in view."""
        visit = progress.at(place.name)
        lines, extents = prose(place.blocks, visit, width, brief=True)
        self.shows_passage = True
        self.is_cut = len(lines) > rows
        if not self.is_cut:
            return lines or [text(("The text has nothing here." if place.name else "The story begins.", SUM))]
        shown = rows - 1
        wanted = progress.showing or next_passage(place, visit)
        passage = [
            extent for block, extent in zip(place.blocks, extents, strict=True) if block.passage == wanted
        ]
        first = 0
        if wanted and passage and passage[-1].stop > shown:
            first = min(passage[0].start, len(lines) - shown)
            self.shows_passage = passage[-1].stop <= first + shown
        more = text(("#", KEY), (f" shows {counted(len(lines) - shown, 'more line')}", SUM))
        return [*lines[first : first + shown], clickable(more, "screen.adventure")]


def _is_another_turn_here(before: GmTable, now: GmTable) -> bool:
    if not (before.fight and now.fight) or before.fight.turn == now.fight.turn:
        return False
    return before.adventure == now.adventure and before.progress == now.progress


def _whereabouts(session: Session[GmTable, TrackerContent]) -> tuple[Adventure, Place]:
    adventure = adventure_of(session.table, session.game)
    assert adventure
    return adventure, adventure.places.get(session.table.progress.place, adventure.opening)


def title_of(adventure: Adventure, place: Place) -> Content:
    return text((place_title(place, adventure.title).upper(), "bold $text-story"))


def reading_state(place: Place, visit: Visit) -> Content:
    """Say what the key that reads aloud would do."""
    if not place.passages:
        return text()
    number = next_passage(place, visit)
    if not number:
        return text(("✓ read", SUM))
    in_turn = [passage.number for passage in place.gm_passages()]
    which = f" {in_turn.index(number) + 1} of {len(in_turn)}" if len(in_turn) > 1 else " aloud"
    return clickable(text((">", KEY), (f" reads{which}", LABEL)), "screen.read_aloud")


def hook_lines(
    place: Place, visit: Visit, look_ahead: Callable[[Hook], Outlook], width: int, rows: int
) -> list[Content]:
    """List the hooks with their odds. If there are too many, those that are not spent come first."""
    offered = place.gm_hooks()
    hooks = list(offered)
    if len(hooks) > rows:
        unspent_first = sorted(hooks, key=lambda hook: hook.number in visit.spent)
        hooks = sorted(unspent_first[: max(1, rows - 1)], key=lambda hook: hook.number)
    spare = rows - len(hooks) - (1 if len(hooks) < len(offered) else 0)
    lines = []
    for hook in hooks:
        is_spent = hook.number in visit.spent
        cap = hook_cap(hook.number, is_spent)
        title = text(cap, " ", (hook_title(hook), SUM if is_spent else "bold"))
        details = []
        if not is_spent and spare > 0:
            details = _details(hook, look_ahead(hook), width - cap.cell_length - 1)[:spare]
            spare -= len(details)
        lines.append(clickable(cell(title, width), f"screen.hook({hook.number})"))
        lines += [text(" " * (cap.cell_length + 1), line) for line in details]
    if len(hooks) < len(offered):
        lines.append(text((f"and {len(offered) - len(hooks)} more", SUM)))
    return lines


def _details(hook: Hook, ahead: Outlook, width: int) -> list[Content]:
    command = text((hook.command, SUM)) if hook.cue else text()
    odds = chances(ahead)
    if command and odds and command.cell_length + odds.cell_length + 2 <= width:
        return [text(command, "  ", odds)]
    rows = first_lines(chance_rows(ahead, width), 2, width)
    return [*rows, cell(command, width)] if command else rows


def exit_marks(place: Place, progress: Progress) -> list[Content]:
    marks = []
    for way in place.exits:
        if way.place in progress.visits:
            marks.append(text((f"✓ {short(way.place, 36)}", SUM)))
        else:
            marks.append(text(("→ ", "$secondary"), (short(way.place, 36), "bold")))
    return marks


def exit_lines(place: Place, progress: Progress, width: int) -> list[Content]:
    """Set the exits side by side, and never break one across two lines."""
    rows: list[Content] = []
    for mark in exit_marks(place, progress):
        if rows and rows[-1].cell_length + 3 + mark.cell_length <= width:
            rows[-1] = text(rows[-1], "   ", mark)
        else:
            rows.append(mark)
    return [clickable(row, "screen.go") for row in first_lines(rows, _MOST_EXIT_ROWS, width)]


def strip_lines(session: Session[GmTable, TrackerContent], width: int) -> list[Content]:
    """Sum the present place up in three lines, for a screen with no side panel."""
    adventure, place = _whereabouts(session)
    progress = session.table.progress
    visit = progress.at(place.name)
    opens = clickable(text(("#", KEY), (" the text", LABEL)), "screen.adventure")
    state = reading_state(place, visit)
    aside = text(state, "  ", opens) if state else opens
    title = title_of(adventure, place).truncate(width - aside.cell_length - 4, ellipsis=True)
    each = max(14, width // max(1, len(place.gm_hooks())) - 7)
    hooks = [
        text(
            hook_cap(hook.number, hook.number in visit.spent),
            (f" {short(hook_title(hook), each)}", SUM if hook.number in visit.spent else ""),
        )
        for hook in place.gm_hooks()
    ]
    exits = text("   ").join(exit_marks(place, progress)) or text(("chooses any place", SUM))
    return [
        heading(title, width, aside),
        clickable(cell(text("  ").join(hooks) or ("There is no hook here.", SUM), width), "screen.hook"),
        clickable(cell(text((" G  ", f"{KEY} on $panel"), " ", exits), width), "screen.go"),
    ]
