"""The six things that a wizard can do on their turn, and the agreed draw."""

from typing import Annotated

from msgspec.structs import replace

from engine.astral.content import STATS, Stat
from engine.astral.duel import actions
from engine.astral.duel.aftermath import finish
from engine.astral.events import RolledAction, RolledOff, Transformed
from engine.astral.state import AstralContext, Duel, Ladder, Stance
from engine.core.check import Check, Side, Throw
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import OneOf, Whole
from engine.core.commands.verb import Outcome, Verbs
from engine.refusal import Illegal

verb = Verbs()

STAT = OneOf("Stat", STATS)


def _standing(duel: Duel, mover: Stance, foe: Stance) -> Duel:
    """The foe's Dodge was for this turn alone, used or not."""
    return duel.put(duel.mover.but(stance=mover)).put(duel.foe.but(stance=foe.but(dodge=0)))


def _with_earlier_dice(check: Check, duel: Duel, action: RolledAction, ctx: AstralContext) -> Check:
    """A takeback must not buy a fresh roll."""
    for entry in ctx.past.taken_back(duel.entry):
        for move in entry.of_kind(RolledOff):
            if (move.turn, move.action) == (duel.turn, action):
                assert isinstance(check.against, Side) and isinstance(move.result.against, Throw)
                against = replace(check.against, again=move.result.against.faces)
                return replace(
                    check, side=replace(check.side, again=move.result.throw.faces), against=against
                )
    return check


def _roll(
    table: Ladder, ctx: AstralContext, action: RolledAction, mod: int, ruling: bool | None
) -> Outcome[Ladder]:
    duel = table.live_duel()
    mover, foe = duel.mover, duel.foe
    check = replace(actions.roll_off(duel, action, table.rules, mod), ruling=ruling)
    assert isinstance(check.against, Side)
    # Nobody rolls a real die for the computer.
    own, theirs = (
        replace(side, real=False if table.characters[one.id].computer else None)
        for side, one in ((check.side, mover), (check.against, foe))
    )
    check = replace(check, side=own, against=theirs)
    result = ctx.resolve(_with_earlier_dice(check, duel, action, ctx))
    # A success ruled against the dice wins by the least that a success can.
    margin = max(1, result.margin)
    lost = actions.losses(action, margin, foe.stats, table.rules) if result.success else {}
    bonus = actions.bonus_from(action, margin, table.rules) if result.success else 0
    left = {stat: points - lost.get(stat, 0) for stat, points in foe.stats.items()}
    waiting = Stance(mover.stats, bonus if action == "feint" else 0, bonus if action == "dodge" else 0)
    duel = _standing(duel, waiting, foe.stance.but(stats=left))
    moved = RolledOff(
        turn=duel.turn, name=mover.name, challenger=duel.challenger.stance, rival=duel.rival.stance,
        action=action, foe=foe.name, result=result, lost=lost, bonus=bonus,
    )  # fmt: skip
    if any(left.values()):
        return table.but(duel=duel.but(turn=duel.turn + 1)), [moved]
    table, ended = finish(table.but(duel=duel), ctx, "wiped out", duel.mover)
    return table, [moved, ended]


@verb("Attack", rule="A9, A10, A17, A21")
def attack(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Power against Armor. The margin drains Armor, then Quickness, Power and Technique."""
    return _roll(table, ctx, "attack", mod, result)


@verb("Confuse", rule="A11, A13")
def confuse(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Technique against Technique. A win wears down the foe's Technique."""
    barred = actions.confuse_barred(table.live_duel().mover.stats, table.rules)
    ctx.require(not barred, barred)
    return _roll(table, ctx, "confuse", mod, result)


@verb("Dodge", rule="A14, A15")
def dodge(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Quickness against Quickness. The margin is added to your roll on the foe's next turn."""
    return _roll(table, ctx, "dodge", mod, result)


@verb("Feint", rule="A15, A16, A17")
def feint(table: Ladder, ctx: AstralContext, *, mod: Mod = 0, result: Ruled = None) -> Outcome[Ladder]:
    """Technique against Quickness. Twice the margin is added to your roll on your next turn."""
    return _roll(table, ctx, "feint", mod, result)


@verb("Transform", rule="A12, A18, A19")
def transform(
    table: Ladder,
    ctx: AstralContext,
    from_: Annotated[Stat, STAT, "From"],
    to: Annotated[Stat, STAT, "To"],
    points: Annotated[int, Whole(0), "Points"],
) -> Outcome[Ladder]:
    """Shift points between two of your Stats, as many as your Technique. Moving 0 passes the turn."""
    duel = table.live_duel()
    mover, foe = duel.mover, duel.foe
    if from_ == to:
        raise Illegal("Transform moves points between two different Stats.")
    ctx.require(to != "technique", "Technique can give points but never receive them.")
    if points > mover.stats[from_]:
        raise Illegal(f"{mover.name} has only {mover.stats[from_]} {from_.title()}.")
    limit = mover.stats["technique"]
    ctx.require(points <= limit, f"With Technique {limit}, {mover.name} can move at most {limit} points.")
    waiting = [(mover, "Feint", mover.stance.feint), (foe, "Dodge", foe.stance.dodge)]
    duel = _standing(duel, Stance(actions.transformed(mover.stats, from_, to, points)), foe.stance)
    moved = Transformed(
        turn=duel.turn, name=mover.name, challenger=duel.challenger.stance, rival=duel.rival.stance,
        lapsed=tuple(f"{one.name}'s {name} +{bonus}" for one, name, bonus in waiting if bonus),
        source=from_, target=to, points=points,
    )  # fmt: skip
    return table.but(duel=duel.but(turn=duel.turn + 1)), [moved]


@verb("Flee", rule="A20, A26")
def flee(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """The wizard to move concedes, and is spared the humiliation of being wiped out."""
    table, ended = finish(table, ctx, "fled", table.live_duel().foe)
    return table, [ended]


@verb("Agree to a draw", rule="A22")
def draw(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Both players agree to stop. No Rank changes (a house rule)."""
    table, ended = finish(table, ctx, "draw", None)
    return table, [ended]
