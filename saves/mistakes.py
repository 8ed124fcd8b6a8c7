"""Finds puzzles among the costly moves of the user's own finished duels, on all of their tables."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from threading import Lock

from engine.astral.content import AstralContent
from engine.astral.ladder.past_duels import FinishedDuel, finished_duels, rules_at
from engine.astral.learning.puzzle import Puzzle
from engine.astral.state import Ladder
from engine.core.history import Entry
from engine.refusal import Refusal
from saves.library import samples
from saves.session import Session
from saves.store import tables

MOST_DUELS = 100
"""How many of a table's latest duels are searched."""


class MistakeSearch:
    """Searches a duel at a time, from the latest table's latest, so that it can be put down and taken up."""

    def __init__(self) -> None:
        self.found: list[Puzzle] = []
        self.duels_searched = 0
        self.is_done = False
        self._duels = _puzzles_of_each_duel()
        self._lock = Lock()

    def step(self) -> None:
        """Search one more duel. It takes a moment, so a screen calls it in a thread."""
        # A page that has closed may have left a step running.
        with self._lock:
            puzzles = next(self._duels, None)
            if puzzles is None:
                self.is_done = True
                return
            known = {puzzle.id for puzzle in self.found}
            new = {puzzle.id: puzzle for puzzle in puzzles if puzzle.id not in known}
            self.found = [*self.found, *new.values()]
            self.duels_searched += 1


def _puzzles_of_each_duel() -> Iterator[list[Puzzle]]:
    """Yield each duel's puzzles. What cannot be read is passed over, since the lobby reports it."""
    with suppress(Refusal):
        for listing in tables.tables():
            if listing.game == "astral":
                with suppress(Refusal):
                    yield from _puzzles_at(Session(listing, "the search for mistakes"))


def _puzzles_at(session: Session[Ladder, AstralContent]) -> Iterator[list[Puzzle]]:
    for finished in islice(finished_duels(session.past), MOST_DUELS):
        with suppress(Refusal):
            entries = finished.entries(session.past)
            if not _came_with_a_sample(entries):
                yield _puzzles_in(session, finished, entries)


def _came_with_a_sample(entries: list[Entry]) -> bool:
    stories = [sample.story for sample in samples.samples() if sample.game == "astral"]
    commands = "\n".join(entry.command for entry in entries)
    return any(commands in story for story in stories)


def _puzzles_in(
    session: Session[Ladder, AstralContent], finished: FinishedDuel, entries: list[Entry]
) -> list[Puzzle]:
    # These load numpy, which someone with no duels need not wait for.
    from content.network import analyst  # isort: skip
    from engine.astral.learning.judging import costly_moves

    table = session.table
    people = {wizard.id for wizard in table.roster() if not wizard.computer}
    rules = rules_at(finished.last_entry, table, session.past)
    puzzles = []
    for duel, move, puzzle in costly_moves(analyst(rules), entries, people):
        place = f"{session.listing.name}, duel {finished.ended.number}, turn {duel.turn}"
        origin = f"{place}, where {duel.mover.name} played {move}"
        puzzles.append(puzzle.but(rules=rules, origin=origin))
    return puzzles
