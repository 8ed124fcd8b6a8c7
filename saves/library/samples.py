"""Tables to try, made by playing the commands in `content/samples.toml`."""

from random import Random

from msgspec import Struct

from content.loader import read, text_of
from engine.games import game_called
from saves.session import Session
from saves.store import tables as shelf
from saves.store.journal import start_chunk
from saves.store.listing import Listing


class Sample(Struct, frozen=True):
    name: str
    game: str
    about: str
    commands: str


def samples() -> list[Sample]:
    return list(read(text_of("samples.toml"), dict[str, Sample], "samples.toml").values())


def lay_out(sample: Sample) -> Listing:
    random = Random(sample.name)

    def fill(draft: Listing) -> None:
        start_chunk(draft.folder, 1, shelf.blank(game_called(sample.game)))
        with Session(draft, "Runetable's lobby", lambda sides: random.randint(1, sides)) as session:
            for line in filter(str.strip, sample.commands.splitlines()):
                session.run(line)

    return shelf.made(shelf.free_name(sample.name), sample.game, fill)
