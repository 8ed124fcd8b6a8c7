"""What each action promises the wizard to move."""

from dataclasses import dataclass
from fractions import Fraction

from engine.astral.duel import actions
from engine.astral.events import Ending, RankChange, RolledAction
from engine.astral.ladder.ranks import rank_changes
from engine.astral.state import Ladder
from engine.core.check import Check, Side
from engine.dice.expression import Sum, negated
from engine.dice.odds import spread_of


@dataclass(frozen=True)
class Prospect:
    """The exact odds of one rolled action."""

    check: Check
    defending: Side
    gain: Fraction
    """The mean of the bonus won, or else of the points taken, when the roll succeeds."""
    wipes_out: Fraction
    """The chance that it ends the duel."""
    barred: str
    """Why the action may not be taken, if it may not."""


def prospect(table: Ladder, action: RolledAction) -> Prospect:
    duel = table.live_duel()
    rules = table.rules
    acting, defending = actions.sides(duel, action, rules)
    check = actions.roll_off(acting, defending)

    edge = acting.bonus - defending.bonus
    # Ways are counted in whole numbers, since adding hundreds of fractions would hold up each move.
    rolled = spread_of(Sum((acting.dice, negated(defending.dice))))
    successes = {lead + edge: ways for lead, ways in rolled.ways() if lead + edge > 0}
    gained = 0
    for margin, ways in successes.items():
        feint = actions.feint_from(action, margin, duel.mover.stance, rules)
        bonus = feint or actions.dodge_from(action, margin, rules)
        gained += ways * (bonus or sum(actions.losses(action, margin, duel.foe.stats, rules).values()))
    gain = Fraction(gained, sum(successes.values()) or 1)

    wipes_out = check.chance_of(duel.foe.stance.points) if action == "attack" else Fraction(0)
    return Prospect(check, defending, gain, wipes_out, actions.why_barred(action, duel.mover.stats, rules))


def cost_of_losing(table: Ladder, ending: Ending) -> RankChange | None:
    """Return what losing in this way would do to the mover's Rank, or None in an unranked duel."""
    duel = table.live_duel()
    if not duel.ranked:
        return None
    _, loss = rank_changes(table, duel.foe, duel.mover, ending)
    return loss
