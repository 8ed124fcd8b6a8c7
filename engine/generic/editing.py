"""The verbs that write a stat block, and the effects that only a d20 game has."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeVar, get_args

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import DamageText, Name, OneOf, Prose, Several, Someone, Whole, YesNo
from engine.core.lookup import find
from engine.core.text import folded, hyphenated
from engine.dice.expression import Expression
from engine.generic.arguments import ABILITY, ACTION_NAME, Creatures, DamageParts, DamageTypes, Modifier
from engine.generic.block import (
    MAX_ENTRIES,
    MAX_USES,
    MULTIATTACK,
    RECHARGE_DIE,
    Damage,
    Kind,
    NamedAction,
    Refill,
    Trait,
    ability_key,
)
from engine.generic.block_words import action_in_words
from engine.generic.combat import uses
from engine.generic.combat.routines import routine_called
from engine.generic.state import CONDITION_EDGES, Creature, GenericScene, GenericScope
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.roster.bestiary import MAX_ATTACKS
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.durations import Duration, Time
from engine.tracker.time.stored import TARGETS, RollEdge, Target

verb = SceneVerbs()

Named = TypeVar("Named", NamedAction, Trait)
Resistance = Literal["resists", "immune", "vulnerable"]
_RESISTANCES: dict[Resistance, str] = {
    "resists": "resistance to",
    "immune": "immunity to",
    "vulnerable": "vulnerability to",
}


def _with_entry(entries: tuple[Named, ...], new: Named) -> tuple[Named, ...]:
    """Put an entry in place of its namesake, or else at the end."""
    by_name = {folded(entry.name): entry for entry in entries} | {folded(new.name): new}
    _require_room(len(by_name))
    return tuple(by_name.values())


def _require_room(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Illegal(f"A stat block has at most {MAX_ENTRIES} of each thing.")


@verb("Give an action")
def action(
    scene: GenericScene,
    who: Creatures,
    name: Annotated[str, ACTION_NAME, "Action"],
    *,
    attack: Annotated[int | None, Whole(), "Bonus to hit"] = None,
    damage: Annotated[tuple[Damage, ...] | None, DamageParts(), "Damage, such as 2d6 fire"] = None,
    dc: Annotated[int | None, Whole(), "Or DC to save"] = None,
    save: Annotated[str | None, ABILITY, "Which save"] = None,
    half: Annotated[bool | None, YesNo(), "Half on a save"] = None,
    recharge: Annotated[int | None, Whole(0, RECHARGE_DIE), "Recharges on a d6 of"] = None,
    uses_: Annotated[int | None, Whole(0, MAX_USES), "Uses"] = None,
    refill: Annotated[Refill | None, OneOf("refill", get_args(Refill)), "Uses come back with"] = None,
    kind: Annotated[Kind | None, OneOf("kind", get_args(Kind)), "Taken as"] = None,
    cost: Annotated[int | None, Whole(1, MAX_USES), "Legendary cost"] = None,
    text: Annotated[str | None, Prose(), "Text"] = None,
) -> None:
    """Add a named action to each one's stat block, or change one that they already have."""
    values = {
        "attack": attack,
        "damage": damage,
        "dc": dc,
        "save": save and ability_key(save),
        "half": half,
        "recharge": recharge,
        "uses": uses_,
        "refill": refill,
        "kind": kind,
        "cost": cost,
        "text": text,
    }
    given = {field: value for field, value in values.items() if value is not None}
    for owner in who:
        old = next((known for known in owner.actions if known.key == folded(name)), NamedAction(name=name))
        new = old.but(**given)
        if new.dc is None:
            scene.ctx.unused("save", "half", because="it has no dc=")
        if new.kind != "legendary":
            scene.ctx.unused("cost", because="it goes with kind=legendary")
        scene.change(owner, actions=_with_entry(owner.actions, new))
        scene.say("block gains", owner, entry=action_in_words(new))


