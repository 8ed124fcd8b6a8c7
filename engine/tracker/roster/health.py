"""Hit points."""

from typing import Annotated, Any

from engine.core.check import Throw
from engine.core.commands.kinds import Whole
from engine.tracker.arguments import Amount, Whom
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant

verb = SceneVerbs()


def in_words(who: Combatant) -> str:
    """Say all that players may learn of a foe's health."""
    if who.hp == 0:
        return "down"
    if who.hp == who.max_hp:
        return "unhurt"
    if 2 * who.hp > who.max_hp:
        return "hurt"
    if 4 * who.hp > who.max_hp:
        return "bloodied"
    return "near death"


def lose(scene: Scene, who: Combatant, roll: Throw, points: int, soaked: str = "", **facts: Any) -> None:
    """Take hit points from someone, temporary ones first, and log it.

    `points` are what the game's rules leave of the roll, and `soaked` says where the rest went.
    """
    who = scene[who]
    points = max(0, points)
    absorbed = min(who.temp_hp, points)
    if absorbed:
        soaked += f", {absorbed} of it temporary hp"
    after = scene.change(who, temp_hp=who.temp_hp - absorbed, hp=max(0, who.hp - (points - absorbed)))
    scene.say(
        "hurt", who, roll=roll, soaked=soaked, before=who.hp, after=after.hp, health=in_words(after), **facts
    )
    if who.hp and not after.hp:
        scene.game.health.fell(scene, after)


def regain(scene: Scene, who: Combatant, roll: Throw) -> None:
    """Give someone back the hit points rolled, up to their maximum, and log it."""
    who = scene[who]
    after = scene.change(who, hp=min(who.max_hp, who.hp + max(0, roll.total)))
    scene.say("healed", who, roll=roll, before=who.hp, after=after.hp, health=in_words(after))


@verb("Deal damage")
def hurt(scene: Scene, who: Whom, amount: Amount) -> None:
    """Deal damage through the game's own rules. Dice are rolled once for all, and less than 0 counts as 0."""
    roll = scene.throw(None, "damage", amount)
    for target in scene.still_here(who):
        scene.game.health.hurt(scene, target, roll)


@verb("Heal")
def heal(scene: Scene, who: Whom, amount: Amount) -> None:
    """Give back hit points, up to the maximum. Dice are rolled once for all."""
    roll = scene.throw(None, "healing", amount)
    for target in who:
        scene.game.health.heal(scene, target, roll)


@verb("Temporary hit points")
def temp(scene: Scene, who: Whom, points: Annotated[int, Whole(0), "Points"]) -> None:
    """Set temporary hit points, which damage takes first. They replace any there were."""
    for target in who:
        scene.change(target, temp_hp=points)
        scene.say("temp", target, points=points)
