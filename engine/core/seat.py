"""A player's place at a table: whose characters they hold, and what the GM has granted them."""

from typing import Self

from engine.core.state import State

GM = "GM"
"""What a player calls the GM in `whisper`. No seat has this name."""
HOST = "host"
"""The seat that holds the whole party at a table with no GM. Every such table has it, and none stores it."""
MAX_SEATS = 200
MAX_REQUESTS = 10
"""The most acts that one seat may have waiting, and the most rolls that it may be asked for."""


class Request(State, frozen=True):
    """A command that waits for someone: a seat's act for the GM's yes, or a roll that the GM asks of a seat.

    Each seat numbers its own. An asked roll's `command` may hold secrets: its player is told the `title`.
    """

    number: int
    command: str
    title: str = ""


class Seat(State, frozen=True):
    """One player. Whatever is not granted here, or by a verb's `Power`, is the GM's alone."""

    name: str
    characters: tuple[str, ...] = ()
    """The ids of the characters that it plays. One who has left the table may still be among them."""
    real_dice: bool = False
    """It may type the faces of real dice, with `dice=` and `total=`."""
    waits: bool = False
    """Its acts wait for the GM's yes, rather than counting at once."""
    grants: tuple[str, ...] = ()
    """The keys of the GM's options that it may use too, such as `mod`."""
    waiting: tuple[Request, ...] = ()
    """Its acts that the GM has yet to approve or decline, oldest first."""
    asked: tuple[Request, ...] = ()
    """The rolls that the GM has asked of it, oldest first. `answer NUMBER` makes one."""
    requests: int = 0
    """The highest number that one of those has had."""

    @property
    def only_watches(self) -> bool:
        return self.name == SPECTATOR.name

    def holds(self, character_id: str) -> bool:
        return character_id in self.characters

    def without(self, number: int) -> Self:
        """Return the seat without the waiting act or the asked roll of that number."""
        return self.but(
            waiting=tuple(request for request in self.waiting if request.number != number),
            asked=tuple(request for request in self.asked if request.number != number),
        )


SPECTATOR = Seat("spectator")
"""The seat of everyone who only watches. Every table has it, and none stores it."""
