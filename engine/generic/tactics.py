"""With no rules but a plain attack, there is one thing to do."""

from collections.abc import Iterator

from engine.generic import attacks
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
