"""Initiative by side, on which anyone may go next."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Term
from engine.tracker.arguments import SIDE
from engine.tracker.fight import turns
from engine.tracker.fight.order import standing
from engine.tracker.fight.verbs import start_fight
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Combatant, Team
from engine.tracker.time.durations import DAY
from engine.wrm.character.derived import able, has_skill
from engine.wrm.checks.attributes import D6
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()

_TEAMS: tuple[Team, ...] = ("party", "foes")


def roll_initiative(scene: WrmScene, who: Sequence[Combatant]) -> None:
    """A newcomer takes their side's number. Sides that have none roll until they differ."""
    ids, known = {one.id for one in who}, dict[Team, int]()
    for one in scene.table.present():
        if one.id not in ids and one.init is not None:
            known[one.side] = min(one.init, known.get(one.side, one.init))
    rolling = [team for team in _TEAMS if team not in known and any(one.side == team for one in who)]
    while rolling:
        numbers = known | {team: _side_roll(scene, team) for team in rolling}
        if len(set(numbers.values())) == len(numbers):
            known, rolling = numbers, []
    for newcomer in who:
        scene.change(newcomer, init=known[newcomer.side])


def _side_roll(scene: WrmScene, team: Team) -> int:
    members = scene.table.present(team)
    aware = "awareness-initiative" in scene.table.options and any(
        able(one) and has_skill(one, "awareness") for one in members
    )
    roller = next(iter(members), None)
    roll = scene.throw(
        roller, f"initiative for the {team}", D6, [Term("Awareness", scene.table.rules.skill_bonus)] * aware
    )
    scene.say("side initiative", roll=roll, side=team)
    return roll.total


def exert(scene: WrmScene, who: Hero) -> None:
    scene.change(who, exerted=scene.table.clock // DAY + 1)


def take_action(scene: WrmScene, who: Hero) -> None:
    """One of the active side who acts takes the turn, and whoever acted before is ticked off."""
    fight, actor = scene.table.fight, scene.table.actor
    if not (fight and actor):
        return
    if actor.side == who.side and actor.init == who.init and standing(scene.table, who) == "due":
        if actor.spent == fight.round:
            turns.finish(scene, actor.id)
        turns.take_turn(scene, who)
    if who in scene:
        scene.change(who, spent=fight.round)


def refresh(scene: WrmScene, fought: bool) -> None:
    """At the start and the end of a fight or scene."""
    for who in scene.table.present():
        loaded = {key: item.but(unloaded=0) for key, item in who.items.items()}
        scene.change(who, used=(), spent=0, items=loaded)
        if fought:
            exert(scene, who)


@verb("Start a fight by ambush", rule="W24")
def ambush(scene: WrmScene, side: Annotated[Team, SIDE, "Who strikes first"]) -> None:
    """Start a fight with this side first, and no roll. One with Sixth Sense may still go before them."""
    table = scene.table
    scene.say("ambush", side=side)
    for who in table.present():
        scene.change(who, init=2 if who.side == side else 1)
        if who.side != side and able(who) and who.perk("sixth_sense"):
            roll = scene.throw(who, "Sixth Sense", D6)
            warned = roll.total >= who.perk("sixth_sense")
            scene.say("sixth sense", who, roll=roll, outcome="Goes first" if warned else "Surprised")
            scene.change(who, init=3 if warned else 1)
    start_fight(scene)


@verb("New scene")
def scene_(scene: WrmScene) -> None:
    """Start a new scene, which readies talents that work once in a scene or fight."""
    refresh(scene, fought=False)
    scene.say("new scene")
