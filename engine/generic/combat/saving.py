"""Saving throws, checks, and damage of a type."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Annotated

from engine.core.check import Check
from engine.core.commands.arguments import Ruled
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.power import Power
from engine.core.text import folded
from engine.dice.expression import Expression
from engine.dice.printed import parse_points
from engine.generic.arguments import ABILITY, Creatures, DamageType, Edge, Mod, TypedDamageText, TypedPoints
from engine.generic.block import ability_key
from engine.generic.combat import rolls
from engine.generic.combat.damage import Part, RolledPart, deal, roll_parts
from engine.generic.combat.damage_types import split_by_type
from engine.generic.state import Creature, GenericScene
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

Difficulty = Annotated[int, Whole(), "Difficulty"]
Amount = Annotated[list[tuple[Expression, str]], TypedPoints(), "Points or dice"]


def roll_save(scene: GenericScene, who: Creature, check: Check, ability: str = "") -> bool:
    """Roll a save and log it, and say whether it succeeded."""
    seat = scene.ctx.seat
    # The faces that a player types are for their own dice.
    with scene.ctx.dice.aside() if seat and not seat.holds(who.id) else nullcontext():
        result = scene.ctx.resolve(check)
    facts = {"task": f"{ability_key(ability)} save"} if ability else {}
    if why := check.side.why.removeprefix(f"{who.name}'s save").removeprefix("; "):
        facts["why"] = why
    outcome = result.verdict
    scene.say("save", who, None, roll=None, result=result, secret=False, outcome=outcome, **facts)
    return result.success


def hurt_by_saves(
    scene: GenericScene,
    saves: Sequence[tuple[Creature, bool]],
    half: bool,
    roll_damage: Callable[[], list[RolledPart]],
) -> None:
    """Roll damage once, if anyone takes it. Those who saved take none, or `half`."""
    struck = [(who, saved) for who, saved in saves if half or not saved]
    parts = roll_damage() if struck else []
    for who, saved in struck:
        # An earlier target's fall may have taken this one off the table.
        if parts and who in scene:
            deal(scene, who, parts, halved=saved)


@verb("Saving throw", seats=Power(actor="who", options=("dc", "ability")))
def save(
    scene: GenericScene,
    who: Creatures,
    *,
    dc: Difficulty,
    ability: Annotated[str, ABILITY, "Which save"] = "",
    mod: Mod = 0,
    edge: Edge = None,
    damage: Annotated[str | None, TypedDamageText(), "Damage on a failure"] = None,
    half: Annotated[bool, YesNo(), "Half on a success"] = False,
    type_: DamageType = "",
    result: Ruled = None,
) -> None:
    """Each rolls a d20 that must reach the difficulty. Any damage is then rolled once for all."""
    saves = []
    for roller in who:
        if ability and (roller.saves or roller.abilities) and rolls.save_term(roller, ability).name == "save":
            scene.ctx.remark(f"{roller.name} has no {ability} save, so the plain one counts.")
        made = rolls.save_check(scene, roller, dc, ability, mod=mod, ruling=result, edge=edge)
        saves.append((roller, roll_save(scene, roller, made, ability)))
    if damage is None:
        scene.ctx.unused("half", "type", because="there is no damage=")
        return
    parts = [Part(parse_points(part.dice), (), part.type or folded(type_)) for part in split_by_type(damage)]
    hurt_by_saves(scene, saves, half, lambda: roll_parts(scene, None, parts))


@verb("Ability check", seats=Power(actor="who", options=("dc",)))
def check(
    scene: GenericScene,
    who: Creatures,
    ability: Annotated[str, ABILITY, "Ability or skill"],
    *,
    dc: Difficulty,
    mod: Mod = 0,
    edge: Edge = None,
    result: Ruled = None,
) -> None:
    """Each rolls a d20 that must reach the difficulty, adding that skill or that ability's modifier."""
    for roller in who:
        if rolls.ability_term(roller, ability) is None:
            scene.ctx.remark(f"{roller.name} has no ability or skill called {ability}, so it adds nothing.")
        made = rolls.ability_check(scene, roller, dc, ability, mod=mod, ruling=result, edge=edge)
        rolled = scene.ctx.resolve(made)
        why = {"why": made.side.why} if made.side.why else {}
        facts = {"task": ability_key(ability), "outcome": rolled.verdict, **why}
        scene.say("check", roller, None, roll=None, result=rolled, secret=False, **facts)


@verb("Deal damage")
def hurt(scene: GenericScene, who: Creatures, amount: Amount, *, type_: DamageType = "") -> None:
    """Deal damage, less what they resist of its type. Dice are rolled once for all, and less than 0 counts
    as 0.
    """
    parts = roll_parts(scene, None, [Part(dice, (), own_type or folded(type_)) for dice, own_type in amount])
    for target in who:
        if target in scene:
            deal(scene, target, parts)
