"""The file of the user's monsters, read and written so that only the entries that changed cost any time.

Checking 2,000 stat blocks takes seconds. So what a long file came to is also kept in an index beside it,
which is used only while it matches the file, and which may be deleted at any time.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w
from msgspec import Struct, msgpack

from content.checking import Checker, parse_toml, refuse_if_any
from engine.core.game import Game
from engine.refusal import Malformed
from engine.tracker.roster.shelf import Shelf
from saves.store.disk import decoded, replace_file, reporting
from saves.store.patch import Tree

MOST_BYTES = 10_000_000
"""Checking a file takes about 14 times its size in memory, and a second for each megabyte."""
_WORTH_AN_INDEX = 50_000
"""A file of fewer bytes than this is quick to check whole."""
_INDEX_EDITION = 1
"""Raise this when the same entry would be read differently, so that old indexes are passed over."""


class _Entry(Struct, frozen=True, array_like=True):
    """What is known of one sound entry, besides its monster."""

    digest: bytes
    toml: str
    """The entry as it is written back."""
    remarks: list[str]


class _Index(Struct, frozen=True):
    edition: str
    digest: bytes
    entries: dict[str, _Entry]
    monsters: msgspec.Raw


class Contents(NamedTuple):
    """A sound file. `digest` is that of its bytes."""

    digest: bytes
    entries: dict[str, _Entry]
    monsters: Shelf

    def remarks(self) -> dict[str, list[str]]:
        return {key: entry.remarks for key, entry in self.entries.items() if entry.remarks}


_NOTHING = Contents(b"", {}, Shelf())


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def _digest_of_entry(tree: Any) -> bytes:
    """Digest an entry whatever the order of its fields, which writing changes. A table's order counts."""
    fields = sorted(tree.items()) if isinstance(tree, dict) else []
    orders = [list(value) for _, value in fields if isinstance(value, dict)]
    return _digest(msgspec.json.encode([tree, orders], order="sorted"))


class BestiaryFile:
    """One game's file. It remembers what it last read, and notices any change by comparing bytes."""

    def __init__(self, game: Game, path: Path) -> None:
        self._game = game
        self.path = path
        self._index_path = path.with_name(f".{path.stem}.index")
        self._last: tuple[bytes, Contents] = (b"", _NOTHING)
        self._last_fault: tuple[bytes, str] = (b"", "")

    def read(self) -> Contents:
        """Return what the file holds now, or refuse if it has a fault."""
        data = self._bytes()
        last_data, known = self._last
        if data == last_data:
            return known
        faulty_data, fault = self._last_fault
        if fault and data == faulty_data:
            raise Malformed(fault)
        digest = _digest(data)
        if len(data) >= _WORTH_AN_INDEX:
            known = self._from_index() or known
        if known.digest != digest:
            try:
                trees = parse_toml(decoded(data, self.path.name), str(self.path))
                known = self._checked(trees, known)._replace(digest=digest)
            except Malformed as refusal:
                self._last_fault = (data, str(refusal))
                raise
            self._write_index(data, known)
        self._last = (data, known)
        return known

    def write(self, changes: Mapping[str, Tree]) -> None:
        """Put some entries into the file, and remove those that are empty. The caller holds the lock."""
        # A file that cannot be read is refused here, and so never overwritten.
        old = self.read()
        new = self.checked({key: tree for key, tree in changes.items() if tree})
        keys = sorted((old.entries.keys() - changes.keys()) | new.entries.keys())
        entries = {key: new.entries.get(key) or old.entries[key] for key in keys}
        monsters = Shelf({key: new.monsters.get(key) or old.monsters[key] for key in keys})
        data = "\n".join(entry.toml for entry in entries.values()).encode()
        if len(data) > MOST_BYTES:
            raise Malformed(f"Your bestiary would be too large: the most is {MOST_BYTES:,} bytes.")
        replace_file(self.path, data)
        contents = Contents(_digest(data), entries, monsters)
        self._last = (data, contents)
        self._write_index(data, contents)

    def checked(self, trees: Mapping[str, Tree]) -> Contents:
        """Read entries as they would be read from the file, or refuse with their faults."""
        _, known = self._last
        # The round trip turns tuples into lists, as a file would.
        return self._checked(msgpack.decode(msgpack.encode(trees)), known)

    def _checked(self, trees: Mapping[str, Any], known: Contents) -> Contents:
        """Check the entries that are not just as they are in `known`."""
        checker = Checker(str(self.path), lenient=True)
        entries = {}
        monsters = {}
        for key, tree in trees.items():
            digest = _digest_of_entry(tree)
            entry = known.entries.get(key)
            if entry and entry.digest == digest:
                entries[key] = entry
                monsters[key] = known.monsters[key]
                continue
            checker.remarks.clear()
            monsters[key] = checker.convert(tree, self._game.monster_type, key)
            if not checker.faults:
                remarks = [str(remark._replace(file="Your bestiary")) for remark in checker.remarks]
                entries[key] = _Entry(digest, tomli_w.dumps({key: tree}), remarks)
        refuse_if_any(checker.faults)
        return Contents(b"", entries, Shelf(monsters))

    def _bytes(self) -> bytes:
        with reporting("Could not read your bestiary"):
            if not self.path.exists():
                return b""
            if self.path.stat().st_size > MOST_BYTES:
                raise Malformed(f"{self.path.name} is too large: the most is {MOST_BYTES:,} bytes.")
            return self.path.read_bytes()

    def _from_index(self) -> Contents | None:
        monster_type: Any = self._game.monster_type
        try:
            index = msgpack.decode(self._index_path.read_bytes(), type=_Index)
            if index.edition != _edition(self._game):
                return None
            monsters = msgpack.decode(index.monsters, type=dict[str, monster_type])
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        if monsters.keys() != index.entries.keys():
            return None
        return Contents(index.digest, index.entries, Shelf(monsters))

    def _write_index(self, data: bytes, contents: Contents) -> None:
        # Without an index the file is only slower to read.
        with suppress(OSError):
            if len(data) < _WORTH_AN_INDEX:
                self._index_path.unlink(missing_ok=True)
                return
            monsters = msgspec.Raw(msgpack.encode(dict(contents.monsters)))
            index = _Index(_edition(self._game), contents.digest, contents.entries, monsters)
            replace_file(self._index_path, msgpack.encode(index))


@cache
def _edition(game: Game) -> str:
    assert game.monster_type
    return f"{_INDEX_EDITION} {' '.join(game.monster_type.__struct_fields__)}"
