"""The duel's engine, as coach and as opponent. Importing this loads numpy, so it is done only when wanted."""

from content.network import analyst
from engine.astral.computer import opponent
from engine.astral.computer.positions import position_of
from engine.astral.computer.reasons import owners_in, why
from engine.astral.ladder.scouting import scouted
from engine.astral.state import Ladder
from engine.core.commands.offer import Offer
from engine.core.history import Past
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


def computer_move(table: Table, past: Past) -> Offer:
    """Choose the computer's command in the table's duel. It grants any favor, but a draw only if it must."""
    assert isinstance(table, Ladder) and table.duel
    duel = table.duel
    engine = analyst(table.rules)
    if duel.proposal and table.is_computer(duel.opponent_of(duel.proposal.by).id):
        plays_on = duel.proposal.what == "draw" and opponent.who_refuses_draw(engine, table)
        return Offer("Refuse", "refuse") if plays_on else Offer("Agree", "agree")
    return opponent.reply(engine, table, scouted(table, past))
