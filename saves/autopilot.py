"""The computer's turns a move at a time, for the pages and the hub, so that each move can be read.

A caller waits until `is_due`, has it `choose`, lets `Plan.seconds` pass, and has it `play`.
"""

import asyncio
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from engine.core.computer import ComputerTurn
from engine.dice.source import Given
from engine.refusal import Refusal
from saves.autoplay import Patience, try_move
from saves.session import NONE_GIVEN, Reply, Session

BEAT = 1.0
"""Seconds for which a move stays to be read, before the computer's next follows it."""

AFTER_UNDO = "The computer waits, since something was undone."
PAUSED = "The computer is paused."


class Plan(NamedTuple):
    """A line that the computer has chosen, for the table at that `revision` of the session."""

    line: str
    revision: int
    seconds: float = 0
    """How long to leave the table to be read first."""


class Autopilot:
    """Plays for the computer at one session. Any number may share a table: each move is made only once."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._patience = Patience(session.game)
        self._halted = ""
        self._halted_at = -1

    def turn(self) -> ComputerTurn:
        session = self._session
        return session.game.computer_turn(session.table, session.context())

    def why_waiting(self, turn: ComputerTurn | None = None) -> str:
        """Say why the computer does not make the move that is its to make. Empty if nothing holds it back.

        A caller that has the present `turn` can pass it, since working it out reads the history.
        """
        turn = turn or self.turn()
        if turn.idle:
            return ""
        if self._halted and self._halted_at == self._session.revision:
            return self._halted
        if self.follows_undo:
            return AFTER_UNDO
        return turn.decision or (PAUSED if turn.paused else "")

    @property
    def follows_undo(self) -> bool:
        """Whether the GM has just undone something, which the computer would otherwise at once do again."""
        past = self._session.past
        # A seat can undo only its own act, and that must not hold up the other duels.
        return bool(past.links.redo) and not past.journal.record(past.links.redo).seat

    @property
    def is_due(self) -> bool:
        """Whether the computer should move now, unasked."""
        turn = self.turn()
        return not turn.idle and not self.why_waiting(turn)

    @property
    def has_given_up(self) -> bool:
        """Whether the last move made here was one too many in a fight that gets nowhere."""
        return bool(self._patience.spent)

    def halt(self, reason: str) -> None:
        """Make no move unasked until the table changes. An empty `reason` lifts that."""
        self._halted = reason
        self._halted_at = self._session.revision

    async def choose(self) -> Plan | None:
        """Choose the computer's next line, or None if it has no move. Slow thinking is done in a thread."""
        session = self._session
        game, table, revision = session.game, session.table, session.revision
        ctx = replace(session.context(), past=copy(session.past))
        unseen = self.turn().unseen
        if game.thinks_slowly:
            line = await asyncio.to_thread(game.computer_command, table, ctx)
        else:
            line = game.computer_command(table, ctx)
        if line is None:
            return None
        if unseen:
            return Plan(line, revision)
        # The end of a turn has little to read.
        return Plan(line, revision, BEAT / 2 if line == game.passing_command else BEAT)

    def play(self, plan: Plan, faces: Given = NONE_GIVEN) -> Reply | None:
        """Make a move, unless the table has changed since it was chosen, in which case return None.

        After a `Refusal` or `DieWanted` nothing has changed, and the computer is no longer due.
        """
        session = self._session
        try:
            with session.writing():
                if session.revision != plan.revision:
                    return None
                self.halt("The computer waits for a die.")
                return self._play(plan.line, faces)
        except Refusal as refusal:
            self.halt(str(refusal))
            raise

    def _play(self, line: str, faces: Given) -> Reply:
        session = self._session
        before = session.table
        last = next(session.past.standing(), None)
        if self._patience.spent or not (last and last.by_computer):
            self._patience = Patience(session.game)
        move = try_move(session.game, line, before, session.context(faces))
        reply = session.add_entry(move.line, move.played)
        self._patience.count(before, session.table)
        if self._patience.spent:
            self.halt(self._patience.spent)
        return reply
