"""The six actions as a row of tiles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content
from textual.geometry import Size

from tui.art.letters import thin_numerals
from tui.art.parts import ACT_HERE, IDLE, LABEL, RULE, SUM, key_cap, meter, tile, whole_percent
from tui.astral.duel.action_list import Choice, best_worth
from tui.widgets.paint import KEY, Part, cell, clickable, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Worth

_FULL_FROM = Size(128, 42)
_EMBLEMS = {
    "confuse": ("╲ ╱", " ╳ ", "╱ ╲"),
    "transform": ("     ", "━━━▶ ", "◀━━━ "),
    "flee": ("┏━╸  ", "┃ ━━▶", "┗━╸  "),
}


class _Rating(NamedTuple):
    """The coach's view of an action: the chance of winning the duel with it."""

    chance: float
    is_best: bool

    @property
    def style(self) -> str:
        return "bold $success" if self.is_best else "$secondary"


def has_full_tiles(screen: Size) -> bool:
    return screen.width >= _FULL_FROM.width and screen.height >= _FULL_FROM.height


def action_tiles(
    choices: Sequence[Choice],
    width: int,
    *,
    full: bool,
    live: bool,
    chosen: int | None = None,
    worths: "Sequence[Worth]" = (),
) -> list[Content]:
    """Draw the tiles, nine rows high if `full` and else five. Only `live` ones have keys and take clicks."""
    tiles = []
    for index, choice in enumerate(choices):
        tile_width = width * (index + 1) // len(choices) - width * index // len(choices)
        draw = _full_tile if full else _small_tile
        worth = best_worth(choice.name, worths)
        rating = _Rating(worth.chance, is_best=worth is worths[0]) if worth else None
        rows = draw(choice, tile_width, index == chosen, live, rating)
        tiles.append([clickable(row, f"screen.{choice.action}") for row in rows] if live else rows)
    return [text(*row) for row in zip(*tiles, strict=True)]


def _fitting(wordings: Sequence[str], width: int) -> str:
    """Choose the first wording that fits, if any does."""
    return next((words for words in wordings if len(words) <= width), "")


def _full_foot(rating: _Rating, width: int) -> Part:
    star = "★ " if rating.is_best else ""
    chance = f"{rating.chance:.1%}"
    return _fitting((f"{star}wins duel {chance}", f"{star}wins {chance}"), width - 6), rating.style


def _small_foot(rating: _Rating, width: int, border: str) -> Content:
    """Draw a small tile's lower edge. The words start at the corner, to leave room for their label."""
    chance = f"{rating.chance:.1%}" if width - 4 >= len("wins 100.0%") else whole_percent(rating.chance)
    words = f"wins {chance}"
    rule = "─" * (width - 4 - len(words))
    return text(("╰ ", border), (words, rating.style), (f" {rule}╯", border))


def _emphasis(choice: Choice, is_chosen: bool, live: bool) -> str:
    if is_chosen:
        return f"bold {ACT_HERE}"
    return "bold" if live and not choice.is_barred else LABEL


def _without_odds(choice: Choice, style: str) -> Part:
    """Word what stands in place of a chance. Flee's must warn, since the Rank below it may be a gain."""
    if choice.is_barred:
        return "barred", "$warning"
    return "you lose" if choice.name == "flee" else "no roll", style


def _full_tile(
    choice: Choice, width: int, is_chosen: bool, live: bool, rating: _Rating | None
) -> list[Content]:
    room = width - 4
    style = _emphasis(choice, is_chosen, live)
    name = (choice.name.title(), style)
    if choice.chance is None:
        figure = [text((row, LABEL)) for row in _EMBLEMS[choice.name]]
        figure[2] = text(figure[2], "  ", _without_odds(choice, LABEL))
        gauge = text(("─" * room, RULE))
    else:
        chance = whole_percent(choice.chance)
        digits = chance.strip("<>%")
        bound = chance.partition(digits)[0]
        figure = [
            text((bound if row == 1 else " " * len(bound), style), numerals)
            for row, numerals in enumerate(thin_numerals(digits, style))
        ]
        figure[2] = text(figure[2], ("%", LABEL))
        gauge = meter(choice.chance, room, ACT_HERE if is_chosen else LABEL)
    if choice.ends_it:
        figure[0] = text(
            cell(figure[0], room - 9),
            cell((f"† {whole_percent(choice.ends_it)}", "bold $error"), 9, right=True),
        )
        figure[1] = text(cell(figure[1], room - 9), cell(("knockout", "$error"), 9, right=True))
    body: list[Part] = [
        text(key_cap(choice.key, chosen=is_chosen), " ", name) if live else name,
        *figure,
        gauge,
        _fitting(choice.effect, room),
        (_fitting(choice.basis, room), SUM),
    ]
    title = ("▶", ACT_HERE) if is_chosen else ""
    foot = _full_foot(rating, width) if rating else ""
    return tile(body, width, title=title, foot=foot, border=ACT_HERE if is_chosen else IDLE)


def _small_tile(
    choice: Choice, width: int, is_chosen: bool, live: bool, rating: _Rating | None
) -> list[Content]:
    room = width - 4
    style = _emphasis(choice, is_chosen, live)
    odds = _without_odds(choice, SUM)
    if choice.chance is not None:
        chance = whole_percent(choice.chance)
        gauge = meter(choice.chance, room - len(chance) - 1, ACT_HERE if is_chosen else LABEL)
        odds = text((chance, style), " ", gauge)
    body: list[Part] = [(choice.name.title(), style), odds, (_fitting(choice.effect, room), LABEL)]
    title: Part = (f"▶ {choice.key}", style) if is_chosen else (choice.key, KEY)
    basis = _fitting(choice.basis, room - 2)
    foot: Part = (basis, SUM) if basis else ""
    star: Part = ("★", rating.style) if rating and rating.is_best else ""
    border = ACT_HERE if is_chosen else IDLE
    rows = tile(body, width, title=title if live else "", aside=star, foot=foot, border=border)
    if rating:
        rows[-1] = _small_foot(rating, width, border)
    return rows


def small_print(choices: Sequence[Choice]) -> str:
    """Say what small tiles have no room for, and a player should not miss."""
    knockouts = [whole_percent(choice.ends_it) for choice in choices if choice.ends_it]
    notes = [f"† Attack: {chance} chance of a knockout." for chance in knockouts]
    return " ".join(notes + [choice.in_full for choice in choices if choice.is_barred])
