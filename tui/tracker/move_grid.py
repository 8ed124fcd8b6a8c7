"""The grid on a card: a row for each attack and spell, and a column of odds for each target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from engine.tracker.state import Combatant
from engine.tracker.views.card import Move, Odds
from tui.art.parts import LABEL, SUM, signed, whole_percent
from tui.tracker.looks import name_cell
from tui.widgets.paint import KEY, Part, cell, text

TARGET_WIDTH = 12
"""The least that a target's column takes, with the gap before it."""
_WIDEST_TARGET = 16
_KEYS = {"attack": "a", "spell": "c"}
_BONUS = 4


class Target(NamedTuple):
    """A column. `alike` counts the further copies whose odds are the same."""

    id: str
    name: str
    felling_word: str
    alike: int = 0


class Columns(NamedTuple):
    name: int
    effect: int
    cost: int

    @property
    def width(self) -> int:
        return 2 + self.name + _BONUS + 1 + self.effect + self.cost


def columns_for(moves: Sequence[Move[Combatant]], width: int) -> Columns:
    def widest(words: list[str], most: int) -> int:
        longest = max(map(cell_len, words), default=0)
        return min(longest, most) + 1 if longest else 0

    return Columns(
        name=max(7, widest([move.name for move in moves], 22 if width > 90 else 15)),
        effect=max(7, widest([move.effect for move in moves], 14 if width > 90 else 9)),
        cost=widest([move.cost for move in moves], 14 if width > 90 else 9),
    )


class Grid(NamedTuple):
    """`odds` has, for each target's id, the odds of each move. A target is missing until they are known."""

    moves: Sequence[Move[Combatant]]
    columns: Columns
    targets: Sequence[Target]
    odds: Mapping[str, Sequence[Odds | None]]
    width: int

    @property
    def _target_width(self) -> int:
        return min(_WIDEST_TARGET, (self.width - self.columns.width) // max(1, len(self.targets)))

    def names(self) -> Content:
        """Return the targets' names, each over its column."""
        cells = []
        for target in self.targets:
            more = f" +{target.alike}" if target.alike else ""
            name = name_cell(target.name, "bold", self._target_width - 1 - len(more)).rstrip()
            cells.append(cell(text(name, (more, LABEL)), self._target_width, right=True))
        return text(*cells)

    def labels(self, after: Part) -> Content:
        """Return the labels of the moves' own columns, and then `after`."""
        columns = self.columns
        labels = " " * (2 + columns.name) + "roll effect".ljust(_BONUS + 1 + columns.effect)
        if columns.cost > len("cost"):
            labels += "cost"
        return text(cell((labels, SUM), columns.width), after)

    def words(self) -> Content:
        """Return what the two chances under each name are."""
        words = [f"lands {target.felling_word}".rjust(self._target_width) for target in self.targets]
        return text(("".join(words), SUM))

    def rows(self, most: int) -> list[Content]:
        """Return a row for each move. If there are too many, the last row only names the rest."""
        if len(self.moves) <= most:
            return [self._row(index) for index in range(len(self.moves))]
        shown = max(most - 1, 1)
        rest = ", ".join(move.name for move in self.moves[shown:])
        rows = [self._row(index) for index in range(shown)]
        return [*rows, text(("  also ", SUM), (rest, LABEL))][:most]

    def _row(self, index: int) -> Content:
        move = self.moves[index]
        columns = self.columns
        bonus = "" if move.bonus is None else signed(move.bonus)
        return text(
            (f"{_KEYS[move.kind]} ", SUM if move.barred else KEY),
            cell((move.name, SUM if move.barred else ""), columns.name - 1),
            " ",
            cell(bonus, _BONUS, right=True),
            " ",
            cell((move.effect, LABEL), columns.effect - 1),
            " ",
            cell((move.cost, "$primary"), columns.cost) if columns.cost else "",
            self._outlook(index),
        )

    def _outlook(self, index: int) -> Part:
        move = self.moves[index]
        if move.barred:
            return f" ✗ {move.barred}", "$warning"
        if move.odds is None or not self.targets:
            return f" {move.note}", LABEL
        cells = []
        for target in self.targets:
            odds = self.odds[target.id][index] if target.id in self.odds else None
            cells.append(cell(_chances(odds) if odds else "", self._target_width, right=True))
        return text(*cells)


def _chances(odds: Odds) -> Content:
    fells_style = ""
    if odds.fells == 0:
        fells_style = SUM
    elif odds.fells and odds.fells >= Fraction(1, 2):
        fells_style = "bold $success"
    return text((whole_percent(odds.lands), LABEL), (f"{whole_percent(odds.fells):>6}", fells_style))
