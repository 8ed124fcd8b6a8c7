"""What a table keeps at hand of its notes and evenings, so that showing it reads no history."""

from collections.abc import Mapping
from typing import Self

from engine.core.table import State


class Kept(State, frozen=True):
    """A copy of a note on the table, which follows any change to that note."""

    number: int
    text: str
    title: str = ""
    secret: bool = False

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        return self.but(number=numbers.get(self.number, self.number))


class Memory(State, frozen=True):
    """The open `threads`, oldest first, and the `handout` that is on the players' screen.

    `ended` is the number of the entry that ended the last of the `evenings`.
    """

    threads: tuple[Kept, ...] = ()
    handout: Kept | None = None
    evenings: int = 0
    ended: int = 0

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Return the memory with new `numbers` in place of those by which it refers to entries."""
        return self.but(
            threads=tuple(thread.renumbered(numbers) for thread in self.threads),
            handout=self.handout.renumbered(numbers) if self.handout else None,
            ended=numbers.get(self.ended, self.ended),
        )

    def is_thread(self, number: int) -> bool:
        return any(thread.number == number for thread in self.threads)

    def is_handout(self, number: int) -> bool:
        return self.handout is not None and self.handout.number == number

    def with_note(self, note: Kept) -> Self:
        """Take up a change to a note. One that has become secret leaves the players' screen."""
        threads = tuple(note if thread.number == note.number else thread for thread in self.threads)
        if not self.is_handout(note.number):
            return self.but(threads=threads)
        return self.but(threads=threads, handout=None if note.secret else note)

    def without_thread(self, number: int) -> Self:
        return self.but(threads=tuple(thread for thread in self.threads if thread.number != number))

    def without_note(self, number: int) -> Self:
        handout = None if self.is_handout(number) else self.handout
        return self.without_thread(number).but(handout=handout)


NO_MEMORY = Memory()
