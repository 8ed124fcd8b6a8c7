"""The user's homebrew packs: a folder for each, under its game's."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from content.checking import Fault, abridged, refuse_if_any
from content.loader import load_content
from content.packs import read_pack, to_plain_data
from engine.core.game import Game
from engine.core.table import Pack
from engine.core.text import name_from
from engine.patterns import lazy_pattern
from engine.refusal import Malformed, Refusal, Unknown
from saves.store.disk import MOST_BYTES, home, read_text, replace_file, reporting

HOUSE_RULES_PACK = "house-rules"
"""The pack that an entry goes into when it is copied to be changed."""

_LIST_OVER_LINES = lazy_pattern(r"(?ms)\[\n.*?^\]")
_SHORT_LIST = 60


class FileStamp(NamedTuple):
    """Enough about a file to tell that it has been edited."""

    name: str
    modified: int
    size: int


def _toml_files(folder: Path) -> list[Path]:
    with reporting("Could not read your homebrew"):
        if not folder.is_dir():
            return []
        visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return sorted(path for path in visible if path.suffix.lower() == ".toml")


def read_folder(
    game: Game, folder: Path, drafts: dict[str, str] | None = None, remarks: list[Fault] | None = None
) -> tuple[Pack, list[Fault]]:
    """Read a pack's sound entries and its faults. `drafts` are texts to take for the files of those names."""
    texts = dict(drafts or {})
    unreadable = []
    for path in _toml_files(folder):
        if path.name in texts:
            continue
        try:
            texts[path.name] = read_text(path)
        except Refusal as refusal:
            unreadable.append(Fault(f"{folder.name}/{path.name}", (), str(refusal)))
    pack, faults = read_pack(game, texts, f"{folder.name}/", remarks)
    return pack, unreadable + faults


def _join_short_lists(toml: str) -> str:
    """Put each short list on one line. The TOML writer gives every item a line of its own."""

    def join(found: re.Match[str]) -> str:
        trimmed = re.sub(r"(?<=\[)\n *|,\n *(?=\])", "", found[0])
        line = re.sub(r"\n *", " ", trimmed)
        return line if len(line) < _SHORT_LIST else found[0]

    return _LIST_OVER_LINES.sub(join, toml)


def _is_pack_name(name: str) -> bool:
    """Say whether a folder's name is one that a command could spell."""
    if name.startswith(".") or not name.isprintable() or not name.strip():
        return False
    return name == name_from(name[:200])


class Packs:
    """The user's homebrew for one game. The engine reads it through the protocol of the same name."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.folder = home() / "homebrew" / game.id

    @property
    def installed(self) -> Any:
        return load_content(self.game)

    def names(self) -> list[str]:
        with reporting("Could not list your homebrew"):
            if not self.folder.is_dir():
                return []
            names = [path.name for path in self.folder.iterdir() if path.is_dir()]
        return sorted(name for name in names if _is_pack_name(name))

    def read(self, name: str) -> Pack:
        if not (self.folder / name).is_dir():
            raise Unknown(f"The folder of {name} is gone from {self.folder}. The table has its own copy.")
        pack, faults = read_folder(self.game, self.folder / name)
        refuse_if_any(faults)
        return pack

    def remarks(self, name: str) -> list[str]:
        remarks: list[Fault] = []
        read_folder(self.game, self.folder / name, remarks=remarks)
        return abridged(remarks)

    def stamps(self, name: str) -> list[FileStamp]:
        """Stamp each file of a pack. There are none if its folder cannot be read."""
        stamps = []
        try:
            for path in _toml_files(self.folder / name):
                status = path.stat()
                stamps.append(FileStamp(path.name, status.st_mtime_ns, status.st_size))
        except (OSError, Refusal):
            return []
        return stamps

    def draft(self, name: str, file: str, key: str, entry: object) -> str:
        """Return the text of one file of a pack, with the entry at its end if it is not in it yet."""
        path = self.folder / name / f"{file}.toml"
        text = read_text(path) if path.exists() else ""
        pack, _ = read_pack(self.game, {path.name: text})
        if key in pack.get(file, {}) or f"[{key}]" in text:
            return text
        addition = _join_short_lists(tomli_w.dumps({key: to_plain_data(entry)}))
        return f"{text.rstrip()}\n\n{addition}".lstrip()

    def check(self, name: str, file: str, text: str) -> None:
        """Refuse if a pack would have a fault with this as the text of one of its files."""
        if len(text) > MOST_BYTES:
            raise Malformed(f"A file may have at most {MOST_BYTES:,} bytes.")
        _, faults = read_folder(self.game, self.folder / name, {f"{file}.toml": text})
        refuse_if_any(faults)

    def write(self, name: str, file: str, text: str) -> None:
        """Save one file of a pack, or refuse if the pack would then have a fault."""
        self.check(name, file, text)
        folder = self.folder / name
        with reporting("Could not save your homebrew"):
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(folder / f"{file}.toml", text.encode())
