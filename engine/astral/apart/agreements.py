"""What both wizards must agree to: a draw, a takeback and the coach."""

from typing import Annotated, get_args

from engine.astral.apart.naming import DuelVerbs, held_in, in_own_duel
from engine.astral.duel.aftermath import finish
from engine.astral.duel.moves import mover_of
from engine.astral.events import CoachSwitched, Moved, ProposalDropped, Proposed, TakenBack
from engine.astral.ladder.past_duels import entries_of
from engine.astral.state import AstralContext, Duel, Duelist, Favor, Ladder, Proposal, Wizard
from engine.core.commands.kinds import OneOf, Someone
from engine.core.commands.verb import Outcome
from engine.core.history import Entry, Past
from engine.refusal import Illegal

verb = DuelVerbs()

FAVOR: OneOf[Favor] = OneOf("proposal", get_args(Favor))


def moves_to_take_back(duel: Duel, who: Duelist, past: Past) -> list[Entry]:
    """List a wizard's last move and any reply to it, oldest first. It is empty if they have not moved."""
    moves = [entry for entry in entries_of(duel, past) if entry.of_kind(Moved)]
    count = 2 if who.id == duel.mover.id else 1
    if len(moves) < count:
        return []
    first = moves[-count].of_kind(Moved)[0]
    # Damage to the history can leave a gap among the moves.
    is_theirs = mover_of(first, duel).id == who.id and first.turn == duel.turn - count
    return moves[-count:] if is_theirs else []


def _moves_or_refuse(duel: Duel, who: Duelist, past: Past) -> list[Entry]:
    moves = moves_to_take_back(duel, who, past)
    if not moves:
        raise Illegal(f"{who.name} has no move to take back.")
    return moves


def _take_back(table: Ladder, ctx: AstralContext, who: Duelist) -> Outcome[Ladder]:
    """Put this duel back by a new entry, so that whatever has happened elsewhere since then stands."""
    duel = table.live_duel()
    moves = _moves_or_refuse(duel, who, ctx.past)
    then = ctx.past.table_before(moves[0].number, table.at_rest()).duel_of(who.id)
    assert then
    duel = duel.but(
        challenger=duel.challenger.but(stance=then.challenger.stance),
        rival=duel.rival.but(stance=then.rival.stance),
        turn=then.turn,
        taken_back=(*duel.taken_back, *(move.number for move in moves)),
        proposal=None,
    )
    return table.but(duel=duel), [TakenBack(who.name, duel.turn)]


def _sender(duel: Duel, ctx: AstralContext, what: Favor, named: Wizard | None) -> Duelist:
    """Find the wizard for whom a proposal is made."""
    own = held_in(duel, ctx.seat) if ctx.seat else list(duel.duelists)
    if named:
        own = [duelist for duelist in own if duelist.id == named.id]
    if not own:
        raise Illegal("Only a wizard of your own who is in this duel can propose that.")
    if len(own) == 1:
        return own[0]
    return duel.foe if what == "takeback" else duel.mover


@verb("Propose a draw, a takeback or the coach", rule="A22", seats=in_own_duel("by"))
def propose(
    table: Ladder,
    ctx: AstralContext,
    what: Annotated[Favor, FAVOR, "What"],
    *,
    by: Annotated[Wizard | None, Someone(), "Who proposes it"] = None,
) -> Outcome[Ladder]:
    """Ask the other wizard for a draw, to take back your last move, or to have the coach on. It lapses
    when they move instead.
    """
    duel = table.live_duel()
    who = _sender(duel, ctx, what, by)
    other = duel.opponent_of(who.id)
    standing = duel.proposal
    if standing and standing.by == who.id:
        raise Illegal(f"{other.name} has yet to answer what {who.name} proposed. refuse withdraws it.")
    if standing and standing.what == what and what != "takeback":
        return agree(table, ctx)
    if standing:
        raise Illegal(f"First answer {other.name}, with agree or refuse.")
    if what == "takeback":
        _moves_or_refuse(duel, who, ctx.past)
    if what == "coach" and duel.coach:
        raise Illegal("The coach is on already.")
    return table.but(duel=duel.but(proposal=Proposal(who.id, what))), [Proposed(who.name, other.name, what)]


def _standing_proposal(duel: Duel) -> Proposal:
    if duel.proposal is None:
        raise Illegal("Nothing is proposed in this duel.")
    return duel.proposal


@verb("Agree to what is proposed", rule="A22", seats=in_own_duel())
def agree(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Say yes to the draw, the takeback or the coach that the other wizard has proposed."""
    duel = table.live_duel()
    proposal = _standing_proposal(duel)
    asked = duel.opponent_of(proposal.by)
    if ctx.seat and not ctx.seat.holds(asked.id):
        raise Illegal(f"That is for {asked.name} to agree to.")
    duel = duel.but(proposal=None)
    table = table.but(duel=duel)
    if proposal.what == "takeback":
        return _take_back(table, ctx, duel.opponent_of(asked.id))
    if proposal.what == "coach":
        return table.but(duel=duel.but(coach=True, coached=True)), [CoachSwitched(True)]
    table, ended = finish(table, ctx, "draw", None)
    return table, [ended]


@verb("Refuse what is proposed", seats=in_own_duel())
def refuse(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Say no to the other wizard's proposal, or withdraw your own."""
    duel = table.live_duel()
    proposal = _standing_proposal(duel)
    who = duel.opponent_of(proposal.by)
    is_own = ctx.seat is not None and not ctx.seat.holds(who.id)
    if is_own:
        who = duel.opponent_of(who.id)
    return table.but(duel=duel.but(proposal=None)), [ProposalDropped(who.name, proposal.what, is_own)]


@verb("Take back a move", seats=in_own_duel())
def takeback(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Take back a duel's last move, and nothing that has happened since. From a seat, it proposes taking
    back that wizard's last. The same move will get the same dice.
    """
    if ctx.seat:
        return propose(table, ctx, "takeback")
    return _take_back(table, ctx, table.live_duel().foe)
