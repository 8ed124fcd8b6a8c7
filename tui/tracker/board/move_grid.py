"""The grid on a card: a row for each attack and spell, and a column of odds for each target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.views.card import Move, Odds
from tui.art.parts import LABEL, SUM, signed, whole_percent
from tui.tracker.looks import name_cell
from tui.widgets.paint import KEY, Part, cell, text

OddsByTarget = Mapping[str, Sequence[Odds | None]]
"""For each target's id, the odds of each move. It is empty until they are known."""

_LEAST_TARGET = len("  100% 100%")
_LEAST_TARGET_WITH_WORDS = len("  lands kills")
_WIDEST_TARGET = 18
_WIDEST_EFFECT = 32
_FRAME = 4
_MOST_PADDING = 3
_ROOMY_FROM = 100
_KEYS = {"attack": "a", "spell": "c", "action": "c"}
_BONUS = len("roll  ")


class Target(NamedTuple):
    """A column, with the gap before it. `alike` counts the further copies whose odds are the same."""

    foe: Combatant
    felling_word: str
    width: int
    alike: int = 0


class Columns(NamedTuple):
    name: int
    effect: int
    cost: int

    @property
    def width(self) -> int:
        return 2 + self.name + _BONUS + self.effect + self.cost


def columns_for(moves: Sequence[Move[Combatant]], width: int, foes: int) -> Columns:
    is_roomy = width >= _ROOMY_FROM

    def widest(words: list[str], most: int) -> int:
        return min(max(map(cell_len, words), default=0), most)

    columns = Columns(
        name=max(6, widest([move.name for move in moves], 24 if is_roomy else 17)),
        effect=max(6, widest([move.effect for move in moves], 14)) + (2 if is_roomy else 1),
        cost=widest([move.cost for move in moves], 14 if is_roomy else 10),
    )
    # Typed damage is long, so it takes whatever the foes' odds leave.
    spare = width - _FRAME - columns.width - foes * _LEAST_TARGET_WITH_WORDS
    typed = widest([move.effect for move in moves if move.short_effect], _WIDEST_EFFECT) + 1
    return columns._replace(effect=max(columns.effect, min(typed, columns.effect + spare)))


def choose_targets(scene: Scene, foes: Sequence[Combatant], room: int, with_words: bool) -> list[Target]:
    """Give a column to each foe, as far as `room` goes. If it is short, copies just alike share one."""
    least = _LEAST_TARGET_WITH_WORDS if with_words else _LEAST_TARGET

    def column(foe: Combatant, alike: int) -> Target:
        heading_width = cell_len(foe.name) + len(_alike_sign(alike)) + 2
        width = max(least, min(heading_width, _WIDEST_TARGET))
        return Target(foe, scene.game.views.felling_word(foe), width, alike)

    could_fit = len(foes) * least <= room
    wanted = [column(foe, 0) for foe in foes] if could_fit else []
    if not could_fit or sum(target.width for target in wanted) > room:
        groups = _grouped(foes, most=max(1, room // least))
        wanted = [column(group[0], len(group) - 1) for group in groups]

    targets: list[Target] = []
    for target in wanted:
        if targets and room < least:
            break
        # The last name may be cut, since its odds are worth more than its end.
        targets.append(target._replace(width=max(least, min(target.width, room))))
        room -= targets[-1].width
    padding = max(0, min(_MOST_PADDING, room // max(1, len(targets))))
    return [target._replace(width=target.width + padding) for target in targets]


def _grouped(foes: Sequence[Combatant], most: int) -> list[list[Combatant]]:
    """Gather the foes who differ in nothing but name and place, into the first `most` groups."""
    groups: list[list[Combatant]] = []
    looks: list[Combatant] = []
    for foe in foes:
        nameless = foe.but(id="", name="", label="", seat=0, init=None)
        if nameless in looks:
            groups[looks.index(nameless)].append(foe)
        elif len(groups) < most:
            looks.append(nameless)
            groups.append([foe])
    return groups


def _alike_sign(alike: int) -> str:
    return f" +{alike}" if alike else ""


class Grid(NamedTuple):
    """`with_words` says whether a row under the targets' names tells what their two chances are."""

    moves: Sequence[Move[Combatant]]
    columns: Columns
    targets: Sequence[Target]
    odds: OddsByTarget
    with_words: bool

    def names(self) -> Content:
        """Return the targets' names, each over its column."""
        cells = []
        for target in self.targets:
            more = _alike_sign(target.alike)
            name = name_cell(target.foe.name, "bold", target.width - 1 - len(more)).rstrip()
            cells.append(cell(text(name, (more, LABEL)), target.width, right=True))
        return text(*cells)

    def labels(self, after: Part) -> Content:
        """Return the labels of the moves' own columns, and then `after`."""
        columns = self.columns
        labels = " " * (2 + columns.name) + "roll  effect".ljust(_BONUS + columns.effect)
        if columns.cost >= len("cost"):
            labels += "cost"
        return text((labels.ljust(columns.width), SUM), after)

    def words(self) -> Content:
        """Return what the two chances under each name are."""
        words = [f"lands {target.felling_word}".rjust(target.width) for target in self.targets]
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
        if move.dc is not None:
            bonus = f"DC{move.dc}"
        effect = move.effect
        if move.short_effect and cell_len(effect) >= columns.effect:
            effect = move.short_effect
        return text(
            (f"{_KEYS[move.kind]} ", SUM if move.barred else KEY),
            cell((move.name, SUM if move.barred else ""), columns.name),
            f"{bonus}  ".rjust(_BONUS) if move.dc is None else cell(f" {bonus}", _BONUS),
            cell((effect, LABEL), columns.effect - 1),
            " ",
            cell((move.cost, "$primary"), columns.cost) if columns.cost else "",
            *self._outlook(index),
        )

    def _outlook(self, index: int) -> list[Part]:
        move = self.moves[index]
        if move.barred:
            return [(f"  ✗ {move.barred}", "$warning")]
        if move.odds is None or not self.targets:
            return [(f"  {move.note}", LABEL)]
        if not self.odds:
            return []
        fells_width = len(" kills") if self.with_words else len(" 100%")
        parts: list[Part] = []
        for target in self.targets:
            odds = self.odds[target.foe.id][index]
            assert odds is not None
            fells = whole_percent(odds.fells) if move.harms else "·"
            parts.append((whole_percent(odds.lands).rjust(target.width - fells_width), LABEL))
            parts.append((fells.rjust(fells_width), _style_of(odds.fells)))
        return parts


def _style_of(fells: Fraction | None) -> str:
    if not fells:
        return SUM
    return "bold $success" if fells >= Fraction(1, 2) else ""
