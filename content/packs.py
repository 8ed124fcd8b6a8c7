"""Reads the files of a homebrew pack, which have the form of our own."""

from collections.abc import Mapping
from typing import Any

import msgspec

from content.checking import Checker, Fault, field_name, near, parse_toml
from content.loader import content_of
from engine.core.game import Game
from engine.core.homebrew import entry_types
from engine.core.table import Pack
from engine.core.text import hyphenated
from engine.refusal import Malformed

MOST_ENTRIES = 2_000
LARGEST = 10_000


def to_plain_data(entry: object) -> dict[str, Any]:
    """As it is after being saved and opened."""
    tree: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(entry))
    return tree


def _entries(
    game: Game, file: str, tree: dict[str, Any], checker: Checker, names: dict[str, str]
) -> dict[str, Any]:
    """One with the id or name of a built-in entry starts from that, and under the same name replaces it."""
    ours, kind, found = getattr(content_of(game), file), entry_types(game.content_type)[file], {}
    by_name, taken = {hyphenated(one.name): key for key, one in ours.items()}, set()
    for key, given in tree.items():
        if not isinstance(given, dict):
            checker.fault(
                (key,), "It stands outside any entry. Start an entry with a line such as [its-name]."
            )
            continue
        own = {field_name(field): value for field, value in given.items()}
        model = ours.get(hyphenated(key)) or ours.get(by_name.get(hyphenated(str(own.get("name", key)))))
        start = (
            to_plain_data(model)
            if model
            else {"name": key.replace("-", " "), **game.content_defaults.get(file, {})}
        )
        name = str(own.get("name", start["name"]))
        id_ = by_name.get(hyphenated(name), hyphenated(name))
        if id_ in taken:
            checker.fault((key, "name"), "Another entry of this file has that name.")
        taken.add(id_)
        names[id_] = name
        if entry := checker.convert(
            {field: value for field, value in start.items() if field not in own} | given, kind, key
        ):
            for field, why in game.entry_faults(entry).items():
                checker.fault((key, field), why)
            found[id_] = to_plain_data(entry)
    return found


def read_pack(game: Game, texts: Mapping[str, str], shown: str = "") -> tuple[Pack, list[Fault]]:
    """`texts` are by file name. `shown` goes before each name in a fault."""
    types, pack, checkers = entry_types(game.content_type), Pack(), []
    names = {file: {key: one.name for key, one in getattr(content_of(game), file).items()} for file in types}
    for name, text in sorted(texts.items()):
        file, checker = (
            field_name(name).removesuffix(".toml").replace("armour", "armor"),
            Checker(shown + name, LARGEST),
        )
        checkers.append(checker)
        if file not in types:
            checker.fault(
                (),
                f"A pack for {game.title} has no such file. {near(name, (f'{one}.toml' for one in types))}",
            )
            continue
        try:
            tree = parse_toml(text, "It")
        except Malformed as fault:
            checker.fault((), str(fault))
            continue
        if len(tree) > MOST_ENTRIES:
            checker.fault((), f"A file may have at most {MOST_ENTRIES:,} entries.")
        elif entries := _entries(game, file, tree, checker, names[file]):
            pack[file] = pack.get(file, {}) | entries
    for checker in checkers:
        checker.check_mentions(names)
    return pack, [fault for checker in checkers for fault in checker.faults]
