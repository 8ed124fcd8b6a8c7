"""Where a game adds its own offers to a seat's. It is imported only once a seat's view is wanted."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic, cast

from engine.core.history import Entry
from engine.core.reuse import ResultT
from engine.core.seat_view import Action
from engine.tracker.hooks import GameCombatant, GameScene
from engine.tracker.knowledge.known import corner_of, without_time
from engine.tracker.knowledge.making import Setback
from engine.tracker.scene import Scene


class SeatOffers(Generic[GameScene, GameCombatant]):
    """Each method is given the table that the seat knows. What the seat may not send is left out later."""

    verbs_kept_off_sheets: Collection[str] = ()
    """The verbs that are offered here when they apply, so that a sheet's offers of them are passed over."""

    def bearing_on(self, scene: GameScene, who: GameCombatant) -> Collection[str]:
        """Give the ids of any others whom this game's rules read for someone's sheet, card or checks."""
        return ()

    def counts_time(self, scene: GameScene, who: GameCombatant) -> bool:
        """Say whether someone's sheet or card reads the clock, the round or whose turn it is."""
        return any(effect.cue or effect.ends is not None for effect in who.all_effects())

    def from_own_corner(
        self,
        scene: GameScene,
        who: GameCombatant,
        work: Callable[[GameScene, GameCombatant], ResultT],
        timeless: bool = False,
    ) -> ResultT:
        """Do `work` at a table of only `who` and those who bear on them, and reuse it until that changes.

        Time's passing is a change only for someone who `counts_time`, and never if the work is `timeless`.
        """
        known = cast("Scene", scene)
        corner = corner_of(known.table, who, self.bearing_on(scene, who))
        small = cast("GameScene", Scene(corner, known.ctx))
        is_timed = not timeless and self.counts_time(scene, who)
        inputs = (is_timed, corner if is_timed else without_time(corner), known.ctx.seat)
        return known.ctx.reuse.result(
            (work, who.id), inputs, lambda: work(small, cast("GameCombatant", corner.characters[who.id]))
        )

    def actions(self, scene: GameScene, who: GameCombatant) -> list[Action]:
        """List checks, saves and advances, and whatever else neither the card nor the sheet offers well."""
        return []

    def must_roll_first(self, scene: GameScene, who: GameCombatant) -> bool:
        """Say whether one of their `actions` is a roll that they would dodge by ending their turn."""
        return False

    def second_chances(self, scene: GameScene, who: GameCombatant, setback: Setback) -> list[Action]:
        """List the points that could put right what has just gone wrong."""
        return []

    def new_characters(self, scene: GameScene) -> list[Action]:
        """List the ways to make a character."""
        return []

    def own_character(self, scene: GameScene, acts: Sequence[Entry]) -> list[Action]:
        """List the long ways, for a seat with nobody left to play. `acts` are its own, newest first."""
        return []
