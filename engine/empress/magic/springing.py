"""What a running spell does to whoever meets it later, as when someone crosses a wall of fire."""

from engine.empress.arguments import RollAdjustments
from engine.empress.content import Spell
from engine.empress.magic import forms, spells
from engine.empress.magic.stored import Casting
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.state import Combatant
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect
from engine.words import listed


def running(table: EmpressTable, who: Adventurer, spell: Spell) -> list[tuple[Combatant, Effect]]:
    """List the effects by which someone's spell is still running, with their bearers."""
    names = {spell.name, *(forms.form_name(spell, form) for form in spell.forms if not form.sprung)}
    return [
        (bearer, effect)
        for bearer, effect in effects.in_play(table)
        if effect.spell and effect.spell.caster == who.id and effect.spell.name in names
    ]


def spring(
    scene: EmpressScene, who: Adventurer, spell: Spell, casting: Casting, asked: RollAdjustments
) -> None:
    """Work the sprung form in `casting` of a running `spell`. It takes no action, and costs nothing."""
    form = casting.known.spell
    anchors = running(scene.table, who, spell)
    scene.ctx.require(anchors, f"{who.name}'s {spell.name} is not running. Cast it first, with no form.")
    scene.ctx.unused("blood", "slow", because=f"{form.name} costs nothing")
    spells.answer_odds(scene, who, casting, asked)
    names = listed(target.name for target in spells.targets_present(scene, casting))
    scene.say("noted", name=f"{who.name}'s {form.name}", facts=f"sprung on {names or who.name}")
    spells.take_effect(scene, who, casting, asked)
    if form.sprung == "once":
        for bearer, effect in anchors:
            effects.take_off(scene, bearer, effect)
