"""What kind of creature someone is, and how many Hit Dice they have."""

from collections.abc import Collection

from engine.dice.expression import Expression, Pool, Sum, bounds, parse
from engine.empress.content import EmpressMonster, Rules
from engine.empress.magic.vocabulary import CreatureKind
from engine.empress.state import Adventurer
from engine.tracker.builds import by_build

POINTS_A_DIE = 4.5


def hit_dice(who: Adventurer) -> int:
    """Return a monster's Hit Dice, or a character's levels. Nobody has less than 1."""
    return hit_dice_of_block(who.block) if who.block else max(1, who.level)


def hit_dice_of_block(block: EmpressMonster) -> int:
    """Return the Hit Dice that an entry states, or else those that its hit points suggest."""
    if block.hit_dice:
        return block.hit_dice
    hit_points = parse(str(block.hp))
    _, most = bounds(hit_points)
    return _dice_in(hit_points) or max(1, round(most / POINTS_A_DIE))


def _dice_in(expression: Expression) -> int:
    if isinstance(expression, Sum):
        return sum(map(_dice_in, expression.terms))
    return expression.count if isinstance(expression, Pool) else 0


@by_build
def kinds_of(rules: Rules, who: Adventurer) -> frozenset[CreatureKind]:
    """Return every kind that someone is, whether stated or following from the rest."""
    kinds: set[CreatureKind] = set(who.block.kinds) if who.block else {"person"}
    if "person" in kinds:
        kinds.add("humanoid")
    if kinds.isdisjoint(("undead", "construct")):
        kinds.add("living")
    if who.spells or any(rules.classes[level.calling].magic for level in who.levels):
        kinds.add("magician")
    if any(rules.classes[level.calling].fights for level in who.levels):
        kinds.add("warrior")
    if any(effect.spell and effect.spell.summoned for effect in who.effects.values()):
        kinds.add("summoned")
    return frozenset(kinds)


def is_any_of(rules: Rules, who: Adventurer, kinds: Collection[CreatureKind]) -> bool:
    return bool(kinds) and not kinds_of(rules, who).isdisjoint(kinds)


def is_of_unknown_kind(who: Adventurer) -> bool:
    """Say whether nobody has said what a monster is, as with one that was improvised."""
    return who.block is not None and not who.block.kinds
