"""What a GM's table keeps of a fight in progress."""

from typing import Self, TypeAlias, TypedDict, Unpack

from engine.core.table import State

Initiative: TypeAlias = int | float
"""It is a float only if it has decimals, since format 1 holds whole numbers alone."""
DECIMALS = 3
Spot: TypeAlias = tuple[Initiative, int]
"""A position in the order of turns: initiative negated, then seat. A lower spot goes first."""


def as_initiative(number: float) -> Initiative:
    """Round a number to the decimals that initiative may have. A whole one becomes an int."""
    rounded = round(number, DECIMALS)
    return int(rounded) if rounded == int(rounded) else rounded


class Place(State, frozen=True):
    """Someone's part in a fight, as the last round in which each thing happened, so no round resets it.

    `left` keeps the spot of one who is gone, for the effects tied to their turn.
    """

    began: int = 0
    acted: int = 0
    waited: int = 0
    delayed: int = 0
    left: Spot | None = None
    struck: str = ""
    """The id of the one whom they last attacked. Only a table that `needs_tactics` keeps it."""


NO_PLACE = Place()


class PlaceChanges(TypedDict, total=False):
    began: int
    acted: int
    waited: int
    delayed: int
    left: Spot | None
    struck: str


class Fight(State, frozen=True):
    """A fight in progress. `turn` is the id of the character who is acting.

    `point` is where in the order the fight stands, when that character is acting from somewhere else.
    """

    round: int
    turn: str | None = None
    point: Spot | None = None
    places: dict[str, Place] = {}
    fallen_before: tuple[str, ...] = ()
    """The ids of the foes who were down before it began, and so are no loss to those who fight it."""

    def format_needed(self) -> int:
        spots = [self.point, *(place.left for place in self.places.values())]
        if any(spot and isinstance(spot[0], float) for spot in spots):
            return 2
        return 2 if self.fallen_before or any(place.struck for place in self.places.values()) else 1

    def place(self, who: str) -> Place:
        return self.places.get(who, NO_PLACE)

    def with_turn_reached(self, who: str) -> Self:
        """Return the fight with the turn of the character with this id begun in this round."""
        places = self.places.copy()
        places[who] = places.get(who, NO_PLACE).but(began=self.round, delayed=0)
        return self.but(places=places)

    def with_turn_taken(self, who: str) -> Self:
        """Return the fight with the turn of the character with this id over for this round."""
        places = self.places.copy()
        places[who] = places.get(who, NO_PLACE).but(acted=self.round)
        return self.but(places=places)

    def mark(self, who: str, **changes: Unpack[PlaceChanges]) -> Self:
        """Return the fight with changes to the place of the character with this id."""
        places = self.places.copy()
        places[who] = places.get(who, NO_PLACE).but(**changes)
        return self.but(places=places)
