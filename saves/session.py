"""An open table. It parses, runs and commits commands, for the app and the command line alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from random import SystemRandom
from typing import Any, Generic, Self

from msgspec import to_builtins

from engine.core import homebrew
from engine.core.commands.grammar import spell
from engine.core.commands.parser import verb_of
from engine.core.commands.verb import Answer, Outcome, UndoOrRedo
from engine.core.context import Context
from engine.core.events import Event
from engine.core.game import Game
from engine.core.history import narrate
from engine.core.play import Played, finish, play
from engine.core.scope import ContentT
from engine.core.table import Pack, Table, TableT
from engine.dice.source import Dice, DieWanted, Given, Roller
from engine.games import game_called
from engine.refusal import Refusal
from saves.library import bestiary
from saves.library.homebrew import Packs
from saves.store.disk import reporting
from saves.store.history import History
from saves.store.listing import Listing
from saves.store.lock import Lock
from saves.store.patch import Tree, difference, patched
from saves.store.records import Links, Record, converted

ROLLED = Given()


def fair_roll(sides: int) -> int:
    return SystemRandom().randint(1, sides)


@dataclass(frozen=True)
class Reply:
    """`events` are those of a new entry; `step` is set by an undo or redo."""

    text: str
    fields: dict[str, Any] = field(default_factory=dict)
    events: tuple[Event, ...] = ()
    step: UndoOrRedo | None = None


class Session(Generic[TableT, ContentT]):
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
        self.game: Game = game_called(listing.game)
        self._lock = Lock(listing.folder, listing.name, program)
        self.packs, self._stamps = Packs(self.game), dict[str, object]()
        self.pack_faults: dict[str, str] = {}
        self._content: tuple[dict[str, Pack], Any] | None = None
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
            self.table: TableT = converted(past.journal.state(), self.game.table_type, "its state")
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

    @property
    def content(self) -> ContentT:
        """The game's, with this table's homebrew."""
        if self._content is None or self._content[0] != self.table.packs:
            self._content = self.table.packs, homebrew.merged(self.packs.installed, self.table.packs)
        return self._content[1]

    def context(self, faces: Given = ROLLED) -> Context[ContentT]:
        dice, own = Dice(self.roller, faces), partial(bestiary.load, self.game)
        return Context(self.game, self.content, dice, self._today(), self.past, self.packs, own)

    def follow_homebrew(self) -> list[Reply]:
        """Takes up each pack in use whose files have been edited, as an entry of its own, or says why not."""
        replies = []
        for name in homebrew.enabled(self.table) if self._lock.held else ():
            if self._stamps.get(name) != (stamp := self.packs.stamp(name)):
                self._stamps[name] = stamp
                self.pack_faults.pop(name, None)
                try:
                    if self.packs.read(name) != self.table.packs[name]:
                        replies.append(self._run(spell("homebrew", name), ROLLED))
                except Refusal as refusal:
                    self.pack_faults[name] = str(refusal)
                    # A table that came from elsewhere never had the folder, and needs no telling.
                    replies += [
                        Reply(f"The table keeps its last good copy of {name}, for now:\n{refusal}")
                    ] * bool(stamp)
        return replies

    def run(self, line: str, faces: Given = ROLLED) -> Reply:
        """Returns once the change is on disk. A Refusal or DieWanted means that nothing changed."""
        if not verb_of(line, self.table, self.context()).only_looks:
            self.claim()
        elif not self._lock.held:
            self.follow()
        return self._run(line, faces)

    def _run(self, line: str, faces: Given) -> Reply:
        result = play(line, self.table, self.context(faces))
        if isinstance(result, Answer):
            return Reply(result.text, result.fields)
        return self._enter(line.strip(), result) if isinstance(result, Played) else self._step(result)

    def enter(self, title: str, change: Callable[[TableT, Context[ContentT]], Outcome]) -> Reply:
        """As `run`, for a change that no one line can spell, such as a file's."""
        self.claim()
        ctx = self.context()
        return self._enter(title, finish(self.table, change(self.table, ctx), ctx))

    def validate(self, line: str) -> None:
        """Refuses what `run` would, as far as can be told before any die is rolled. Changes nothing."""
        with suppress(DieWanted):
            play(line, self.table, self.context(Given(then="stop")))

    def _enter(self, command: str, played: Played) -> Reply:
        links = self.past.after_entry(landmark=any(event.landmark for event in played.events))
        with bestiary.changing(self.game, played.events):
            self._commit(played.table, command, links, faces=played.faces, events=to_builtins(played.events))
        fields: dict[str, Any] = {}
        # The command's own roll comes first, and outranks any that follows from it.
        for event in reversed(played.events):
            fields |= event.reply()
        return Reply(narrate(played.events), fields, played.events)

    def _step(self, step: UndoOrRedo) -> Reply:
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

    def _commit(self, table: Table, command: str, links: Links, **more: Any) -> None:
        tree: Tree = to_builtins(table)
        before, after = difference(self._tree, tree)
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        record = Record(now, command, self.game.summary(table), links, before=before, after=after, **more)
        with reporting("Could not save, so that did not count"):
            self.past.journal.append(record, self.game.id, self._tree)
        self.table, self._tree, self.past.links = table, tree, links