@verb("Give a multiattack")
def multiattack(
    scene: GenericScene,
    who: Creatures,
    actions: Annotated[list[str], Several(ACTION_NAME, repeats=True, open_=True), "Actions, in order"],
) -> None:
    """Say which actions one `attack` makes, in order. Name one twice to make it twice."""
    if len(actions) > MAX_ATTACKS:
        raise Illegal(f"A multiattack has at most {MAX_ATTACKS} parts.")
    for owner in who:
        without = owner.but(multiattack=())
        names = tuple(routine_called(without, name)[0].name for name in actions)
        scene.change(owner, multiattack=names)
        scene.say("block gains", owner, entry=f"{MULTIATTACK}: {', '.join(names)}")


@verb("Give a trait")
def trait(
    scene: GenericScene,
    who: Creatures,
    name: Annotated[str, Name(), "Trait"],
    text: Annotated[str, Prose(), "Text"] = "",
) -> None:
    """Add a trait, which is text on the card with no effect on the rules. It replaces one of that name."""
    for owner in who:
        scene.change(owner, traits=_with_entry(owner.traits, Trait(name, text)))
        scene.say("block gains", owner, entry=f"{name}: {text}".removesuffix(": ").removesuffix("."))


def _without_number(numbers: Mapping[str, int], name: str) -> dict[str, int]:
    return {key: number for key, number in numbers.items() if ability_key(key) != ability_key(name)}


@verb("Give an ability, a save or a skill")
def ability(
    scene: GenericScene,
    who: Creatures,
    name: Annotated[str, ABILITY, "Name, such as dex"],
    *,
    score: Annotated[int | None, Whole(0), "Score, such as 16 for +3"] = None,
    save: Annotated[int | None, Whole(), "Bonus to that save"] = None,
    skill: Annotated[int | None, Whole(), "Bonus to that check"] = None,
) -> None:
    """Give each an ability's score, a named save's bonus or a skill's."""
    key = ability_key(name)
    given = {"abilities": score, "saves": save, "skills": skill}
    if all(number is None for number in given.values()):
        raise Malformed("Give score=, save= or skill=.")
    for owner in who:
        for field, number in given.items():
            if number is not None:
                numbers = {ability_key(known): old for known, old in getattr(owner, field).items()}
                _require_room(len(numbers | {key: number}))
                scene.change(owner, **{field: numbers | {key: number}})
                shown = f"{number}" if field == "abilities" else f"{number:+}"
                scene.say("block gains", owner, entry=f"{_number_name(field, key)} {shown}")


def _number_name(field: str, key: str) -> str:
    return {"abilities": key, "saves": f"{key} save", "skills": f"{key} skill"}[field]


@verb("Give a resistance")
def resist(
    scene: GenericScene,
    who: Creatures,
    types: Annotated[tuple[str, ...], DamageTypes(), "Types of damage"],
    *,
    how: Annotated[Resistance, OneOf("way", tuple(_RESISTANCES)), "How"] = "resists",
) -> None:
    """Each takes half from these types of damage, or none if immune, or double if vulnerable."""
    for owner in who:
        lists = {
            way: [kept for kept in getattr(owner, way) if folded(kept) not in types] for way in _RESISTANCES
        }
        lists[how] += types
        _require_room(len(lists[how]))
        scene.change(owner, **{str(way): tuple(kept) for way, kept in lists.items()})
        scene.say("block gains", owner, entry=f"{_RESISTANCES[how]} {', '.join(types)}")


def _erasures(who: Creature) -> Iterator[tuple[str, dict[str, object]]]:
    """Yield the name of each thing in a stat block, with the changes that take it out."""
    for gone in who.actions:
        yield (
            gone.name,
            {
                "actions": tuple(kept for kept in who.actions if kept.key != gone.key),
                "multiattack": tuple(name for name in who.multiattack if folded(name) != gone.key),
                "used": {key: count for key, count in who.used.items() if key != gone.key},
            },
        )
    if who.multiattack:
        yield MULTIATTACK, {"multiattack": ()}
    for text in who.traits:
        yield text.name, {"traits": tuple(kept for kept in who.traits if kept is not text)}
    for field in ("abilities", "saves", "skills"):
        numbers = getattr(who, field)
        for name in numbers:
            yield _number_name(field, ability_key(name)), {field: _without_number(numbers, name)}
    for way in _RESISTANCES:
        for name in getattr(who, way):
            yield name, {way: tuple(kept for kept in getattr(who, way) if kept != name)}


