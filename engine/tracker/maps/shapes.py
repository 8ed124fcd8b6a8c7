"""A map as plain data, ready to draw. It is all that the players' screen is given."""

from typing import TypedDict

ROCK = " "
PRESENT = "*"
"""The floor of the room where the party is."""
SEEN = "."
UNSEEN = ","
CORRIDOR = "="
UNSEEN_CORRIDOR = "-"
"""Only the GM's map has a room or a corridor that is unseen."""
DOOR = "+"
SECRET_DOOR = "S"
WATER = "~"
ONWARD = ":"
"""The start of a way that the party has not taken."""


class RoomView(TypedDict):
    """A place, and the stretch of its floor where its name can be written: `width` cells from `x`, `y`."""

    name: str
    number: str
    title: str
    x: int
    y: int
    width: int
    visited: bool
    here: bool


class MapView(TypedDict):
    """The `rows` are of equal length, with a character to a cell. Walls are whatever borders the floor."""

    rows: list[str]
    rooms: list[RoomView]
