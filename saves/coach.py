"""The coach's advice for a seat's view. Importing this loads numpy, so it is done only when wanted."""

from content.network import analyst
from engine.astral.computer.positions import position_of
from engine.astral.computer.reasons import owners_in, why
from engine.astral.state import Ladder
from engine.core.table import Table

DEPTH = 1
"""Views are made while the whole table waits, so this looks less far ahead than the app's coach."""


def advice(table: Table) -> str:
    """Say what the wizard to move should do and why, and how likely they are to win."""
    assert isinstance(table, Ladder)
    duel = table.live_duel()
    now = position_of(duel)
    best = analyst(table.rules).worths(now, DEPTH)[0]
    reason = why(now, best.move, table.rules, owners_in(duel))
    return f"{duel.mover.name} wins about {best.chance:.0%} of the time. Best: {best.move}. {reason}"
