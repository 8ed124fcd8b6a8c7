"""Damage in typed parts, and what resistances leave of it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.check import Term, Throw
from engine.core.text import folded
from engine.dice.expression import Expression
from engine.dice.printed import parse_points
from engine.generic.block import NamedAction
from engine.generic.combat.edges import added_dice, summed
from engine.generic.combat.provisos import caveat, proviso
from engine.generic.state import Creature, GenericScene


class Part(NamedTuple):
    """Damage of one type that is yet to be rolled."""

    dice: Expression
    terms: Sequence[Term]
    type: str


class RolledPart(NamedTuple):
    throw: Throw
    type: str


def parts_of(who: Creature, action: NamedAction) -> list[Part]:
    """List an action's damage. What their effects add to damage goes on the first part."""
    parts = [Part(parse_points(str(damage.dice)), (), damage.type) for damage in action.damage]
    if parts and who.effects:
        first = parts[0]
        dice = summed([first.dice, *(dice for _, dice in added_dice(who, "damage"))])
        parts[0] = Part(dice, who.modifiers("damage"), first.type)
    return parts


def roll_parts(scene: GenericScene, who: Creature | None, parts: Sequence[Part]) -> list[RolledPart]:
    return [RolledPart(scene.throw(who, "damage", part.dice, part.terms), part.type) for part in parts]


def points_taken(target: Creature, points: int, damage_type: str) -> int:
    """Return what is left of damage of one type: none if immune, half rounded down, or double."""
    if points <= 0 or not damage_type:
        return points
    if damage_type in map(folded, target.immune):
        return 0
    if damage_type in map(folded, target.resists):
        points //= 2
    return points * 2 if damage_type in map(folded, target.vulnerable) else points


def deal(scene: GenericScene, target: Creature, parts: Sequence[RolledPart], halved: bool = False) -> None:
    """Deal all the parts as one blow. A save halves each type's total before any resistance does."""
    target = scene[target]
    if len(parts) == 1 and not parts[0].type and not halved:
        scene.game.health.hurt(scene, target, parts[0].throw)
        return
    by_type: dict[str, int] = {}
    for part in parts:
        by_type[part.type] = by_type.get(part.type, 0) + part.throw.total
    saved = 0
    changes = []
    for damage_type, points in by_type.items():
        if halved and points > 0:
            saved += points - points // 2
            points //= 2
        if change := points_taken(target, points, damage_type) - points:
            changes.append(Term(_why_changed(target, damage_type), change))
    if saved:
        changes.insert(0, Term("saved", -saved))
    scene.game.health.hurt(scene, target, _as_one_throw(parts, changes))


def _why_changed(target: Creature, damage_type: str) -> str:
    if damage_type in map(folded, target.immune):
        field, words = "immune", "immune to"
    elif damage_type in map(folded, target.resists):
        field, words = "resists", "resists"
    else:
        field, words = "vulnerable", "vulnerable to"
    return f"{words} {damage_type}{caveat(proviso(target, field, damage_type))}"


def _as_one_throw(parts: Sequence[RolledPart], changes: Sequence[Term]) -> Throw:
    throws = [part.throw for part in parts]
    return Throw(
        working=" + ".join(f"{part.throw.working} {part.type}".strip() for part in parts),
        faces=tuple(face for throw in throws for face in throw.faces),
        terms=(*(term for throw in throws for term in throw.terms), *changes),
        total=sum(throw.total for throw in throws) + sum(change.value for change in changes),
    )
