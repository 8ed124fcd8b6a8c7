"""The six things that a wizard can do on their turn, and the agreed draw."""

from typing import Annotated

from msgspec.structs import replace

from engine.astral.apart.agreements import propose
from engine.astral.apart.entries import withdrawn
from engine.astral.apart.naming import DuelVerbs, in_own_duel, on_own_turn
from engine.astral.content import STATS, Stat
from engine.astral.duel import actions
from engine.astral.duel.aftermath import finish
from engine.astral.events import RolledAction, RolledOff, Transformed
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Stance, Stats
from engine.core.check import Check, Result, Side, Throw
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import OneOf, Whole
from engine.core.commands.verb import Outcome
from engine.core.history import Past
from engine.refusal import Illegal

verb = DuelVerbs()

STAT = OneOf("Stat", STATS)


def _with_stances(duel: Duel, mover: Stance, foe: Stance) -> Duel:
    """Give the duelists the stances that this turn leaves them in."""
    # The foe's Dodge was for this turn alone, used or not.
    foe = foe.but(dodge=0)
    return duel.put(duel.mover.but(stance=mover)).put(duel.foe.but(stance=foe))


def _next_turn(table: Ladder, duel: Duel) -> Ladder:
    proposal = duel.proposal
    # Moving on is an answer, but a wizard may offer a draw and then move.
    if proposal and (proposal.by != duel.mover.id or proposal.what == "takeback"):
        duel = duel.but(proposal=None)
    return table.but(duel=duel.but(turn=duel.turn + 1))


def _undone_roll(past: Past, duel: Duel, action: RolledAction) -> Result | None:
    """Find the roll that this action got on this turn, if it has been taken back."""
    for entry in withdrawn(duel, past):
        for move in entry.of_kind(RolledOff):
            if move.turn == duel.turn and move.action == action:
                return move.result
    return None


def _check_for(table: Ladder, past: Past, action: RolledAction, mod: int, ruling: bool | None) -> Check:
    duel = table.live_duel()
    acting, defending = actions.sides(duel, action, table.rules, mod)
    acting = _rolled_by(table, duel.mover, acting)
    defending = _rolled_by(table, duel.foe, defending)
    # A takeback must not buy a fresh roll.
    undone = _undone_roll(past, duel, action)
    if undone:
        assert isinstance(undone.against, Throw)
        acting = replace(acting, again=undone.throw.faces)
        defending = replace(defending, again=undone.against.faces)
    return actions.roll_off(acting, defending, ruling)


def _rolled_by(table: Ladder, duelist: Duelist, side: Side) -> Side:
    # Nobody rolls a real die for the computer.
    return replace(side, real=False if table.is_computer(duelist.id) else None)


def _roll(
    table: Ladder, ctx: AstralContext, action: RolledAction, mod: int, ruling: bool | None
) -> Outcome[Ladder]:
    duel = table.live_duel()
    mover = duel.mover
    foe = duel.foe
    result = ctx.resolve(_check_for(table, ctx.past, action, mod, ruling))

    lost: Stats = {}
    movers_stance = Stance(mover.stats)
    if result.success:
        # A success ruled against the dice wins by the least that a success can.
        margin = max(1, result.margin)
        lost = actions.losses(action, margin, foe.stats, table.rules)
        movers_stance = movers_stance.but(
            feint=actions.feint_from(action, margin, mover.stance, table.rules),
            dodge=actions.dodge_from(action, margin, table.rules),
        )

    foes_stats = {stat: points - lost.get(stat, 0) for stat, points in foe.stats.items()}
    duel = _with_stances(duel, movers_stance, foe.stance.but(stats=foes_stats))
    moved = RolledOff(
        turn=duel.turn,
        name=mover.name,
        challenger=duel.challenger.stance,
        rival=duel.rival.stance,
        action=action,
        foe=foe.name,
        result=result,
        lost=lost,
        bonus=movers_stance.feint if action == "feint" else movers_stance.dodge,
        riposte=0 if action == "feint" else movers_stance.feint,
    )
    if any(foes_stats.values()):
        return _next_turn(table, duel), [moved]
    table, ended = finish(table.but(duel=duel), ctx, "wiped out", duel.mover)
    return table, [moved, ended]


@verb("Attack", rule="A9, A10, A17, A21", seats=on_own_turn())
def attack(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Roll Power against Armor. The winning margin drains Armor, then Quickness, Power and Technique."""
    return _roll(table, ctx, "attack", mod, result)


@verb("Confuse", rule="A11, A13", seats=on_own_turn())
def confuse(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Roll Technique against Technique. A win lowers the foe's Technique."""
    barred = actions.why_barred("confuse", table.live_duel().mover.stats, table.rules)
    ctx.require(not barred, barred)
    return _roll(table, ctx, "confuse", mod, result)


@verb("Dodge", rule="A14, A15", seats=on_own_turn())
def dodge(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Roll Quickness against Quickness. The winning margin adds to your roll on the foe's next turn."""
    return _roll(table, ctx, "dodge", mod, result)


@verb("Feint", rule="A15, A16, A17", seats=on_own_turn())
def feint(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Roll Technique against Quickness. Twice the winning margin adds to your roll on your next turn."""
    return _roll(table, ctx, "feint", mod, result)


@verb("Transform", rule="A12, A18, A19", seats=on_own_turn())
def transform(
    table: Ladder,
    ctx: AstralContext,
    from_: Annotated[Stat, STAT, "From"],
    to: Annotated[Stat, STAT, "To"],
    points: Annotated[int, Whole(0), "Points"],
) -> Outcome[Ladder]:
    """Move points from one of your Stats to another, up to your Technique. Moving 0 passes the turn."""
    duel = table.live_duel()
    mover = duel.mover
    foe = duel.foe
    if from_ == to:
        raise Illegal("Transform moves points between two different Stats.")
    ctx.require(to in actions.TRANSFORM_TARGETS, actions.NOT_INTO_TECHNIQUE)
    if points > mover.stats[from_]:
        raise Illegal(f"{mover.name} has only {mover.stats[from_]} {from_.title()}.")
    limit = mover.stats["technique"]
    ctx.require(points <= limit, f"With Technique {limit}, {mover.name} can move at most {limit} points.")

    lapsed = []
    if mover.stance.feint:
        lapsed.append(f"{mover.name}'s Feint +{mover.stance.feint}")
    if foe.stance.dodge:
        lapsed.append(f"{foe.name}'s Dodge +{foe.stance.dodge}")
    stats = actions.transformed(mover.stats, from_, to, points)
    duel = _with_stances(duel, Stance(stats), foe.stance)
    moved = Transformed(
        turn=duel.turn,
        name=mover.name,
        challenger=duel.challenger.stance,
        rival=duel.rival.stance,
        lapsed=tuple(lapsed),
        source=from_,
        target=to,
        points=points,
    )
    return _next_turn(table, duel), [moved]


@verb("Flee", rule="A20, A26", seats=on_own_turn())
def flee(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """The wizard to move concedes, and is spared the humiliation of being wiped out."""
    table, ended = finish(table, ctx, "fled", table.live_duel().foe)
    return table, [ended]


@verb("Agree to a draw", rule="A22", seats=in_own_duel())
def draw(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Both players agree to stop. No Rank changes (a house rule). From a seat, it proposes a draw."""
    if ctx.seat:
        return propose(table, ctx, "draw")
    table, ended = finish(table, ctx, "draw", None)
    return table, [ended]
