"""Choosing a file to bring in."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.text import checked
from engine.refusal import Malformed, Refusal
from saves.store.disk import home, read_text, typed_path
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu

if TYPE_CHECKING:
    from tui.screens.page import Page

_LOOKED_AT = 2_000


def _foreign(path: Path) -> bool:
    """Most TOML files are some program's settings. Any file can still be named by its path."""
    if path.suffix.lower() != ".toml":
        return False
    with suppress(Refusal):
        return not re.search(r"(?im)^[ \t]*(game|hp|attack|damage)[ \t]*=", read_text(path))
    return True


def _likely(suffixes: tuple[str, ...]) -> list[Item[Path | str]]:
    """The newest first."""
    found: list[tuple[float, Item[Path | str]]] = []
    for place, folder in (
        ("this folder", Path()),
        ("exports", home() / "exports"),
        ("Downloads", typed_path("~/Downloads")),
    ):
        with suppress(OSError):
            paths = (
                one
                for one in islice(folder.iterdir(), _LOOKED_AT)
                if one.suffix.lower() in suffixes
                and one.name.isprintable()
                and one.is_file()
                and not _foreign(one)
            )
            found += [(one.stat().st_mtime, Item(one.name, one, place)) for one in paths]
    return [item for _, item in sorted(found, key=lambda pair: -pair[0])]


def choose_file(
    page: "Page", heading: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
) -> None:
    def typed(values: Values) -> Path:
        # A terminal quotes the path of a file that is dropped on it.
        path = typed_path(checked(values["path"]).strip().strip("'\""))
        if not os.path.isfile(path):  # noqa: PTH113 - Path's own raises for a name that is too long
            raise Malformed(f"There is no file {path}.")
        return path

    def chosen(path: Path | str) -> object:
        if isinstance(path, Path):
            return then(path)
        page.ask(
            Form(heading, [Field("path", "File", hint=f"a path to {' or '.join(suffixes[:2])}")], typed), then
        )
        return None

    if likely := _likely(suffixes):
        page.ask(Menu(heading, [*likely, Item("Another file…", "another")]), chosen)
    else:
        chosen("another")
