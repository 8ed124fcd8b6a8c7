"""The games that a table can be for. Each is imported when first wanted."""

from importlib import import_module

from engine.core.game import Game
from engine.core.lookup import unknown

TITLES = {
    "astral": "Astral Warriors",
    "wrm": "Warrior, Rogue & Mage",
    "empress": "Empress 2.0",
    "generic": "Any game (GM's table)",
}


def load_game(name: str) -> Game:
    """Import and return the game with this id, or refuse."""
    game_id = name.lower()
    if game_id not in TITLES:
        raise unknown(name, TITLES, "game")
    game: Game = import_module(f"engine.{game_id}.game").GAME
    return game
