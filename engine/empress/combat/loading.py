"""What use does to a weapon: loading and emptying it, a gun's bursting, an improvised one's wear."""

from fractions import Fraction
from typing import Annotated

from engine.core.check import Check
from engine.core.commands.kinds import Name, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.empress.arguments import Who
from engine.empress.character.derived import proficient
from engine.empress.character.gear import Arm, arm_called, arms
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.content import Rules
from engine.empress.health.damage import deal_damage
from engine.empress.state import Adventurer, Belonging, EmpressScene
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import ROUND
from engine.tracker.time.verbs import pass_time
from engine.words import counted

verb = SceneVerbs()


def _destroy(scene: EmpressScene, who: Adventurer, item: Belonging, how: str) -> None:
    """Take away one of an item. Any others of it are fresh: unloaded and unworn."""
    store(scene, who, Belonging(name=item.name, gear=item.gear, count=item.count - 1, stowed=item.stowed))
    scene.say("does", who, deed=f"loses the {item.name}: it {how}")


def bursts_on_firing(scene: EmpressScene, who: Adventurer, arm: Arm, check: Check) -> bool:
    """Burst a misloaded weapon in place of its shot, and say whether it did. An empty one is refused."""
    if arm.item is None:
        return False
    if arm.gear.load:
        scene.ctx.require(arm.item.shots, f"{who.name}'s {arm.name} is not loaded.")
    if not arm.item.misloaded:
        return False
    rolls.answer_joint_odds(scene.ctx, check, Fraction(0), f"the {arm.name} is misloaded, and will burst")
    _destroy(scene, who, arm.item, "bursts")
    deal_damage(scene, who, scene.throw(who, "burst", parse(scene.table.rules.burst)))
    return True


def after_use(scene: EmpressScene, who: Adventurer, arm: Arm) -> None:
    """Spend a weapon's shot, or note that an improvised one was swung."""
    if arm.item is None or not (arm.gear.loads or arm.gear.improvised):
        return
    store(scene, who, arm.item.but(shots=max(0, arm.item.shots - 1), swung=arm.gear.improvised))
    if not scene.table.fight:
        wear_out(scene, who)


def wear_out(scene: EmpressScene, who: Adventurer) -> None:
    """Test Luck for each improvised weapon swung in this round: it is battered, or on a failure breaks."""
    for _, item in sorted(scene[who].items.items()):
        if not item.swung:
            continue
        if rolls.luck_test(scene, who).success:
            wear = item.wear + 1
            store(scene, who, item.but(swung=False, wear=wear))
            scene.say("does", who, deed=f"has a battered {item.name}: -{wear} to hit and damage")
        else:
            _destroy(scene, who, item, "breaks")


@verb("Load a weapon", rule="E73, E74", seats=Power(actor="who", options=("cartridges",)))
def load(
    scene: EmpressScene,
    who: Who,
    weapon: Annotated[str | None, Name(), "Weapon, if not in hand"] = None,
    *,
    cartridges: Annotated[bool, YesNo(), "Single cartridges"] = False,
    holds: Annotated[int | None, Whole(1, 1_000), "Shots in a magazine"] = None,
) -> None:
    """Spend an action loading, or load fully outside a fight. Untrained, black powder needs a Mind check."""
    arm = _weapon_to_load(scene.table.rules, who, weapon)
    gear = arm.gear
    item = arm.item
    if item is None or not gear.loads:
        raise Illegal(f"{gear.name} needs no loading.")
    if (holds or cartridges) and gear.loads != "magazine":
        raise Illegal(f"{gear.name} has no magazine.")
    if holds:
        gear = gear.but(shots=holds)
    elif item.shots >= gear.shots:
        raise Illegal(f"{who.name}'s {item.name} is loaded.")
    take_action(scene, who)

    trained = proficient(who, gear)
    clumsy = gear.loads == "powder" and not trained
    rounds = 2 * gear.load if clumsy else gear.load
    rounds_left = max(1, rounds - item.loading)
    if scene.table.fight and rounds_left > 1:
        store(scene, who, item.but(gear=gear, loading=item.loading + 1))
        scene.say("does", who, deed=f"loads the {item.name}, with {counted(rounds_left - 1, 'round')} to go")
        return

    shots = gear.shots
    if cartridges:
        added = 2 if trained else 1
        shots = min(gear.shots, item.shots + added)
    deed = f"has loaded the {item.name}"
    if gear.shots > 1:
        deed += f": {counted(shots, 'shot')}"
    scene.say("does", who, deed=deed)
    misloaded = clumsy and _misloads(scene, who)
    item = scene[who].items[hyphenated(item.name)]
    loaded = item.but(gear=gear, shots=shots, loading=0, loaded_at=scene.table.clock, misloaded=misloaded)
    store(scene, who, loaded)
    if not scene.table.fight:
        pass_time(scene, rounds_left * ROUND)


def arms_to_load(rules: Rules, who: Adventurer) -> list[Arm]:
    """List someone's weapons that have room for a shot."""
    return [
        arm for arm in arms(rules, who) if arm.item and arm.gear.loads and arm.item.shots < arm.gear.shots
    ]


def _weapon_to_load(rules: Rules, who: Adventurer, name: str | None) -> Arm:
    """Return the weapon named, or else their first that has room for a shot."""
    loadable = [arm for arm in arms(rules, who) if arm.item and arm.gear.loads]
    if not loadable:
        raise Illegal(f"{who.name} has nothing to load.")
    if name:
        return arm_called(rules, who, name)
    return next(iter(arms_to_load(rules, who)), loadable[0])


def _misloads(scene: EmpressScene, who: Adventurer) -> bool:
    check = rolls.ability_check(scene, who, "mind", scene.table.rules.misload_dc)
    return not rolls.roll_check(scene, who, "check", check, "Mind check (loading)", secret=True).success
