"""Fits the players' board to a window, in the richest form that there is room for."""

from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from engine.tracker.time.durations import format_duration
from engine.tracker.views.report import rows_of
from engine.tracker.views.shapes import CharacterView, PlayerView, RollView
from tui.art.letters import Font, big_letters, fitting_font, thin_numerals
from tui.art.look import Look, Role
from tui.art.parts import LABEL, beside, heading
from tui.tracker.players import people
from tui.tracker.players.banner import banner, later_turns
from tui.tracker.players.people import HUGE_CARD, LARGE_CARD, PORTRAIT_CARD, SMALL_CARD, CardSize, at_foot
from tui.widgets.paint import MUTED, cell, text, wrapped


class _Rows(Enum):
    """The party as a line each, when there is no room for cards."""

    WITH_SUPPLIES = auto()
    BARE = auto()


class _Form(NamedTuple):
    banner: Font | None
    party: CardSize | _Rows
    roll: Font | None
    spaced: bool = False


_FOR_PIXELS_ONLY = (
    _Form(Font.HUGE, HUGE_CARD, roll=Font.HUGE, spaced=True),
    _Form(Font.HUGE, LARGE_CARD, roll=Font.HUGE, spaced=True),
    _Form(Font.HUGE, LARGE_CARD, roll=Font.LARGE, spaced=True),
)
_RICHEST_FIRST = (
    _Form(Font.HUGE, PORTRAIT_CARD, roll=Font.LARGE, spaced=True),
    _Form(Font.HUGE, PORTRAIT_CARD, roll=Font.LARGE),
    _Form(Font.LARGE, PORTRAIT_CARD, roll=Font.LARGE),
    _Form(Font.LARGE, PORTRAIT_CARD, roll=None),
    _Form(Font.LARGE, SMALL_CARD, roll=Font.LARGE, spaced=True),
    _Form(Font.LARGE, SMALL_CARD, roll=Font.LARGE),
    _Form(Font.LARGE, _Rows.WITH_SUPPLIES, roll=Font.LARGE),
    _Form(Font.LARGE, _Rows.WITH_SUPPLIES, roll=None),
    _Form(Font.SMALL, _Rows.WITH_SUPPLIES, roll=None),
    _Form(Font.SMALL, _Rows.BARE, roll=None),
    _Form(None, _Rows.BARE, roll=None),
)
_SCROLL_BAR = 1
_TWO_COLUMNS = 76
_LEAST_ROLL_WORDS = 18
_ROLL_ROLES: dict[str | None, Role] = {"party": "success", "foes": "error", None: "foreground"}


class _Parts:
    """Draws the costly parts of one board, each once, since several of its forms may share them."""

    def __init__(self, view: PlayerView, width: int, look: Look) -> None:
        self.banner = cache(partial(banner, view, width, look=look))
        self.party = cache(partial(_party, _party_in(view), width - 2 * _margin(width), look))


def board_lines(view: PlayerView, size: Size, look: Look) -> list[Content]:
    """Return lines that fit in `size`, or else the plainest form, which must be scrolled."""
    forms = _FOR_PIXELS_ONLY + _RICHEST_FIRST if look.pixels else _RICHEST_FIRST
    parts = _Parts(view, size.width, look)
    for form in forms:
        if isinstance(form.party, CardSize) and form.party.least_width > size.width - 2:
            continue
        if _least_rows(view, size.width, look, form) > size.height:
            continue
        lines = _in_form(view, size, look, form, parts)
        if len(lines) <= size.height:
            return lines
    return _scrolled(view, Size(size.width - _SCROLL_BAR, size.height), look)


def _least_rows(view: PlayerView, width: int, look: Look, form: _Form) -> int:
    """Return a height that a form cannot be under. Drawing one only to find it too tall is slow."""
    inner = width - 2 * _margin(width)
    rows = form.banner.rows + 1 if form.banner and look.pixels else 0
    if isinstance(form.party, CardSize) and look.pixels:
        rows += people.least_card_rows(len(_party_in(view)), inner, form.party)
    foes = [who for who in rows_of(view) if who["side"] == "foes"]
    return rows + people.least_foe_rows(len(foes), inner)


def _margin(width: int) -> int:
    return 2 if width >= 100 else 1


def _scrolled(view: PlayerView, size: Size, look: Look) -> list[Content]:
    """Return the plainest form with supplies at its end, where they push nothing out of sight."""
    supplies = people.supply_list(_party_in(view), size.width - 2)
    plainest = _in_form(view, size, look, _RICHEST_FIRST[-1], _Parts(view, size.width, look))
    return [*plainest, *(text(" ", line) for line in supplies)]


