"""The events that a seat is told of, and their words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.events import Event, NoteChanged, Noted, Unreadable
from engine.core.history import Entry, Past
from engine.core.seat import Seat
from engine.core.seat_view import LogRow, Tone
from engine.core.seating.events import Said, SeatEvent, Whispered


class Told(NamedTuple):
    """What one seat learns of an entry: rows for its log, and the fields of a reply."""

    entry: Entry
    rows: list[LogRow]
    fields: dict[str, object]


def personal_row(event: Event, seat: Seat) -> LogRow | None:
    """Word talk, a whisper or a request, if it is for this seat to read."""
    words = event.for_seat(seat.name) if isinstance(event, SeatEvent) else ""
    if not words:
        return None
    tone: Tone = "note"
    if isinstance(event, Said):
        tone = "talk"
    elif isinstance(event, Whispered):
        tone = "whisper"
    return LogRow(words, tone)


def personal_fields(events: Sequence[Event], seat: Seat) -> dict[str, object]:
    fields: dict[str, object] = {}
    for event in events:
        if personal_row(event, seat):
            fields |= event.reply()
    return fields


def told_openly(past: Past, seat: Seat) -> Iterator[Told]:
    """Tell a seat the whole log, newest entry first, in a game whose only secrets are notes and whispers."""
    changed_notes: set[int] = set()
    past_damage = False
    for entry in past.standing():
        # Damaged entries may have withdrawn any note from before them.
        past_damage = past_damage or bool(entry.of_kind(Unreadable))
        rows = []
        fields: dict[str, object] = {}
        for event in entry.events:
            if row := personal_row(event, seat):
                rows.append(row)
            elif past_damage and isinstance(event, Noted | NoteChanged):
                continue
            elif isinstance(event, NoteChanged):
                if not (event.secret or event.deleted or event.number in changed_notes):
                    rows.append(LogRow(event.for_players(), "note"))
                changed_notes.add(event.number)
            elif not (event.secret or isinstance(event, SeatEvent) or entry.number in changed_notes):
                rows += [LogRow(line, by=entry.seat) for line in event.words().splitlines()]
                # The command's own roll comes first, and outranks any that follows from it.
                fields = event.reply() | fields
        yield Told(entry, rows, fields | personal_fields(entry.events, seat))


def latest_rows(told: Iterable[Told], most: int) -> list[LogRow]:
    """Return the end of a seat's log, oldest first."""
    rows: list[LogRow] = []
    for entry in told:
        rows = entry.rows + rows
        if len(rows) >= most:
            break
    return rows[-most:]
