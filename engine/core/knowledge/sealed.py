"""A table and a context on which any rule may be run for a seat, since they hold no secret."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.context import Context
from engine.core.history import Entry, Past
from engine.core.table import SameTable, Table
from engine.refusal import Illegal


class SealedPast:
    """The history, for a rule that asks which roll was last. It never gives back an earlier, whole table."""

    def __init__(self, past: Past) -> None:
        self._past = past

    @property
    def next_number(self) -> int:
        return self._past.next_number

    def standing(self, last: int | None = None) -> Iterator[Entry]:
        return self._past.standing(last)

    def landmarks(self) -> Iterator[Entry]:
        return iter(())

    def table_before(self, number: int, now: SameTable) -> SameTable:
        raise Illegal("That would change what has been done since. The GM can undo back to the roll.")

    def taken_back(self, since: int) -> list[Entry]:
        return []


def as_known(table: SameTable, ctx: Context) -> tuple[Table, Context]:
    """Return the table that the context's seat knows, and a context that holds none of the GM's files."""
    if ctx.seat is None or not ctx.game.keeps_secrets:
        return table, ctx
    known = ctx.game.known_to(table, ctx, ctx.seat)
    past = SealedPast(ctx.past)
    return known, replace(ctx, past=past, own_bestiary=dict, own_remarks=dict, table_files=tuple)
