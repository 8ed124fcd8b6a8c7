"""What a feat with a name does when it comes off."""

from engine.core.text import folded, hyphenated
from engine.empress.character.gear import droppable_arms
from engine.empress.combat.content import Feat
from engine.empress.content import EmpressContent
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.time import effects
from engine.tracker.time.durations import ROUND, read_duration
from engine.tracker.time.stored import Condition, Effect


def feat_called(content: EmpressContent, name: str) -> Feat | None:
    """Find the feat of that name. A condition's name stands for a feat that puts it on, of any size."""
    for key, feat in content.feats.items():
        if hyphenated(name) in (key, hyphenated(feat.name)):
            return feat
    condition = _condition_called(content, name)
    if condition:
        return Feat(name=condition.name, about=condition.about, condition=condition.name)
    return None


def _condition_called(content: EmpressContent, name: str) -> Condition | None:
    for key, condition in content.conditions.items():
        if hyphenated(name) in (key, hyphenated(condition.name)):
            return condition
    return None


def can_try(who: Adventurer, feat: Feat) -> bool:
    return not feat.needs or any(folded(held.quirk.name) == folded(feat.needs) for held in who.quirks)


def bring_off(scene: EmpressScene, who: Adventurer, target: Adventurer, feat: Feat) -> None:
    """Put on the condition of a feat that has succeeded, if it has one."""
    condition = _condition_called(scene.ctx.content, feat.condition) if feat.condition else None
    if condition is None:
        return
    bearer = scene[who] if feat.on_self else scene[target]
    if condition.name == "disarmed" and not _holds_a_weapon(scene, bearer):
        scene.say("does", bearer, deed="has no weapon to drop")
        return
    effect = Effect(
        name=condition.name, about=condition.about, mods=condition.mods, does=condition.does, listed=True
    )
    if feat.lasts:
        effect = effects.with_duration(scene.table, effect, read_duration(feat.lasts))
    elif feat.brief and not bearer.is_here:
        effect = effect.but(ends=scene.table.clock + ROUND)
    elif feat.brief:
        effect = effects.tied_to_turn(scene.table, effect, bearer, "end")
    effects.put_on(scene, bearer, effect)


def _holds_a_weapon(scene: EmpressScene, who: Adventurer) -> bool:
    body = scene.ctx.content.combat.body_weapons
    return any(folded(name) not in body for name in droppable_arms(who))
