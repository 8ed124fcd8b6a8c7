"""The log of a GM's table as one seat reads it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.events import DiceRolled, Event, NoteChanged
from engine.core.history import Entry, Past
from engine.core.knowledge.told import Told, personal_fields, personal_row
from engine.core.reuse import Reuse
from engine.core.seat import SPECTATOR, Seat
from engine.core.seat_view import LogRow, Tone
from engine.core.seating.events import Said, SeatEvent
from engine.tracker.adventure.events import PassageRead, PlaceEntered
from engine.tracker.events import TableNote, TrackerEvent
from engine.tracker.solo.events import ChoiceTaken, StoryEnded
from engine.tracker.state import GmTable
from engine.tracker.views import players_log

_TURNING_POINTS = ("round", "fight", "fight ends", "waited", "slept", "time set")
_HARMS = ("hurt", "defeated", "dies", "reduced")


class Read(NamedTuple):
    """An entry, and the events of it that a seat may read."""

    entry: Entry
    events: list[Event]
    rows: list[LogRow] | None
    """Their rows, if those are the same for every seat."""


def public_events(
    table: GmTable, past: Past, seat: Seat, reuse: Reuse, worded: bool = False
) -> Iterator[Read]:
    """Yield the entries that stand, newest first, each with the events that a seat may read.

    A veil hides what has been done since it fell. It does not hide from a seat what that seat has done.
    With `worded`, entries that could add no row to any log are left out.
    """
    moment = (table, past, past.next_number)
    own_log = reuse.each(
        ("own log", seat.name, worded), (moment, seat), partial(_walk, table, past, seat, reuse, worded)
    )
    if table.veil or any(who.hidden for who in table.held_by(seat)):
        yield from own_log
        return
    # Most seats read what a spectator does, as far back as their own last act while hidden.
    open_log = reuse.each(("open log", worded), moment, partial(_walk, table, past, SPECTATOR, reuse, worded))
    for place, read in enumerate(open_log):
        if read.entry.seat == seat.name and any(
            _is_own_and_hidden(event, seat) for event in read.entry.events
        ):
            yield from islice(own_log, place, None)
            return
        yield read


def _walk(table: GmTable, past: Past, seat: Seat, reuse: Reuse, worded: bool) -> Iterator[Read]:
    veil = table.veil
    own = [who.but(hidden=False) for who in table.held_by(seat)]
    unveiled = table.put(*own).but(veil=None)
    standing = players_log.worded_entries(past, reuse) if worded else past.standing()
    entries = (_with_own_in_sight(entry, seat) for entry in standing)
    for entry, events in players_log.public_among(entries, unveiled):
        is_veiled = veil is not None and entry.number > veil.entry
        is_own = entry.seat == seat.name and not (veil and entry.number == veil.entry + 1)
        public = [] if is_veiled and not is_own else events
        rows = None
        if all(isinstance(event, Said) for event in entry.of_kind(SeatEvent)):
            # With nothing personal in it, an entry reads the same to all who may see the same events.
            rows = reuse.result(("rows", entry.number), (entry, public), partial(_rows, entry, public, seat))
        yield Read(entry, public, rows)


def _is_own_and_hidden(event: Event, seat: Seat) -> bool:
    return isinstance(event, TrackerEvent) and bool(
        event.who and event.who.hidden and seat.holds(event.who.id)
    )


def _with_own_in_sight(entry: Entry, seat: Seat) -> Entry:
    """Let a player read of what their own character did while hidden, at that player's own command."""
    if entry.seat != seat.name:
        return entry
    events = []
    for event in entry.events:
        if isinstance(event, TrackerEvent) and event.who and _is_own_and_hidden(event, seat):
            # A hidden character's checks are made secret only so as not to betray them.
            is_secret = event.secret and event.result is None
            event = replace(event, who=event.who.but(hidden=False), secret=is_secret)
        events.append(event)
    return replace(entry, events=tuple(events))


def told(
    table: GmTable, past: Past, seat: Seat, reuse: Reuse | None = None, worded: bool = False
) -> Iterator[Told]:
    for entry, public, rows in public_events(table, past, seat, reuse or Reuse(), worded):
        fields = _fields(public) | personal_fields(entry.events, seat) if entry.seat == seat.name else {}
        yield Told(entry, _rows(entry, public, seat) if rows is None else rows, fields)


def _rows(entry: Entry, public: list[Event], seat: Seat) -> list[LogRow]:
    lines = players_log.lines_of(public)
    rows = []
    for event in entry.events:
        if row := personal_row(event, seat):
            rows.append(row)
        elif any(event is shown for shown in public) and (line := event.for_players()) in lines:
            rows.append(LogRow(line, _tone(event), entry.seat))
    return rows


def _fields(public: Sequence[Event]) -> dict[str, object]:
    """Give a reply's fields from its first roll, as far as that roll's line in the log tells them."""
    for event in public:
        if isinstance(event, DiceRolled):
            return event.reply()
        if isinstance(event, TrackerEvent) and event.result and event.who and event.for_players():
            fields: dict[str, object] = {"success": event.result.success}
            if not event.who.foe and "{total}" in event.PHRASES[event.what].own:
                fields["total"] = event.open_total
            return fields
    return {}


def _tone(event: Event) -> Tone:
    if isinstance(event, TableNote | NoteChanged):
        return "note"
    if isinstance(event, PassageRead | PlaceEntered | ChoiceTaken | StoryEnded):
        return "story"
    if not isinstance(event, TrackerEvent):
        return "plain"
    if event.what in _TURNING_POINTS:
        return "turn"
    if event.what == "note":
        return "note"
    if event.who is None:
        return "plain"
    if event.result and "outcome" in event.facts:
        return "bad" if event.result.success == event.who.foe else "good"
    if event.what in _HARMS:
        return "good" if event.who.foe else "bad"
    return "good" if event.what == "healed" and not event.who.foe else "plain"
