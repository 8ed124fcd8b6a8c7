"""Actions at double and at half pace, and what else lasting effects ask of one who acts."""

from engine.core.text import hyphenated
from engine.empress.lasting import endings, reading
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.lasting import Act
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect

# Marks that hold a time on the clock, which in a fight stands still for a round.
_ACTED_AT = "acted at"
_CAST_AT = "cast at"


def require_free(scene: EmpressScene, who: Adventurer, act: Act) -> None:
    """Refuse an act that one of their effects forbids."""
    if effect := reading.forbidden_by(scene[who], act):
        scene.ctx.require(False, f"{who.name} cannot {act} ({effect.name}).")


def rests_under(scene: EmpressScene, who: Adventurer) -> Effect | None:
    """Return the effect under which someone at half pace, who acted in the last round, sits this one out."""
    slowed = reading.paced_by(who, "half")
    fight = scene.table.fight
    if slowed and fight and who.spent and who.spent == fight.round - 1:
        return slowed
    return None


def takes_extra_action(scene: EmpressScene, who: Adventurer) -> bool:
    """Count an action in a fight against their pace. Say whether it was an extra, which leaves their own."""
    who = scene[who]
    if slowed := rests_under(scene, who):
        scene.ctx.require(False, f"{who.name} acts only every other round ({slowed.name}).")
    hasted = reading.paced_by(who, "double")
    if hasted is None or who.spent == scene.fight.round or hasted.marks.get(_ACTED_AT) == scene.table.clock:
        return False
    _note_time(scene, who, hasted, _ACTED_AT)
    return True


def begin_casting(scene: EmpressScene, who: Adventurer) -> None:
    """Refuse a spell that their effects do not allow. Double pace gives no second spell in a round."""
    require_free(scene, who, "cast")
    if silenced := reading.forbidden_by(scene[who], "speak"):
        scene.ctx.remark(f"{who.name} cannot speak ({silenced.name}), if the spell needs words.")
    hasted = reading.paced_by(scene[who], "double")
    if hasted and scene.table.fight:
        is_first = hasted.marks.get(_CAST_AT) != scene.table.clock
        scene.ctx.require(
            is_first, f"{who.name} has cast in this round. {hasted.name} gives no second spell."
        )
        _note_time(scene, who, hasted, _CAST_AT)


def release_spell(scene: EmpressScene, who: Adventurer, hostile: bool) -> None:
    """End the effects that casting ends. This comes before the new spell takes hold."""
    endings.trigger(scene, who, "casts")
    if hostile:
        endings.trigger(scene, who, "hostile")


def _note_time(scene: EmpressScene, who: Adventurer, effect: Effect, mark: str) -> None:
    effect = scene[who].effects[hyphenated(effect.name)]
    effects.update_effect(scene, who, effect.but(marks=effect.marks | {mark: scene.table.clock}))
