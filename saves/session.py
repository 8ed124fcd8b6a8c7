"""An open table. It parses, runs and commits commands, for the app and the command line alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from random import SystemRandom
from typing import Any, Generic, Self

from msgspec import to_builtins

from content.loader import content_of
from engine.core.command import verb_of
from engine.core.context import Context
from engine.core.events import Event
from engine.core.game import Game
from engine.core.history import narrate
from engine.core.play import Played, play
from engine.core.table import T
from engine.core.verb import Answer, Step
from engine.dice.source import Dice, DieWanted, Given, Roller
from engine.games import game_called
from saves import bestiary
from saves.disk import reporting
from saves.listing import Listing
from saves.lock import Lock
from saves.past import History
from saves.patch import Tree, difference, patched
from saves.records import Links, Record, converted

ROLLED = Given()


def fair_roll(sides: int) -> int:
    return SystemRandom().randint(1, sides)


@dataclass(frozen=True)
class Reply:
    """`events` are those of a new entry; `step` is set by an undo or redo."""

    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    step: Step | None = None


class Session(Generic[T]):
    """A reader until it is claimed, which its first change does."""

    def __init__(
        self,
        listing: Listing,
        program: str,
        roller: Roller = fair_roll,
        today: Callable[[], date] = date.today,
    ) -> None:
        if listing.fault:
            raise listing.fault
        self.listing, self.roller, self._today = listing, roller, today
        self.game: Game[T] = game_called(listing.game)
        self._lock = Lock(listing.folder, listing.name, program)
        self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._lock.release()

    def _load(self) -> None:
        with self.listing.reading():
            past = History(self.listing, self.game)
            self.table: T = converted(past.journal.state(), self.game.table_type, "its state")
        self.past, self._tree = past, to_builtins(self.table)

    def follow(self) -> bool:
        """Catches up with another writer. True if there was anything new."""
        with self.listing.reading():
            stale = self.past.journal.stale()
        if stale:
            self._load()
        return stale

    def claim(self) -> None:
        if not self._lock.held:
            self._lock.acquire()
            self.follow()

    @property
    def warning(self) -> str:
        torn = self.past.journal.torn
        return f"The last entry of {self.listing.name} was cut short, and is left out." if torn else ""

    def context(self, faces: Given = ROLLED) -> Context:
        dice, own = Dice(self.roller, faces), partial(bestiary.load, self.game)
        return Context(self.game, content_of(self.game), dice, self._today(), self.past, own)

    def run(self, line: str, faces: Given = ROLLED) -> Reply:
        """Returns once the change is on disk. A Refusal or DieWanted means that nothing changed."""
        if not verb_of(line, self.table, self.context()).only_looks:
            self.claim()
        elif not self._lock.held:
            self.follow()
        result = play(line, self.table, self.context(faces))
        if isinstance(result, Answer):
            return Reply(result.text, result.fields)
        return self._enter(line.strip(), result) if isinstance(result, Played) else self._step(result)

    def vet(self, line: str) -> None:
        """Refuses what `run` would, as far as can be told before any die is rolled. Changes nothing."""
        with suppress(DieWanted):
            play(line, self.table, self.context(Given(then="stop")))

    def _enter(self, command: str, played: Played[T]) -> Reply:
        links = self.past.after_entry(landmark=any(event.landmark for event in played.events))
        with bestiary.changing(self.game, played.events):
            self._commit(played.table, command, links, faces=played.faces, events=to_builtins(played.events))
        fields: dict[str, Any] = {}
        # The command's own roll comes first, and outranks any that follows from it.
        for event in reversed(played.events):
            fields |= event.reply()
        return Reply(narrate(played.events), fields, played.events)

    def _step(self, step: Step) -> Reply:
        number, links = self.past.after_step(step)
        entry = self.past.entry(number)
        with self.listing.reading():
            record = self.past.journal.record(number)
            change = (record.after, record.before) if step == "undo" else (record.before, record.after)
            table = converted(patched(self._tree, *change), self.game.table_type, f"entry {number}")
        with bestiary.changing(self.game, entry.events, undoing=step == "undo"):
            self._commit(table, step, links, step=step, of=number)
        return Reply(
            f"{'Undid' if step == 'undo' else 'Redid'} {entry.command}: {narrate(entry.events)}", step=step
        )

    def _commit(self, table: T, command: str, links: Links, **more: Any) -> None:
        tree: Tree = to_builtins(table)
        before, after = difference(self._tree, tree)
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        record = Record(now, command, self.game.summary(table), links, before=before, after=after, **more)
        with reporting("Could not save, so that did not count"):
            self.past.journal.append(record, self.game.id, self._tree)
        self.table, self._tree, self.past.links = table, tree, links
