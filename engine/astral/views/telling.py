"""What a seat learns of each entry at a ladder."""

from collections.abc import Iterator

from engine.astral.events import EVENTS, DuelEnded, RolledOff
from engine.astral.ladder.notes import without_secrets
from engine.core.events import DiceRolled, Event, Forced, NoteChanged, Noted, OptionSet, Overruled, Renamed
from engine.core.history import Entry, Past
from engine.core.knowledge.told import Told, personal_fields, personal_row
from engine.core.seat import Seat
from engine.core.seat_view import LogRow, Tone

_PUBLIC = (*EVENTS, DiceRolled, Forced, Noted, OptionSet, Overruled, Renamed)


def told(past: Past, seat: Seat) -> Iterator[Told]:
    for entry in past.standing():
        rows = []
        fields = personal_fields(entry.events, seat)
        for event in _as_it_now_reads(entry, past):
            if row := personal_row(event, seat):
                rows.append(row)
            elif isinstance(event, _PUBLIC) and not event.secret:
                rows += [LogRow(line, _tone_of(event), entry.seat) for line in event.words().splitlines()]
                fields |= event.reply()
        yield Told(entry, rows, fields)


def _as_it_now_reads(entry: Entry, past: Past) -> list[Event]:
    if not any(isinstance(event, Noted | NoteChanged) for event in entry.events):
        return list(entry.events)
    return [event for public in without_secrets([entry], past) for event in public.events]


def _tone_of(event: Event) -> Tone:
    if isinstance(event, DuelEnded):
        return "turn"
    if isinstance(event, RolledOff) and event.result.success:
        return "good"
    return "note" if isinstance(event, Noted) else "plain"
