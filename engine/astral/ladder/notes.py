"""Changes to the notes in a ladder's log. A note goes by the number of the entry that wrote it."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from engine.astral.state import AstralContext, Ladder
from engine.core.commands.kinds import Prose, Whole
from engine.core.commands.verb import Answer, Outcome, Verbs
from engine.core.events import Event, NoteChanged, Noted, Unreadable
from engine.core.history import Entry, Past
from engine.core.seating.events import SeatEvent
from engine.refusal import Illegal, Unknown

verb = Verbs()

_NOTES_LISTED = 200

WhichOrLatest = Annotated[int | None, Whole(1), "Which note, if not the latest"]


class _Note(NamedTuple):
    number: int
    text: str
    secret: bool

    def __str__(self) -> str:
        label = "Secret note" if self.secret else "Public note"
        return f"#{self.number}. {label}: {self.text}"


def _notes(past: Past) -> Iterator[_Note]:
    """Yield the notes as they now read, newest first."""
    latest_changes: dict[int, NoteChanged] = {}
    for entry in past.standing():
        for changed in entry.of_kind(NoteChanged):
            latest_changes.setdefault(changed.number, changed)
        for written in entry.of_kind(Noted):
            change = latest_changes.get(entry.number)
            if change is None:
                yield _Note(entry.number, written.text, written.secret)
            elif not change.deleted:
                yield _Note(entry.number, change.text, change.secret)


def _find(past: Past, number: int | None) -> _Note:
    """Find a note by its number, or the latest if there is none, or refuse."""
    for note in _notes(past):
        if number in (None, note.number):
            return note
    if number is None:
        raise Illegal("There are no notes on the table.")
    raise Unknown(f"The table has no note #{number}. The notes command lists their numbers.")


def without_secrets(entries: list[Entry], past: Past) -> list[Entry]:
    """Take out whatever is secret or one seat's affair, and any note later edited, hidden or deleted."""
    oldest = min((entry.number for entry in entries), default=past.next_number)
    last_changed_in: dict[int, int] = {}
    newest_damage = 0
    for landmark in takewhile(lambda entry: entry.number >= oldest, past.landmarks()):
        if landmark.of_kind(Unreadable):
            newest_damage = max(newest_damage, landmark.number)
        for changed in landmark.of_kind(NoteChanged):
            last_changed_in.setdefault(changed.number, landmark.number)

    public = []
    for entry in entries:
        events: list[Event] = []
        for event in entry.events:
            if event.secret or (isinstance(event, SeatEvent) and not event.for_players()):
                continue
            if not isinstance(event, Noted | NoteChanged):
                events.append(event)
                continue
            number = event.number if isinstance(event, NoteChanged) else entry.number
            is_current = last_changed_in.get(number, entry.number) == entry.number
            # Damaged entries may have withdrawn any note from before them.
            if is_current and entry.number > newest_damage:
                events.append(Noted(event.text))
        if events:
            public.append(replace(entry, events=tuple(events)))
    return public


@verb("Edit a note")
def edit_note(
    table: Ladder,
    ctx: AstralContext,
    n: Annotated[int, Whole(1), "Which note"],
    text: Annotated[str, Prose(), "New words"],
) -> Outcome[Ladder]:
    """Give a note new words. It stays secret or public, as it was."""
    old = _find(ctx.past, n)
    return table, [NoteChanged(old.number, text, secret=old.secret)]


@verb("Hide a note")
def hide_note(table: Ladder, ctx: AstralContext, n: WhichOrLatest = None) -> Outcome[Ladder]:
    """Make a note secret, which takes it off the spectators' screen, their recap and transcripts."""
    old = _find(ctx.past, n)
    if old.secret:
        raise Illegal("That note is secret already.")
    return table, [NoteChanged(old.number, old.text, secret=True)]


@verb("Reveal a note")
def reveal_note(table: Ladder, ctx: AstralContext, n: WhichOrLatest = None) -> Outcome[Ladder]:
    """Show spectators a secret note, as if it were written now."""
    old = _find(ctx.past, n)
    if not old.secret:
        raise Illegal("That note is public already.")
    return table, [NoteChanged(old.number, old.text)]


@verb("Delete a note")
def delete_note(table: Ladder, ctx: AstralContext, n: WhichOrLatest = None) -> Outcome[Ladder]:
    """Take a note out of the notes, and away from spectators. Your own log keeps it."""
    old = _find(ctx.past, n)
    return table, [NoteChanged(old.number, old.text, deleted=True, secret=True)]


@verb("Read the notes")
def notes(table: Ladder, ctx: AstralContext) -> Answer:
    """The latest 200 notes, newest first, each with its number."""
    lines = [str(note) for note in islice(_notes(ctx.past), _NOTES_LISTED)]
    return Answer("\n".join(lines) or "There are no notes yet.")