def _erasable(scope: GenericScope) -> Iterator[str]:
    return (name for who in scope.table.roster() for name, _ in _erasures(who))


@verb("Take something off a stat block")
def erase(scene: GenericScene, who: Creatures, name: Annotated[str, Suggested(_erasable), "What"]) -> None:
    """Take off an action, a multiattack, a trait, an ability, a save such as "dex save", or a resistance."""
    for owner in who:
        names = {folded(shown): (shown, "", shown) for shown, _ in _erasures(owner)}
        wanted = ability_key(name) if ability_key(name) in names else name
        found = find(wanted, list(names.values()), f"part of {owner.name}'s stat block")
        for shown, changes in _erasures(owner):
            if folded(shown) == folded(found):
                scene.change(owner, **changes)
        scene.say("block loses", owner, name=found)


@verb("Refill actions")
def refill(
    scene: GenericScene, who: Creatures, action: Annotated[str, ACTION_NAME, "Action, if not all"] = ""
) -> None:
    """Give back the spent uses of one action, or of all, as after a short rest."""
    if not any(owner.used for owner in who):
        raise Illegal("Nothing is spent.")
    for owner in (owner for owner in who if owner.used):
        if action:
            chosen = routine_called(owner, action)[0]
            uses.give_back(scene, owner, chosen.key, uses.POOLS.get(chosen.kind, chosen.key))
            scene.say("refilled", owner, name=chosen.name)
        else:
            scene.change(owner, used={})
            scene.say("refilled", owner, name="every action")


def _offer_edges(scene: GenericScene, name: str) -> None:
    """Tell a GM who has brought stat blocks that a condition could give an edge instead of its numbers."""
    if not scene.ctx.attended or CONDITION_EDGES in scene.table.options:
        return
    condition = scene.ctx.content.conditions.get(hyphenated(name))
    if condition and condition.edges and condition.mods and any(who.actions for who in scene.table.roster()):
        scene.ctx.remark(f"For advantage and disadvantage instead: option {CONDITION_EDGES}=yes")


@verb("Put on an effect")
def effect(
    scene: GenericScene,
    who: Creatures,
    name: effects.EffectName,
    *,
    for_: Annotated[Duration | None, Time(), "Lasts, such as 3r or 1h"] = None,
    until: Annotated[Creature | None, Someone(), "Or until the next turn of"] = None,
    through: Annotated[Creature | None, Someone(), "Or through the next turn of"] = None,
    mod: Annotated[Expression | None, Modifier(), "Modifier"] = None,
    on: Annotated[Target, OneOf("target", TARGETS), "What it modifies"] = "rolls",
    hurts: Annotated[str | None, DamageText(), "Recurring damage"] = None,
    heals: Annotated[str | None, DamageText(), "Recurring healing"] = None,
    every: Annotated[Duration | None, Time(), "Every, if not each round"] = None,
    secret: Secret = False,
    edge: Annotated[RollEdge | None, OneOf("edge", get_args(RollEdge)), "Edge that it gives"] = None,
) -> None:
    """Put a condition, or an effect with any name, on each target. With no duration it lasts until cured. Its
    modifier may be dice, such as d4. A disadvantage on defense gives their attackers advantage.
    """
    is_rolled = mod is not None and not isinstance(mod, int)
    if secret and (is_rolled or edge):
        raise Malformed("Everyone sees an extra die fall, so a secret effect takes only a number as mod=.")
    if is_rolled and on == "defense":
        raise Malformed("Defense is not rolled, so it takes only a number as mod=.")
    if edge and on == "damage":
        raise Malformed("Only a d20 has an edge, and damage is not one.")
    made = effects.effect_called(scene, name, secret)
    if mod is None and edge is None:
        scene.ctx.unused("on", because="it goes with mod=")
        _offer_edges(scene, name)
    else:
        made = made.but(
            mods={on: mod} if mod and not is_rolled else {},
            dice={on: str(mod)} if is_rolled else {},
            edges={on: edge} if edge else {},
            listed=False,
        )
    made = effects.timed(scene, made, for_, until, through, hurts, heals, every)
    for target in who:
        effects.put_on(scene, target, made)
