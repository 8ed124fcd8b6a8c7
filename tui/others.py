"""What other programs and the players' seats have done at the table, and how much the user has seen."""

from collections.abc import Callable
from math import inf
from time import monotonic

from saves.moment import Moment
from saves.session import Session

REACTION_TIME = 0.5
"""Seconds that a change must have been on the screen before a key is taken as an answer to it."""


class LastMove:
    """When the computer last moved, so that a key meant for the turn before can be ignored."""

    def __init__(self) -> None:
        self._made_at = -inf

    def note(self) -> None:
        self._made_at = monotonic()

    @property
    def is_too_recent(self) -> bool:
        """Whether the user cannot yet have reacted to it."""
        return monotonic() - self._made_at < REACTION_TIME


class Others:
    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        """`changed` is called as each of their changes reaches the session, perhaps in mid-command."""
        self._session = session
        self._changed = changed
        self._latest = Moment(session)
        self._unshown: Moment | None = None
        self._just_shown: list[tuple[float, Moment]] = []
        """When each recent change was shown, and the table before it."""
        self.entries: set[int] = set()
        """The numbers of the records that they have added since the table was opened."""
        session.listeners.append(self._note_change)

    def stop(self) -> None:
        self._session.listeners.remove(self._note_change)

    def _note_change(self, by_others: bool) -> None:
        before = self._latest
        self._latest = Moment(self._session)
        if by_others:
            self.entries.update(range(before.next_number, self._latest.next_number))
            self._unshown = self._unshown or before
            self._changed()
        else:
            self._just_shown.clear()

    @property
    def unshown(self) -> Moment | None:
        """The table before the changes that the page has yet to show, if there are any."""
        return self._unshown

    def mark_shown(self) -> None:
        if self._unshown:
            self._just_shown = [*self._recently_shown(), (monotonic(), self._unshown)]
            self._unshown = None

    def _recently_shown(self) -> list[tuple[float, Moment]]:
        return [(when, before) for when, before in self._just_shown if monotonic() - when < REACTION_TIME]

    def on_screen(self) -> Moment:
        """Return the table that the page is showing."""
        return self._unshown or self._latest

    def seen(self) -> Moment:
        """Return the table that someone who presses a key now had in mind."""
        recent = self._recently_shown()
        return recent[0][1] if recent else self.on_screen()

    def mark_seen(self) -> None:
        """Take it that the user knows of all that has been shown, having been told."""
        self._just_shown.clear()
