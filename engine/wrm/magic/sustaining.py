"""Keeping a spell going past its duration."""

from typing import Annotated

from engine.core.commands.kinds import YesNo
from engine.core.commands.power import Power
from engine.core.lookup import find
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect
from engine.wrm.arguments import SpellName, Who
from engine.wrm.character.derived import is_able
from engine.wrm.magic.costs import set_mana
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def renew_or_end(scene: WrmScene, who: Hero, effect: Effect) -> None:
    """End an effect whose time is up, unless it is a spell that its caster can pay to sustain.

    A sustained spell is paid for ahead, and from then on hinders its caster.
    """
    if effect.marks.get("sustained") and who.mana and is_able(who):
        set_mana(scene, who, who.mana - 1, f"sustaining {effect.name}")
        ends = scene.table.clock + effect.marks["upkeep"]
        effects.update_effect(scene, who, effect.but(ends=ends, mods={"rolls": scene.table.rules.sustaining}))
    else:
        effects.take_off(scene, who, effect)


def stop_sustaining(scene: WrmScene, who: Hero) -> None:
    """End the spells that someone sustains. One that is still within its own duration runs on to its end."""
    for effect in scene[who].all_effects():
        if not effect.marks.get("sustained"):
            continue
        # A spell has modifiers only once it has been renewed.
        if effect.mods:
            effects.take_off(scene, who, effect)
        else:
            _set_sustained(scene, who, effect, False)


def _set_sustained(scene: WrmScene, who: Hero, effect: Effect, is_sustained: bool) -> None:
    effects.update_effect(scene, who, effect.but(marks=effect.marks | {"sustained": int(is_sustained)}))


@verb("Sustain a spell", rule="W45", seats=Power(actor="who"))
def sustain(
    scene: WrmScene,
    who: Who,
    spell: SpellName,
    keep: Annotated[bool, YesNo(), "Keep it going"] = True,
) -> None:
    """Keep a running spell going past its duration, for 1 mana each time and a penalty on checks. cure
    ends it.
    """
    running = [(effect.name, key, effect) for key, effect in who.effects.items() if "upkeep" in effect.marks]
    effect = find(spell, running, f"spell that {who.name} could sustain")
    _set_sustained(scene, who, effect, keep)
    scene.say("sustains", who, will="will" if keep else "will not", name=effect.name)
