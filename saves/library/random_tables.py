"""The files of random tables: the user's own, and those that come with the program."""

from functools import cache, lru_cache
from pathlib import Path

from content.loader import markdown_file_names, read_content_file
from engine.core.table_files import TableFile
from engine.games import TITLES
from engine.refusal import Refusal
from engine.tracker.adventure.markdown.source import printable
from saves.store.disk import home, read_text, reporting

MAX_FILES = 1_000
ENDINGS = (".md", ".markdown", ".csv", ".tsv")
_HOUSE = "random_tables"


def folder() -> Path:
    return home() / "random-tables"


def load(game_id: str) -> list[TableFile]:
    """Return the files for a game as they now stand. One that cannot be read comes with its fault."""
    top = folder()
    try:
        with reporting("Could not read it"):
            paths = _paths(top, game_id)
    except Refusal as refusal:
        return [TableFile(top.name, "", fault=str(refusal)), *_house_files()]
    files = [read_file(path, path.relative_to(top).as_posix()) for path in paths[:MAX_FILES]]
    if len(paths) > MAX_FILES:
        files.append(TableFile(top.name, "", fault=f"Only its first {MAX_FILES:,} files are read."))
    return [*files, *_house_files()]


def _paths(top: Path, game_id: str) -> list[Path]:
    """List the files of tables, leaving out hidden ones and any in a folder named after another game."""
    paths = []
    for path in top.rglob("*"):
        parts = path.relative_to(top).parts
        is_hidden = any(part.startswith((".", "~$")) for part in parts)
        is_for_another_game = parts[0] in TITLES and parts[0] != game_id
        if path.suffix.lower() in ENDINGS and not is_hidden and not is_for_another_game and path.is_file():
            paths.append(path)
    # A game's own folder comes first, so that its tables keep the names that they share with others.
    return sorted(paths, key=lambda path: (path.relative_to(top).parts[0] != game_id, path))


def read_file(path: Path, name: str) -> TableFile:
    name = printable(name)
    try:
        with reporting("Could not read it"):
            status = path.stat()
        return TableFile(name, _text(path, status.st_mtime_ns, status.st_size))
    except Refusal as refusal:
        return TableFile(name, "", fault=str(refusal))


@lru_cache(maxsize=MAX_FILES)
def _text(path: Path, modified: int, size: int) -> str:
    """Read a file once for as long as its time and size stay the same."""
    return read_text(path)


@cache
def _house_files() -> list[TableFile]:
    names = markdown_file_names(_HOUSE)
    return [TableFile(name, read_content_file(_HOUSE, name), house=True) for name in names]
