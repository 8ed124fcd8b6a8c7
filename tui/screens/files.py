"""Choosing a file to bring in."""

import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from content.checking import printable
from engine.core.text import checked_text
from engine.refusal import Malformed, Refusal
from saves.store.disk import expand_path, home, read_text
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Action, Page

_MOST_FILES_LOOKED_AT = 2_000
_SIGNS_OF_A_CREATURE = {
    ".toml": re.compile(r"(?im)^[ \t]*(game|hp|attack|damage)[ \t]*="),
    ".json": re.compile(r'"(hit_points|armor_class|HP)\\?"'),
    ".md": re.compile(r"(?i)(```|~~~) ?statblock|statblock: "),
}


class _Candidate(NamedTuple):
    path: Path
    place: str
    modified: float


class _FileMenu(Menu[Action]):
    """A menu of likely files, which also takes the path of any other, typed or dropped on it."""

    PLACEHOLDER = "Type to search, or give a file's path"

    def __init__(self, heading: str, items: list[Item[Action]], then: Callable[[Path], object]) -> None:
        super().__init__(heading, items)
        self._then = then

    def found(self, typed: str) -> list[Item[Action]]:
        if matches := super().found(typed):
            return matches
        try:
            path = _existing_path({"path": typed})
        except Refusal:
            return []
        return [Item(printable(path.name), partial(self._then, path), "at that path")]


def choose_file(page: Page, heading: str, suffixes: tuple[str, ...], then: Callable[[Path], object]) -> None:
    """Offers the likely files, or asks for a path. `then` gets the choice."""

    def ask_for_path() -> None:
        field = Field("path", "File", hint="a path to " + " or ".join(suffixes[:2]))
        page.ask(Form(heading, [field], _existing_path), then)

    items: list[Item[Action]] = [
        Item(found.path.name, partial(then, found.path), found.place) for found in _likely_files(suffixes)
    ]
    if items:
        page.offer_actions(_FileMenu(heading, [*items, Item("Another file…", ask_for_path)], then))
    else:
        ask_for_path()


def _existing_path(values: Values) -> Path:
    typed = checked_text(values["path"]).strip()
    as_typed = expand_path(typed.strip("'\""))
    for path in (as_typed, *map(expand_path, _as_shell_word(typed))):
        if os.path.isfile(path):  # noqa: PTH113 - Path's own raises for a name that is too long
            return path
    raise Malformed(f"There is no file {as_typed}.")


def _as_shell_word(typed: str) -> list[str]:
    """Undo the quotes or backslashes that a terminal puts in the path of a file that is dropped on it."""
    try:
        words = shlex.split(typed)
    except ValueError:
        return []
    return words if len(words) == 1 else []


def _likely_files(suffixes: tuple[str, ...]) -> list[_Candidate]:
    """The files of these types in the usual folders, newest first."""
    folders = {"this folder": Path(), "exports": home() / "exports", "Downloads": expand_path("~/Downloads")}
    candidates = []
    for place, folder in folders.items():
        with suppress(OSError):
            paths = islice(folder.iterdir(), _MOST_FILES_LOOKED_AT)
            candidates += [
                _Candidate(path, place, path.stat().st_mtime) for path in paths if _is_likely(path, suffixes)
            ]
    return sorted(candidates, key=lambda candidate: candidate.modified, reverse=True)


def _is_likely(path: Path, suffixes: tuple[str, ...]) -> bool:
    suffix = path.suffix.lower()
    if suffix not in suffixes or not path.name.isprintable() or not path.is_file():
        return False
    is_adventure = suffix == ".md" and ".csv" not in suffixes
    if is_adventure or suffix not in _SIGNS_OF_A_CREATURE:
        return True
    # Most such files are some program's settings, or prose. Any file can still be named by its path.
    try:
        return bool(_SIGNS_OF_A_CREATURE[suffix].search(read_text(path)))
    except Refusal:
        return False
