"""Tells a key of the page from the first letter of a search, by what is typed after it."""

from collections.abc import Callable, Sequence

from textual import events

from engine.core.text import folded
from tui.dialogs.dialog import Confirm
from tui.tracker.choosing.options import Option


def starts_a_word(typed: str, options: Sequence[Option]) -> bool:
    """Say whether lower-case letters are the start of any option's name, or of a word in it."""
    return typed.islower() and any(f" {folded(typed)}" in f" {folded(option.label)}" for option in options)


class ConfirmOrSearch(Confirm):
    """The question that a letter key asks. A letter that is no answer shows that a word is being typed."""

    def __init__(self, heading: str, question: str, letter: str, search: Callable[[str], None]) -> None:
        super().__init__(heading, question)
        self._letter = letter
        self._search = search

    def on_key(self, event: events.Key) -> None:
        letter = event.character or ""
        if letter.islower() and letter not in ("y", "n"):
            event.stop()
            self.close(None)
            self._search(self._letter + letter)


class QuitOrSearch(ConfirmOrSearch):
    IS_ABOUT_QUITTING = True

    def __init__(self, search: Callable[[str], None]) -> None:
        super().__init__("Quit", "This is not saved. Quit, and throw it away?", "q", search)
