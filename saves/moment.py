"""A table as someone saw it, to tell later whether what others have done since matters to their command."""

from copy import copy
from dataclasses import replace
from random import Random

from engine.core.commands.verb import Answer, UndoOrRedo
from engine.core.events import Event
from engine.core.history import narrate
from engine.core.play import Played, play
from engine.core.table import Table
from engine.dice.source import Dice, Given
from engine.refusal import Refusal
from saves.session import Session
from saves.store.history import History

_MOST_NEWS = 3

Effect = tuple[Event, ...] | tuple[UndoOrRedo, int] | None
"""What a command comes to: its events, or a step and the entry that it acts on. None if nothing."""


class Moment:
    """Keeps a session's table and its place in history, as they are now."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.table: Table = session.table
        self.revision = session.revision
        self.next_number = session.past.next_number
        # The copy shares the journal, and keeps the present links.
        self._past = copy(session.past)

    def is_outdated_for(self, line: str, faces: Given) -> bool:
        """Say whether a command would now do something other than it would have then, on the same dice.

        One that would now be refused, or that only looks, is not outdated, since it can do no harm.
        """
        session = self._session
        if session.revision == self.revision:
            return False
        effect = self._effect(line, faces, session.table, session.past)
        if effect is None:
            return False
        # With someone gone, the cursor or a short name may have come to mean someone else.
        if self.table.characters.keys() - session.table.characters.keys():
            return True
        if self.table.packs != session.table.packs:
            return True
        return effect != self._effect(line, faces, self.table, self._past)

    def _effect(self, line: str, faces: Given, table: Table, past: History) -> Effect:
        random = Random(0)
        dice = Dice(lambda sides: random.randint(1, sides), Given(faces.faces))
        try:
            result = play(line, table, replace(self._session.context(attended=True), dice=dice, past=past))
        except Refusal:
            return None
        if isinstance(result, Answer):
            return None
        if isinstance(result, Played):
            return result.events
        return result, past.links.head if result == "undo" else past.links.redo

    def news(self) -> str:
        """Say what has happened since, on one line and in the GM's words. Only the latest is told."""
        past = self._session.past
        numbers = range(self.next_number, past.next_number)[-_MOST_NEWS:]
        return " ".join(describe_record(past, number) for number in numbers) or "Its history was replaced."


def describe_record(past: History, number: int) -> str:
    """Put an entry, an undo or a redo on one line."""
    record = past.journal.record(number)
    if record.step:
        did = "Undid" if record.step == "undo" else "Redid"
        return f"{did} {past.entry(record.of).command}."
    return " ".join(narrate(past.entry(number).events).split()) or f"{record.command}."
