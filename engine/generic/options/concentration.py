"""Keeping an effect going when hurt.

The DCs still to be met are the `marks` of the effect itself, so they are as secret as it is, and end with it.
"""

from typing import Annotated

from engine.core.check import Check
from engine.core.commands.arguments import Ruled
from engine.core.commands.kinds import Whole
from engine.core.commands.power import Power
from engine.core.text import folded
from engine.generic.arguments import Creatures, Edge, Mod
from engine.generic.combat import rolls
from engine.generic.options.stored import CONCENTRATION
from engine.generic.state import Creature, GenericScene
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect

verb = SceneVerbs()

_MOST_OWED = 20


def _kept_up(scene: GenericScene, who: Creature) -> list[Effect]:
    start = folded(scene.ctx.content.rules.concentration_effect)
    return [effect for effect in who.all_effects() if folded(effect.name).startswith(start)]


def _dcs(effect: Effect) -> list[int]:
    return [dc for _, dc in sorted(effect.marks.items())]


def _owe(scene: GenericScene, who: Creature, effect: Effect, dcs: list[int]) -> None:
    marks = {f"dc {place:02}": dc for place, dc in enumerate(dcs[:_MOST_OWED], 1)}
    effects.update_effect(scene, scene[who], effect.but(marks=marks))


def shake(scene: GenericScene, who: Creature, points: int) -> None:
    """Note the save that some damage calls for. One who is down gets none, and loses the effect."""
    if CONCENTRATION not in scene.table.options or points <= 0:
        return
    rules = scene.ctx.content.rules
    dc = max(
        rules.concentration_least, min(points * rules.concentration_percent // 100, rules.concentration_most)
    )
    for effect in _kept_up(scene, scene[who]):
        if scene[who].hp:
            _owe(scene, who, effect, [*_dcs(effect), dc])
        else:
            effects.lift(scene, scene[who], effect)


def owed(scene: GenericScene, who: Creature) -> tuple[Effect, int] | None:
    """Return the effect and the DC of the next save that someone owes. A seat knows of no secret one."""
    if CONCENTRATION not in scene.table.options or not who.effects:
        return None
    for effect in _kept_up(scene, who):
        if effect.marks and not (effect.secret and scene.ctx.seat):
            return effect, _dcs(effect)[0]
    return None


def check_of(scene: GenericScene, who: Creature, dc: int) -> Check:
    return rolls.save_check(scene, who, dc, scene.ctx.content.rules.concentration_save)


@verb("Keep concentration", seats=Power(actor="who"))
def concentrate(
    scene: GenericScene,
    who: Creatures,
    *,
    dc: Annotated[int | None, Whole(), "Difficulty, if not that of the damage"] = None,
    mod: Mod = 0,
    edge: Edge = None,
    result: Ruled = None,
) -> None:
    """Roll the save that damage has called for, or one against dc=. A failure ends the effect."""
    ability = scene.ctx.content.rules.concentration_save
    for roller in who:
        effect, owed_dc = owed(scene, roller) or _unprompted(scene, roller, dc)
        against = owed_dc if dc is None else dc
        check = rolls.save_check(scene, roller, against, ability, mod=mod, ruling=result, edge=edge)
        rolled = scene.ctx.resolve(check)
        outcome = rolled.verdict
        scene.say(
            "concentration", roller, result=rolled, secret=effect.secret, name=effect.name, outcome=outcome
        )
        if rolled.success:
            _owe(scene, roller, effect, _dcs(effect)[1:])
        else:
            effects.lift(scene, scene[roller], effect)


def _unprompted(scene: GenericScene, who: Creature, dc: int | None) -> tuple[Effect, int]:
    known = [effect for effect in _kept_up(scene, who) if not (effect.secret and scene.ctx.seat)]
    if not known:
        raise Illegal(f"{who.name} is not {scene.ctx.content.rules.concentration_effect}.")
    if dc is None:
        raise Illegal(f"{who.name} owes no save for that. The GM may call for one with dc=.")
    return known[0], dc
