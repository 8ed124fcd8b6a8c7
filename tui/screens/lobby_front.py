"""All of the lobby that stands above its list: the title, a table's card, and a card for each game."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size

from content import artwork
from engine.games import TITLES
from tui.art.colors import rgb
from tui.art.letters import Font
from tui.art.look import Look
from tui.art.parts import ACT_HERE, SUM, beside, centered, heading
from tui.art.picture import Picture
from tui.screen import TALL
from tui.screens.lobby_cards import GAME_COLORS
from tui.widgets.paint import KEY, MUTED, cell, clickable, left_and_right, text, wrapped


class Way(NamedTuple):
    """A way into a game."""

    key: str
    label: str
    action: str
    about: str = ""
    """What the list for a newcomer says of it."""


_QUICK_DUEL = Way("d", "Quick duel", "quick_duel", "Two wizards, two players, one keyboard")
_SOLO_DUEL = Way("o", "Duel the computer", "solo", "Climb a ladder of six rivals, with a coach")
_ALONE = Way("a", "Play alone", "alone('wrm')", "Lead a party through an adventure, with no GM")
_AS_GM = Way("D", "Be the GM", "adventure_of('wrm')", "Run that adventure for friends, who may use phones")

STARTERS = (
    _QUICK_DUEL,
    _SOLO_DUEL,
    _ALONE,
    _AS_GM,
    Way("n", "New table", "new", "Start your own campaign, in these games or any other"),
    Way("s", "Samples", "samples", "Look around a table that is in the middle of play"),
)
"""What the list offers while there are no tables."""


class _Game(NamedTuple):
    id: str
    kind: str
    about: str
    ways: tuple[Way, ...]
    """The first is the one that a newcomer is invited to take."""


_GAMES = (
    _Game(
        "astral",
        "a duel",
        "Two wizards and four Stats. Bluff, feint and climb the ladder.",
        (_QUICK_DUEL, _SOLO_DUEL, Way("L", "Learn to duel", "learn")),
    ),
    _Game(
        "wrm",
        "role-playing",
        "Three attributes and one exploding d6. No classes. The easy way in.",
        (_ALONE, _AS_GM, Way("W", "New table", "new_of('wrm')")),
    ),
    _Game(
        "empress",
        "role-playing",
        "Old-school and perilous. Luck runs out, and magic has its price.",
        (
            Way("A", _ALONE.label, "alone('empress')"),
            Way("H", _AS_GM.label, "adventure_of('empress')"),
            Way("E", "New table", "new_of('empress')"),
        ),
    ),
)

_PLAIN_TITLE = (
    "┬─╮ ┬ ┬ ╭╮┬ ╭─╴ ╶┬╴ ╭─╮ ┬╮  ┬   ╭─╴",
    "├┬╯ │ │ │││ ├╴   │  ├─┤ ├┴╮ │   ├╴ ",
    "┴╰╴ ╰─╯ ┴╰╯ ╰─╴  ┴  ┴ ┴ ┴─╯ ╰─╴ ╰─╴",
)
_MOTTO = ("Duels and adventures, alone or", "with friends. It saves as you go.")

_GAP = 2
_ROOMY_CARD = 38
"""From this width on, a game's card says what the game is like."""
_FRAME_ROWS = 2
"""The rows of the page's heading and of the key bar."""
_FEWEST_PICTURE_ROWS = 6
_SMALL_PICTURE = Size(40, 7)
_LARGE_PICTURE = Size(64, 15)
_LEAST_OF_LARGE_PICTURE = Size(36, 9)
"""Any less of a large picture would cut off its figures."""


def front(card: list[Content], table_count: int, window: Size, look: Look) -> list[Content]:
    """Lay out the lines for a window's height. The pictures get the rows that the list can spare."""
    width = window.width
    tall = window.height >= TALL
    gap = [text()] if tall else []
    above = [*gap, *_title(window, look), *gap]
    if card:
        above += [*card, *gap]
    below = [
        *_captions(width, roomy=tall and _card_width(width) >= _ROOMY_CARD),
        *gap,
        _list_heading(table_count, width),
    ]
    list_rows = min(table_count, 5 if tall else 8) or len(STARTERS)
    spare = window.height - _FRAME_ROWS - len(above) - len(below) - list_rows
    pictures = _pictures(width, spare, look)
    if spare > len(pictures) and not tall:
        below.insert(-1, text())
    return [*above, *pictures, *below]


