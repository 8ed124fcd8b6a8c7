"""Turns an entry of any game into the rows of the log."""

from collections.abc import Sequence

from engine.core.events import Amended, DiceRolled, Event, Forced, Imported, NoteChanged, Noted, Shelved
from engine.core.history import Entry
from engine.core.seating.events import SeatEvent
from engine.log.rows import Kind, Row, joined, plain_rows, short_sum, with_minus
from engine.log.table import TableRows
from engine.tracker.adventure.events import AdventureTakenUp, HookRun, PassageRead, PlaceEntered
from engine.tracker.events import ComputerPaused, ControlGiven, TableNote, TrackerEvent, Waived
from engine.tracker.memory.events import EveningEnded, NoteFiled
from engine.tracker.random_tables.events import TableRolled

_MOST_SHELVED_NAMED = 3


def rows_of(entry: Entry) -> list[Row]:
    """List an entry's outcomes, one to a row. The first says which seat acted, if one did."""
    rows = _outcomes(entry)
    # A duel's page says whom the computer plays, and that holds for the whole duel.
    if entry.by_computer and rows and entry.of_kind(TrackerEvent) and rows[0].kind not in ("round", "turn"):
        return [rows[0].but(cause=joined(rows[0].cause, "auto")), *rows[1:]]
    if not entry.seat or not rows or isinstance(entry.events[0], SeatEvent):
        return rows
    first = rows[0]
    if first.kind in ("round", "turn"):
        return [Row("note", f"{entry.seat} ends their turn."), *rows]
    return [first.but(cause=joined(first.cause, f"by {entry.seat}")), *rows[1:]]


def _outcomes(entry: Entry) -> list[Row]:
    amendments = entry.of_kind(Amended)
    if not amendments:
        return _rows(entry.events)

    amended = amendments[0]
    start = entry.events.index(amended) + 1
    end = start + amended.count
    rows = _rows(entry.events[:start])
    for row in _rows(entry.events[start:end]):
        if row.kind not in ("round", "turn"):
            rows.append(row.but(repeats=amended.entry))
    # The rest are later outcomes that have changed with it. They must not read as fresh blows.
    for row in _rows(entry.events[end:]):
        if row.kind not in ("round", "turn"):
            rows.append(row.but(kind="amendment", cause=joined("recounted", row.cause)))
    return rows


def amended_by(entry: Entry) -> set[int]:
    """Return the numbers of the entries that this one tells again."""
    return {amended.entry for amended in entry.of_kind(Amended)}


def is_outdated(row: Row, entry: Entry, amended_since: set[int]) -> bool:
    """Say whether a row of `entry` no longer holds, given the entries that later ones have amended."""
    if row.kind in ("round", "turn"):
        return False
    return (row.repeats or entry.number) in amended_since


def _with_shelving_folded(events: Sequence[Event]) -> Sequence[Event]:
    """Count the monsters that an import put in the bestiary, in place of a line for each."""
    if len(events) <= _MOST_SHELVED_NAMED:
        return events
    others = [event for event in events if not (isinstance(event, Shelved) and event.after)]
    count = len(events) - len(others)
    if count <= _MOST_SHELVED_NAMED:
        return events
    return [*others, Shelved(f"{count:,} monsters", "", packed="folded")]


def _rows(events: Sequence[Event]) -> list[Row]:
    table = TableRows()
    for event in _with_shelving_folded(events):
        match event:
            case TrackerEvent():
                # The first round has no event of its own.
                if event.what == "fight":
                    table.rows.append(Row("round", "Round 1"))
                table.add(event)
                if event.what == "fight ends":
                    table.rows.append(Row("round", "After the fight"))
            case (
                Noted() | TableNote() | NoteChanged() | NoteFiled() | EveningEnded() | Forced() | SeatEvent()
            ):
                table.rows += plain_rows(event, "note")
            case ControlGiven() | ComputerPaused() | Waived():
                table.rows += plain_rows(event, "plain")
            case TableRolled():
                table.rows.append(_table_roll(event))
            case DiceRolled():
                table.rows += _free_roll(event)
            case Imported() | Shelved() | AdventureTakenUp() | PlaceEntered() | PassageRead() | HookRun():
                table.rows += plain_rows(event)
            case _:
                # A duel needs this, and it brings in all of that game's state.
                from engine.log.duel import duel_rows

                table.rows += duel_rows(event)
    return table.rows


def _table_roll(rolled: TableRolled) -> Row:
    cause = joined(rolled.table, rolled.when.removesuffix(": "))
    if rolled.times > 1:
        return Row("miss", f"Nothing in {rolled.times:,} rolls", cause=cause, secret=rolled.secret)
    kind: Kind = "due" if rolled.eventful else "miss"
    words = rolled.told or rolled.result or "Nothing"
    return Row(kind, words, cause=cause, check=short_sum(rolled.roll), secret=rolled.secret)


def _free_roll(rolled: DiceRolled) -> list[Row]:
    working = "" if rolled.working == str(rolled.total) else rolled.working
    cause = joined(rolled.note, working)
    rows = [Row("plain", "Roll:", with_minus(rolled.total), cause=cause, secret=rolled.secret)]
    if rolled.reading:
        rows.append(Row("plain", f"Read as {rolled.reading}.", secret=rolled.secret))
    return rows
