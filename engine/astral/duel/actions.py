"""The arithmetic of a turn: what each action rolls, and what a margin does."""

from engine.astral.content import Rules, Stat
from engine.astral.events import RolledAction
from engine.astral.state import Duel, Stats
from engine.core.check import Check, Side, Term
from engine.dice.expression import Pool

ROLLED: dict[RolledAction, tuple[Stat, Stat]] = {
    "attack": ("power", "armor"),
    "confuse": ("technique", "technique"),
    "dodge": ("quickness", "quickness"),
    "feint": ("technique", "quickness"),
}
"""The mover's Stat and the foe's."""


def roll_off(duel: Duel, action: RolledAction, rules: Rules, mod: int = 0) -> Check:
    mover, foe, (mine, theirs), die = duel.mover, duel.foe, ROLLED[action], Pool(1, rules.die)

    def terms(stat: Term, *bonuses: Term) -> tuple[Term, ...]:
        return stat, *(bonus for bonus in bonuses if bonus.value)

    acting = terms(
        Term(mine.title(), mover.stats[mine]), Term("Feint", mover.stance.feint), Term("modifier", mod)
    )
    defending = terms(Term(theirs.title(), foe.stats[theirs]), Term("Dodge", foe.stance.dodge))
    return Check(
        Side(mover.name, action.title(), die, acting),
        Side(foe.name, f"against {action.title()}", die, defending),
        needs=1,
    )


def losses(action: RolledAction, margin: int, foe: Stats, rules: Rules) -> Stats:
    """What a success takes from the foe."""
    lost: Stats = {}
    if action == "attack":
        for stat in rules.damage_order:
            lost[stat] = min(foe[stat], margin - sum(lost.values()))
    if action == "confuse":
        lost["technique"] = min(rules.confuse_takes, foe["technique"] - rules.confuse_floor)
    return {stat: points for stat, points in lost.items() if points > 0}


def bonus_from(action: RolledAction, margin: int, rules: Rules) -> int:
    """What a success leaves waiting for the mover."""
    factor = {"dodge": 1, "feint": rules.feint_factor}.get(action, 0)
    return min(margin * factor, rules.most_bonus)


def confuse_barred(stats: Stats, rules: Rules) -> str:
    if stats["technique"] >= rules.confuse_needs:
        return ""
    return f"Confuse needs Technique {rules.confuse_needs}, not {stats['technique']}."


def most_movable(stats: Stats, source: Stat) -> int:
    return min(stats["technique"], stats[source])


def transformed(stats: Stats, source: Stat, target: Stat, points: int) -> Stats:
    return stats | {source: stats[source] - points, target: stats[target] + points}
