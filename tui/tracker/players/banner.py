"""The head of the players' screen: whose turn it is and who is next, or else the place or the time."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from engine.tracker.adventure.markdown.links import number_and_title
from engine.tracker.views.players import turns_to_come
from engine.tracker.views.shapes import PlayerView
from tui.art.colors import WHITE, Rgb, mix, ramp, rgb
from tui.art.letters import Font, draw_letters, fitting_font
from tui.art.look import Look
from tui.art.picture import Picture
from tui.widgets.paint import MUTED, cell, left_and_right, short, text

_NIGHT = (rgb("#15112a"), rgb("#2c1e52"))
_GOLD = (rgb("#fff6dc"), rgb("#f2c55c"), rgb("#dd9036"))
_SILVER = (rgb("#e6e2f2"), rgb("#aaa4c4"))
_MARGIN = 2
_GAP = 6
_SIDE_BY_SIDE = 72
"""From this many columns on, who is next stands beside whose turn it is."""


class Headline(NamedTuple):
    label: str
    words: str


def _place_name(view: PlayerView) -> str:
    """Name the place once it has been described. Its number would tell how much has been missed."""
    if not view["place"] or not view["passage"]:
        return ""
    _, title = number_and_title(view["place"])
    return title


def _headlines(view: PlayerView) -> tuple[Headline, Headline | None]:
    if not view["round"]:
        if place := _place_name(view):
            return Headline(view["time"].upper(), place), None
        day, _, hour = view["time"].rpartition(", ")
        return Headline(day.upper(), hour), None
    now = Headline("▶ NOW", view["turn"] or "Nobody")
    if view["next"]:
        return now, Headline("NEXT", view["next"])
    return now, Headline("NEXT", "New round") if view["turn"] else None


def banner(view: PlayerView, width: int, largest: Font | None, look: Look) -> list[Content]:
    """Return the banner in letters of at most this size. Its height does not depend on the names."""
    now, coming = _headlines(view)
    round_number = f"Round {view['round']}" if view["round"] else ""
    return banner_of(now, coming, round_number, width, largest, look)


def banner_of(
    now: Headline, coming: Headline | None, round_number: str, width: int, largest: Font | None, look: Look
) -> list[Content]:
    """Return a banner with `now` in gold, and what is `coming` in silver."""
    if largest is None or not look.pixels:
        return _plain_banner(now, coming, round_number, width, roomy=largest is not None)

    stacked = coming is not None and width < _SIDE_BY_SIDE
    inner = width - 2 * _MARGIN
    top = 1 if largest is Font.HUGE else 0
    foot = top + 1 + largest.rows
    picture = _night(width, foot + 1 if stacked or largest is Font.HUGE else foot)
    picture.write(_MARGIN, top, now.label, _GOLD[1], bold=True)
    picture.write(width - _MARGIN - len(round_number), top, round_number, WHITE, bold=True)
    if coming is None or stacked:
        _draw_words(picture, _MARGIN, foot, now.words, inner, largest, _GOLD)
        if coming:
            picture.write(_MARGIN, foot, short(f"{coming.label}  {coming.words}", inner), WHITE, bold=True)
        return picture.lines()

    # The name of whoever acts comes first, but leaves room for the next in small letters if both then fit.
    least_for_next = Font.SMALL.width_of(coming.words) or inner
    room = inner - _GAP - least_for_next
    if not fitting_font(now.words, room, largest):
        room = inner - _GAP - min(cell_len(coming.words), inner // 3)
    used = _draw_words(picture, _MARGIN, foot, now.words, room, largest, _GOLD)
    room = inner - _GAP - max(used, len(now.label))
    font = fitting_font(coming.words, room, Font.LARGE if largest is Font.HUGE else Font.SMALL)
    needed = max(_width_in(font, coming.words), len(coming.label) + len(round_number) + 2)
    left = width - _MARGIN - min(room, max(needed, inner // 2 - _GAP))
    picture.write(left, foot - (font.rows if font else 1) - 1, coming.label, _SILVER[0], bold=True)
    _draw_words(picture, left, foot, coming.words, room, font, _SILVER)
    return picture.lines()


def _night(width: int, rows: int) -> Picture:
    picture = Picture(width, rows)
    for row in range(rows):
        picture.rectangle(0, 2 * row, width, 2, ramp(_NIGHT, row / rows))
    return picture


def _width_in(font: Font | None, words: str) -> int:
    return (font.width_of(words) or 0) if font else cell_len(words)


def _draw_words(
    picture: Picture,
    left: int,
    foot: int,
    words: str,
    room: int,
    largest: Font | None,
    colors: tuple[Rgb, ...],
) -> int:
    """Draw words that stand on the row above `foot`, as large as fits. Return the columns that they take."""
    font = fitting_font(words, room, largest) if largest else None
    if font is None:
        words = short(words, room)
        picture.write(left, foot - 1, words, mix(colors[0], colors[1], 0.7), bold=True)
    else:
        draw_letters(picture, left, 2 * (foot - font.rows), words, font, colors)
    return _width_in(font, words)


def _plain_banner(
    now: Headline, coming: Headline | None, round_number: str, width: int, roomy: bool
) -> list[Content]:
    inner = width - 2 * _MARGIN
    acting = text((f"{now.label}  ", "bold $accent"), (f" {now.words} ", "bold reverse $accent"))
    lines = [left_and_right(acting, (round_number, "bold"), inner)]
    if coming:
        lines.append(text((f"  {coming.label}  ", MUTED), (coming.words, "bold")))
    if roomy:
        lines = [text(), *lines, text()]
    return [cell(text(" " * _MARGIN, line), width).stylize_before("on $primary 12%") for line in lines]


def later_turns(view: PlayerView, width: int) -> list[Content]:
    """Return a line of those who follow the next, if anyone does."""
    later = [name for name in turns_to_come(view)[1:] if name != view["turn"]]
    if not later:
        return []
    return [cell(text(("THEN ", f"bold {MUTED}"), (" › ".join(later), MUTED)), width)]
