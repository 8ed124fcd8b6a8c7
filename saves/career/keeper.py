"""A session's tie to the career. A fault with the career is reported, and never stops play."""

from typing import Any

from engine.refusal import Refusal
from saves.open_table import OpenTable


class CareerKeeper:
    """Each call takes the number that the table's newest landmark had before the change."""

    def __init__(self, session: OpenTable[Any]) -> None:
        self._session = session
        self.fault = ""
        """Why the last change did not reach the career, if it did not."""

    def _concerns_career(self, landmark: int) -> bool:
        session = self._session
        # Lessons and puzzles are played at tables that are not stored.
        is_ladder = session.game.id == "astral" and session.listing.IS_STORED
        return is_ladder and session.past.links.landmark != landmark

    def follow(self, landmark: int) -> None:
        """Record the duels that a commit has ended, or take out the one that it has undone."""
        self.fault = ""
        if self._concerns_career(landmark):
            from saves.career import recording

            try:
                recording.follow(self._session, landmark)
            except Refusal as refusal:
                self.fault = str(refusal)

    def judge(self, landmark: int) -> None:
        """Work out the accuracy of the duels just ended. It is slow, so screens do it in a thread instead."""
        if self._concerns_career(landmark) and not self.fault:
            from saves.career import recording

            try:
                recording.judge_since(self._session, landmark)
            except Refusal as refusal:
                self.fault = str(refusal)
