"""Plays what the player need not: the computer's turns, and the end of a turn that is spent."""

import asyncio
from collections.abc import Callable, Collection

from engine.core.seat import HOST
from engine.core.seat_view import SeatView
from engine.tracker.computer.choosing import next_command
from engine.tracker.computer.turn import undecided
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves import autopilot
from saves.autopilot import Autopilot, Plan
from saves.session import Session
from tui.guest.tale.options import is_a_move
from tui.others import LastMove


class Pacing:
    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._session = session
        self._pilot = Autopilot(session)
        self.last_move = LastMove()
        self.plays_heroes = False
        """The computer has been lent the heroes, until this fight ends."""
        self.acted_at = -1
        """The session's revision just after the player's last act in a turn."""

    def note_friends_move(self, before: SeatView, now: SeatView) -> None:
        """Have a friend's turn end by itself too, if they have just made a move in it."""
        past = self._session.past
        last = next(past.standing(), None)
        if last is None or not last.seat or last.seat == HOST or past.links.redo or before.turn != now.turn:
            return
        verb = last.command.partition(" ")[0]
        if any(action.verb == verb and is_a_move(action) for action in before.actions):
            self.acted_at = self._session.revision

    @property
    def has_turn(self) -> bool:
        return not self._pilot.turn().idle

    def _heros_line(self) -> str:
        session = self._session
        return next_command(Scene(session.table, session.context())) if session.table.actor else ""

    def _only_the_host_is_asked(self, friends: Collection[str]) -> bool:
        """Say whether play waits on a second chance, and none of those who have it is a friend's."""
        asked = undecided(Scene(self._session.table, self._session.context()))
        return bool(asked) and all(who.id not in friends for who in asked)

    async def plan(self, may_amend: bool, friends: Collection[str], unasked: bool = True) -> Plan | None:
        """Choose the next move that is not a person's.

        A turn is left open while its player `may_amend`, and the ids in `friends` are left to them.
        """
        session = self._session
        if self.has_turn:
            is_due = self._pilot.is_due or (self.plays_heroes and self._only_the_host_is_asked(friends))
            return await self._pilot.choose() if is_due or not unasked else None
        actor = session.table.actor
        is_lent = self.plays_heroes and actor and actor.side == "party" and actor.id not in friends
        if is_lent and (line := self._heros_line()):
            return Plan(line, session.revision, autopilot.BEAT / 2)
        if self.acted_at == session.revision and not may_amend and self._heros_line() == "next":
            return Plan("next", session.revision)
        return None

    async def play(self, plan: Plan, hurried: bool, is_watched: Callable[[], bool]) -> bool:
        """Leave the table to be read, and then make the move if the page is in view. Say if it was made."""
        await asyncio.sleep(0 if hurried else plan.seconds)
        if not is_watched() or self._pilot.play(plan) is None:
            return False
        self.last_move.note()
        if self._pilot.has_given_up:
            self.plays_heroes = False
        return True
