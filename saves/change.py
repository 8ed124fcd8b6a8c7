"""A new entry, an undo or a redo that is ready to be stored."""

from datetime import datetime
from typing import Generic

from msgspec import Struct, to_builtins

from engine.core.commands.verb import UndoOrRedo
from engine.core.game import Game
from engine.core.play import Played
from engine.core.table import TableT
from saves.store.patch import Tree, difference
from saves.store.records import Links, Record


class Change(Struct, Generic[TableT], frozen=True):
    """What was played, and its place in history. The other fields are those of a `Record`."""

    played: Played[TableT]
    command: str
    links: Links
    step: UndoOrRedo | None = None
    of: int = 0

    def format_needed(self) -> int:
        played = self.played
        if played.by_computer:
            return 2
        return max([played.table.format_needed(), *(event.format_needed() for event in played.events)])

    def record(self, game: Game, old: Tree, new: Tree) -> Record:
        """Make its record, given the table before and after it as plain data."""
        before, after = difference(old, new)
        return Record(
            at=datetime.now().astimezone().isoformat(timespec="seconds"),
            command=self.command,
            summary=game.summary(self.played.table),
            links=self.links,
            step=self.step,
            of=self.of,
            faces=self.played.faces,
            events=to_builtins(self.played.events),
            before=before,
            after=after,
            seat=self.played.seat,
            by_computer=self.played.by_computer,
        )
