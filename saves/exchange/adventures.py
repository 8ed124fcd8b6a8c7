"""Brings an adventure's file to a table, and follows the edits that are made to it."""

from pathlib import Path
from typing import cast

from content.checking import printable
from engine.core.commands.grammar import spell
from engine.core.commands.verb import Outcome
from engine.core.context import Context
from engine.core.events import Imported
from engine.core.table import Table
from engine.refusal import Illegal, Refusal
from engine.tracker.adventure.stored import Manuscript
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves.exchange import adventure_bestiary
from saves.library import sources
from saves.session import Reply, Session
from saves.store.faults import DiskFault

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")


def is_adventure(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def take_up(session: Session, manuscript: Manuscript, file: str) -> Reply:
    """Give the table this text, as one entry of its history. The log calls it by the name of a `file`."""
    from engine.tracker.adventure import editions

    def change(table: Table, ctx: Context) -> Outcome[Table]:
        if not isinstance(table, GmTable):
            raise Illegal(f"An adventure is for the GM's table, not for {session.game.title}.")
        scene = Scene(table, cast("Context[TrackerContent]", ctx))
        editions.take_up(scene, manuscript)
        ctx.remarks += adventure_bestiary.remarks(session.game, manuscript)
        return scene.table, [Imported(file), *scene.events]

    return session.run_change(spell("import", file), change)


def _manuscript_of(table: Table) -> Manuscript | None:
    return table.adventure if isinstance(table, GmTable) else None


def import_adventure(session: Session, path: Path) -> Reply:
    """Make a file the table's adventure, or take up its edits, and follow the file from now on."""
    file = printable(path.name)
    stamp = sources.stamp_of(path)
    manuscript = sources.read_manuscript(path)
    with session.writing():
        if manuscript == _manuscript_of(session.table):
            reply = Reply(f"The table already has {file} as it stands.")
        else:
            reply = take_up(session, manuscript, file)
        sources.remember(session.listing.folder, path, stamp, manuscript)
    return reply


def followed_file(session: Session) -> Path | None:
    """Return the file whose edits the table follows. One that was unpacked or copied follows none."""
    manuscript = _manuscript_of(session.table)
    source = sources.source_of(session.listing.folder, manuscript) if manuscript else None
    return source.file if source else None


def follow(session: Session) -> Reply | None:
    """Take up an edit to the adventure's file, as an entry of its own, or say once why not.

    Only a writer follows. While the file is unchanged, this does not open it.
    An edit that was taken up and then undone stays undone until the file changes again.
    """
    if not session.is_writer or not _has_changed_file(session):
        return None
    try:
        with session.writing():
            # Another writer may have taken up the edit meanwhile.
            return _take_up_edit(session) if _has_changed_file(session) else None
    except Refusal as refusal:
        return _warn(session, f"The table keeps its copy of the adventure, for now. {refusal}")


def _has_changed_file(session: Session) -> bool:
    held = _manuscript_of(session.table)
    source = sources.source_of(session.listing.folder, held) if held else None
    return source is not None and sources.stamp_of(source.file) not in (None, source.stamp)


def _take_up_edit(session: Session) -> Reply | None:
    folder = session.listing.folder
    held = _manuscript_of(session.table)
    source = sources.source_of(folder, held) if held else None
    if held is None or source is None:
        return None
    stamp = sources.stamp_of(source.file)
    file = printable(source.file.name)
    try:
        manuscript = sources.read_manuscript(source.file)
        is_edited = manuscript != held and sources.digest_of(manuscript) != source.digest
        if is_edited and session.past.links.redo:
            # A new entry would leave nothing to redo.
            return _warn(
                session, f"Your edit of {file} waits while there is a redo. Import it to have it now."
            )
        reply = take_up(session, manuscript, file) if is_edited else None
    except DiskFault as fault:
        return _warn(session, f"The table keeps its copy of {file}, for now. {fault}")
    except Refusal as refusal:
        # Reading it again would give the same, so it is left until it changes.
        sources.remember(folder, source.file, stamp, held)
        return Reply(f"The table keeps its copy of {file}, for now. {refusal}")
    sources.remember(folder, source.file, stamp, manuscript)
    session.adventure_warning = ""
    return reply


def _warn(session: Session, warning: str) -> Reply | None:
    if warning == session.adventure_warning:
        return None
    session.adventure_warning = warning
    return Reply(warning)
