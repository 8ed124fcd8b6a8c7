"""One program's copy of a stored table, kept in step with the disk and with other writers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, Self

from msgspec import to_builtins

from engine.core.game import Game
from engine.core.table import TableT
from engine.games import load_game
from saves.store.chunks import RECORDS_PER_CHUNK
from saves.store.faults import Held
from saves.store.history import History
from saves.store.listing import Listing
from saves.store.patch import Tree
from saves.store.records import decode


class OpenTable(Generic[TableT]):
    """Reads a table, catches up with other writers and takes its lock. A `Session` adds the playing."""

    def __init__(self, listing: Listing, program: str) -> None:
        if listing.fault:
            raise listing.fault
        # The table's header says which game this is, so its types are known only at run time.
        game: Game[Any, Any, Any] = load_game(listing.game)
        self._table_type: type[TableT] = game.table_type
        self.game: Game = game
        self.listing = listing
        self.revision = 0
        """Goes up whenever `table` or its history changes, here or by catching up. It is not stored."""
        self.listeners: list[Callable[[bool], object]] = []
        """Called as `revision` goes up, with whether another program or a seat made the change."""
        self.is_writer = False
        """Whether this session has claimed the table."""
        self._mark = listing.open_mark(program)
        self._is_writing = False
        self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.is_writer:
            with suppress(OSError):
                self.past.journal.keep_if_displaced()
        self._mark.take_down()
        self.is_writer = False

    def _load(self) -> None:
        with self.listing.reading():
            past = History(self.listing, self.game)
            self._take_state(past.journal.state(), past)

    def _take_state(self, tree: Tree, past: History) -> None:
        """Make `tree`, which is the state after the last record of `past`, the present table."""
        links = past.journal.latest().links
        self.table: TableT = decode(tree, self._table_type, "its state")
        self.past: History = past
        self.past.links = links
        self._tree: Tree = to_builtins(self.table)
        self._note_change(by_others=True)

    def _note_change(self, by_others: bool) -> None:
        self._records_played = self.past.journal.count
        self.revision += 1
        for listener in self.listeners:
            listener(by_others)

    def catch_up(self) -> bool:
        """Read what other writers have added, and say whether there was anything. This takes no lock.

        If something has replaced the history, a reader takes the new one. A writer saves its own beside it,
        and refuses.
        """
        revision = self.revision
        journal = self.past.journal
        with self.listing.reading():
            try:
                carries_on = journal.catch_up()
            except FileNotFoundError:
                carries_on = False
            if carries_on:
                self._play_new_records()
            elif not self.listing.folder.exists():
                raise Held(f"{self.listing.name} has been deleted or moved.")
            elif self.is_writer:
                journal.refuse_if_displaced()
        if not carries_on:
            self._load()
        return self.revision != revision

    def _play_new_records(self) -> None:
        journal = self.past.journal
        new = range(self._records_played + 1, journal.count + 1)
        if len(new) > RECORDS_PER_CHUNK:
            # The last checkpoint is nearer.
            self._take_state(journal.state(), self.past)
        elif new:
            tree = self._tree
            for number in new:
                tree = journal.record(number).apply(tree)
            self._take_state(tree, self.past)

    def claim(self) -> None:
        """Mark the table as being played here until `close`, so that it is not renamed or deleted meanwhile.

        This keeps no other writer out. The first change does it, if nothing has before.
        """
        if not self.is_writer:
            self._mark.put_up()
            self.is_writer = True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Catch up, and keep other writers out until the block ends. Blocks may be nested.

        Each command does this for itself. Use it to check the table and then act on it, or to run several
        commands with nothing between them. Others are waiting, so never wait or await inside it.
        """
        if self._is_writing:
            yield
            return
        with self.listing.locked():
            self.catch_up()
            self.claim()
            self._is_writing = True
            try:
                yield
            finally:
                self._is_writing = False

    @property
    def warning(self) -> str:
        """What the user should be told on opening the table, if anything."""
        if flaws := self.listing.flaws(thorough=False):
            return f"{self.listing.name} needs recovering: {flaws}. The lobby or runetable recover does that."
        if self.past.journal.torn:
            return f"The last entry of {self.listing.name} was cut short, and is left out."
        return ""
