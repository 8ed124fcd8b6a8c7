"""Spending a point after the roll: the command runs again, and later ones are carried along."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from engine.core.context import Context
from engine.core.events import Amended, Amendment, Event, Imported, Shelved
from engine.core.history import Entry
from engine.core.play import Played, play
from engine.core.seating.events import Approved
from engine.core.table import SameTable
from engine.dice.source import Dice, DieWanted, Face, Given, KeptDice
from engine.refusal import Illegal, Refusal
from engine.words import cited

MAX_CARRIED = 60

EventTest = Callable[[Event], bool]


class RecentEntry(Struct, frozen=True):
    """An entry as it now stands, after any `amendments`. One that itself amended another has `spent`."""

    number: int
    command: str
    faces: tuple[Face, ...]
    events: tuple[Event, ...]
    amendments: tuple[Amendment, ...] = ()
    spent: Amended | None = None
    seat: str = ""
    approval: Approved | None = None
    """The GM's yes to what was `spent`, if that had to wait."""

    def has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

    @property
    def writes_notes(self) -> bool:
        return any(not event.replayed for event in self.events)

    @property
    def only_writes_notes(self) -> bool:
        return self.writes_notes and not any(event.replayed for event in self.events)


def recent(ctx: Context, closes: EventTest, rolls: EventTest, closing_too: bool = False) -> list[RecentEntry]:
    """List, oldest first, the entries since the last event that `closes` the chance to amend.

    The entry with that event is among them if something in it `rolls` afterwards, or with
    `closing_too` at all.
    """
    by_number: dict[int, RecentEntry] = {}
    for entry in reversed(_entries_since(ctx, closes, rolls, closing_too)):
        if not entry.of_kind(Amended):
            by_number[entry.number] = RecentEntry(
                entry.number, entry.command, entry.faces, entry.events, seat=entry.seat
            )
            continue
        spent = entry.of_kind(Amended)[0]
        own_events = entry.events[: entry.events.index(spent)]
        approval = next((event for event in own_events if isinstance(event, Approved)), None)
        by_number[entry.number] = RecentEntry(
            entry.number, entry.command, entry.faces, (), spent=spent, seat=entry.seat, approval=approval
        )
        if amended := by_number.get(spent.entry):
            first = entry.events.index(spent) + 1
            by_number[spent.entry] = replace(
                amended,
                faces=spent.faces,
                events=entry.events[first : first + spent.count],
                amendments=(*amended.amendments, spent.amendment),
            )
    return list(by_number.values())


def _entries_since(ctx: Context, closes: EventTest, rolls: EventTest, closing_too: bool) -> list[Entry]:
    entries = []
    for entry in islice(ctx.past.standing(), MAX_CARRIED):
        # An amendment repeats old events, and a closing one among those closes nothing anew.
        if not any(map(closes, entry.events)) or entry.of_kind(Amended):
            entries.append(entry)
            continue
        after_closing = takewhile(lambda event: not closes(event), reversed(entry.events))
        is_whole = closing_too or any(event.keeps_entry_open for event in entry.events)
        still_open = entry.events if is_whole else after_closing
        if any(rolls(event) for event in still_open):
            entries.append(entry)
        break
    return entries


