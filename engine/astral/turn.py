"""Which duel waits for the computer, and the line that it sends there."""

from engine.astral.apart.naming import DUEL
from engine.astral.state import AstralContext, Duel, Ladder
from engine.core.commands.grammar import spell_value
from engine.core.computer import ComputerTurn


def _waits_for_computer(table: Ladder, duel: Duel) -> bool:
    if duel.proposal and table.is_computer(duel.opponent_of(duel.proposal.by).id):
        return True
    return table.is_computer(duel.mover.id)


def _duel_to_play(table: Ladder) -> Duel | None:
    """Find a duel in which the computer must act. Where a person waits, that comes first."""
    waiting = [duel for duel in table.duels if _waits_for_computer(table, duel)]
    waiting.sort(key=lambda duel: all(table.is_computer(duelist.id) for duelist in duel.duelists))
    return waiting[0] if waiting else None


def computer_turn(table: Ladder) -> ComputerTurn:
    if _duel_to_play(table):
        return ComputerTurn()
    if not table.duels:
        return ComputerTurn("No duel is being fought.")
    duel = table.duel or table.duels[0]
    return ComputerTurn(f"It is {duel.mover.name}'s turn to {duel.awaits}.")


def computer_command(table: Ladder, ctx: AstralContext) -> str | None:
    duel = _duel_to_play(table)
    return command_in(duel, table, ctx) if duel else None


def command_in(duel: Duel, table: Ladder, ctx: AstralContext) -> str:
    """Spell the computer's command in one duel, which must be waiting for it."""
    assert ctx.opponent
    line = ctx.opponent(table.facing(duel), ctx.past).line(ctx.game.verbs)
    return f"{line} {DUEL.key}={spell_value(duel.mover.name)}" if duel.apart else line
