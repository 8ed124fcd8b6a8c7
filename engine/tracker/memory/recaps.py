"""Reads back the recaps of past evenings."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from engine.core.events import NoteChanged
from engine.core.history import Past
from engine.refusal import Illegal, Unknown
from engine.tracker.memory.events import EveningEnded
from engine.tracker.memory.nouns import sentence
from engine.tracker.memory.stored import Kept
from engine.tracker.state import GmTable
from engine.words import counted, on_one_line

_LONGEST_THREAD = 240


class Recap(NamedTuple):
    """An evening as it is shown. The `story` and the `threads` hold no secret, and the `asides` may."""

    number: int
    heading: str
    story: tuple[str, ...]
    threads: tuple[str, ...]
    asides: tuple[str, ...]

    def as_text(self, for_players: bool = False) -> str:
        parts = [self.heading, *self.story]
        if self.threads:
            parts.append("\n".join(["Still open:", *(f"- {thread}" for thread in self.threads)]))
        if self.asides and not for_players:
            parts.append("\n".join(["For the GM alone:", *(f"- {aside}" for aside in self.asides)]))
        return "\n\n".join(parts)


def gist(title: str, text: str) -> str:
    """Word a note by its title and its first paragraph, or as much of that as is worth reading out."""
    words = on_one_line(title, text.partition("\n\n")[0])
    if len(words) > _LONGEST_THREAD:
        words = words[:_LONGEST_THREAD].rsplit(" ", 1)[0] + "…"
    return sentence(words)


def recap_of(evening: EveningEnded, changes: Mapping[int, NoteChanged]) -> Recap:
    """Lay an evening out. `changes` has the latest change to each note since, which its threads follow."""
    threads: list[Kept] = []
    for thread in evening.threads:
        change = changes.get(thread.number)
        if change is None:
            threads.append(thread)
        elif not change.deleted:
            threads.append(Kept(change.number, change.text, change.title, change.secret))
    public = [gist(thread.title, thread.text) for thread in threads if not thread.secret]
    secret = [f"Secret thread: {gist(thread.title, thread.text)}" for thread in threads if thread.secret]
    day = date.fromisoformat(evening.day)
    title = f": {evening.title}" if evening.title else ""
    heading = f"Evening {evening.number}{title} ({day.day} {day:%B %Y})"
    return Recap(evening.number, heading, evening.story, tuple(public), (*secret, *evening.asides))


def recaps(table: GmTable, past: Past) -> Iterator[Recap]:
    """Yield the recap of each evening that has ended, newest first."""
    if not table.memory.evenings:
        return
    changes: dict[int, NoteChanged] = {}
    for entry in past.landmarks():
        for change in entry.of_kind(NoteChanged):
            changes.setdefault(change.number, change)
        for evening in entry.of_kind(EveningEnded):
            yield recap_of(evening, changes)


def find_recap(table: GmTable, past: Past, number: int | None) -> Recap:
    """Find the recap of an evening by its number, or of the last if there is none, or refuse."""
    for recap in recaps(table, past):
        if number in (None, recap.number):
            return recap
    if not table.memory.evenings:
        raise Illegal("No evening has been ended at this table yet, so there is no recap.")
    ended = counted(table.memory.evenings, "evening")
    raise Unknown(
        f"There is no recap of evening {number or table.memory.evenings}. This table has had {ended}."
    )
