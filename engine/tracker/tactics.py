"""How characters fight when nobody is playing them. Each game chooses among its own real verbs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Generic

from engine.core.context import Context
from engine.dice.expression import Expression, bounds
from engine.dice.odds import known_mean
from engine.tracker.scene import Done
from engine.tracker.state import AnyTable, C

Deed = Callable[[], Done]

AREA = 3
"""How many foes a spell for several is taken to catch."""


def mean(dice: Expression) -> float:
    """Without exact odds, the middle of its range is near enough to choose by."""
    known = known_mean(dice)
    return sum(bounds(dice)) / 2 if known is None else float(known)


class Tactics(ABC, Generic[C]):
    """Made once, from the table as the fight begins."""

    STATED: str

    def __init__(self, table: AnyTable, ctx: Context) -> None:
        self.table, self.ctx = table, ctx
        self.met: Collection[str] = ()
        """The ids of those who were fighting already."""

    @abstractmethod
    def deeds(self, table: AnyTable, ctx: Context, who: C, foes: Sequence[C]) -> Iterator[Deed]:
        """Best first. The first that the rules allow is done. `foes` stand, and the first is the target."""

    def opening(self, table: AnyTable, ctx: Context) -> AnyTable:
        """Whatever happens as the sides first meet."""
        return table

    def has_acted(self, table: AnyTable, who: C) -> bool:
        """Whether the one whose turn it is has used it already."""
        return False

    def dead(self, who: C) -> bool:
        return False

    def unmodelled(self) -> Iterator[str]:
        """What those at this table have that the forecast makes no use of."""
        yield from ()
