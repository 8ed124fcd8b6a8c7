"""Lays a solo table out for a window: the story between fights, or a fight."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from textual.content import Content
from textual.geometry import Size

from engine.core.seat_view import LogRow, Person, SeatView
from engine.core.story_view import Story
from engine.tracker.events import TrackerEvent
from tui.art.letters import Font
from tui.art.look import Look, Role
from tui.art.parts import LABEL, beside, heading
from tui.guest.panes.reading import chart_of
from tui.guest.parts import log_lines
from tui.guest.tale import people, prose
from tui.tracker.maps.painter import map_lines
from tui.tracker.players.banner import Headline, banner_of
from tui.widgets.paint import Part, text, wrapped

Prompt = Callable[[int, int], list[Content]]
"""Draws the box of what can be done, for a width and in at most so many rows."""

_ROOMY = Size(110, 33)
SIDE_BY_SIDE = 110
_LEAST_PROSE_ROWS = 7
_LEAST_LOG_ROWS = 4
_GAP = 3
_FIGHT_BEGINS = TrackerEvent.PHRASES["fight"].text
_ROLL_ROLES: dict[str, Role] = {"good": "success", "bad": "error"}


class Drawn(NamedTuple):
    lines: list[Content]
    window: prose.Window | None = None


def _is_roomy(size: Size) -> bool:
    return size.width >= _ROOMY.width and size.height >= _ROOMY.height


def _margin(size: Size) -> int:
    return 2 if size.width >= SIDE_BY_SIDE else 1


def _indented(lines: Sequence[Content], size: Size) -> list[Content]:
    return [text(" " * _margin(size), line) for line in lines]


def _padded(lines: list[Content], rows: int) -> list[Content]:
    return lines + [text()] * (rows - len(lines))


def _side(view: SeatView, side: str) -> list[Person]:
    return [person for person in view.people if person.side == side]


def _party(view: SeatView) -> list[Person]:
    """List the heroes by name, so that their cards keep their places when the order of turns changes."""
    return sorted(_side(view, "party"), key=lambda person: person.name)


def _recent(view: SeatView) -> Sequence[LogRow]:
    """Give the log, or in a fight only that fight's part of it."""
    starts = [place for place, row in enumerate(view.log) if row.text == _FIGHT_BEGINS]
    return view.log[starts[-1] :] if view.round and starts else view.log


def _log(view: SeatView, width: int, rows: int) -> list[Content]:
    if rows < 2:
        return []
    latest = [row for row in _recent(view) if row.tone != "story"][-rows:]
    latest = [replace(row, by="") if row.by == view.seat else row for row in latest]
    return [heading("WHAT HAPPENS", width), *log_lines(latest, width)[-(rows - 1) :]]


def _headline(view: SeatView, story: Story) -> Headline:
    if story.ending:
        return Headline("★ VICTORY" if story.ending.won else "† DEFEAT", story.ending.title)
    places = [beat.text for beat in story.so_far if beat.kind == "place"]
    return Headline(story.title.upper(), places[-1] if places else view.place or story.title)


