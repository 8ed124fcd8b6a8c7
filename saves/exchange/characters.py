"""A character as a TOML file, to take to another table."""

from typing import NamedTuple

import tomli_w
from msgspec import to_builtins

from content.checking import Checker, Fault, field_name, refuse_if_any
from content.loader import load_content
from engine.core.game import Game
from engine.core.table import Character, Table
from engine.games import load_game
from engine.refusal import Illegal
from engine.tracker.state import GmTable
from saves.store.faults import TooNew
from saves.store.later_dice import format_for_data
from saves.store.patch import Tree
from saves.store.records import FIRST_FORMAT, NEWEST_FORMAT

_KEYS = ("format", "game", "clock", "character")
_TIMES = (
    "clock", "ends", "next", "every", "marks", "died", "played", "due", "since", "bans",
    "rests", "heals", "next_test", "hurt_at", "aided_at", "loaded_at", "tended_until",
)  # fmt: skip
_RUNNING_TOTALS = (
    "serial", "earlier", "init", "seat", "steps", "amount", "dealt", "left", "fatigue", "damage", "loss",
)  # fmt: skip
_LARGER = dict.fromkeys((*_TIMES, *_RUNNING_TOTALS), 10**13)
"""The fields that play can take past the largest number that a command takes."""


class CharacterFile(NamedTuple):
    game: Game
    who: Character
    """The character, which is not to be used if the file has faults."""
    clock: int
    """The clock of the table that they left, from which their times count."""
    faults: list[Fault]
    remarks: list[Fault]


def to_toml(game: Game, table: Table, who: Character) -> str:
    portable = game.portable(table, who)
    stored = {
        "format": max(portable.format_needed(), format_for_data(to_builtins(portable))),
        "game": game.id,
        "clock": table.clock if isinstance(table, GmTable) else 0,
        "character": to_builtins(portable),
    }
    return f"# A character for {game.title}, from Runetable.\n{tomli_w.dumps(stored)}"


def is_character_file(tree: Tree) -> bool:
    keys = {field_name(key) for key in tree}
    return "game" in keys and "character" in keys


def read(tree: Tree, file: str) -> CharacterFile:
    """Read a character file for any game, and find all its faults."""
    tree = {field_name(key): value for key, value in tree.items()}
    checker = Checker(file, larger=_LARGER)
    version = checker.convert(tree.get("format", FIRST_FORMAT), int, "format")
    clock = checker.convert(tree.get("clock", 0), int, "clock")
    if version is not None and version > NEWEST_FORMAT:
        raise TooNew(
            f"{file} needs a newer Runetable: its format is {version}, "
            f"and this one reads up to {NEWEST_FORMAT}."
        )
    game = load_game(str(tree["game"]).strip())
    for key in tree:
        if key not in _KEYS:
            checker.add_fault((key,), "A character file has only format, game, clock and [character].")
    who = checker.convert(tree["character"], game.character_type, "character")
    if who is not None:
        for field, why in game.character_faults(who, load_content(game)).items():
            checker.add_fault(("character", field), why)
    return CharacterFile(game, who, clock or 0, checker.faults, checker.remarks)


def read_for_import(tree: Tree, file: str, game: Game) -> CharacterFile:
    """Read a character file, and refuse it if it has a fault or is for another game."""
    character = read(tree, file)
    if character.game is not game:
        raise Illegal(
            f"{file} holds a character for {character.game.title}. Import it at a table of that game."
        )
    refuse_if_any(character.faults)
    return character
