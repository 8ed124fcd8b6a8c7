"""The arithmetic of a turn: what each action rolls, and what a margin does."""

from typing import NamedTuple

from engine.astral.content import Rules, Stat
from engine.astral.events import RolledAction
from engine.astral.state import Duel, Stance, Stats
from engine.core.check import Check, Side, Term
from engine.dice.expression import Pool


class Contest(NamedTuple):
    """The Stat that the mover adds to their die, and the one that the foe adds to theirs."""

    mover: Stat
    foe: Stat


ROLLED: dict[RolledAction, Contest] = {
    "attack": Contest("power", "armor"),
    "confuse": Contest("technique", "technique"),
    "dodge": Contest("quickness", "quickness"),
    "feint": Contest("technique", "quickness"),
}


def sides(duel: Duel, action: RolledAction, rules: Rules, mod: int = 0) -> tuple[Side, Side]:
    """Return what the mover rolls for an action, and what the foe rolls against it."""
    mover = duel.mover
    foe = duel.foe
    contest = ROLLED[action]

    acting = [Term(contest.mover.title(), mover.stats[contest.mover])]
    if mover.stance.feint:
        acting.append(Term("Feint", mover.stance.feint))
    if mod:
        acting.append(Term("modifier", mod))

    defending = [Term(contest.foe.title(), foe.stats[contest.foe])]
    if foe.stance.dodge:
        defending.append(Term("Dodge", foe.stance.dodge))

    die = Pool(1, rules.die)
    return (
        Side(mover.name, action.title(), die, tuple(acting)),
        Side(foe.name, f"against {action.title()}", die, tuple(defending)),
    )


def roll_off(acting: Side, defending: Side, ruling: bool | None = None) -> Check:
    """Make the check of a rolled action. The mover must beat the foe: a tie does nothing."""
    return Check(acting, defending, needs=1, ruling=ruling)


def losses(action: RolledAction, margin: int, foe: Stats, rules: Rules) -> Stats:
    """Return the points that a success by this margin takes from each of the foe's Stats."""
    lost: Stats = {}
    if action == "attack":
        for stat in rules.damage_order:
            damage_left = margin - sum(lost.values())
            lost[stat] = min(foe[stat], damage_left)
    elif action == "confuse":
        lost["technique"] = min(rules.confuse_takes, foe["technique"] - rules.confuse_floor)
    return {stat: points for stat, points in lost.items() if points > 0}


def feint_factor(action: RolledAction, rules: Rules) -> int:
    """Return the Feint bonus that a success leaves for each point of its margin."""
    if action == "feint":
        return rules.feint_factor
    if rules.riposte and action == "confuse":
        return rules.feint_factor
    if rules.riposte and action == "dodge":
        return 1
    return 0


def feint_from(action: RolledAction, margin: int, mover: Stance, rules: Rules) -> int:
    """Return the Feint bonus that a success by this margin leaves, for a mover who stood so."""
    if not rules.feint_chains:
        # A Feint that only the last one's bonus carried wins by the least that a success can.
        margin = max(1, margin - mover.feint)
    return min(margin * feint_factor(action, rules), rules.most_bonus)


def dodge_from(action: RolledAction, margin: int, rules: Rules) -> int:
    """Return the Dodge bonus that a success by this margin leaves."""
    return min(margin, rules.most_bonus) if action == "dodge" else 0


def head_start(rules: Rules) -> int:
    """Return the Feint bonus with which the challenger begins."""
    return rules.head_start if rules.riposte else 0


def why_barred(action: RolledAction, stats: Stats, rules: Rules) -> str:
    """Say why a wizard with these Stats may not take an action. Empty if they may."""
    if action == "confuse" and stats["technique"] < rules.confuse_needs:
        return f"Confuse needs Technique {rules.confuse_needs}, not {stats['technique']}."
    return ""


TRANSFORM_TARGETS: tuple[Stat, ...] = ("armor", "power", "quickness")
NOT_INTO_TECHNIQUE = "Technique can give points but never receive them."


def most_movable(stats: Stats, source: Stat) -> int:
    """Return the most points that one Transform can take from a Stat."""
    return min(stats["technique"], stats[source])


def transformed(stats: Stats, source: Stat, target: Stat, points: int) -> Stats:
    return stats | {source: stats[source] - points, target: stats[target] + points}
