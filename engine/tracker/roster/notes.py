"""Notes. Those on the table are history; those on a character stay on their card.

A note on the table goes by the number of the entry that wrote it, and one on a card by its place there.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Annotated, NamedTuple

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import Prose, Someone, Whole
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Answer
from engine.core.events import NoteChanged
from engine.core.history import Entry, Past
from engine.core.text import folded
from engine.refusal import Illegal, Unknown
from engine.tracker.arguments import Who
from engine.tracker.events import TableNote
from engine.tracker.memory.stored import Kept
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import MAX_NOTES, Combatant, GmTable, Note
from engine.words import counted, on_one_line

verb = SceneVerbs()

_RECENT_LANDMARKS = 40
_LONGEST_NAME = 60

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
    title: str = ""

    @property
    def name(self) -> str:
        """Its title, or else how it begins."""
        words = self.title or on_one_line("", self.text)
        return words if len(words) <= _LONGEST_NAME else f"{words[:_LONGEST_NAME]}…"

    def copy(self) -> Kept:
        return Kept(self.number, self.text, self.title, self.secret)

    def matches(self, search: str) -> bool:
        """Say whether every word of a search is in its title, its text, or its bearer's name."""
        searched = folded(f"{self.title} {self.text} {self.about.name if self.about else ''}")
        return all(word in searched for word in folded(search).split())

    def __str__(self) -> str:
        label = "Secret note" if self.secret else "Public note"
        if self.about:
            return f"{self.about.name} #{self.number}. {label}: {self.text}"
        text = f"{self.title}\n{self.text}" if self.title else self.text
        return f"#{self.number} {self.time.capitalize()}. {label}: {text}"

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
    """List the notes on the table, newest first, and then those on each character."""
    found = list(_table_notes(past.landmarks()))
    for who in table.roster():
        found += card_notes(who)
    return found


def recent_notes(past: Past, most: int) -> list[ListedNote]:
    """List the table's newest notes, without reading far back through a long history."""
    return list(islice(_table_notes(islice(past.landmarks(), _RECENT_LANDMARKS)), most))


def notes_since(past: Past, number: int) -> list[ListedNote]:
    """List the table's notes that were written after that entry, newest first."""
    return list(_table_notes(takewhile(lambda entry: entry.number > number, past.landmarks())))


def _table_notes(landmarks: Iterable[Entry]) -> Iterator[ListedNote]:
    latest_changes: dict[int, NoteChanged] = {}
    for entry in landmarks:
        for changed in entry.of_kind(NoteChanged):
            latest_changes.setdefault(changed.number, changed)
        for written in entry.of_kind(TableNote):
            change = latest_changes.get(entry.number)
            if change is None:
                yield ListedNote(
                    entry.number, written.text, written.secret, None, written.time, written.title
                )
            elif not change.deleted:
                yield ListedNote(entry.number, change.text, change.secret, None, written.time, change.title)


def card_notes(who: Combatant) -> list[ListedNote]:
    return [ListedNote(number, note.text, note.secret, who) for number, note in enumerate(who.notes, 1)]


def find_note(scene: Scene, number: int | None, about: Combatant | None = None) -> ListedNote:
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


def change_note(scene: Scene, old: ListedNote, new: ListedNote | None) -> None:
    """Put `new`, or nothing, in a note's place. What players were told of the old one is withdrawn."""
    if old.about:
        _replace_on_card(scene, old.about, old, Note(new.text, new.secret) if new else None)
    elif new:
        scene.events.append(NoteChanged(old.number, new.text, title=new.title, secret=new.secret))
        scene.alter(memory=scene.table.memory.with_note(new.copy()))
    else:
        scene.events.append(NoteChanged(old.number, old.text, deleted=True, title=old.title, secret=True))
        scene.alter(memory=scene.table.memory.without_note(old.number))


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
    old = find_note(scene, n, about)
    change_note(scene, old, old._replace(text=text))


@verb("Hide a note")
def hide_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Make a note secret, which takes it off the players' screen and recap."""
    old = find_note(scene, n, about)
    if old.secret:
        raise Illegal("That note is secret already.")
    change_note(scene, old, old._replace(secret=True))


@verb("Reveal a note")
def reveal_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Show players a secret note, as if it were written now."""
    old = find_note(scene, n, about)
    if not old.secret:
        raise Illegal("That note is public already.")
    change_note(scene, old, old._replace(secret=False))


@verb("Delete a note")
def delete_note(scene: Scene, n: WhichOrLatest = None, *, about: About = None) -> None:
    """Take a note out of the notes, and off the players' screen and recap."""
    change_note(scene, find_note(scene, n, about), None)


@verb("Strike out a note")
def unnote(scene: Scene, who: Who, n: WhichNote) -> None:
    """Take a note off a character's card."""
    delete_note(scene, n, about=who)


@verb("Read the notes")
def notes(scene: Scene, search: Annotated[str, Prose(), "Words to look for"] = "") -> Answer:
    """The latest 200 notes on the table, newest first, and those on characters, each with its number.

    With words to look for, it lists only the notes that have them all, however old.
    """
    on_table = (listed for listed in _table_notes(scene.ctx.past.landmarks()) if listed.matches(search))
    found = list(islice(on_table, MAX_NOTES))
    for who in scene.table.roster():
        found += [listed for listed in card_notes(who) if listed.matches(search)]
    if search and not found:
        return Answer("No note has those words.")
    lines = [str(listed) for listed in found]
    return Answer("\n".join(lines) or "There are no notes yet.")
