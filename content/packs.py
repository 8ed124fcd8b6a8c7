"""Reads the files of a homebrew pack, which have the form of our own."""

from collections.abc import Mapping
from typing import Any

import msgspec

from content.checking import Checker, EntryNames, Fault, field_name, parse_toml, suggestion
from content.loader import load_content
from engine.core.game import Game
from engine.core.homebrew import entry_types
from engine.core.table import Pack
from engine.core.text import hyphenated
from engine.refusal import Malformed

MOST_ENTRIES = 2_000
LARGEST_NUMBER = 10_000


def to_plain_data(entry: object) -> dict[str, Any]:
    """Return an entry as it would be after being saved and opened, with lists for its tuples."""
    tree: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(entry))
    return tree


def entry_names(game: Game, content: object) -> EntryNames:
    names = {}
    for file in entry_types(game.content_type):
        entries = getattr(content, file)
        names[file] = {entry_id: entry.name for entry_id, entry in entries.items()}
    return names


def read_pack(
    game: Game, texts: Mapping[str, str], prefix: str = "", remarks: list[Fault] | None = None
) -> tuple[Pack, list[Fault]]:
    """Read a pack's sound entries and its faults from `texts`, which are by file name.

    In a fault, `prefix` goes before the name of the file. How doubtful values were read is added to
    `remarks`.
    """
    pack: Pack = {}
    names = entry_names(game, load_content(game))
    checkers = []
    for file_name, text in sorted(texts.items()):
        checker = Checker(prefix + file_name, LARGEST_NUMBER)
        checkers.append(checker)
        try:
            file = _content_file(game, file_name)
            tree = _parse_file(text)
        except Malformed as fault:
            checker.add_fault((), str(fault))
            continue
        reader = _FileReader(game, file, checker)
        for key, given in tree.items():
            reader.read_entry(key, given)
        names[file] |= reader.names
        if reader.entries:
            pack[file] = pack.get(file, {}) | reader.entries
    # An entry may name one in any other file, so mentions are checked last.
    faults = []
    for checker in checkers:
        checker.check_mentions(names)
        faults += checker.faults
        if remarks is not None:
            remarks += checker.remarks
    return pack, faults


def _content_file(game: Game, file_name: str) -> str:
    """Say which of the game's content files a pack's file adds to."""
    file = field_name(file_name).removesuffix(".toml").replace("armour", "armor")
    files = entry_types(game.content_type)
    if file not in files:
        known = [f"{name}.toml" for name in files]
        raise Malformed(f"A pack for {game.title} has no such file. {suggestion(file_name, known)}")
    return file


def _parse_file(text: str) -> dict[str, Any]:
    tree = parse_toml(text, "It")
    if len(tree) > MOST_ENTRIES:
        raise Malformed(f"A file may have at most {MOST_ENTRIES:,} entries.")
    return tree


class _FileReader:
    """Reads the entries of one file of a pack.

    An entry with the id or the name of a built-in one starts from that, and under the same name replaces it.
    """

    def __init__(self, game: Game, file: str, checker: Checker) -> None:
        self.entries: dict[str, dict[str, Any]] = {}
        """The sound entries so far, by id."""
        self.names: dict[str, str] = {}
        """The name of every entry so far, sound or not, by id."""
        self._game = game
        self._checker = checker
        self._entry_type = entry_types(game.content_type)[file]
        self._defaults = game.content_defaults.get(file, {})
        self._built_in = getattr(load_content(game), file)
        self._built_in_ids = {hyphenated(entry.name): entry_id for entry_id, entry in self._built_in.items()}

    def read_entry(self, key: str, given: object) -> None:
        if not isinstance(given, dict):
            why = "It stands outside any entry. Start an entry with a line such as [its-name]."
            self._checker.add_fault((key,), why)
            return
        own = {field_name(field): value for field, value in given.items()}
        start = self._starting_fields(key, name=str(own.get("name", key)))
        entry_id = self._claim_id(key, name=str(own.get("name", start["name"])))
        inherited = {field: value for field, value in start.items() if field not in own}
        # The fields go as they were spelt, so that a fault quotes what its author wrote.
        entry = self._checker.convert(inherited | given, self._entry_type, key)
        if entry is None:
            return
        for field, why in self._game.entry_faults(entry).items():
            self._checker.add_fault((key, field), why)
        self.entries[entry_id] = to_plain_data(entry)

    def _starting_fields(self, key: str, name: str) -> dict[str, Any]:
        for entry_id in (hyphenated(key), self._built_in_ids.get(hyphenated(name))):
            if entry_id in self._built_in:
                return to_plain_data(self._built_in[entry_id])
        return {"name": key.replace("-", " "), **self._defaults}

    def _claim_id(self, key: str, name: str) -> str:
        entry_id: str = self._built_in_ids.get(hyphenated(name), hyphenated(name))
        if entry_id in self.names:
            self._checker.add_fault((key, "name"), "Another entry of this file has that name.")
        self.names[entry_id] = name
        return entry_id
