"""What damage and healing set off under the optional rules."""

from engine.core.check import Throw
from engine.generic.options import concentration, dying
from engine.generic.state import Creature, GenericScene
from engine.tracker.standard import StandardHealth


class GenericHealth(StandardHealth[GenericScene, Creature]):
    def hurt(self, scene: GenericScene, who: Creature, roll: Throw) -> None:
        before = scene[who]
        super().hurt(scene, before, roll)
        if before.death_saves and not dying.is_dead(before) and roll.total > before.temp_hp:
            dying.tally(scene, before, failures=1)
        if before.effects:
            concentration.shake(scene, before, roll.total)

    def fell(self, scene: GenericScene, who: Creature) -> None:
        super().fell(scene, who)
        scene.put(dying.in_step(scene.table, scene[who]))

    def heal(self, scene: GenericScene, who: Creature, roll: Throw) -> None:
        if dying.is_dead(scene[who]):
            if not scene.time_passing:
                scene.say("stays dead", who)
                scene.ctx.remark(f"To raise {who.name}, set their hp.")
            return
        super().heal(scene, who, roll)
        scene.put(dying.in_step(scene.table, scene[who]))

    def bring_round(self, scene: GenericScene, who: Creature) -> None:
        scene.change(who, hp=max(1, who.hp), death_saves=None)

    def is_known_dead(self, who: Creature) -> bool:
        return who.side == "party" and dying.is_dead(who)

    def is_past_harm(self, who: Creature) -> bool:
        return who.hp == 0 and (who.death_saves is None or dying.is_dead(who))
