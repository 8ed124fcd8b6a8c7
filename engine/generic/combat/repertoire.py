"""All that a creature can choose to do, as its card, its sheet, its forms and the computer list it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.commands.offer import Offer
from engine.generic.block import MULTIATTACK, PLAIN_ATTACK, NamedAction
from engine.generic.combat import uses
from engine.generic.combat.routines import multiattack_of, usual_routine
from engine.generic.state import Creature
from engine.patterns import lazy_pattern

_ONE_TARGET = lazy_pattern(r"(?i)\b(one|a single) (\w+ ){0,3}(creature|target|foe|enemy)\b")
_AN_AREA = lazy_pattern(r"(?i)\b(cone|line|radius|sphere|cube|(each|every|all) (other )?creatures?)\b")


class ActionChoice(NamedTuple):
    """An action or a multiattack that a creature may choose. A bare `attack` makes the `usual` one."""

    name: str
    routine: Sequence[NamedAction]
    usual: bool = False

    @property
    def is_attack(self) -> bool:
        return any(action.attack is not None for action in self.routine)

    @property
    def needs_target(self) -> bool:
        return any(action.needs_target for action in self.routine)

    def ready(self, who: Creature) -> list[NamedAction]:
        """List the actions that would be made now, which leaves out any that are or would be spent."""
        made: list[NamedAction] = []
        for action in self.routine:
            left = uses.uses_left(who, action)
            if uses.is_ready(who, action) and (left is None or made.count(action) < left):
                made.append(action)
        return made

    def offer(self, who: Creature) -> Offer:
        if self.usual:
            return Offer("Attack", "attack", {"who": who.name}, ("target",))
        if self.is_attack:
            return Offer("Attack", "attack", {"who": who.name, "with_": self.name}, ("target",))
        asks = ("target",) if self.needs_target else ()
        return Offer("Use it", "use", {"who": who.name, "action": self.name}, asks)


def action_choices(who: Creature) -> list[ActionChoice]:
    """List their usual attack, and then their other actions, with those of their own turn first."""
    choices = []
    if routine := usual_routine(who):
        name = MULTIATTACK if multiattack_of(who) else routine[0].name
        choices.append(
            ActionChoice(f"{name} ×{len(routine)}" if _is_repeated(name, routine) else name, routine, True)
        )
    others = [action for action in who.actions if [action] != routine]
    # What runs out is what a GM most needs to be reminded of.
    others.sort(key=lambda action: (action.kind in uses.POOLS, not action.limit, not action.needs_target))
    return [*choices, *(ActionChoice(action.name, [action]) for action in others)]


def _is_repeated(name: str, routine: Sequence[NamedAction]) -> bool:
    return name != MULTIATTACK and len(routine) > 1


def uses_plain_numbers(who: Creature) -> bool:
    """Say whether their plain attack bonus and damage count for anything."""
    return not who.actions or any(action.name == PLAIN_ATTACK for action in usual_routine(who))


def catches_several(action: NamedAction) -> bool:
    """Guess whether an action covers an area: any with only a DC, unless its text speaks of one target."""
    if action.attack is not None or action.dc is None:
        return False
    return bool(_AN_AREA.search(action.text)) or not _ONE_TARGET.search(action.text)


def routine_in_words(routine: Sequence[NamedAction]) -> str:
    """Name each action of a multiattack once, with how often it is made."""
    counts = Counter(action.name for action in routine)
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def readiness(who: Creature, action: NamedAction) -> str:
    """Say in a word or two how an action's uses stand. One that never runs out has none."""
    left = uses.uses_left(who, action)
    if not uses.is_ready(who, action):
        return "spent"
    if left is not None:
        return "ready" if action.limit == 1 else f"{left}/{action.limit}"
    return ""
