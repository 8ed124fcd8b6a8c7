"""Giving out initiative."""

from engine.core.check import Throw
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant


def set_initiative(scene: Scene, who: Combatant, roll: Throw) -> None:
    scene.change(who, init=roll.total)
    scene.say("initiative", who, roll=roll)
