"""`runetable check`: the faults of a homebrew file, a pack's folder, a character file or an adventure."""

from dataclasses import dataclass
from pathlib import Path

from content.checking import Fault, abridged, field_name, parse_toml
from content.packs import read_pack
from engine.core.game import Game
from engine.core.homebrew import entry_types
from engine.core.table import Pack
from engine.games import TITLES, load_game
from engine.refusal import Malformed
from engine.tracker.random_tables.files import is_table_spreadsheet
from engine.words import counted
from saves.exchange import characters
from saves.exchange.adventure_checks import check_adventure
from saves.exchange.adventures import is_adventure
from saves.exchange.table_checks import check_table
from saves.library.homebrew import read_folder
from saves.store.disk import read_text


@dataclass(frozen=True)
class _Reading:
    """One way to take a file or a folder, and what comes of it."""

    game: Game
    taken_for: str
    """This is "a pack", or the name of a content file, such as "spells"."""
    pack: Pack
    faults: list[Fault]
    remarks: list[Fault]
    misnamed: bool = False
    """The file is not called what it is taken for."""

    def unlikeliness(self) -> tuple[bool, int, bool]:
        # A reference topic has so few fields that it fits by accident, so it loses a tie.
        return self.misnamed, len(self.faults), self.taken_for == "reference"

    def summary(self) -> str:
        taken = f"{self.taken_for} for {self.game.title}"
        if self.misnamed:
            taken += f"; in a pack, call it {self.taken_for}.toml"
        entry_count = sum(len(entries) for entries in self.pack.values())
        sound = counted(entry_count, "sound entry", "sound entries")
        return f"Read as {taken}: {counted(len(self.faults), 'fault')}, and {sound}."


def check(path: Path, game: str | None) -> tuple[list[Fault], str]:
    """Return the faults of a file or a folder, and a text that says how it was read.

    Without a game or a telling name, it is taken for whatever it has the fewest faults as.
    """
    if is_adventure(path) and not path.is_dir():
        return check_adventure(path, game)
    if path.suffix.lower() in (".csv", ".tsv"):
        text = read_text(path) if path.is_file() else ""
        if is_table_spreadsheet(text):
            return check_table(path, text, game)
        raise Malformed("check is for TOML. runetable import lists a CSV's faults, and then imports nothing.")
    if not path.is_dir():
        tree = parse_toml(read_text(path), path.name)
        if characters.is_character_file(tree):
            character = characters.read(tree, path.name)
            return character.faults, "\n".join([*abridged(character.remarks), "Read as a character."])
    readings = []
    for name in _games_to_try(path, game):
        readings += _readings(path, load_game(name))
    is_empty_folder = path.is_dir() and not any(reading.pack or reading.faults for reading in readings)
    if not readings or is_empty_folder:
        raise Malformed(f"There is no homebrew in {path}.")
    best = min(readings, key=_Reading.unlikeliness)
    return best.faults, "\n".join([*abridged(best.remarks), best.summary()])


def _games_to_try(path: Path, game: str | None) -> list[str]:
    if game:
        return [game]
    for folder in path.resolve().parents[:2]:
        if folder.name in TITLES:
            return [folder.name]
    return list(TITLES)


def _readings(path: Path, game: Game) -> list[_Reading]:
    if path.is_dir():
        remarks: list[Fault] = []
        pack, faults = read_folder(game, path, remarks=remarks)
        return [_Reading(game, "a pack", pack, faults, remarks)]
    files = entry_types(game.content_type)
    if field_name(path.stem) in files and path.resolve().parent.parent.name == game.id:
        return [_read_in_its_pack(path, game)]
    return [_read_alone(path, game, file) for file in files]


def _read_in_its_pack(path: Path, game: Game) -> _Reading:
    """Read a file with the rest of its pack, which may hold what it names."""
    remarks: list[Fault] = []
    pack, faults = read_folder(game, path.resolve().parent, remarks=remarks)
    own_entries = {file: entries for file, entries in pack.items() if file == field_name(path.stem)}
    own_faults = [fault for fault in faults if fault.file.endswith(f"/{path.name}")]
    own_remarks = [remark for remark in remarks if remark.file.endswith(f"/{path.name}")]
    return _Reading(game, path.stem, own_entries, own_faults, own_remarks)


def _read_alone(path: Path, game: Game, file: str) -> _Reading:
    remarks: list[Fault] = []
    pack, faults = read_pack(game, {f"{file}.toml": read_text(path)}, remarks=remarks)
    faults = [fault._replace(file=path.name) for fault in faults]
    remarks = [remark._replace(file=path.name) for remark in remarks]
    return _Reading(game, file, pack, faults, remarks, misnamed=file != field_name(path.stem))
