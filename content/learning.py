"""The duel's lessons and puzzles, read when they are first wanted. Homebrew does not change them."""

from functools import cache

from content.loader import read, read_game_file
from engine.astral.learning.lesson import Lesson
from engine.astral.learning.puzzle import Puzzle


@cache
def lessons() -> dict[str, Lesson]:
    by_id: dict[str, Lesson] = read(read_game_file("astral", "lessons"), dict[str, Lesson], "lessons.toml")
    return by_id


@cache
def puzzles() -> list[Puzzle]:
    """List the puzzles, the easiest first."""
    return list(read(read_game_file("astral", "puzzles"), dict[str, Puzzle], "puzzles.toml").values())
