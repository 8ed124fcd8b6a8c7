"""The games that a table can be for. Each is imported when first wanted."""

from importlib import import_module
from typing import Any

from engine.core.game import Game
from engine.core.lookup import unknown

TITLES = {
    "astral": "Astral Warriors",
    "wrm": "Warrior, Rogue & Mage",
    "empress": "Empress 2.0",
    "generic": "Any game (GM's table)",
}


def game_called(name: str) -> Game[Any]:
    if name.lower() not in TITLES:
        raise unknown(name, TITLES, "game")
    game: Game[Any] = import_module(f"engine.{name.lower()}.game").GAME
    return game
