"""What kind of moment a move is, for the tale.

Each function lists the moments that fit, by their keys in `content/astral/tale.toml`, the most telling first.
`duel` is always the duel as it stood before the move.
"""

from engine.astral.content import Stat
from engine.astral.events import DuelEnded, Moved, RolledOff, Transformed
from engine.astral.state import Duel, Duelist

SLIGHT_MARGIN = 12
GREAT_MARGIN = 50
FAR_BEHIND = 30
"""How many points behind a wizard must be for taking the lead to be a comeback."""
SPENT_SHARE = 0.25
"""A wizard with no more than this share of their build left is near the end."""
SWIFT_TURNS = 3

BIG_BLOWS = frozenset({"heavy", "sprung", "comeback", "brink", "armor_gone", "power_gone"})
_EMPTIED: dict[Stat, str] = {"power": "power_gone", "quickness": "quickness_gone", "armor": "armor_gone"}


def moments_of_move(duel: Duel, move: Moved) -> list[str]:
    if isinstance(move, Transformed):
        return [f"into_{move.target}" if move.points else "pass"]
    assert isinstance(move, RolledOff)
    if not move.result.success:
        return _failure(duel, move)
    if move.action == "attack":
        is_knockout = sum(move.lost.values()) == duel.foe.stance.points
        return _knockout(duel) if is_knockout else _blow(duel, move)
    if move.action == "confuse" and not move.lost:
        return ["confuse_spent"]
    if move.action == "feint" and duel.mover.stance.feint:
        return ["feint_again", "feint"]
    return [move.action]


def moments_of_ending(ended: DuelEnded) -> list[str]:
    """List the moments of a flight or a draw. A knockout is told as its move."""
    if ended.ending == "draw":
        return ["draw"]
    mover = ended.duel.mover
    return ["flight_spent", "flight"] if _is_spent(mover, mover.stance.points) else ["flight"]


def _is_spent(duelist: Duelist, points: int) -> bool:
    return points <= SPENT_SHARE * sum(duelist.build.values())


def _is_unhurt(duelist: Duelist) -> bool:
    return duelist.stance.points == sum(duelist.build.values())


def _failure(duel: Duel, move: RolledOff) -> list[str]:
    short_by = -move.result.margin
    moments = []
    if short_by == 0:
        moments.append("tie")
    if 0 <= short_by < duel.foe.stance.dodge and move.action != "dodge":
        moments.append("evaded")
    if move.action != "attack":
        return [*moments, f"{move.action}_fails"]
    if duel.mover.stance.feint:
        moments.append("squandered")
    if short_by <= SLIGHT_MARGIN:
        moments.append("near_miss")
    elif short_by >= GREAT_MARGIN:
        moments.append("wild_miss")
    return [*moments, "miss"]


def _blow(duel: Duel, move: RolledOff) -> list[str]:
    mover = duel.mover
    foe = duel.foe
    damage = sum(move.lost.values())
    left = foe.stance.points - damage
    moments = []
    was_far_behind = foe.stance.points - mover.stance.points >= FAR_BEHIND and not _is_unhurt(mover)
    if was_far_behind and left < mover.stance.points:
        moments.append("comeback")
    if _is_spent(foe, left):
        moments.append("brink")
    if mover.stance.feint and damage > SLIGHT_MARGIN:
        moments.append("sprung")
    moments += [moment for stat, moment in _EMPTIED.items() if move.lost.get(stat) == foe.stats[stat]]
    if damage >= GREAT_MARGIN:
        return [*moments, "heavy", "hit"]
    if _is_unhurt(mover) and _is_unhurt(foe):
        moments.append("first_blood")
    return [*moments, "graze" if damage <= SLIGHT_MARGIN else "hit"]


def _knockout(duel: Duel) -> list[str]:
    mover = duel.mover
    moments = []
    if _is_spent(mover, mover.stance.points):
        moments.append("knockout_comeback")
    if mover.stance.feint:
        moments.append("knockout_sprung")
    if duel.turn <= SWIFT_TURNS:
        moments.append("knockout_swift")
    return [*moments, "knockout"]
