"""Empress's own `hurt`, which can say what kind of damage it is."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.commands.kinds import Several
from engine.empress.arguments import Situation, Whom
from engine.empress.health import damage
from engine.empress.state import EmpressScene
from engine.tracker.arguments import Amount
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()


@verb("Deal damage")
def hurt(
    scene: EmpressScene,
    who: Whom,
    amount: Amount,
    *,
    situation: Annotated[Sequence[str], Several(Situation()), "What a ward may stop, such as fire"] = (),
) -> None:
    """Deal damage through the game's own rules. Dice are rolled once for all, and less than 0 counts as 0."""
    roll = scene.throw(None, "damage", amount)
    for target in scene.still_here(who):
        damage.hurt(scene, target, roll, situation, amount)
