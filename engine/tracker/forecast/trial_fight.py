"""One of a forecast's fights, while it is being played."""

from collections.abc import Collection, Iterator, Mapping

from engine.refusal import Refusal
from engine.tracker.computer.choosing import decisions
from engine.tracker.computer.decision import Decision
from engine.tracker.fight import turns
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Team
from engine.tracker.tactics import Tactics


class TrialFight:
    """A fight that has begun. While it `goes_on`, call `choose` and then `step`.

    `watched` are the ids of those whose fall is to be noted. It is given up as round `last_round` ends.
    """

    def __init__(self, scene: Scene, watched: Collection[str], last_round: int) -> None:
        self.scene = scene
        self.never_down = set(watched)
        self._last_round = last_round
        self._standing: set[Team] = set()
        self._is_stuck = False
        self._decisions: Iterator[Decision] = iter(())
        self._best: Decision | None = None
        self._take_stock()

    @property
    def party_won(self) -> bool | None:
        """Whether only the party stands. It is None while both sides do."""
        return None if len(self._standing) == 2 else "party" in self._standing

    def goes_on(self) -> bool:
        return len(self._standing) == 2 and not self._is_stuck and self.scene.fight.round <= self._last_round

    def choose(self, tactics: Tactics) -> None:
        """Find what the one whose turn it is would most like to do."""
        self._decisions = decisions(self.scene, tactics)
        self._best = next(self._decisions, None)

    def next_verb(self) -> str:
        """Name the verb that `step` will try first."""
        return self._best.verb.__name__ if self._best else "next"

    def step(self) -> None:
        """Do the best of the actor's decisions that the rules allow, or with none pass the turn on."""
        scene = self.scene
        before = scene.table
        # Each step is a command of its own, with its own allowance of dice.
        scene.ctx.dice.faces.clear()
        decision = self._best
        while decision:
            try:
                decision.run(scene)
                break
            except Refusal:
                scene.table = before
                decision = next(self._decisions, None)
        else:
            if turns.can_go_on(scene):
                turns.advance(scene)
            else:
                self._is_stuck = True
        if scene.table.characters is not before.characters and self._has_lost_anyone(before.characters):
            self._take_stock()

    def _has_lost_anyone(self, before: Mapping[str, Combatant]) -> bool:
        """Say whether any who have changed since `before` are down, gone or on another side."""
        characters = self.scene.table.characters
        for key, was in before.items():
            who = characters.get(key)
            if who is was:
                continue
            if who is None or who.side != was.side or not who.takes_turns:
                return True
            if self.scene.game.health.is_down(who):
                return True
        return False

    def _take_stock(self) -> None:
        """Note which sides have someone standing, and who of those watched has gone down."""
        standing: set[Team] = set()
        is_down = self.scene.game.health.is_down
        for key, who in self.scene.table.characters.items():
            if who.side in standing and key not in self.never_down:
                continue
            if is_down(who):
                self.never_down.discard(key)
            elif who.side not in standing and who.takes_turns:
                standing.add(who.side)
        self._standing = standing
