"""A character as a TOML file, to take to another table."""

from typing import Any, NamedTuple

import tomli_w
from msgspec import to_builtins

from content.checking import Checker, Fault, field_name, refuse_if_any
from content.loader import content_of
from engine.core.context import Context
from engine.core.game import Game
from engine.core.table import Character, Table
from engine.games import game_called
from engine.refusal import Illegal
from saves.store.faults import TooNew
from saves.store.records import FORMAT

_LARGEST = 10**13


class Traveller(NamedTuple):
    """`clock` is that of the table that they left, from which their times count."""

    game: Game
    who: Any
    clock: int


def text_of(table: Table, ctx: Context, who: Character) -> str:
    stored = {"format": FORMAT, "game": ctx.game.id, "clock": getattr(table, "clock", 0)}
    character = to_builtins(ctx.game.portable(table, who))
    return f"# A character for {ctx.game.title}, from Runetable.\n" + tomli_w.dumps(
        stored | {"character": character}
    )


def is_one(tree: dict[str, Any]) -> bool:
    return {"game", "character"} <= set(map(field_name, tree))


def read(tree: dict[str, Any], file: str) -> tuple[Traveller, list[Fault]]:
    tree, checker = {field_name(key): value for key, value in tree.items()}, Checker(file, _LARGEST)
    version, clock = (
        checker.convert(tree.get(key, default), int, key)
        for key, default in (("format", FORMAT), ("clock", 0))
    )
    if version and version > FORMAT:
        raise TooNew(
            f"{file} needs a newer Runetable: its format is {version}, and this one reads up to {FORMAT}."
        )
    game = game_called(str(tree["game"]).strip())
    for key in tree.keys() - {"format", "game", "clock", "character"}:
        checker.fault((key,), "A character file has only format, game, clock and [character].")
    who = checker.convert(tree["character"], game.character_type, "character")
    for field, why in game.character_faults(who, content_of(game)).items() if who else ():
        checker.fault(("character", field), why)
    return Traveller(game, who, clock or 0), checker.faults


def arriving(tree: dict[str, Any], file: str, game: Game) -> Traveller:
    traveller, faults = read(tree, file)
    if traveller.game is not game:
        raise Illegal(
            f"{file} holds a character for {traveller.game.title}. Import it at a table of that game."
        )
    refuse_if_any(faults)
    return traveller
