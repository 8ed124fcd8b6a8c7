"""Warnings against what fear, rage or a vow forbids. They never stop the deed."""

from collections.abc import Sequence

from engine.core.text import hyphenated
from engine.empress.combat.content import Conduct
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.time.stored import Effect

FOE = "foe"
"""The mark of an effect that holds the id of the one whom it is about."""


def objections(
    scene: EmpressScene, who: Adventurer, deed: Conduct, targets: Sequence[Adventurer] = ()
) -> list[str]:
    """List, as sentences, what in someone's state of mind or vows stands against a deed."""
    if not (who.effects or who.quirks):
        return []
    found = []
    for effect in who.all_effects():
        compulsion = scene.ctx.content.combat.compulsions.get(hyphenated(effect.name))
        if compulsion is None:
            continue
        strays = "change target" in compulsion.forbids and _strays(effect, targets)
        if deed in compulsion.forbids or strays:
            found.append(f"{who.name} is {effect.name}, and {compulsion.urge}.")
    for held in who.quirks:
        if deed in held.quirk.forbids:
            found.append(f"{who.name} is bound by {held.quirk.name}. {held.quirk.about}".strip())
    return found


def _strays(effect: Effect, targets: Sequence[Adventurer]) -> bool:
    if FOE not in effect.marks or not targets:
        return False
    return all(int(target.id) != effect.marks[FOE] for target in targets)


def warn(scene: EmpressScene, who: Adventurer, deed: Conduct, targets: Sequence[Adventurer] = ()) -> None:
    if scene.ctx.unlogged:
        return
    for objection in objections(scene, scene[who], deed, targets):
        scene.ctx.remark(objection)
