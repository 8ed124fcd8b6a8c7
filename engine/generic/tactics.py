"""With no rules but a plain attack, there is one thing to do."""

from collections.abc import Iterator, Sequence

from engine.generic import rolls
from engine.generic.state import Creature, GenericScene
from engine.tracker.tactics import Action, Tactics, verb_action


class PlainTactics(Tactics[GenericScene, Creature]):
    STATED = "Everyone makes all their attacks."

    def actions(
        self, scene: GenericScene, who: Creature, foes: Sequence[Creature]
    ) -> Iterator[Action[GenericScene]]:
        yield verb_action(rolls.attack, [who], foes[0])
