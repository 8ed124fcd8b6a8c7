"""The computer takes whichever of a creature's ready actions should do the most harm."""

from collections.abc import Iterator
from functools import lru_cache

from engine.dice.printed import parse_points
from engine.generic.block import NamedAction
from engine.generic.combat import attacks
from engine.generic.combat.repertoire import ActionChoice, action_choices, catches_several
from engine.generic.options import dying, prompts
from engine.generic.options.stored import MORALE
from engine.generic.state import Creature, GenericScene
from engine.tracker.computer.decision import Decision, choose
from engine.tracker.computer.sight import Sight
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.tactics import AREA, Tactics, mean

_USUAL_DEFENSE = 14
_USUAL_SAVE = 2
"""What every enemy is taken to have, since a side does not know the other's numbers or resistances."""
_KINDS_LEFT_OUT = {
    "bonus": "bonus actions",
    "free": "free actions",
    "reaction": "reactions",
    "legendary": "legendary actions",
}


class PlainTactics(Tactics[GenericScene, Creature]):
    STATED = "Everyone makes all their attacks."

    def __init__(self, start: GenericScene) -> None:
        super().__init__(start)
        if any(who.actions for who in start.table.fighters()):
            self.STATED = (
                "Everyone makes all their attacks, or takes a ready action that should do more harm. "
                f"An area catches up to {AREA} enemies."
            )

    def actions(self, scene: GenericScene, sight: Sight[Creature]) -> Iterator[Decision]:
        who = sight.who
        if not sight.enemies:
            return
        if not who.actions:
            yield choose(attacks.attack, [who], sight.enemies[:1])
            return
        caught = sight.enemies[:AREA]
        # Only a plain action uses up the turn, and so anything else would be taken without end.
        choices = [(choice, choice.ready(who)) for choice in action_choices(who)]
        worths = [
            (_worth(choice, ready, len(caught)), choice)
            for choice, ready in choices
            if ready and choice.routine[0].kind == ready[0].kind == "action"
        ]
        for worth, choice in sorted(worths, key=lambda pair: -pair[0]):
            targets = caught if _is_area(choice) else caught[:1]
            if choice.usual:
                yield choose(attacks.attack, [who], targets)
            elif worth > 0 and choice.is_attack:
                yield choose(attacks.attack, [who], targets, with_=choice.name)
            elif worth > 0:
                yield choose(attacks.use, [who], choice.name, targets)

    def has_acted(self, scene: GenericScene, who: Creature) -> bool:
        return has_spent_action(scene.table, who)

    def duties(self, scene: GenericScene, who: Creature) -> Iterator[Decision]:
        return prompts.duties(scene, who)

    def flees(self, scene: GenericScene, sight: Sight[Creature]) -> bool:
        # With morale, a temper's breaking point calls for a roll instead.
        return MORALE not in scene.table.options and super().flees(scene, sight)

    def is_dead(self, who: Creature) -> bool:
        return dying.is_dead(who)

    def unmodelled(self) -> Iterator[str]:
        for who in self.start.table.fighters():
            for action in who.actions:
                if action.kind in _KINDS_LEFT_OUT:
                    yield f"{who.kind}'s {_KINDS_LEFT_OUT[action.kind]}"
                elif not action.damage:
                    yield f"{who.kind}'s {action.name}"
            if who.traits:
                yield "traits"


def _is_area(choice: ActionChoice) -> bool:
    return all(map(catches_several, choice.routine))


def _worth(choice: ActionChoice, ready: list[NamedAction], caught: int) -> float:
    return sum(map(_usual_harm, ready)) * (caught if _is_area(choice) else 1)


@lru_cache(maxsize=512)
def _usual_harm(action: NamedAction) -> float:
    """Return an action's mean damage to one ordinary enemy."""
    damage = sum(mean(parse_points(str(part.dice))) for part in action.damage)
    if action.attack is not None:
        return damage * _chance_to_reach(_USUAL_DEFENSE - action.attack)
    if action.dc is None:
        return damage
    saves = _chance_to_reach(action.dc - _USUAL_SAVE)
    return damage * (1 - saves / 2 if action.half else 1 - saves)


def _chance_to_reach(face: int) -> float:
    """Return the chance of this face or more on a d20. No enemy is taken to be quite out of reach."""
    return min(20, max(1, 21 - face)) / 20
