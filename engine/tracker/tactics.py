"""How characters fight when nobody is playing them. Each game chooses among its own real verbs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import Generic

from engine.dice.expression import Expression, bounds
from engine.dice.odds import known_mean
from engine.tracker.computer.choice import Choice
from engine.tracker.hooks import GameCombatant
from engine.tracker.standard import SceneT

AREA = 3
"""How many foes a spell for several is taken to catch."""


def mean(dice: Expression) -> float:
    """Return the mean of some dice. Without exact odds, the middle of their range is near enough."""
    known = known_mean(dice)
    if known is None:
        return sum(bounds(dice)) / 2
    return float(known)


class Tactics(ABC, Generic[SceneT, GameCombatant]):
    """One game's way of fighting in a forecast. It is made once, from the scene as the fight begins."""

    STATED: str
    """The tactics in a few sentences, which the forecast shows."""

    def __init__(self, start: SceneT) -> None:
        self.start = start
        self.already_fighting: Collection[str] = ()
        """The ids of those who were in a fight before the forecast began."""

    @abstractmethod
    def actions(self, scene: SceneT, who: GameCombatant, foes: Sequence[GameCombatant]) -> Iterator[Choice]:
        """Yield what someone might do, best first. The first that the rules allow is done.

        All of `foes` are standing, and the first is the target.
        """

    def opening(self, scene: SceneT) -> None:
        """Do whatever happens as the sides first meet."""

    def acts_again(self, scene: SceneT, who: GameCombatant) -> bool:
        """Say whether the one who has just acted has another action in this turn."""
        return False

    def has_acted(self, scene: SceneT, who: GameCombatant) -> bool:
        """Say whether the one whose turn it is has used it already."""
        return False

    def is_dead(self, who: GameCombatant) -> bool:
        return False

    def unmodelled(self) -> Iterator[str]:
        """Name what those at this table have that the forecast makes no use of."""
        yield from ()
