"""What an attack asks of the attacker's hands and quiver."""

from engine.core.text import hyphenated
from engine.empress.character.gear import Arm, arms, in_the_way_of
from engine.empress.combat.content import Combat
from engine.empress.content import Gear
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.fight import hands, missiles


def ammunition_of(combat: Combat, weapon: Gear) -> str:
    """Return the id of what a weapon shoots, or "" if it shoots nothing."""
    for name in (weapon.name, *weapon.groups):
        if name in combat.ammunition:
            return hyphenated(combat.ammunition[name])
    return ""


def fetch_if_thrown(scene: EmpressScene, who: Adventurer, name: str | None) -> None:
    """Fetch the weapon that an attack calls for, if the last of it has been thrown."""
    # A creature with empty hands still has the weapon of its stat block.
    if who.thrown and (name or who.pc):
        missiles.fetch_if_meant(scene, who, name, [arm.name for arm in arms(scene.table.rules, who)])


def take_in_hand(scene: EmpressScene, who: Adventurer, arm: Arm) -> Arm:
    """Draw a weapon if it is stowed, and return it as it then is."""
    # What is thrown comes straight from the belt, and displaces nothing.
    if arm.item is None or arm.gear.thrown:
        return arm
    if not arm.item.stowed:
        if not scene.ctx.unlogged:
            hands.warn_of_full_hands(scene, who, arm.item, in_the_way_of(scene[who], arm.gear))
        return arm
    hands.draw(scene, who, arm.item, in_the_way_of(scene[who], arm.gear))
    return Arm(arm.name, arm.gear, scene[who].items[hyphenated(arm.item.name)])


def spend_missile(scene: EmpressScene, who: Adventurer, arm: Arm) -> None:
    """Use up the weapon that was thrown, or one of whatever it shot."""
    if arm.item is None:
        return
    if arm.gear.thrown:
        missiles.let_fly(scene, who, arm.item.name)
    elif ammunition := ammunition_of(scene.ctx.content.combat, arm.gear):
        missiles.spend_shot(scene, who, ammunition)


def why_no_shot(combat: Combat, who: Adventurer, arm: Arm) -> str:
    """Say in a few words that someone has nothing left to shoot from a weapon, if that is so."""
    ammunition = ammunition_of(combat, arm.gear) if arm.item else ""
    return missiles.why_no_shot(who, ammunition) if ammunition else ""
