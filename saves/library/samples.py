"""Tables to try, made by playing the commands in `content/samples.toml`."""

from random import Random

from msgspec import Struct

from content.loader import read, read_content_file
from engine.games import load_game
from saves.session import Session
from saves.store import tables
from saves.store.journal import start_chunk
from saves.store.listing import Listing


class Sample(Struct, frozen=True):
    name: str
    game: str
    about: str
    commands: str


def samples() -> list[Sample]:
    by_id = read(read_content_file("samples.toml"), dict[str, Sample], "samples.toml")
    return list(by_id.values())


def create_sample_table(sample: Sample) -> Listing:
    """Make a new table of a sample. Its dice fall the same way every time."""
    random = Random(sample.name)

    def fill(draft: Listing) -> None:
        start_chunk(draft.folder, 1, tables.first_checkpoint(load_game(sample.game)))
        with Session(draft, tables.LOBBY, lambda sides: random.randint(1, sides)) as session:
            for line in sample.commands.splitlines():
                if line.strip():
                    session.run(line)

    return tables.build(tables.free_name(sample.name), sample.game, fill)
