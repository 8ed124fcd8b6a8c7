"""Tables to try, made by playing the commands in `content/samples.toml` or `content/adventures/`."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Struct

from content.loader import read, read_content_file
from engine.core.table import Table
from engine.games import TITLES, load_game
from engine.refusal import Unknown
from engine.tracker.adventure.stored import Manuscript
from engine.words import listed
from saves.session import Session
from saves.store import tables
from saves.store.journal import start_chunk
from saves.store.listing import Listing
from saves.store.records import Checkpoint, read_header, write_header


class Sample(Struct, frozen=True):
    name: str
    game: str
    about: str
    story: str = ""
    """The commands that its log opens on."""
    setup: str = ""
    """The commands before those, which leave no entries in its history."""
    adventure: str = ""
    """The file in `content/adventures/` that the table is given after its setup."""

    @property
    def commands(self) -> str:
        return self.setup + self.story


def samples() -> list[Sample]:
    by_id = read(read_content_file("samples.toml"), dict[str, Sample], "samples.toml")
    return list(by_id.values())


def adventures() -> list[Sample]:
    """List the tables that start a shipped adventure, with its ready-made heroes."""
    by_id = read(read_content_file("adventures", "tables.toml"), dict[str, Sample], "tables.toml")
    return list(by_id.values())


def adventure_for(game: str) -> Sample:
    """Return the adventure that is shipped for a game, or refuse."""
    wanted = load_game(game).id
    for adventure in adventures():
        if adventure.game == wanted:
            return adventure
    games = listed((adventure.game for adventure in adventures()), "or")
    raise Unknown(f"No adventure comes with {TITLES[wanted]}. Choose the game {games}.")


def manuscript_of(file: str) -> Manuscript:
    return Manuscript(read_content_file("adventures", file), Path(file).stem)


def _give_adventure(session: Session, file: str) -> None:
    """Give the table a copy that follows no file, so that an upgrade never changes a game in progress."""
    from saves.exchange.adventures import take_up

    take_up(session, manuscript_of(file), file)


def create_sample_table(
    sample: Sample, name: str | None = None, prepare: Callable[[Table], Table] = lambda table: table
) -> Listing:
    """Make a new table of a sample, under its own name or this one. Its dice fall the same way every time.

    `prepare` changes the table that its setup leaves.
    """
    random = Random(sample.name)
    game = load_game(sample.game)

    def play(listing: Listing, start: Checkpoint, commands: str, adventure: str = "") -> Checkpoint:
        start_chunk(listing.folder, 1, start)
        with Session(listing, tables.LOBBY, lambda sides: random.randint(1, sides)) as session:
            for line in commands.splitlines():
                if line.strip():
                    session.run(line)
            if adventure:
                _give_adventure(session, adventure)
            return tables.checkpoint_of(game, prepare(session.table))

    def fill(draft: Listing) -> None:
        start = tables.first_checkpoint(game)
        if sample.setup:
            with TemporaryDirectory(dir=draft.folder) as scratch:
                write_header(Path(scratch), read_header(draft.folder))
                start = play(Listing(Path(scratch), draft.name, draft.game), start, sample.setup)
        play(draft, start, sample.story, sample.adventure)

    return tables.build(tables.free_name(sample.name) if name is None else name, sample.game, fill)
