"""Hit points."""

from typing import Annotated, Any

from engine.core.check import Throw
from engine.core.commands.kinds import Whole
from engine.tracker.arguments import Amount, Whom
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant

verb = SceneVerbs()


def in_words(who: Combatant) -> str:
    """All that players learn of a foe's health."""
    if who.hp in (0, who.max_hp):
        return "unhurt" if who.hp else "down"
    return "hurt" if 2 * who.hp > who.max_hp else "bloodied" if 4 * who.hp > who.max_hp else "near death"


def lose(scene: Scene, who: Combatant, roll: Throw, points: int, soaked: str = "", **facts: Any) -> None:
    """`points` are what the game's rules leave of the roll, and `soaked` says where the rest went."""
    who, points = scene[who], max(0, points)
    buffer = min(who.temp_hp, points)
    soaked += f", {buffer} of it temporary hp" if buffer else ""
    after = scene.change(who, temp_hp=who.temp_hp - buffer, hp=max(0, who.hp - points + buffer))
    scene.say(
        "hurt", who, roll=roll, soaked=soaked, before=who.hp, after=after.hp, health=in_words(after), **facts
    )
    if who.hp and not after.hp:
        scene.game.health.fell(scene, after)


def regain(scene: Scene, who: Combatant, roll: Throw) -> None:
    who = scene[who]
    after = scene.change(who, hp=min(who.max_hp, who.hp + max(0, roll.total)))
    scene.say("healed", who, roll=roll, before=who.hp, after=after.hp, health=in_words(after))


@verb("Deal damage")
def hurt(scene: Scene, who: Whom, amount: Amount) -> None:
    """Deal damage through the game's own rules. Dice are rolled once for all, and less than 0 counts as 0."""
    roll = scene.throw(None, "damage", amount)
    for one in who:
        if one in scene:
            scene.game.health.hurt(scene, scene[one], roll)


@verb("Heal")
def heal(scene: Scene, who: Whom, amount: Amount) -> None:
    """Give back hit points, up to the maximum. Dice are rolled once for all."""
    roll = scene.throw(None, "healing", amount)
    for one in who:
        scene.game.health.heal(scene, one, roll)


@verb("Temporary hit points")
def temp(scene: Scene, who: Whom, points: Annotated[int, Whole(0), "Points"]) -> None:
    """Set temporary hit points, which damage takes first. They replace any there were."""
    for one in who:
        scene.change(one, temp_hp=points)
        scene.say("temp", one, points=points)
