"""What each action promises the wizard to move."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from engine.astral.duel import actions
from engine.astral.events import Ending, RankChange, RolledAction
from engine.astral.ladder.ranks import rank_changes
from engine.astral.state import Ladder
from engine.core.check import Check


@dataclass(frozen=True)
class Prospect:
    """`gain` is the mean of the points taken or the bonus won, when the roll succeeds."""

    check: Check
    gain: Fraction
    wipes_out: Fraction
    barred: str


def prospect(table: Ladder, action: RolledAction) -> Prospect:
    duel, rules = table.live_duel(), table.rules
    check = actions.roll_off(duel, action, rules)
    assert not isinstance(check.against, int)
    edge = check.side.bonus - check.against.bonus
    margins = range(max(1, edge - rules.die), edge + rules.die + 1)
    gain = Fraction(0)
    for margin, (here, above) in zip(margins, pairwise(map(check.chance_of, margins)), strict=False):
        won = sum(actions.losses(action, margin, duel.foe.stats, rules).values())
        gain += (here - above) * (won + actions.bonus_from(action, margin, rules))
    return Prospect(
        check,
        gain / check.chance if check.chance else gain,
        check.chance_of(duel.foe.stance.points) if action == "attack" else Fraction(0),
        actions.confuse_barred(duel.mover.stats, rules) if action == "confuse" else "",
    )


def cost_of_losing(table: Ladder, ending: Ending) -> RankChange | None:
    """For the wizard to move. None in an unranked duel."""
    duel = table.live_duel()
    return rank_changes(table, duel.foe, duel.mover, ending)[1] if duel.ranked else None
