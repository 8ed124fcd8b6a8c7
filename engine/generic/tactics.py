"""With no rules but a plain attack, there is one thing to do."""

from collections.abc import Iterator

from engine.generic import attacks
from engine.generic.options import dying, prompts
from engine.generic.options.stored import MORALE
from engine.generic.state import Creature, GenericScene
from engine.tracker.computer.choice import Choice, choose
from engine.tracker.computer.sight import Sight
from engine.tracker.fight.actions import has_spent_action
from engine.tracker.tactics import Tactics


class PlainTactics(Tactics[GenericScene, Creature]):
    STATED = "Everyone makes all their attacks."

    def actions(self, scene: GenericScene, sight: Sight[Creature]) -> Iterator[Choice]:
        if sight.enemies:
            yield choose(attacks.attack, [sight.who], [sight.enemies[0]])

    def has_acted(self, scene: GenericScene, who: Creature) -> bool:
        return has_spent_action(scene.table, who)

    def duties(self, scene: GenericScene, who: Creature) -> Iterator[Choice]:
        return prompts.duties(scene, who)

    def flees(self, scene: GenericScene, sight: Sight[Creature]) -> bool:
        # With morale, a temper's breaking point calls for a roll instead.
        return MORALE not in scene.table.options and super().flees(scene, sight)

    def is_dead(self, who: Creature) -> bool:
        return dying.is_dead(who)
