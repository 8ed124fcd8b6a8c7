"""The burn of forged metal, each round, on one whose mark cannot bear it."""

from collections.abc import Iterator
from functools import partial

from engine.core.check import flat_throw
from engine.empress.character import quirks, timetable
from engine.empress.character.derived import metal_touched
from engine.empress.health.damage import deal_damage
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.roster.belongings import store
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import MINUTE, ROUND
from engine.words import listed


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for index, held in enumerate(who.quirks):
        if held.burns:
            yield Due(
                held.burns, Phase.PULSE, int(who.id), f"Metal burns {who.name}", partial(_burn, who, index)
            )


def _burn(who: Adventurer, index: int, scene: EmpressScene, quiet_until: int) -> None:
    who = scene[who]
    held = who.quirks[index]
    if not timetable.is_burning(who, held):
        quirks.replace_quirk(scene, who, held, [held.but(burns=0)])
        return
    quirks.replace_quirk(scene, who, held, [held.but(burns=held.burns + ROUND)])
    points = held.quirk.perks["metal_hurts"]
    # Only in a fight is it worth their last hit point, and nobody holds on through a long wait.
    waiting = bool(scene.when) or not scene.table.fight
    if not who.able or (waiting and who.hp <= points):
        _let_go(scene, who)
        return
    things = listed(item.name for item in metal_touched(who))
    scene.say("trial", who, name=held.quirk.name, text=f"they are burned by the {things}", when=scene.when)
    deal_damage(scene, who, flat_throw(points))
    if waiting and quiet_until - scene.table.clock >= MINUTE:
        _let_go(scene, who)


def _let_go(scene: EmpressScene, who: Adventurer) -> None:
    for item in metal_touched(scene[who]):
        store(scene, who, item.but(stowed=True, off_hand=False))
        scene.say("stows", who, thing=item.name)


def warn_of_new_burns(scene: EmpressScene) -> None:
    """Warn of anyone whom metal has just begun to burn. This comes before their timetable is set."""
    for who in scene.table.roster():
        if any(not held.burns and timetable.is_burning(who, held) for held in who.quirks):
            things = listed(item.name for item in metal_touched(who))
            scene.ctx.remark(f"{who.name} is burned each round by the {things}, unless gloved.")
