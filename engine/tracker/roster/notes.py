"""Notes. Those on the table are history; those on a character stay on their card.

A note on the table goes by the number of the entry that wrote it, and one on a card by its place there.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated, NamedTuple

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import Prose, Someone, Whole
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Answer
from engine.core.events import NoteChanged
from engine.core.history import Entry, Past
from engine.refusal import Illegal, Unknown
from engine.tracker.arguments import Who
from engine.tracker.events import TableNote
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable, Note
from engine.words import counted

verb = SceneVerbs()

MAX_NOTES = 200
_RECENT_LANDMARKS = 40

About = Annotated[Combatant | None, Someone(), "On a character"]
WhichNote = Annotated[int, Whole(1), "Which note"]
WhichOrLatest = Annotated[int | None, Whole(1), "Which note, if not the latest"]


class ListedNote(NamedTuple):
    """A note as it now reads. It is on the card of `about`, or else was written on the table at `time`."""

    number: int
    text: str
    secret: bool
    about: Combatant | None = None
    time: str = ""

    def __str__(self) -> str:
        label = "Secret note" if self.secret else "Public note"
        if self.about:
            return f"{self.about.name} #{self.number}. {label}: {self.text}"
        return f"#{self.number} {self.time.capitalize()}. {label}: {self.text}"

    def _which(self) -> dict[str, object]:
        return {"n": str(self.number), "about": self.about.name if self.about else None}

    def editing(self) -> Offer:
        return Offer("Edit it", "edit-note", {**self._which(), "text": self.text}, ("text",))

    def hiding_or_revealing(self) -> Offer:
        if self.secret:
            return Offer("Reveal it to the players", "reveal-note", self._which())
        return Offer("Hide it from the players", "hide-note", self._which())

    def deleting(self) -> Offer:
        return Offer("Strike it out", "delete-note", self._which())


def all_notes(table: GmTable, past: Past) -> list[ListedNote]:
    """List the latest notes on the table, newest first, and then those on each character."""
    found = list(islice(_table_notes(past.landmarks()), MAX_NOTES))
    for who in table.roster():
        found += card_notes(who)
    return found


def recent_notes(past: Past, most: int) -> list[ListedNote]:
    """List the table's newest notes, without reading far back through a long history."""
    return list(islice(_table_notes(islice(past.landmarks(), _RECENT_LANDMARKS)), most))


def _table_notes(landmarks: Iterable[Entry]) -> Iterator[ListedNote]:
    latest_changes: dict[int, NoteChanged] = {}
    for entry in landmarks:
        for changed in entry.of_kind(NoteChanged):
            latest_changes.setdefault(changed.number, changed)
        for written in entry.of_kind(TableNote):
            change = latest_changes.get(entry.number)
            if change is None:
                yield ListedNote(entry.number, written.text, written.secret, time=written.time)
            elif not change.deleted:
                yield ListedNote(entry.number, change.text, change.secret, time=written.time)


def card_notes(who: Combatant) -> list[ListedNote]:
    return [ListedNote(number, note.text, note.secret, who) for number, note in enumerate(who.notes, 1)]


def _find(scene: Scene, number: int | None, about: Combatant | None) -> ListedNote:
    """Find a note by its number, or the latest if there is none, or refuse."""
    newest_first = reversed(card_notes(about)) if about else _table_notes(scene.ctx.past.landmarks())
    for listed in newest_first:
        if number in (None, listed.number):
            return listed
    if about:
        raise Illegal(f"{about.name} has {counted(len(about.notes), 'note')}.")
    if number is None:
        raise Illegal("There are no notes on the table.")
    raise Unknown(f"The table has no note #{number}. The notes command lists their numbers.")


def _log_on_card(scene: Scene, who: Combatant, note: Note) -> None:
    scene.say("note", who, secret=note.secret, kind="Secret note" if note.secret else "Note", text=note.text)


def _replace(scene: Scene, old: ListedNote, new: Note | None) -> None:
    """Put `new`, or nothing, in a note's place. What players were told of the old one is withdrawn."""
    if old.about:
        _replace_on_card(scene, old.about, old, new)
    elif new:
        scene.events.append(NoteChanged(old.number, new.text, secret=new.secret))
    else:
        scene.events.append(NoteChanged(old.number, old.text, deleted=True, secret=True))


def _replace_on_card(scene: Scene, who: Combatant, old: ListedNote, new: Note | None) -> None:
    on_card = list(who.notes)
    del on_card[old.number - 1]
    scene.say("note gone", who, secret=old.secret, text=old.text)
    if new:
        on_card.insert(old.number - 1, new)
        _log_on_card(scene, who, new)
    scene.change(who, notes=tuple(on_card))


@verb("Write a note")
def note(
    scene: Scene, text: Annotated[str, Prose(), "Note"], *, secret: Secret = False, about: About = None
) -> None:
    """Write a note on the table, or on a character's card. Players see it, unless secret=yes."""
    if about is None:
        scene.events.append(TableNote(text, scene.table.time, secret=secret))
        return
    if len(about.notes) >= MAX_NOTES:
        raise Illegal(f"A character has at most {MAX_NOTES} notes.")
    written = Note(text, secret)
    scene.change(about, notes=(*about.notes, written))
    _log_on_card(scene, about, written)


@verb("Edit a note")
def edit_note(
    scene: Scene, n: WhichNote, text: Annotated[str, Prose(), "New words"], *, about: About = None
) -> None:
    """Give a note new words. It stays secret or public, as it was."""
    old = _find(scene, n, about)
    _replace(scene, old, Note(text, old.secret))


@verb("Hide a note")
def hide_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Make a note secret, which takes it off the players' screen and recap."""
    old = _find(scene, n, about)
    if old.secret:
        raise Illegal("That note is secret already.")
    _replace(scene, old, Note(old.text, secret=True))


@verb("Reveal a note")
def reveal_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Show players a secret note, as if it were written now."""
    old = _find(scene, n, about)
    if not old.secret:
        raise Illegal("That note is public already.")
    _replace(scene, old, Note(old.text))


@verb("Delete a note")
def delete_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Take a note out of the notes, and off the players' screen and recap."""
    _replace(scene, _find(scene, n, about), None)


@verb("Strike out a note")
def unnote(scene: Scene, who: Who, n: WhichNote) -> None:
    """Take a note off a character's card."""
    delete_note(scene, n, about=who)


@verb("Read the notes")
def notes(scene: Scene) -> Answer:
    """The latest 200 notes on the table, newest first, and those on characters, each with its number."""
    lines = [str(listed) for listed in all_notes(scene.table, scene.ctx.past)]
    return Answer("\n".join(lines) or "There are no notes yet.")
