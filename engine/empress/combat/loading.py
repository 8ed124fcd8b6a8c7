"""What use does to a weapon: loading and emptying it, a gun's bursting, a makeshift's wear."""

from fractions import Fraction
from typing import Annotated

from engine.core.check import Check
from engine.core.commands.kinds import Name, Whole, YesNo
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.empress.arguments import Who
from engine.empress.character.derived import proficient
from engine.empress.character.gear import Arm, arm_called, arms
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.health.damage import wound
from engine.empress.state import Adventurer, Belonging, EmpressScene
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import ROUND
from engine.tracker.time.verbs import pass_time
from engine.words import counted

verb = SceneVerbs()


def _break(scene: EmpressScene, who: Adventurer, item: Belonging, how: str) -> None:
    store(scene, who, Belonging(name=item.name, gear=item.gear, count=item.count - 1, stowed=item.stowed))
    scene.say("does", who, deed=f"loses the {item.name}: it {how}")


def bursts(scene: EmpressScene, who: Adventurer, arm: Arm, check: Check) -> bool:
    """Refuses an empty weapon. A misloaded one bursts in place of the shot."""
    if arm.item is None:
        return False
    scene.ctx.require(arm.item.shots or not arm.gear.load, f"{who.name}'s {arm.name} is not loaded.")
    if arm.item.misloaded:
        rolls.foresee(scene.ctx, check, Fraction(0), f"the {arm.name} is misloaded, and will burst")
        _break(scene, who, arm.item, "bursts")
        wound(scene, who, scene.throw(who, "burst", parse(scene.table.rules.burst)))
    return arm.item.misloaded


def used(scene: EmpressScene, who: Adventurer, arm: Arm) -> None:
    if arm.item is None or not (arm.gear.loads or arm.gear.improvised):
        return
    store(scene, who, arm.item.but(shots=max(0, arm.item.shots - 1), swung=arm.gear.improvised))
    if not scene.table.fight:
        wear_out(scene, who)


def wear_out(scene: EmpressScene, who: Adventurer) -> None:
    """For the improvised weapons used in the round that is ending."""
    for _, item in sorted(scene[who].items.items()):
        if item.swung and rolls.luck_test(scene, who).success:
            store(scene, who, item.but(swung=False, wear=item.wear + 1))
            scene.say("does", who, deed=f"has a battered {item.name}: -{item.wear + 1} to hit and damage")
        elif item.swung:
            _break(scene, who, item, "breaks")


@verb("Load a weapon", rule="E73, E74")
def load(
    scene: EmpressScene,
    who: Who,
    weapon: Annotated[str | None, Name(), "Weapon, if not in hand"] = None,
    *,
    cartridges: Annotated[bool, YesNo(), "Single cartridges"] = False,
    holds: Annotated[int | None, Whole(1, 1_000), "Shots in a magazine"] = None,
) -> None:
    """One action of loading; outside a fight, all that it takes. Untrained, black powder needs a Mind
    check.
    """
    table = scene.table
    loadable = [arm for arm in arms(table.rules, who) if arm.item and arm.gear.loads]
    if not loadable:
        raise Illegal(f"{who.name} has nothing to load.")
    empty = [arm for arm in loadable if arm.item and arm.item.shots < arm.gear.shots]
    _, gear, item = arm_called(table.rules, who, weapon) if weapon else (empty or loadable)[0]
    if not (item and gear.loads):
        raise Illegal(f"{gear.name} needs no loading.")
    if (holds or cartridges) and gear.loads != "magazine":
        raise Illegal(f"{gear.name} has no magazine.")
    gear = gear.but(shots=holds or gear.shots)
    if item.shots >= gear.shots and not holds:
        raise Illegal(f"{who.name}'s {item.name} is loaded.")
    trained = proficient(who, gear)
    take_action(scene, who)
    clumsy = gear.loads == "powder" and not trained
    left = max(1, gear.load * (1 + clumsy) - item.loading)
    if table.fight and left > 1:
        store(scene, who, item.but(loading=item.loading + 1))
        scene.say("does", who, deed=f"loads the {item.name}, with {counted(left - 1, 'round')} to go")
        return
    shots = min(gear.shots, item.shots + 1 + trained) if cartridges else gear.shots
    scene.say(
        "does", who, deed=f"has loaded the {item.name}" + f": {counted(shots, 'shot')}" * (gear.shots > 1)
    )
    check = rolls.ability_check(scene, who, "mind", table.rules.misload_dc)
    misloaded = (
        clumsy and not rolls.make(scene, who, "check", check, "Mind check (loading)", secret=True).success
    )
    item = scene[who].items[hyphenated(item.name)]
    store(scene, who, item.but(gear=gear, shots=shots, loading=0, loaded_at=table.clock, misloaded=misloaded))
    if not table.fight:
        pass_time(scene, left * ROUND)
