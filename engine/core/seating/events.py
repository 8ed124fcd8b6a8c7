"""What happens between the GM and the seats."""

from engine.core.events import Event
from engine.words import listed


class SeatEvent(Event, frozen=True):
    """Something that concerns the seat of this name. The other players do not learn of it."""

    since_format = 2
    seat: str

    def for_seat(self, name: str) -> str:
        """Word it for the seat of that name. An empty string keeps it from them."""
        return self.for_own_seat() if name == self.seat else self.for_players()

    def for_own_seat(self) -> str:
        """Word it for the seat that it concerns."""
        return self.words()


class Invited(SeatEvent, frozen=True, tag="Invited"):
    characters: tuple[str, ...] = ()

    def words(self) -> str:
        if not self.characters:
            return f"{self.seat} has a seat, and no character yet."
        if self.characters == (self.seat,):
            return f"{self.seat} has a seat."
        return f"{self.seat} has a seat, and plays {listed(self.characters)}."


class Uninvited(SeatEvent, frozen=True, tag="Uninvited"):
    def words(self) -> str:
        return f"{self.seat} no longer has a seat."


class Granted(SeatEvent, frozen=True, tag="Granted"):
    """All that a seat is now granted."""

    real_dice: bool = False
    waits: bool = False
    options: tuple[str, ...] = ()

    def words(self) -> str:
        acts = "wait for the GM's yes" if self.waits else "count at once"
        dice = "may" if self.real_dice else "may not"
        words = f"{self.seat}'s acts {acts}. They {dice} type real dice."
        if self.options:
            words += f" They may use {listed(f'{key}=' for key in self.options)}."
        return words


class Said(SeatEvent, frozen=True, tag="Said"):
    """Talk for the whole table. The GM's has no `seat`."""

    replayed = False
    text: str

    def words(self) -> str:
        return f"{self.seat or 'The GM'} says: {self.text}"

    def for_players(self) -> str:
        return self.words()


class Whispered(SeatEvent, frozen=True, tag="Whispered"):
    """Words between the GM and one seat. It is always `secret`, and `for_seat` still gives it to that one."""

    replayed = False
    text: str
    to_gm: bool = False

    def words(self) -> str:
        if self.to_gm:
            return f"{self.seat} whispers to the GM: {self.text}"
        return f"The GM whispers to {self.seat}: {self.text}"


class Requested(SeatEvent, frozen=True, tag="Requested"):
    """A seat's act has begun to wait."""

    number: int
    command: str

    def words(self) -> str:
        return f"{self.seat} waits for the GM's yes to: {self.command}"

    def reply(self) -> dict[str, object]:
        return {"waiting": self.number}


class Approved(SeatEvent, frozen=True, tag="Approved"):
    """A waiting act was let through. The events after this one are its own."""

    number: int
    command: str

    def words(self) -> str:
        return f"The GM says yes to {self.seat}: {self.command}"


class Rejected(SeatEvent, frozen=True, tag="Rejected"):
    command: str
    reason: str = ""

    def words(self) -> str:
        words = f"The GM says no to {self.seat}: {self.command}"
        return f"{words} ({self.reason})" if self.reason else words


class Asked(SeatEvent, frozen=True, tag="Asked"):
    """The GM wants a roll. Its `command` may hold secrets, so the seat is told only its `title`."""

    number: int
    command: str
    title: str

    def words(self) -> str:
        return f"The GM asks {self.seat} to roll: {self.command}"

    def for_own_seat(self) -> str:
        return f"The GM asks {self.seat} to roll: {self.title}"

    def reply(self) -> dict[str, object]:
        return {"asked": self.number}


class Answered(SeatEvent, frozen=True, tag="Answered"):
    """A seat made a roll that it was asked for. The events after this one are the roll's."""

    title: str

    def words(self) -> str:
        return f"{self.seat} rolls, as asked: {self.title}"


class Unasked(SeatEvent, frozen=True, tag="Unasked"):
    title: str

    def words(self) -> str:
        return f"{self.seat} need no longer roll: {self.title}"


SEAT_EVENTS = (
    Invited,
    Uninvited,
    Granted,
    Said,
    Whispered,
    Requested,
    Approved,
    Rejected,
    Asked,
    Answered,
    Unasked,
)
