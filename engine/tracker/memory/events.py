"""The filing of a note, and the end of an evening."""

from collections.abc import Mapping
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from engine.core.events import Event
from engine.tracker.memory.stored import Kept

Filing: TypeAlias = Literal["pinned", "closed", "handed", "taken back"]

_FILINGS: dict[Filing, str] = {
    "pinned": "Open thread",
    "closed": "Thread closed",
    "handed": "On the players' screen",
    "taken back": "Off the players' screen",
}


class NoteFiled(Event, frozen=True, tag="NoteFiled"):
    """A note became a thread or a handout, or ceased to be one. `name` is its title, or how it begins."""

    replayed = False
    since_format = 2
    entry_field = "number"
    number: int
    name: str
    how: Filing

    def words(self) -> str:
        return f"{_FILINGS[self.how]}: {self.name}"


class EveningEnded(Event, frozen=True, tag="EveningEnded"):
    """An evening's recap. Its `story` is to be read aloud, and its `asides` are for the GM alone.

    The open `threads` are kept apart from both, since a note may be hidden afterwards.
    """

    landmark = True
    replayed = False
    since_format = 2
    number: int
    day: str
    story: tuple[str, ...]
    title: str = ""
    threads: tuple[Kept, ...] = ()
    asides: tuple[str, ...] = ()

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        return replace(self, threads=tuple(thread.renumbered(numbers) for thread in self.threads))

    def words(self) -> str:
        return f"Evening {self.number} ends, and its recap is written."

    def for_players(self) -> str:
        return "The evening ends."


EVENTS = (NoteFiled, EveningEnded)