def _map_and_log(view: SeatView, size: Size, look: Look) -> list[Content]:
    lines: list[Content] = []
    if view.reminders and not (view.story and view.story.ending):
        lines += [heading("COMING", size.width)]
        lines += [text(due.text, "  ", (due.when, "$warning")) for due in view.reminders[:3]]
    if view.map:
        room = Size(size.width, max(size.height * 2 // 3 - len(lines), 5))
        lines += [heading("MAP", size.width), *map_lines(chart_of(view.map), room, look, may_grow=True)]
    return lines + _log(view, size.width, size.height - len(lines))


def story_page(view: SeatView, story: Story, prompt: Prompt, scrolled: int, size: Size, look: Look) -> Drawn:
    """Draw the story above its choices. The banner and the cards give way to what is yet to be read."""
    width = size.width - 2 * _margin(size)
    is_roomy = _is_roomy(size)
    column = max(prose.MEASURE, min(width * 5 // 8, 104)) if size.width >= SIDE_BY_SIDE else width
    party = people.strip(_party(view), width)[:2]
    if is_roomy:
        party = [text(), *(people.cards(_party(view), width, look) or party), text()]
    leaf = prose.leaf_of(story.so_far, column)
    above = Font.LARGE.rows + 2 if is_roomy else 0
    box = prompt(column, size.height - len(party) - min(leaf.unread, _LEAST_PROSE_ROWS) - above)

    font = Font.LARGE if is_roomy else Font.SMALL
    banner = [*banner_of(_headline(view, story), None, "", size.width, font, look), text()]
    rows = size.height - len(party) - len(box)
    if not (is_roomy or story.ending or rows - len(banner) >= leaf.unread):
        banner = []
    rows -= len(banner)
    gap = [text()] if rows > leaf.unread else []
    window = prose.window_on(leaf, rows - len(gap), scrolled)
    middle = _padded([*window.lines, *gap, *box], rows + len(box))
    if column < width:
        aside = Size(width - column - _GAP, len(middle))
        side = _map_and_log(view, aside, look)[: len(middle)]
        middle = beside((middle, column), (side, aside.width), gap=_GAP)
    return Drawn([*banner, *_indented([*middle, *party], size)], window)


def _fight_banner(view: SeatView, width: int, font: Font | None, look: Look) -> list[Content]:
    now = Headline("▶ YOUR TURN" if view.my_turn else "▶ NOW", view.turn or "Nobody")
    coming = Headline("NEXT", view.next) if view.next else None
    return banner_of(now, coming, f"Round {view.round}", width, font, look)


def _both_sides(view: SeatView, width: int, most: int) -> list[Content]:
    half = (width - _GAP) // 2
    foes = people.listing("FOES", _side(view, "foes"), half, most)
    return beside((people.listing("HEROES", _party(view), half, most), half), (foes, half), gap=_GAP)


def _last_roll(view: SeatView, width: int, look: Look) -> list[Content]:
    roll = view.last_roll
    if roll is None or all(row.text != roll.line for row in _recent(view)):
        return []
    columns: list[tuple[Sequence[Part], int]] = []
    figures: list[tuple[str, Role]] = [(roll.outcome, _ROLL_ROLES.get(roll.tone, "foreground"))]
    if roll.total is not None:
        figures.insert(0, (str(roll.total), "foreground"))
    for words, role in figures:
        letters = look.large_words(words, width // 2, role)
        columns.append((letters, letters[0].cell_length if len(letters) > 1 else len(words)))
    return [heading("LAST ROLL", width), *beside(*columns), *wrapped(text((roll.line, LABEL)), width)[:2]]


def fight_page(view: SeatView, prompt: Prompt, size: Size, look: Look) -> Drawn:
    width = size.width - 2 * _margin(size)
    if not _is_roomy(size):
        sides = _both_sides(view, width, max(4, size.height // 4))
        box = prompt(width, size.height - len(sides) - _LEAST_LOG_ROWS - 2)
        rows = size.height - len(sides) - len(box)
        banner = _fight_banner(view, size.width, Font.SMALL, look)
        if rows - len(banner) < _LEAST_LOG_ROWS:
            banner = _fight_banner(view, size.width, None, look)
        rows -= len(banner)
        return Drawn([*banner, *_indented([*sides, *_padded(_log(view, width, rows), rows), *box], size)])

    banner = _fight_banner(view, size.width, Font.LARGE, look)
    foes = _side(view, "foes")
    standing = [foe for foe in foes if not foe.down]
    cards = people.cards(foes, width, look) or people.cards(standing, width, look)
    above = [text(), *(cards or people.listing("FOES", foes, width // 2, 6)), text()]
    below = [text(), *(people.cards(_party(view), width, look) or people.strip(_party(view), width)), text()]
    rows = size.height - len(banner) - len(above) - len(below)
    column = width // 2
    left = prompt(column, rows)
    roll = _last_roll(view, column, look)
    if len(left) + len(roll) <= rows:
        left = _padded(left, rows - len(roll)) + roll
    log = _log(view, width - column - _GAP, rows)
    middle = beside((_padded(left, rows), column), (log, width - column - _GAP), gap=_GAP)
    return Drawn([*banner, *_indented([*above, *middle, *below], size)])