def amend(
    table: SameTable,
    ctx: Context,
    entries: Sequence[RecentEntry],
    target: RecentEntry,
    amendment: Amendment,
    pay: Callable[[SameTable, Amendment], SameTable],
) -> tuple[SameTable, list[Event]]:
    """Run `target` again with `amendment`, and then every one of `entries` that came after it.

    `entries` come from `recent`. `target` holds the faces to keep, and any more that it calls for are
    this command's dice. `pay` takes an amendment's price from a table.

    Return the table as it now turns out, with the target's events and whatever changed in the later ones.
    Raise `Illegal` if a later command would be refused, or would roll other dice than it did.
    """
    if ctx.supposed is not None:
        _check_rerolled_face(entries, target, ctx.dice)
    start = _first_to_replay(entries, target)
    now = table
    table = ctx.past.table_before(start, now).with_notes_of(now)
    target_events: list[Event] = []
    changed_events: list[Event] = []
    for entry in entries:
        if entry.number < start:
            continue
        if entry.writes_notes and not entry.only_writes_notes:
            # A thread that it pinned, say, must not be pinned already when it runs again.
            table = table.with_notes_of(ctx.past.table_before(entry.number, now))
        if entry.spent:
            table = pay(table, entry.spent.amendment)
            if entry.approval:
                table = table.with_seat(table.seats[entry.approval.seat].without(entry.approval.number))
        elif entry.has(Imported) and not entry.has(Shelved):
            # No line spells what the file held, so it cannot be run again.
            if entry.number == target.number:
                raise Illegal("That roll was part of an import, and cannot be amended.")
            raise Illegal("An import was made since that roll. Undo back to the roll first.")
        elif entry.number == target.number:
            played = _replay(entry, table, ctx, KeptDice(target.faces, ctx.dice), amendment)
            table = played.table
            events = _without_notes(played.events)
            target_events = [Amended(entry.number, amendment, played.faces, len(events)), *events]
        elif not entry.has(Shelved) and not entry.only_writes_notes:
            played = _carry_along(entry, table, ctx)
            table = played.table
            changed_events += [event for event in _without_notes(played.events) if event not in entry.events]
        table = table.with_notes_of(now)
    # A waiting act must keep any real dice that came beside its line, which no replay has.
    for name, seat in table.seats.items():
        table = table.with_seat(seat.but(waiting=now.seats[name].waiting))
    return pay(table, amendment), target_events + changed_events


def _check_rerolled_face(entries: Sequence[RecentEntry], target: RecentEntry, dice: Dice) -> None:
    """Refuse a first face that the die being rerolled lacks. A rehearsal has no past, so it ends there."""
    before = next(entry for entry in entries if entry.number == target.number)
    dropped = next(iter(Counter(before.faces) - Counter(target.faces)), None)
    if dropped and dropped.sides:
        dice.check_first(dropped.die)


def _without_notes(events: Sequence[Event]) -> list[Event]:
    """Leave out the notes and talk of a command that has run again, since the log has them already."""
    return [event for event in events if event.replayed]


def _first_to_replay(entries: Sequence[RecentEntry], target: RecentEntry) -> int:
    start = target.number
    for entry in reversed(entries):
        # An amendment made since then is paid for again, so what it amended must run again too.
        if entry.spent and entry.number > start:
            start = min(start, entry.spent.entry)
    if start < entries[0].number:
        raise Illegal("Too much has happened since that roll to amend it.")
    return start


def _replay(
    entry: RecentEntry, table: SameTable, ctx: Context, dice: Dice, *more: Amendment
) -> Played[SameTable]:
    """Run an entry's command as its own author, whoever is spending the point."""
    author = table.seat_called(entry.seat) if entry.seat else None
    ctx = dataclasses.replace(
        ctx, dice=dice, seat=author, amendments=(*entry.amendments, *more), replaying=True
    )
    played = play(entry.command, table, ctx)
    assert isinstance(played, Played)
    return played


def _carry_along(entry: RecentEntry, table: SameTable, ctx: Context) -> Played[SameTable]:
    """Run a later command again on exactly the dice that it had, or refuse."""
    no_more_dice = Dice(lambda sides: 0, Given(then="stop"))
    dice = KeptDice(entry.faces, no_more_dice)
    try:
        played = _replay(entry, table, ctx, dice)
        if not dice.unused:
            return played
        why = "it would not roll the same dice."
    except DieWanted:
        why = "it would need other dice."
    except Refusal as refusal:
        why = str(refusal)
    if ctx.seat:
        # The command and its refusal may name what a player does not know.
        raise Illegal("That would change what has been done since. The GM can undo back to the roll.")
    raise Illegal(f"That would change {cited(entry.command)}, done since: {why} Undo back to the roll first.")
