"""Notes. Those on the table are history; those on a character stay on their card."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from engine.core.commands.arguments import Secret
from engine.core.commands.kinds import Prose, Someone, Whole
from engine.core.commands.verb import Answer
from engine.refusal import Illegal
from engine.tracker.arguments import Who
from engine.tracker.events import TableNote
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Note
from engine.words import counted

verb = SceneVerbs()

MAX_NOTES = 200


@verb("Write a note")
def note(
    scene: Scene,
    text: Annotated[str, Prose(), "Note"],
    *,
    secret: Secret = False,
    about: Annotated[Combatant | None, Someone(), "On a character"] = None,
) -> None:
    """Write a note on the table, or on a character's card."""
    if about is None:
        scene.events.append(TableNote(text, scene.table.time, secret=secret))
        return
    if len(about.notes) >= MAX_NOTES:
        raise Illegal(f"A character has at most {MAX_NOTES} notes.")
    scene.change(about, notes=(*about.notes, Note(text, secret)))
    scene.say("note", about, secret=secret, kind="Secret note" if secret else "Note", text=text)


@verb("Strike out a note")
def unnote(scene: Scene, who: Who, n: Annotated[int, Whole(1), "Which note"]) -> None:
    """Take a note off a character's card."""
    if n > len(who.notes):
        raise Illegal(f"{who.name} has {counted(len(who.notes), 'note')}.")
    scene.change(who, notes=who.notes[: n - 1] + who.notes[n:])
    scene.say("note gone", who, text=who.notes[n - 1].text)


@verb("Read the notes")
def notes(scene: Scene) -> Answer:
    """The latest 200 notes on the table, newest first, and those on characters."""
    lines = []
    for written in islice(_table_notes(scene), MAX_NOTES):
        lines.append(f"{written.time.capitalize()}. {written.words()}")
    for who in scene.table.roster():
        for on_card in who.notes:
            heading = f"{who.name} (secret)" if on_card.secret else who.name
            lines.append(f"{heading}: {on_card.text}")
    return Answer("\n".join(lines) or "There are no notes yet.")


def _table_notes(scene: Scene) -> Iterator[TableNote]:
    for entry in scene.ctx.past.landmarks():
        yield from entry.of_kind(TableNote)
