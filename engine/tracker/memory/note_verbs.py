"""Notes with titles and paragraphs, open threads, and handouts."""

import re
from typing import Annotated

from engine.core.commands.kinds import Name, Prose, YesNo
from engine.core.scope import Scope
from engine.refusal import Illegal, Malformed
from engine.tracker.events import TableNote
from engine.tracker.memory.events import Filing, NoteFiled
from engine.tracker.roster.notes import ListedNote, WhichNote, WhichOrLatest, change_note, find_note
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()

MAX_THREADS = 50


def escaped(text: str) -> str:
    """Write text of several lines on one, as `Paragraphs` reads it."""
    return text.replace("\\", "\\\\").replace("\n", "\\n")


class Paragraphs(Prose):
    """Text in which a backslash and an n start a new line, and two backslashes stand for one."""

    def value(self, text: str, scope: Scope) -> str:
        plain = re.sub(r"\\([n\\])", lambda match: "\n" if match[1] == "n" else "\\", text)
        if not plain.strip():
            raise Malformed("It is empty.")
        return "\n".join(line.rstrip() for line in plain.strip().split("\n"))


Text = Annotated[str, Paragraphs(), "Note"]
Title = Annotated[str, Name(), "Title"]


def _log(scene: Scene, note: ListedNote, how: Filing) -> None:
    scene.events.append(NoteFiled(note.number, note.name, how, secret=note.secret))


def _pin(scene: Scene, note: ListedNote) -> None:
    memory = scene.table.memory
    if len(memory.threads) >= MAX_THREADS:
        raise Illegal(f"At most {MAX_THREADS} threads can be open. Close one first.")
    scene.alter(memory=memory.but(threads=(*memory.threads, note.copy())))
    _log(scene, note, "pinned")


@verb("Write a note with a title and paragraphs")
def write(
    scene: Scene,
    text: Text,
    *,
    title: Title = "",
    secret: Annotated[bool, YesNo(), "Secret"] = True,
    pin: Annotated[bool, YesNo(), "Pin it as an open thread"] = False,
) -> None:
    r"""Write a note on the table, which is secret unless secret=no. In its text, \n starts a new line."""
    scene.events.append(TableNote(text, scene.table.time, title, secret=secret))
    if pin:
        _pin(scene, ListedNote(scene.ctx.past.next_number, text, secret, title=title))


@verb("Rewrite a note")
def rewrite(scene: Scene, n: WhichNote, text: Text, *, title: Title = "") -> None:
    """Replace the text and the title of a note on the table. The text is typed as for `write`."""
    old = find_note(scene, n)
    change_note(scene, old, old._replace(text=text, title=title))


@verb("Pin a note as an open thread")
def pin(scene: Scene, n: WhichOrLatest = None) -> None:
    """Make a note an open thread, which stays in the side panel and in each recap until it is unpinned."""
    note = find_note(scene, n)
    if scene.table.memory.is_thread(note.number):
        raise Illegal("That note is an open thread already.")
    _pin(scene, note)


@verb("Close a thread")
def unpin(scene: Scene, n: WhichOrLatest = None) -> None:
    """Close an open thread. Its note stays among the notes."""
    memory = scene.table.memory
    if not memory.threads:
        raise Illegal("No thread is open.")
    note = find_note(scene, n or memory.threads[-1].number)
    if not memory.is_thread(note.number):
        raise Illegal(f"Note #{note.number} is not an open thread.")
    scene.alter(memory=memory.without_thread(note.number))
    _log(scene, note, "closed")


@verb("Hand a note to the players")
def handout(scene: Scene, n: WhichOrLatest = None) -> None:
    """Make a note public, and put it on the players' screen in place of any other handout."""
    note = find_note(scene, n)
    if scene.table.memory.is_handout(note.number):
        raise Illegal("That note is on the players' screen already.")
    public = note._replace(secret=False)
    if note.secret:
        change_note(scene, note, public)
    scene.alter(memory=scene.table.memory.but(handout=public.copy()))
    _log(scene, public, "handed")


@verb("Take the handout off the players' screen")
def end_handout(scene: Scene) -> None:
    """Take the handout off the players' screen. The note stays public."""
    shown = scene.table.memory.handout
    if shown is None:
        raise Illegal("The players have no handout on their screen.")
    scene.alter(memory=scene.table.memory.but(handout=None))
    _log(scene, ListedNote(shown.number, shown.text, secret=False, title=shown.title), "taken back")
