"""Fits the players' board to a window, in the richest form that there is room for."""

from typing import Literal, NamedTuple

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
from tui.widgets.paint import MUTED, Part, cell, text, wrapped


class _Form(NamedTuple):
    letters: Font | None
    party: Literal["portraits", "cards", "rows", "bare rows"]
    large_roll: bool
    spaced: bool = False


_RICHEST_FIRST = (
    _Form(Font.HUGE, "portraits", large_roll=True, spaced=True),
    _Form(Font.HUGE, "portraits", large_roll=True),
    _Form(Font.LARGE, "portraits", large_roll=True),
    _Form(Font.LARGE, "portraits", large_roll=False),
    _Form(Font.LARGE, "cards", large_roll=True, spaced=True),
    _Form(Font.LARGE, "cards", large_roll=True),
    _Form(Font.LARGE, "rows", large_roll=True),
    _Form(Font.LARGE, "rows", large_roll=False),
    _Form(Font.SMALL, "rows", large_roll=False),
    _Form(Font.SMALL, "bare rows", large_roll=False),
    _Form(None, "bare rows", large_roll=False),
)
_SCROLL_BAR = 1
_TWO_COLUMNS = 76
_LEAST_ROLL_WORDS = 18
_ROLL_ROLES: dict[str | None, Role] = {"party": "success", "foes": "error", None: "foreground"}


def board_lines(view: PlayerView, size: Size, look: Look) -> list[Content]:
    """Return lines that fit in `size`, or else the plainest form, which must be scrolled."""
    for form in _RICHEST_FIRST:
        lines = _in_form(view, size, look, form)
        if len(lines) <= size.height:
            return lines
    return _scrolled(view, Size(size.width - _SCROLL_BAR, size.height), look)


def _scrolled(view: PlayerView, size: Size, look: Look) -> list[Content]:
    """Return the plainest form with supplies at its end, where they push nothing out of sight."""
    supplies = people.supply_list(_party_in(view), size.width - 2)
    return [*_in_form(view, size, look, _RICHEST_FIRST[-1]), *(text(" ", line) for line in supplies)]


def _party_in(view: PlayerView) -> list[CharacterView]:
    """List the party in order of arrival, so that a card keeps its place from one fight to the next."""
    return [who for who in view["characters"] if who["side"] == "party"]


def _in_form(view: PlayerView, size: Size, look: Look, form: _Form) -> list[Content]:
    margin = 2 if size.width >= 100 else 1
    width = size.width - 2 * margin
    gap = [text()] if form.spaced else []
    characters = rows_of(view)
    party = _party_in(view)
    foes = [who for who in characters if who["side"] == "foes"]

    head = banner(view, size.width, form.letters, look)
    body = [*later_turns(view, width), *_timers(view, width), *gap]
    if party:
        body += [*_party(party, width, look, form), *gap]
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


def _party(party: list[CharacterView], width: int, look: Look, form: _Form) -> list[Content]:
    if form.party in ("portraits", "cards"):
        return people.party_cards(party, width, look, portraits=form.party == "portraits")
    return people.party_rows(party, width, supplies=form.party == "rows")


def _foes_and_roll(
    foes: list[CharacterView], roll: RollView | None, size: Size, look: Look, form: _Form
) -> list[Content]:
    width, rows = size
    if roll is None:
        return people.foe_list(foes, width, rows) if foes else []
    if foes and form.large_roll and width >= _TWO_COLUMNS:
        half = (width - 4) // 2
        both = beside((people.foe_list(foes, half, rows), half), (_large_roll(roll, half, look), half), gap=4)
        if len(both) <= rows:
            return both
    roll_lines = _large_roll(roll, width, look) if form.large_roll else [_roll_line(roll, width)]
    return roll_lines + (people.foe_list(foes, width, rows - len(roll_lines)) if foes else [])


def _headline(roll: RollView) -> Content:
    total = "" if roll["total"] is None else f"{roll['total']} "
    return text((total, "bold"), (roll["outcome"].upper(), f"bold ${_ROLL_ROLES[roll['favors']]}"))


def _roll_line(roll: RollView, width: int) -> Content:
    return cell(text(("ROLL ", f"bold {LABEL}"), _headline(roll), "  ", (roll["line"], MUTED)), width)


def _large_roll(roll: RollView, width: int, look: Look) -> list[Content]:
    """Return the total and the outcome in large letters, as far as they fit, beside the roll's line."""
    columns: list[tuple[list[Content], int]] = []
    room = width
    if roll["total"] is not None:
        total = str(roll["total"])
        digits = (
            look.large_words(total, room // 2, "foreground") if look.pixels else thin_numerals(total, "bold")
        )
        columns.append((digits, min(digits[0].cell_length, room // 2)))
        room -= columns[0][1] + 3
    role = _ROLL_ROLES[roll["favors"]]
    words: list[Part] = []
    font = fitting_font(roll["outcome"], room - _LEAST_ROLL_WORDS) if look.pixels else None
    if font:
        letters = big_letters(roll["outcome"], font, (look.color(role),))
        columns.append(([text()] * (Font.LARGE.rows - font.rows) + letters, letters[0].cell_length))
        room -= letters[0].cell_length + 3
    elif roll["outcome"]:
        words.append((roll["outcome"].upper(), f"bold ${role}"))
    words += wrapped(text(roll["line"]), room)
    lines = beside(*columns, (words[: Font.LARGE.rows], room), gap=3)
    return [heading("LAST ROLL", width), *lines, *[text()] * (Font.LARGE.rows - len(lines))]
