"""Tables that play with no GM. While its party gathers, one has heroes and no adventure yet."""

import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.core.commands.grammar import spell
from engine.core.table import Table
from engine.tracker.adventure.events import AdventureTakenUp
from engine.tracker.adventure.stored import NO_PROGRESS, Manuscript
from engine.tracker.state import OPEN_NUMBERS, GmTable, TrackerContent
from saves.exchange import adventures
from saves.library import samples
from saves.session import Session
from saves.store import tables
from saves.store.journal import start_chunk
from saves.store.listing import Listing


class Tale(Struct, frozen=True):
    """An adventure to be played, and the user's `file` that it comes from, if any."""

    manuscript: Manuscript
    file: Path | None = None


def is_gathering(table: GmTable) -> bool:
    return table.solo and table.adventure is None


def shipped_tale(game: str) -> Tale | None:
    shipped = [sample for sample in samples.adventures() if sample.game == game]
    return Tale(samples.manuscript_of(shipped[0].adventure)) if shipped else None


def _gathering(table: Table) -> Table:
    assert isinstance(table, GmTable)
    return table.but(solo=True, adventure=None, progress=NO_PROGRESS, seats={})


def create_solo_table(game: str) -> Listing:
    """Make a table with the ready-made heroes of the game's adventure."""
    sample = samples.adventure_for(game)
    heroes = replace(sample, name=f"{sample.name}, solo", adventure="")
    return samples.create_sample_table(heroes, prepare=_gathering)


def begin(session: Session[GmTable, TrackerContent], tale: Tale, staying: Collection[str]) -> None:
    """Start the story, without the heroes of these names."""
    with session.writing():
        if OPEN_NUMBERS not in session.table.options:
            # With no GM to judge a fight, the players need its odds.
            session.run(spell("option", **{OPEN_NUMBERS: True}))
        if left_behind := [who.name for who in session.table.roster() if who.name in staying]:
            session.run(spell("remove", left_behind))
        if tale.file:
            adventures.import_adventure(session, tale.file)
        else:
            adventures.take_up(session, tale.manuscript, f"{tale.manuscript.name}.md")


def again(session: Session[GmTable, TrackerContent]) -> tuple[Listing, Tale]:
    """Make a new table at which the party gathers as it did before this story, and give its adventure."""
    table = session.table
    assert table.adventure
    tale = Tale(table.adventure, adventures.followed_file(session))
    start = 1
    for entry in session.past.standing():
        start = entry.number
        if any(not event.edited for event in entry.of_kind(AdventureTakenUp)):
            break
    before = session.past.table_before(start, table)
    head = next((entry for entry in session.past.standing() if entry.number < start), None)
    if head and head.command.startswith("remove "):
        # Those who were left behind may go this time.
        before = session.past.table_before(head.number, table)
    checkpoint = tables.checkpoint_of(session.game, _gathering(before))
    name = tables.free_name(re.sub(r" \d+$", "", session.listing.name))
    return tables.build(name, session.game.id, lambda draft: start_chunk(draft.folder, 1, checkpoint)), tale
