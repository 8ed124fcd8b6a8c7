"""The recaps of evenings as Markdown, and how long an evening has taken."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import cast

from engine.core.context import Context
from engine.core.events import Unreadable
from engine.refusal import Illegal
from engine.tracker.memory.evening import Evening, tonights_entries
from engine.tracker.memory.recaps import Recap, find_recap, recap_of, recaps
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves.exchange.documents import escape_markdown
from saves.session import Session

_LONGEST_PAUSE = timedelta(hours=2)
"""A longer gap between two commands is taken to lie between sittings."""


def _scene(session: Session) -> Scene:
    if not isinstance(session.table, GmTable):
        raise Illegal(f"Only a GM's table has evenings, and this is one of {session.game.title}.")
    return Scene(session.table, cast("Context[TrackerContent]", session.context()))


def hours_played(session: Session) -> float:
    """Work out how long the latest sitting of this evening has lasted, to the nearest quarter of an hour."""
    entries = [entry for entry in tonights_entries(_scene(session)) if not entry.of_kind(Unreadable)]
    played = timedelta()
    with session.listing.reading():
        times = (datetime.fromisoformat(session.past.journal.record(entry.number).at) for entry in entries)
        for later, earlier in pairwise(times):
            if abs(later - earlier) > _LONGEST_PAUSE:
                break
            played += later - earlier
    return max(0, round(played / timedelta(minutes=15))) / 4


def _section(recap: Recap, for_players: bool) -> list[str]:
    parts = [f"## {escape_markdown(recap.heading)}", *map(escape_markdown, recap.story)]
    lists = {"Still open": recap.threads, "For the GM alone": () if for_players else recap.asides}
    for title, lines in lists.items():
        if lines:
            parts += [f"### {title}", "\n".join(f"- {escape_markdown(line)}" for line in lines)]
    return parts


def _document(session: Session, chosen: list[Recap], for_players: bool) -> str:
    parts = [part for recap in chosen for part in _section(recap, for_players)]
    return "\n\n".join([f"# {escape_markdown(session.listing.name)}", *parts])


def one_evening(session: Session, number: int | None, for_players: bool) -> str:
    """Write the recap of the evening with this number, or else of the last to have ended."""
    return _document(session, [find_recap(_scene(session).table, session.past, number)], for_players)


def every_evening(session: Session, for_players: bool) -> str:
    table = _scene(session).table
    oldest_first = list(recaps(table, session.past))[::-1] or [find_recap(table, session.past, None)]
    return _document(session, oldest_first, for_players)


def evening_so_far(session: Session, for_players: bool) -> str:
    return _document(session, [recap_of(Evening(_scene(session)).ended(), {})], for_players)
