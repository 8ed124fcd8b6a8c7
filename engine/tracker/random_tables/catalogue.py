"""Every random table within reach of a GM's table, each under a name of its own."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from msgspec.structs import replace

from engine.core.commands.grammar import tokens, unquoted
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.table_files import TableFile
from engine.core.text import folded
from engine.refusal import Refusal, Unknown
from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.markdown.links import number_and_title
from engine.tracker.adventure.parsed import SOLO_VERBS, Adventure
from engine.tracker.random_tables.files import tables_in
from engine.tracker.random_tables.result import Piece, pieces_of
from engine.tracker.random_tables.table import RandomTable, Row
from engine.tracker.state import GmTable


class Entry(NamedTuple):
    """A table, and the name that its author gave it, which other tables may have too."""

    table: RandomTable
    own_name: str
    place: str = ""
    is_room: bool = False
    """It is named after a place where the party can be, so a link to that name is a way there."""

    @property
    def home(self) -> tuple[str, str]:
        return self.table.source, self.place


def _key(name: str) -> str:
    """Return only the words of a name, so that a link's #wandering-monsters finds its heading."""
    return re.sub(r"[\W_]+", " ", folded(name)).strip() or name


class Catalogue:
    """The adventure's tables, then the library's, then the house's. Of two with a name, the nearer wins."""

    def __init__(
        self, adventure: Adventure | None, files: Sequence[TableFile], verbs: Collection[str], here: str = ""
    ) -> None:
        self.verbs = verbs if adventure and adventure.is_solo else set(verbs) - SOLO_VERBS
        self.here = here
        """The place where the party is."""
        self.unreadable: list[str] = []
        """Why each file that could not be read was not."""
        found = list(_in_adventure(adventure)) if adventure else []
        for file in sorted(files, key=lambda file: file.house):
            try:
                found += [Entry(table, table.name) for table in tables_in(file)]
            except Refusal as refusal:
                self.unreadable.append(f"{file.name}: {refusal}")
        self.entries = list(_told_apart(found))
        self._by_name = {folded(entry.table.name): entry for entry in self.entries}
        self._onward: dict[str, list[Entry]] = {}
        self._by_key: dict[str, list[Entry]] = {}
        for entry in self.entries:
            for key in {_key(entry.own_name), _key(entry.table.name)}:
                self._by_key.setdefault(key, []).append(entry)

    @classmethod
    def at(cls, table: GmTable, ctx: Context) -> Self:
        return cls(adventure_of(table, ctx.game), ctx.table_files(), ctx.game.verbs, table.progress.place)

    def find(self, word: str, near: Entry | None = None) -> Entry:
        """Find a table by its name or the start of it. `near` is the table whose row names it, if any."""
        if entry := self._called(word, near):
            return entry
        candidates = [
            (entry.table.name, number_and_title(entry.own_name)[1], entry) for entry in self.entries
        ]
        try:
            return find(word, candidates, "random table")
        except Unknown as unknown:
            faults = [f"Your library has a file that cannot be read. {fault}" for fault in self.unreadable]
            raise Unknown("\n".join([str(unknown), *faults[:3]])) from None

    def _called(self, name: str, near: Entry | None) -> Entry | None:
        namesakes = self._by_key.get(_key(name), [])
        source, place = near.home if near else ("", self.here)
        for entry in namesakes:
            if entry.home == (source, place):
                return entry
        for entry in namesakes:
            if entry.table.source == source and not entry.place:
                return entry
        if exact := self._by_name.get(folded(name)):
            return exact
        # Of several at other places in the adventure, none is likelier than the rest.
        if namesakes and sum(entry.table.source == "" for entry in namesakes) <= 1:
            return namesakes[0]
        return None

    def linked(self, piece: Piece, near: Entry) -> Entry | None:
        """Return the table that a link in a row of `near` rolls on, if it names one."""
        if piece.kind != "link":
            return None
        entry = self._called(piece.target, near)
        return None if entry is None or entry.is_room else entry

    def hooked(self, piece: Piece, near: Entry) -> Entry | None:
        """Return the table that a `roll-on` hook in a row of `near` names, if there is one."""
        if name := rolled_on_by(piece):
            with suppress(Refusal):
                return self.find(name, near)
        return None

    def onward(self, entry: Entry, row: Row) -> Iterator[Entry]:
        """Yield each table that a row rolls on, by a link or by a hook."""
        if "[" not in row.text and "`" not in row.text:
            return
        for piece in pieces_of(row.text, self.verbs):
            if other := self.linked(piece, entry) or self.hooked(piece, entry):
                yield other

    def loop_from(self, entry: Entry, row: Row) -> list[str]:
        """List the tables by which a row can lead back to its own, from it to it. Most rows have none."""
        start = entry.table.name
        paths = [([start], other) for other in self.onward(entry, row)]
        seen = set()
        for path, other in paths:
            name = other.table.name
            if name == start:
                return [*path, name]
            if name not in seen:
                seen.add(name)
                paths += [([*path, name], later) for later in self._all_onward(other)]
        return []

    def _all_onward(self, entry: Entry) -> list[Entry]:
        if entry.table.name not in self._onward:
            others = {
                other.table.name: other for row in entry.table.rows for other in self.onward(entry, row)
            }
            self._onward[entry.table.name] = list(others.values())
        return self._onward[entry.table.name]


def rolled_on_by(piece: Piece) -> str:
    """Return the name that a `roll-on` hook gives, or "" for any other piece."""
    verb, _, rest = piece.text.partition(" ")
    if piece.kind != "hook" or verb.lower() != "roll-on":
        return ""
    return " ".join(unquoted(token.raw) for token in tokens(rest) if not token.key)


def _in_adventure(adventure: Adventure) -> Iterator[Entry]:
    for place in adventure.sections():
        has_doings = bool(place.number or place.passages or place.exits)
        for table in place.tables:
            is_room = has_doings and table.name == place.name
            yield Entry(replace(table, heading=adventure.title), table.name, place.name, is_room)


def _told_apart(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Add its place or its file to the name of each table that needs that to be told from another."""
    entries = list(entries)
    in_adventure = Counter(folded(entry.own_name) for entry in entries if not entry.table.source)
    taken: set[str] = set()
    for entry in entries:
        name = entry.own_name
        if entry.place and in_adventure[folded(name)] > 1:
            name = f"{name} ({entry.place})"
        elif entry.table.source and (folded(name) in taken or in_adventure[folded(name)]):
            name = f"{name} ({entry.table.source})"
        stem = name
        copies = 1
        while folded(name) in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(folded(name))
        yield entry._replace(table=replace(entry.table, name=name))
