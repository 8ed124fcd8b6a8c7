"""Finds dice that the first release cannot read, in whatever is about to be stored.

Dice are kept as text in many places, in every game and in homebrew, so the plain data is searched.
"""

from engine.core.commands.grammar import tokens, unquoted
from engine.dice.first_release import is_later_form
from saves.store.records import FIRST_FORMAT, Record

_FORMAT_WITH_LATER_DICE = 2
_NEVER_DICE = ("name", "kind", "player", "label", "title", "text", "about", "notes", "working")
"""Keys of text that is never rolled. The working of a past roll, as in `d4 [3] = 3`, would pass for dice."""
_MOST_WORDS = 100


def format_for_data(data: object) -> int:
    """Return the oldest format whose release can read all the dice in some plain data."""
    return _FORMAT_WITH_LATER_DICE if _holds_later_dice(data) else FIRST_FORMAT


def format_for_record(record: Record) -> int:
    """Do the same for a record. Its command counts, since Luck and Fate play commands again."""
    if any(face.fate for face in record.faces) or _uses_later_dice(record.command):
        return _FORMAT_WITH_LATER_DICE
    return format_for_data(record.after)


def _holds_later_dice(data: object) -> bool:
    if isinstance(data, str):
        return is_later_form(data)
    if isinstance(data, dict):
        return any(
            _holds_later_dice(value)
            for key, value in data.items()
            if not (key in _NEVER_DICE and isinstance(value, str))
        )
    return isinstance(data, list | tuple) and any(map(_holds_later_dice, data))


def _uses_later_dice(command: str) -> bool:
    found = tokens(command)[:_MOST_WORDS]
    if not found or found[0].raw.lower() == "note":
        return False
    words = [token.raw for token in found if not token.key]
    # Free text runs from some word to the end, and a number of copies has an x before it.
    endings = [" ".join(words[place:]) for place in range(len(words))]
    values = [token.raw.lstrip("xX×") for token in found if token.key not in _NEVER_DICE]
    return any(is_later_form(unquoted(text)) for text in [*endings, *values])
