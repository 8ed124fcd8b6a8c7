"""Which actions a creature takes when it attacks."""

from functools import lru_cache

from engine.core.lookup import find
from engine.core.text import folded
from engine.generic.block import MULTIATTACK, PLAIN_ATTACK, Damage, NamedAction
from engine.generic.combat.damage_types import split_by_type
from engine.generic.combat.uses import is_counted
from engine.generic.state import Creature

_ORDINARY = (0, "d6")
"""The attack bonus and damage of one who was given none."""


def plain_attack(who: Creature) -> NamedAction:
    """Make an action of their plain `attack` and `damage`. It has no name in the log."""
    return _plain_attack(who.attack, who.damage)


@lru_cache(maxsize=512)
def _plain_attack(bonus: int, damage: str) -> NamedAction:
    parts = tuple(Damage(part.dice, part.type) for part in split_by_type(damage))
    return NamedAction(name=PLAIN_ATTACK, attack=bonus, damage=parts)


def action_called(who: Creature, name: str) -> NamedAction | None:
    """Find an action by its whole name. The plain attack is theirs too, unless an action has its name."""
    key = folded(name)
    found = next((action for action in who.actions if action.key == key), None)
    return found or (plain_attack(who) if key == folded(PLAIN_ATTACK) else None)


def multiattack_of(who: Creature) -> list[NamedAction]:
    return [action for name in who.multiattack if (action := action_called(who, name))]


def usual_routine(who: Creature) -> list[NamedAction]:
    """List what `attack` does when no action is named. It is empty for one who has no attack.

    That is their multiattack, or else the plain attack so many times. A named attack takes the plain one's
    place if it has the same numbers, or if they were given no plain ones.
    """
    if not who.actions and not who.multiattack:
        return [plain_attack(who)] * who.attacks
    if routine := multiattack_of(who):
        return routine
    at_will = [action for action in who.actions if action.kind == "action" and not is_counted(action)]
    named = [action for action in at_will if action.attack is not None]
    if who.attacks and (who.attack, who.damage) != _ORDINARY:
        named = [action for action in named if _repeats_plain_numbers(who, action)]
    if named:
        return [named[0]] * max(1, who.attacks)
    return [plain_attack(who)] * who.attacks


def _repeats_plain_numbers(who: Creature, action: NamedAction) -> bool:
    if action.attack != who.attack or not action.damage:
        return False
    return who.damage.replace(" ", "").startswith(str(action.damage[0].dice).replace(" ", ""))


def routine_called(who: Creature, name: str) -> list[NamedAction]:
    """List what an action's name, or the start of one, stands for. This refuses if it is none of theirs."""
    routines = {PLAIN_ATTACK: [plain_attack(who)] * max(1, who.attacks)}
    routines |= {action.name: [action] for action in who.actions}
    if multiattack := multiattack_of(who):
        routines[MULTIATTACK] = multiattack
    by_key = {folded(shown): (shown, "", routine) for shown, routine in routines.items()}
    return find(name, list(by_key.values()), f"action of {who.name}'s")
