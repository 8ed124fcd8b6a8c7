"""Tables to try, made by playing the commands in `content/samples.toml`."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import Struct

from content.loader import read, read_content_file
from engine.games import load_game
from saves.session import Session
from saves.store import tables
from saves.store.journal import start_chunk
from saves.store.listing import Listing
from saves.store.records import Checkpoint, read_header, write_header


class Sample(Struct, frozen=True):
    name: str
    game: str
    about: str
    story: str
    """The commands that its log opens on."""
    setup: str = ""
    """The commands before those, which leave no entries in its history."""

    @property
    def commands(self) -> str:
        return self.setup + self.story


def samples() -> list[Sample]:
    by_id = read(read_content_file("samples.toml"), dict[str, Sample], "samples.toml")
    return list(by_id.values())


def create_sample_table(sample: Sample) -> Listing:
    """Make a new table of a sample. Its dice fall the same way every time."""
    random = Random(sample.name)
    game = load_game(sample.game)

    def play(listing: Listing, start: Checkpoint, commands: str) -> Checkpoint:
        start_chunk(listing.folder, 1, start)
        with Session(listing, tables.LOBBY, lambda sides: random.randint(1, sides)) as session:
            for line in commands.splitlines():
                if line.strip():
                    session.run(line)
            return tables.checkpoint_of(game, session.table)

    def fill(draft: Listing) -> None:
        start = tables.first_checkpoint(game)
        if sample.setup:
            with TemporaryDirectory(dir=draft.folder) as scratch:
                write_header(Path(scratch), read_header(draft.folder))
                start = play(Listing(Path(scratch), draft.name, draft.game), start, sample.setup)
        play(draft, start, sample.story)

    return tables.build(tables.free_name(sample.name), sample.game, fill)
