"""With no rules but a plain attack, there is one thing to do."""

from collections.abc import Iterator, Sequence

from engine.core.context import Context
from engine.generic import rolls
from engine.generic.state import Creature, GenericTable
from engine.tracker.state import AnyTable
from engine.tracker.tactics import Deed, Tactics


class PlainTactics(Tactics[Creature]):
    STATED = "Everyone makes all their attacks."

    def deeds(self, table: AnyTable, ctx: Context, who: Creature, foes: Sequence[Creature]) -> Iterator[Deed]:
        assert isinstance(table, GenericTable)
        yield lambda: rolls.attack(table, ctx, [who], foes[0])
