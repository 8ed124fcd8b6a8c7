"""Choosing a file to bring in."""

import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from textual.binding import Binding

from content.checking import printable
from engine.core.text import checked_text
from engine.refusal import Malformed, Refusal
from saves.store.disk import expand_path, home, read_text
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Action, Page
from tui.widgets.line import Line

_MOST_FILES_LOOKED_AT = 2_000
_LEAST_ROWS = 8
_SIGNS_OF_A_CREATURE = {
    ".toml": re.compile(r"(?im)^[ \t]*(game|hp|attack|damage)[ \t]*="),
    ".json": re.compile(r'"(hit_points|armor_class|HP)\\?"'),
    ".md": re.compile(r"(?i)(```|~~~) ?statblock|statblock: "),
}


class _Candidate(NamedTuple):
    path: Path
    place: str
    modified: float


@dataclass(frozen=True)
class _Opening:
    """What choosing a row does. A folder is not opened, but has its contents listed."""

    path: Path
    then: Callable[[Path], object]
    is_folder: bool = False

    def __call__(self) -> object:
        return self.then(self.path)


class _FileMenu(Menu[Action]):
    """A menu of likely files. Once a path is typed or dropped on it, it lists what that may lead to."""

    PLACEHOLDER = "Type to search, or give a path such as ~/"
    BINDINGS = [Binding("tab", "complete", "complete", priority=True)]

    def __init__(
        self, heading: str, suffixes: tuple[str, ...], recent: Path | None, then: Callable[[Path], object]
    ) -> None:
        items: list[Item[Action]] = [
            Item(found.path.name, _Opening(found.path, then), found.place)
            for found in _likely_files(suffixes, recent)
        ]
        items.append(Item("Another file…", _Opening(expand_path("~"), then, True), "in your home folder"))
        super().__init__(heading, items)
        self._suffixes = suffixes
        self._then = then
        self.rows.styles.height = max(len(items), _LEAST_ROWS)

    def found(self, typed: str) -> list[Item[Action]]:
        is_path = "/" in typed or os.sep in typed
        if not is_path and (matches := super().found(typed)):
            return matches
        try:
            paths = [_existing_path(typed)]
        except Refusal:
            paths = _completions(typed, self._suffixes)
        openings = [_Opening(path, self._then, os.path.isdir(path)) for path in paths]  # noqa: PTH112
        return [
            Item(printable(opening.path.name) + (os.sep if opening.is_folder else ""), opening)
            for opening in openings
        ]

    def on_input_changed(self, event: Line.Changed) -> None:
        self.refuse("")

    def action_complete(self) -> None:
        if self.chosen and isinstance(opening := self.chosen.value, _Opening):
            path = str(opening.path.absolute())
            self.query_one(Line).put(path.rstrip(os.sep) + os.sep if opening.is_folder else path)

    def action_choose(self) -> None:
        opening = self.chosen.value if self.chosen else None
        if isinstance(opening, _Opening) and opening.is_folder:
            self.action_complete()
        elif opening:
            self.close(opening)
        else:
            try:
                _existing_path(self._typed)
            except Refusal as refusal:
                self.refuse(refusal)


class MenuTakingFiles(Menu[Action]):
    """A menu that also offers to import a file whose path is typed or dropped on it. `then` gets the path."""

    def __init__(self, heading: str, items: list[Item[Action]], then: Callable[[Path], object]) -> None:
        super().__init__(heading, items)
        self._then = then

    def found(self, typed: str) -> list[Item[Action]]:
        if matches := super().found(typed):
            return matches
        try:
            path = _existing_path(typed)
        except Refusal:
            return []
        return [Item(f"Import {printable(path.name)}", _Opening(path, self._then))]


def choose_file(page: Page, heading: str, suffixes: tuple[str, ...], then: Callable[[Path], object]) -> None:
    """Offers the likely files, and any other by its path. `then` gets the choice."""

    def chosen(path: Path) -> object:
        page.runetable.recent_folder = path.absolute().parent
        return then(path)

    page.offer_actions(_FileMenu(heading, suffixes, page.runetable.recent_folder, chosen))


def _completions(typed: str, suffixes: tuple[str, ...]) -> list[Path]:
    """List the files of these types, and then the folders, whose paths start with what is typed."""
    cut = max(typed.rfind("/"), typed.rfind(os.sep)) + 1
    start = typed[cut:].casefold()
    files = []
    folders = []
    with suppress(OSError, ValueError, Refusal):
        for path in islice(expand_path(typed[:cut] or ".").iterdir(), _MOST_FILES_LOOKED_AT):
            is_hidden = path.name.startswith(".") and not start
            if is_hidden or not path.name.isprintable() or not path.name.casefold().startswith(start):
                continue
            if os.path.isdir(path):  # noqa: PTH112 - Path's own raises for one that may not be read
                folders.append(path)
            elif path.suffix.lower() in suffixes:
                files.append(path)
    return [*sorted(files), *sorted(folders)]


def _existing_path(typed: str) -> Path:
    typed = checked_text(typed).strip()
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


def _likely_files(suffixes: tuple[str, ...], recent: Path | None) -> list[_Candidate]:
    """The files of these types in the usual folders and the `recent` one, newest first."""
    folders = {"this folder": Path(), "exports": home() / "exports", "Downloads": expand_path("~/Downloads")}
    if recent and all(recent != usual.absolute() for usual in folders.values()):
        folders[f"in {printable(recent.name)}"] = recent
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