def _party_in(view: PlayerView) -> list[CharacterView]:
    """List the party in order of arrival, so that a card keeps its place from one fight to the next."""
    return [who for who in view["characters"] if who["side"] == "party"]


def _in_form(view: PlayerView, size: Size, look: Look, form: _Form, parts: _Parts) -> list[Content]:
    margin = _margin(size.width)
    width = size.width - 2 * margin
    gap = [text()] if form.spaced else []
    characters = rows_of(view)
    party = _party_in(view)
    foes = [who for who in characters if who["side"] == "foes"]

    head = parts.banner(form.banner)
    body = [*later_turns(view, width), *_timers(view, width), *gap]
    if party:
        body += [*parts.party(form.party), *gap]
    if neutrals := [who for who in characters if who["side"] == "neutral"]:
        body += [*people.neutral_list(neutrals, width), *gap]
    if not characters:
        body.append(text(("Nobody is here yet.", MUTED)))
    rows_left = size.height - len(head) - len(body) - len(gap)
    body += [*_foes_and_roll(foes, view["last_roll"], Size(width, rows_left), look, form), *gap]
    return [*head, *(text(" " * margin, line) for line in body)]


def _timers(view: PlayerView, width: int) -> list[Content]:
    timers = [
        f"{timer['text']} in {format_duration(timer['due'] - view['clock'], 2)}" for timer in view["timers"]
    ]
    if not timers:
        return []
    return wrapped(text(("SOON ", f"bold {LABEL}"), (" · ".join(timers), "$warning")), width)


def _party(party: list[CharacterView], width: int, look: Look, form: CardSize | _Rows) -> list[Content]:
    if isinstance(form, CardSize):
        return people.party_cards(party, width, form, look)
    return people.party_rows(party, width, supplies=form is _Rows.WITH_SUPPLIES)


def _foes_and_roll(
    foes: list[CharacterView], roll: RollView | None, size: Size, look: Look, form: _Form
) -> list[Content]:
    width, rows = size
    if roll is None:
        return people.foe_list(foes, width, rows) if foes else []
    if foes and form.roll and width >= _TWO_COLUMNS:
        half = (width - 4) // 2
        roll_lines = _large_roll(roll, half, form.roll, look)
        both = beside((people.foe_list(foes, half, rows), half), (roll_lines, half), gap=4)
        if len(both) <= rows:
            return both
    roll_lines = _large_roll(roll, width, form.roll, look) if form.roll else [_roll_line(roll, width)]
    return roll_lines + (people.foe_list(foes, width, rows - len(roll_lines)) if foes else [])


def _headline(roll: RollView) -> Content:
    total = "" if roll["total"] is None else f"{roll['total']} "
    return text((total, "bold"), (roll["outcome"].upper(), f"bold ${_ROLL_ROLES[roll['favors']]}"))


def _roll_line(roll: RollView, width: int) -> Content:
    return cell(text(("ROLL ", f"bold {LABEL}"), _headline(roll), "  ", (roll["line"], MUTED)), width)


def _large_roll(roll: RollView, width: int, largest: Font, look: Look) -> list[Content]:
    """Return the total and the outcome in large letters, as far as they fit, beside the roll's line."""
    columns: list[tuple[list[Content], int]] = []
    room = width
    if roll["total"] is not None:
        total = str(roll["total"])
        if look.pixels:
            digits = look.large_words(total, room // 2, "foreground", largest)
        else:
            digits = thin_numerals(total, "bold")
        columns.append((digits, min(digits[0].cell_length, room // 2)))
        room -= columns[0][1] + 3
    role = _ROLL_ROLES[roll["favors"]]
    words: list[Content] = []
    font = fitting_font(roll["outcome"], room - _LEAST_ROLL_WORDS) if look.pixels else None
    if font:
        letters = big_letters(roll["outcome"], font, (look.color(role),))
        columns.append((at_foot(letters, largest.rows), letters[0].cell_length))
        room -= letters[0].cell_length + 3
    elif roll["outcome"]:
        words.append(text((roll["outcome"].upper(), f"bold ${role}")))
    words += wrapped(text(roll["line"]), room)
    words = words[: largest.rows]
    if largest is Font.HUGE:
        words = at_foot(words, largest.rows)
    lines = beside(*columns, (words, room), gap=3)
    return [heading("LAST ROLL", width), *lines, *[text()] * (largest.rows - len(lines))]