def _title(window: Size, look: Look) -> list[Content]:
    room = window.width - max(map(len, _MOTTO)) - _GAP
    if not look.pixels:
        letters = [text((row, "bold $primary")) for row in _PLAIN_TITLE]
    elif window.height >= 56:
        letters = look.large_words("Runetable", room, "primary", Font.HUGE)
    else:
        letters = look.large_words(
            "Runetable", room, "primary", Font.LARGE if window.height >= TALL else Font.SMALL
        )
    motto_width = window.width - room - _GAP
    motto = [""] * ((len(letters) - 1) // 2) + list(_MOTTO)
    return beside(
        (letters, room), ([cell((line, MUTED), motto_width, right=True) for line in motto], motto_width)
    )


def starter_row(way: Way) -> Content:
    return text(cell((way.key, KEY), 3), cell((way.label, "bold"), 19), (way.about, MUTED))


def _list_heading(table_count: int, width: int) -> Content:
    if table_count:
        return heading("RECENT TABLES", width, _way(Way("/", "search", "search"), SUM))
    return heading(text(("START HERE", f"bold {ACT_HERE}")), width)


def _card_width(width: int) -> int:
    return min((width - 2 * _GAP) // len(_GAMES), _LARGE_PICTURE.width)


def _in_a_row(cards: list[list[Content]], width: int) -> list[Content]:
    card_width = _card_width(width)
    gap = (width - len(cards) * card_width) // (len(cards) - 1)
    return beside(*((card, card_width) for card in cards), gap=gap)


@lru_cache(maxsize=4)
def _captions(width: int, roomy: bool) -> list[Content]:
    card_width = _card_width(width)
    caption = _roomy_caption if roomy else _brief_caption
    return _in_a_row([_on_card(caption(game, card_width), card_width) for game in _GAMES], width)


def _on_card(lines: list[Content], width: int) -> list[Content]:
    return [cell(line, width).stylize_before("on $surface") for line in lines]


def _name_of(game: _Game) -> Content:
    return text((TITLES[game.id].upper(), f"bold {GAME_COLORS[game.id]}"))


def _brief_caption(game: _Game, card_width: int) -> list[Content]:
    return [text(" ", line) for line in (_name_of(game), *_ways_into(game))]


def _roomy_caption(game: _Game, card_width: int) -> list[Content]:
    margin = " " * (2 if card_width >= 42 else 1)
    width = card_width - 2 * len(margin)
    about = [*wrapped(text(game.about), min(width, 40)), text()][:2]
    lines = [
        text(),
        left_and_right(_name_of(game), (game.kind, SUM), width),
        *about,
        text(),
        *_ways_into(game),
        text(),
    ]
    return [text(margin, line) for line in lines]


def _ways_into(game: _Game) -> list[Content]:
    first, *others = game.ways
    return [_way(first, "bold"), *(_way(way, MUTED) for way in others)]


def _way(way: Way, style: str) -> Content:
    return clickable(text((way.key, KEY), " ", (way.label, style)), f"screen.{way.action}")


@lru_cache(maxsize=4)
def _pictures(width: int, spare_rows: int, look: Look) -> list[Content]:
    if spare_rows < _FEWEST_PICTURE_ROWS:
        return []
    card_width = _card_width(width)
    if look.pixels:
        cards = [_cover(game.id, card_width, spare_rows) for game in _GAMES]
    else:
        cards = [_plain_cover(game.id, card_width) for game in _GAMES]
    return _in_a_row(cards, width)


def _cover(game: str, width: int, most_rows: int) -> list[Content]:
    """Cut a game's picture to size, around its middle and a little above its foot."""
    art = artwork.covers()[game]
    colors = {letter: rgb(color) for letter, color in art.colors.items()}
    fits_large = width >= _LEAST_OF_LARGE_PICTURE.width and most_rows >= _LEAST_OF_LARGE_PICTURE.height
    sprite, whole = (art.large, _LARGE_PICTURE) if fits_large else (art.small, _SMALL_PICTURE)
    picture = Picture(min(width, whole.width), min(most_rows, whole.height))
    left = (whole.width - picture.width) // 2
    top = (2 * whole.height - picture.height) * 3 // 4
    picture.sprite(-left, -top, sprite, colors)
    return _on_card([centered(line, width) for line in picture.lines()], width)


def _plain_cover(game: str, width: int) -> list[Content]:
    drawing = artwork.covers()[game].plain.splitlines()
    widest = max(map(len, drawing))
    lines = [centered((line.ljust(widest), GAME_COLORS[game]), width) for line in drawing]
    return _on_card([text(), *lines], width)
