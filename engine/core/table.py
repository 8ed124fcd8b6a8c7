"""The state that every game's table has."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Generic, Self

from typing_extensions import TypeVar

from engine.core.lookup import unknown
from engine.core.seat import SPECTATOR, Seat
from engine.core.state import State as State
from engine.core.text import folded
from engine.refusal import Illegal

MAX_CHARACTERS = 2_000

Pack = dict[str, dict[str, dict[str, Any]]]
"""The entries of a homebrew pack as plain data, by file and then by id."""


class Character(State, frozen=True, kw_only=True):
    """Someone at a table. The `id` never changes, and the `label` is a short name for commands."""

    id: str
    name: str
    label: str = ""

    def aliases(self) -> list[str]:
        """List other words that stand for them in commands, unless someone has that name or label."""
        return []


CharacterT = TypeVar("CharacterT", bound=Character, default=Character, covariant=True)


@lru_cache(maxsize=16)
def _are_in_order(*ids: str) -> bool:
    return list(ids) == sorted(ids, key=int)


class Table(State, Generic[CharacterT], frozen=True, kw_only=True):
    """All that is true at a table now. `arrivals` is the highest id that has been given out."""

    characters: dict[str, CharacterT] = {}
    arrivals: int = 0
    options: dict[str, bool] = {}
    packs: dict[str, Pack] = {}
    seats: dict[str, Seat] = {}
    """The players' seats, by name."""

    def format_needed(self) -> int:
        if self.seats:
            return 2
        return max((character.format_needed() for character in self.characters.values()), default=1)

    @property
    def has_gm(self) -> bool:
        """Whether there is someone to approve a seat's acts, and to do what is not open to seats."""
        return True

    def why_seats_cannot_roll(self) -> str:
        """Say why no seat may attack, cast or make a check just now, if that is so."""
        return ""

    def with_notes_of(self, later: Self) -> Self:
        """Take over from a later table whatever the commands that are never replayed have changed."""
        return self

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Return the table with new `numbers` in place of those by which it refers to entries."""
        return self

    def moment(self) -> object:
        """Return something that changes whenever a turn ends or game time passes, if secrets hang on that."""
        return None

    def roster(self) -> list[CharacterT]:
        """List the characters in order of arrival."""
        # The ids keep that order, which the dict loses when a removal is undone.
        if _are_in_order(*self.characters):
            return list(self.characters.values())
        return sorted(self.characters.values(), key=lambda character: int(character.id))

    def seat_called(self, name: str) -> Seat:
        """Find a seat, or the spectator's, by its whole name. Refuse if there is none."""
        for seat in (*self.seats.values(), SPECTATOR):
            if folded(seat.name) == folded(name):
                return seat
        raise unknown(name, self.seats, "seat")

    def held_by(self, seat: Seat) -> list[CharacterT]:
        """List a seat's characters who are still at the table."""
        return [self.characters[id_] for id_ in seat.characters if id_ in self.characters]

    def is_seated(self, character_id: str) -> bool:
        """Say whether a player's seat holds this character."""
        return any(seat.holds(character_id) for seat in self.seats.values())

    def with_seat(self, seat: Seat) -> Self:
        """Return the table with that seat added, or in place of the one with its name."""
        return self.but(seats=self.seats | {seat.name: seat})

    def next_id(self) -> str:
        """Return the id for a newcomer, or refuse if the table is full."""
        if len(self.characters) >= MAX_CHARACTERS:
            raise Illegal(f"A table holds at most {MAX_CHARACTERS:,} characters.")
        return str(self.arrivals + 1)

    def check_name_free(self, name: str, owner: str = "") -> None:
        """Refuse a name that anyone has, other than the character whose id is `owner`."""
        wanted = folded(name)
        for character in self.characters.values():
            if character.id != owner and folded(character.name) == wanted:
                raise Illegal(f"{character.name} is already at this table. Choose another name.")

    def put(self, *characters: Character) -> Self:
        """Return the table with these characters added, or in place of those with the same ids."""
        by_id = {character.id: character for character in characters}
        arrivals = max([self.arrivals, *map(int, by_id)])
        return self.but(characters=self.characters | by_id, arrivals=arrivals)

    def without(self, gone: Character) -> Self:
        """Return the table without that character."""
        characters = dict(self.characters)
        characters.pop(gone.id, None)
        return self.but(characters=characters)


TableT = TypeVar("TableT", bound=Table, default=Table, covariant=True)
"""For a class that holds one game's table. Left out, it is the table of any game."""

SameTable = TypeVar("SameTable", bound=Table)
"""For a function that gives back the kind of table that it was given."""
