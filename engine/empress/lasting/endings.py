"""What ends a lasting effect before its time."""

from engine.core.check import Throw
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.fight import turns
from engine.tracker.lasting import DECLARED, Trigger
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect


def trigger(scene: EmpressScene, who: Adventurer, *happened: Trigger) -> None:
    """End those of their effects that any of these things ends."""
    now = scene.table.characters.get(who.id)
    for effect, does in now.lasting if now else ():
        if not does.ends_on or set(happened).isdisjoint(does.ends_on):
            continue
        if effect.spell and effect.spell.summoned:
            _fade(scene, who, effect)
        else:
            effects.take_off(scene, who, effect)


def _fade(scene: EmpressScene, who: Adventurer, summoning: Effect) -> None:
    """Take a summoned creature out of play. It leaves when time next moves, as the blow still needs it."""
    effects.update_effect(scene, who, summoning.but(does=None, ends=scene.table.clock + 1, cue=None))
    turns.depart(scene, [who], for_good=False)


def spend_declared(scene: EmpressScene, who: Adventurer, throw: Throw) -> None:
    """Take from each pool the points that this roll has used. An effect ends with its last point."""
    for effect, does in scene[who].lasting:
        points = effect.marks.get(DECLARED, 0)
        # On a skill check, whatever helps is subtracted.
        counted = any(term.name == effect.name and abs(term.value) == points for term in throw.terms)
        if not points or not counted:
            continue
        left = int(does.pool) - points
        if left > 0:
            marks = {mark: value for mark, value in effect.marks.items() if mark != DECLARED}
            effects.update_effect(scene, who, effect.but(does=does.but(pool=left), marks=marks))
        else:
            effects.take_off(scene, who, effect)
