"""A puzzle, and the order in which puzzles are offered."""

from collections.abc import Collection, Sequence
from datetime import date
from hashlib import sha256
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.astral.content import STATS, Rules
from engine.astral.events import RolledAction
from engine.astral.state import Stance
from engine.core.table import State

Kind: TypeAlias = Literal[RolledAction, "transform"]

GRADES = {1: "easy", 2: "medium", 3: "hard", 4: "fiendish"}


class Puzzle(State, frozen=True, forbid_unknown_fields=True):
    """A position in which one kind of move is clearly best."""

    mover: Stance
    foe: Stance
    best: Kind
    grade: Annotated[int, Meta(ge=1, le=len(GRADES))]
    rules: Rules | None = None
    """The rules of the table that it came from, or None for the printed game's."""
    origin: str = ""
    """For a player's own mistake, where they made it."""

    @property
    def id(self) -> str:
        """A name made of the position, so that a solved puzzle stays solved when the list is remade."""
        numbers = [
            number
            for stance in (self.mover, self.foe)
            for number in (*(stance.stats[stat] for stat in STATS), stance.feint, stance.dodge)
        ]
        variant = self.rules.variant if self.rules else ""
        digest = sha256(f"{numbers}{variant}".encode()).hexdigest()[:10]
        return f"own-{digest}" if self.origin else digest


def of_the_day(puzzles: Sequence[Puzzle], day: date) -> Puzzle:
    """Pick the day's puzzle by the date alone. None comes round again until all have had their day."""
    shuffled = sorted(puzzles, key=lambda puzzle: puzzle.id)
    return shuffled[day.toordinal() % len(shuffled)]


def next_unsolved(
    puzzles: Sequence[Puzzle], solved: Collection[str], after: Puzzle | None = None
) -> Puzzle | None:
    """Find the first unsolved puzzle that follows `after` in the list, going round from its end."""
    start = puzzles.index(after) + 1 if after in puzzles else 0
    in_turn = [*puzzles[start:], *puzzles[:start]]
    return next((puzzle for puzzle in in_turn if puzzle.id not in solved and puzzle != after), None)
