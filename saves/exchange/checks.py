"""`runetable check`: the faults of a homebrew file, a pack's folder or a character file."""

from collections.abc import Iterator
from pathlib import Path

from content.checking import Fault, field_name, parse_toml
from content.packs import read_pack
from engine.core.game import Game
from engine.core.homebrew import entry_types
from engine.core.table import Pack
from engine.games import TITLES, game_called
from engine.refusal import Malformed
from engine.words import counted
from saves.exchange import characters
from saves.library.homebrew import read_folder
from saves.store.disk import read_text


def _readings(path: Path, game: Game) -> Iterator[tuple[Pack, list[Fault], str]]:
    """Each way to take it for that game: its entries, its faults, and what it is then taken for."""
    types = entry_types(game.content_type)
    if path.is_dir():
        yield *read_folder(game, path), f"a pack for {game.title}"
    elif field_name(path.stem) in types and path.resolve().parent.parent.name == game.id:
        # The rest of its pack may hold what it names.
        pack, faults = read_folder(game, path.resolve().parent)
        own = {file: entries for file, entries in pack.items() if file == field_name(path.stem)}
        yield (
            own,
            [one for one in faults if one.file.endswith(f"/{path.name}")],
            f"{path.stem} for {game.title}",
        )
    else:
        for file in types:
            pack, faults = read_pack(game, {f"{file}.toml": read_text(path)})
            advice = f"; in a pack, call it {file}.toml" * (file != field_name(path.stem))
            yield pack, [one._replace(file=path.name) for one in faults], f"{file} for {game.title}{advice}"


def check(path: Path, game: str | None) -> tuple[list[Fault], str]:
    """Without a game or a telling name, it is taken for whatever it has the fewest faults as."""
    if path.suffix.lower() in (".csv", ".tsv"):
        raise Malformed("check is for TOML. runetable import lists a CSV's faults, and then imports nothing.")
    if not path.is_dir() and characters.is_one(tree := parse_toml(read_text(path), path.name)):
        return characters.read(tree, path.name)[1], "Read as a character."
    named = game or next((one.name for one in path.resolve().parents[:2] if one.name in TITLES), None)
    readings = [one for name in ([named] if named else TITLES) for one in _readings(path, game_called(name))]
    if not readings or (path.is_dir() and not any(one[0] or one[1] for one in readings)):
        raise Malformed(f"There is no homebrew in {path}.")
    pack, faults, taken = min(
        readings, key=lambda one: ("call it" in one[2], len(one[1]), one[2].startswith("reference"))
    )
    entries = sum(map(len, pack.values()))
    return (
        faults,
        f"Read as {taken}: {counted(len(faults), 'fault')}, "
        f"and {counted(entries, 'sound entry', 'sound entries')}.",
    )
