"""Spending a point after the roll: the command runs again, and later ones are carried along."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from engine.core.context import Context
from engine.core.events import Amended, Amendment, Event, Imported, Shelved
from engine.core.history import Entry
from engine.core.play import Played, play
from engine.core.table import T
from engine.dice.source import Dice, DieWanted, Face, Given, KeptDice
from engine.refusal import Illegal, Refusal
from engine.words import cited

MOST_CARRIED = 60


@dataclass(frozen=True)
class Step:
    """An entry as it now stands, after any amendments. One that itself amended another has `spent`."""

    number: int
    command: str
    faces: tuple[Face, ...]
    events: tuple[Event, ...]
    amendments: tuple[Amendment, ...] = ()
    spent: Amended | None = None

    def has(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


def recent(
    ctx: Context, closes: Callable[[Event], bool], rolls: Callable[[Event], bool], closing_too: bool = False
) -> list[Step]:
    """Oldest first: the entries since the last event that `closes` the chance to amend.

    The entry with that event is among them if something in it `rolls` afterwards, or with
    `closing_too` at all.
    """
    entries: list[Entry] = []
    for entry in islice(ctx.past.standing(), MOST_CARRIED):
        since = list(takewhile(lambda event: not closes(event), reversed(entry.events)))
        whole = len(since) == len(entry.events) or entry.of_kind(Amended)
        if whole or any(map(rolls, entry.events if closing_too else since)):
            entries.append(entry)
        if not whole:
            break
    steps: dict[int, Step] = {}
    for entry in reversed(entries):
        spent = next(iter(entry.of_kind(Amended)), None)
        steps[entry.number] = Step(
            entry.number, entry.command, entry.faces, () if spent else entry.events, spent=spent
        )
        if spent and (step := steps.get(spent.entry)):
            events = entry.events[entry.events.index(spent) + 1 :][: spent.count]
            amendments = (*step.amendments, spent.amendment)
            steps[spent.entry] = replace(step, faces=spent.faces, events=events, amendments=amendments)
    return list(steps.values())


def amend(
    table: T,
    ctx: Context,
    steps: Sequence[Step],
    target: Step,
    amendment: Amendment,
    pay: Callable[[T, Amendment], T],
) -> tuple[T, list[Event]]:
    """`target` holds the faces to keep; any more that it calls for are this command's dice."""
    start = target.number
    for step in reversed(steps):
        # An amendment made since then is paid for again, so what it amended must run again too.
        if step.spent and step.number > start:
            start = min(start, step.spent.entry)
    if start < steps[0].number:
        raise Illegal("Too much has happened since that roll to amend it.")
    table, events = ctx.past.table_before(start, table), list[Event]()
    for step in (step for step in steps if step.number >= start):
        if step.spent:
            table = pay(table, step.spent.amendment)
        elif step.has(Imported) and not step.has(Shelved):
            # No line spells what the file held, so it cannot be run again.
            raise Illegal(
                "That roll was part of an import, and cannot be amended."
                if step.number == target.number
                else "An import was made since that roll. Undo back to the roll first."
            )
        elif step.number == target.number:
            again = replace(
                ctx, dice=KeptDice(target.faces, ctx.dice), amendments=(*step.amendments, amendment)
            )
            played = play(step.command, table, again)
            assert isinstance(played, Played)
            table = played.table
            events[:0] = [Amended(step.number, amendment, played.faces, len(played.events)), *played.events]
        elif not step.has(Shelved):
            played = _carried(step, table, ctx)
            table = played.table
            events += [event for event in played.events if event not in step.events]
    return pay(table, amendment), events


def _carried(step: Step, table: T, ctx: Context) -> Played[T]:
    dice = KeptDice(step.faces, Dice(lambda sides: 0, Given(then="stop")))
    try:
        played = play(step.command, table, replace(ctx, dice=dice, amendments=step.amendments))
        assert isinstance(played, Played)
        if not dice.unused:
            return played
        why = "it would not roll the same dice."
    except DieWanted:
        why = "it would need other dice."
    except Refusal as refusal:
        why = str(refusal)
    raise Illegal(f"That would change {cited(step.command)}, done since: {why} Undo back to the roll first.")
