"""How characters fight when nobody is playing them. Each game chooses among its own real verbs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import Generic

from engine.dice.expression import Expression, bounds
from engine.dice.odds import known_mean
from engine.tracker.computer import instincts
from engine.tracker.computer.decision import Decision
from engine.tracker.computer.sight import Sight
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
    """One game's way of fighting, at the table and in a forecast.

    A forecast keeps one for all its fights. What it remembers may save time, and never changes a decision.
    """

    STATED: str
    """The tactics in a few sentences, which the forecast shows."""

    def __init__(self, start: SceneT) -> None:
        self.start = start
        self.already_fighting: Collection[str] = ()
        """The ids of those who were in a fight before the forecast began."""

    @abstractmethod
    def actions(self, scene: SceneT, sight: Sight[GameCombatant]) -> Iterator[Decision]:
        """Yield what someone might do, best first. Each must use up an action.

        Characters are to be read from `sight` alone. Its enemies, if any, start with the target.
        """

    @abstractmethod
    def has_acted(self, scene: SceneT, who: GameCombatant) -> bool:
        """Say whether the one whose turn it is has no action left in it."""

    def duties(self, scene: SceneT, who: GameCombatant) -> Iterable[Decision]:
        """List the rolls that someone owes on their turn, able to act or not. Making one must settle it."""
        return ()

    def flees(self, scene: SceneT, sight: Sight[GameCombatant]) -> bool:
        """Say whether a foe runs now."""
        return instincts.is_beaten(scene, sight)

    def opening(self, scene: SceneT) -> None:
        """In a forecast, do whatever happens as the sides first meet."""

    def is_dead(self, who: GameCombatant) -> bool:
        return False

    def unmodelled(self) -> Iterator[str]:
        """Name what those at this table have that the tactics make no use of."""
        yield from ()
