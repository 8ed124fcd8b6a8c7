"""How the lobby shows a table: as a row of the list, and as the card that Enter opens."""

from collections.abc import Sequence
from datetime import date, datetime

from textual.content import Content
from textual.geometry import clamp

from engine.games import TITLES
from saves.store.faults import Damaged
from saves.store.listing import Listing
from tui.art.look import Look
from tui.art.parts import ACT_HERE, SUM, bar, beside, chip, health_color, key_cap, tile
from tui.screens.glimpse import Glimpse
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, left_and_right, short, text, wrapped

NUMBERED = range(1, 10)
"""The places in the list that have a key of their own."""
GAME_COLORS = {"astral": "$primary", "wrm": "$secondary", "empress": "$error"}

_PORTRAIT_WIDTH = 14
_PORTRAIT_ROWS = 6
_LEAST_FACTS_WIDTH = 10
_MOST_FACTS_WIDTH = 20
_ROOMY_WORDS_WIDTH = 44
_LEAST_WORDS_WIDTH = 28
_PROSE_WIDTH = 72


def _when(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    days_ago = (date.today() - moment.date()).days
    if days_ago == 0:
        return f"today {moment:%H:%M}"
    if days_ago == 1:
        return f"yesterday {moment:%H:%M}"
    if 1 < days_ago < 7:
        return f"{moment:%A}"
    if moment.year == date.today().year:
        return f"{moment.day} {moment:%b}"
    return f"{moment:%Y-%m-%d}"


def _game_or_fault(listing: Listing) -> Content:
    if isinstance(listing.fault, Damaged):
        return text(("✗ damaged", "$error"))
    if listing.fault:
        return text(("✗ cannot open", "$error"))
    if listing.forked:
        return text(("! two histories", "$warning"))
    return text((TITLES.get(listing.game, ""), GAME_COLORS.get(listing.game, MUTED)))


def searched_words(listing: Listing) -> str:
    """Return what a search finds a table by, besides its name."""
    return " · ".join(filter(None, [_game_or_fault(listing).plain, listing.summary]))


def table_row(listing: Listing, place: int, width: int) -> Content:
    number = cell((str(place) if place in NUMBERED else "", KEY), 3)
    name = (listing.name, "bold")
    game = cell(_game_or_fault(listing), 23)
    played = cell((_when(listing.played), SUM), 16, right=True)
    if width <= 100:
        return text(number, cell(name, width - 43), " ", game, played)
    return text(number, cell(name, 30), " ", game, cell((listing.summary, MUTED), width - 73), played)


def _title(listing: Listing) -> Content:
    return text((short(listing.name, 40), "bold"), (" · ", MUTED), _game_or_fault(listing))


def _trouble(listing: Listing) -> str:
    if isinstance(listing.fault, Damaged):
        return f"{listing.fault} Enter offers its last good state."
    if listing.fault:
        return str(listing.fault)
    if listing.forked:
        return "A conflict copy holds a second history. Enter offers to recover it."
    return ""


def _enter_to(words: str) -> Content:
    return text(key_cap("enter", chosen=True), " ", (words, ACT_HERE))


def _card(
    body: Sequence[Part], width: int, title: str, aside: str = "", color: str = ACT_HERE
) -> list[Content]:
    lines = tile(
        body, width, title=(title, f"bold {color}"), aside=(aside, SUM) if aside else "", border=color
    )
    return [lines[0], *(_opens_on_click(line) for line in lines[1:-1]), lines[-1]]


def _opens_on_click(line: Content) -> Content:
    return clickable(line, "screen.open")


def table_card(
    listing: Listing, party: Sequence[Glimpse], width: int, look: Look, tall: bool
) -> list[Content]:
    """Return a table's card. It is as high before its party has been read as after."""
    inner = width - 4
    name = _title(listing)
    if trouble := _trouble(listing):
        body = [name, *wrapped(text((trouble, "$warning")), min(inner, _PROSE_WIDTH))]
        if tall:
            body = [text(), *body]
            body += [text()] * (_PORTRAIT_ROWS - len(body))
        return _card(body, width, "! NEEDS CARE", _when(listing.played), "$warning")
    if tall:
        body = _with_portraits(listing, party, inner, look)
    else:
        body = [
            left_and_right(name, _enter_to("Continue"), inner),
            text((listing.summary, MUTED)),
            Content("   ").join(_in_brief(who) for who in party),
        ]
    return _card(body, width, "▶ CONTINUE", _when(listing.played))


def _points(who: Glimpse) -> Content:
    if who.points is None:
        return text()
    left, most = who.points
    return text((str(left), "bold"), (f"/{most}", SUM))


def _health_bar(who: Glimpse, width: int) -> Content:
    if who.points is None:
        return text()
    left, most = who.points
    return bar(left, most, width, health_color(left, most))


def _in_brief(who: Glimpse) -> Content:
    how = _points(who) if who.points else (", ".join(who.words), SUM)
    return text(short(who.name, 14), " ", how)


def _words_beside_portraits(listing: Listing, left_out: Sequence[Glimpse], width: int) -> list[Content]:
    """Return as many lines as a portrait has. They name those for whose portraits there is no room."""
    lines = [_title(listing)]
    if lines[0].cell_length > width:
        lines = [text((listing.name, "bold")), _game_or_fault(listing)]
    lines += wrapped(text((listing.summary, MUTED)), width)[:2]
    if left_out:
        lines.append(text(("and ", MUTED), Content(", ").join(_in_brief(who) for who in left_out)))
    call = _enter_to("Continue where you left off" if width >= 35 else "Continue")
    if len(lines) <= 2:
        return [text(), *lines, *[text()] * (3 - len(lines)), call, text()]
    return [*lines, *[text()] * (_PORTRAIT_ROWS - 1 - len(lines)), call]


def _with_portraits(listing: Listing, party: Sequence[Glimpse], width: int, look: Look) -> list[Content]:
    picture_and_gaps = _PORTRAIT_WIDTH + 2
    shown = party[: (width - _LEAST_WORDS_WIDTH) // (picture_and_gaps + _LEAST_FACTS_WIDTH)]
    room_for_facts = (width - _ROOMY_WORDS_WIDTH) // max(len(shown), 1) - picture_and_gaps
    facts_width = clamp(room_for_facts, _LEAST_FACTS_WIDTH, _MOST_FACTS_WIDTH)
    words_width = width - (picture_and_gaps + facts_width) * len(shown)
    words = _words_beside_portraits(listing, party[len(shown) :], min(words_width - 1, _PROSE_WIDTH))
    columns: list[tuple[Sequence[Part], int]] = [(words, words_width)]
    for who in shown:
        columns += [(who.picture(look), _PORTRAIT_WIDTH), (_facts(who, facts_width), facts_width)]
    return beside(*columns, gap=1)


def _facts(who: Glimpse, width: int) -> list[Part]:
    chips = [chip(short(words, width - 2), "$secondary") for words in who.words[:2]]
    if who.points is None:
        return ["", (who.name, "bold"), "", *chips]
    name_and_points = text((who.name, "bold"), " ", _points(who))
    if name_and_points.cell_length < width:
        first = left_and_right((who.name, "bold"), _points(who), width - 1)
        return ["", first, _health_bar(who, width - 1), "", *chips]
    return ["", (who.name, "bold"), _health_bar(who, width - 1), _points(who), *chips]
