"""The user's homebrew packs: a folder for each, under its game's."""

import re
from pathlib import Path
from typing import Any

import tomli_w

from content.checking import Fault, refuse
from content.loader import content_of
from content.packs import plain, read_pack
from engine.core.game import Game
from engine.core.table import Pack
from engine.core.text import name_from
from engine.refusal import Malformed, Refusal, Unknown
from saves.store.disk import MOST_BYTES, home, read_text, replace_file, reporting

HOUSE = "house-rules"
"""Where a copied entry goes."""


def _toml_in(folder: Path) -> list[Path]:
    with reporting("Could not read your homebrew"):
        paths = folder.iterdir() if folder.is_dir() else ()
        return sorted(one for one in paths if one.suffix.lower() == ".toml" and not one.name.startswith("."))


def read_folder(game: Game, folder: Path, instead: dict[str, str] | None = None) -> tuple[Pack, list[Fault]]:
    """`instead` holds texts to take for the files of those names."""
    texts, unread = dict(instead or {}), []
    for path in (one for one in _toml_in(folder) if one.name not in texts):
        try:
            texts[path.name] = read_text(path)
        except Refusal as refusal:
            unread.append(Fault(f"{folder.name}/{path.name}", (), str(refusal)))
    pack, faults = read_pack(game, texts, f"{folder.name}/")
    return pack, unread + faults


def _compact(toml: str) -> str:
    """With each short list on one line. The writer gives every item a line of its own."""

    def joined(found: re.Match[str]) -> str:
        line = re.sub(r"\n *", " ", re.sub(r"(?<=\[)\n *|,\n *(?=\])", "", found[0]))
        return line if len(line) < 60 else found[0]

    return re.sub(r"(?ms)\[\n.*?^\]", joined, toml)


class Packs:
    def __init__(self, game: Game) -> None:
        self.game, self.folder = game, home() / "homebrew" / game.id

    @property
    def installed(self) -> Any:
        return content_of(self.game)

    def names(self) -> list[str]:
        with reporting("Could not list your homebrew"):
            folders = (
                [one.name for one in self.folder.iterdir() if one.is_dir()] if self.folder.is_dir() else []
            )
        return sorted(
            name
            for name in folders
            if name.isprintable()
            and not name.startswith(".")
            and name.strip()
            and name == name_from(name[:200])
        )

    def read(self, name: str) -> Pack:
        if not (self.folder / name).is_dir():
            raise Unknown(f"The folder of {name} is gone from {self.folder}. The table has its own copy.")
        pack, faults = read_folder(self.game, self.folder / name)
        refuse(faults)
        return pack

    def stamp(self, name: str) -> object:
        """It changes when a file of the pack does."""
        try:
            return [
                (one.name, one.stat().st_mtime_ns, one.stat().st_size) for one in _toml_in(self.folder / name)
            ]
        except (OSError, Refusal):
            return []

    def draft(self, name: str, file: str, key: str, entry: object) -> str:
        """The text of that file of the pack, with the entry at its end if it is not in it yet."""
        path = self.folder / name / f"{file}.toml"
        text = read_text(path) if path.exists() else ""
        held = read_pack(self.game, {path.name: text})[0].get(file, {})
        if key in held or f"[{key}]" in text:
            return text
        return f"{text.rstrip()}\n\n{_compact(tomli_w.dumps({key: plain(entry)}))}".lstrip()

    def write(self, name: str, file: str, text: str) -> None:
        """Only what has no fault."""
        if len(text) > MOST_BYTES:
            raise Malformed(f"A file may have at most {MOST_BYTES:,} bytes.")
        refuse(read_folder(self.game, self.folder / name, {f"{file}.toml": text})[1])
        with reporting("Could not save your homebrew"):
            (self.folder / name).mkdir(parents=True, exist_ok=True)
            replace_file(self.folder / name / f"{file}.toml", text.encode())
