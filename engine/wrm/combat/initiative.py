"""Initiative, which is rolled by side, and ambushes."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Term
from engine.tracker.arguments import FIGHTING_SIDE
from engine.tracker.fight.verbs import start_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Team
from engine.wrm.character.derived import is_able, side_has_skill
from engine.wrm.checks.rolls import D6
from engine.wrm.combat.actions import refresh_everyone
from engine.wrm.state import Hero, WrmScene, WrmTable

verb = SceneVerbs()

_SIDES: tuple[Team, ...] = ("party", "foes")

# An ambush sets initiative without a roll.
_FOREWARNED = 3
_AMBUSHING = 2
_SURPRISED = 1


def roll_initiative(scene: WrmScene, newcomers: Sequence[Hero]) -> None:
    """Give each newcomer their side's initiative. Sides that have none roll until the two differ."""
    settled = _settled_initiative(scene.table, newcomers)
    arriving = {who.side for who in newcomers}
    rolling = [side for side in _SIDES if side in arriving and side not in settled]
    by_side = settled
    while rolling:
        by_side = settled | {side: _roll_for_side(scene, side) for side in rolling}
        is_tied = len(set(by_side.values())) < len(by_side)
        if not is_tied:
            break
    scene.put(*[scene[who].changed({"init": by_side[who.side]}) for who in newcomers])


def _settled_initiative(table: WrmTable, newcomers: Sequence[Hero]) -> dict[Team, float]:
    """Return the initiative of each side that has one already, which is that of its slowest member."""
    newcomer_ids = {who.id for who in newcomers}
    in_view: dict[Team, float] = {}
    hidden: dict[Team, float] = {}
    for who in table.fighters():
        if who.id not in newcomer_ids and who.init is not None:
            by_side = hidden if who.hidden else in_view
            by_side[who.side] = min(who.init, by_side.get(who.side, who.init))
    # The hidden count only where nobody else does, or a newcomer's place would betray them.
    return hidden | in_view


def _roll_for_side(scene: WrmScene, side: Team) -> int:
    table = scene.table
    terms = []
    if table.plays_with("awareness-initiative") and side_has_skill(table, side, "awareness"):
        terms.append(Term("Awareness", table.rules.skill_bonus))
    members = table.present(side)
    roller = members[0] if members else None
    roll = scene.throw(roller, f"initiative for the {side}", D6, terms)
    scene.say("side initiative", roll=roll, side=side)
    return roll.total


@verb("Start a fight by ambush", rule="W24")
def ambush(scene: WrmScene, side: Annotated[Team, FIGHTING_SIDE, "Who strikes first"]) -> None:
    """Start a fight with this side first, and no roll. One with Sixth Sense may still go before them."""
    scene.say("ambush", side=side)
    for who in scene.table.fighters():
        if who.side == side:
            scene.change(who, init=_AMBUSHING)
        elif is_able(who) and who.perk("sixth_sense") and _roll_sixth_sense(scene, who):
            scene.change(who, init=_FOREWARNED)
        else:
            scene.change(who, init=_SURPRISED)
    start_fight(scene)


def _roll_sixth_sense(scene: WrmScene, who: Hero) -> bool:
    roll = scene.throw(who, "Sixth Sense", D6)
    is_warned = roll.total >= who.perk("sixth_sense")
    scene.say("sixth sense", who, roll=roll, outcome="Goes first" if is_warned else "Surprised")
    return is_warned


@verb("New scene", name="scene")
def new_scene(scene: WrmScene) -> None:
    """Start a new scene, which readies talents that work once in a scene or fight."""
    refresh_everyone(scene)
    scene.say("new scene")
