"""Takes off what a chat program puts round dice: /r, [[ ]], [labels] and a # comment."""

import re
from typing import NamedTuple

from engine.patterns import lazy_pattern
from engine.refusal import Malformed

_COMMAND = r"[/!]r(?:oll)?(?![a-ce-z])"
_OPENING = lazy_pattern(rf"\s*(?:{_COMMAND}|\[\[)", re.IGNORECASE)
_MARK = lazy_pattern(
    rf"^\s*{_COMMAND}|(?P<open>\[\[)(?:\s*{_COMMAND})?|(?P<close>\]\])"
    r"|\[(?P<label>[^\[\]]*)\]|#(?P<comment>.*)",
    re.IGNORECASE | re.DOTALL,
)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class Pasted(NamedTuple):
    """The `dice` alone, and a `note` of the labels and the comment, which is only ever shown."""

    dice: str
    note: str


def is_from_chat(line: str) -> bool:
    """Say whether a line opens as a roll does in a chat program."""
    return _OPENING.match(line) is not None


def take_apart(text: str) -> Pasted:
    dice = ""
    labels: list[tuple[str, str]] = []
    comment = ""
    still_open = 0
    place = 0
    for mark in _MARK.finditer(text):
        before = text[place : mark.start()]
        dice += before
        place = mark.end()
        if mark["open"]:
            dice += "("
            still_open += 1
        elif mark["close"]:
            dice += ")" if still_open else "]]"
            still_open = max(0, still_open - 1)
        elif mark["label"] is not None:
            labels.append((before.strip().lstrip("+, "), _as_words(mark["label"])))
            dice += " "
        elif mark["comment"] is not None:
            comment = _as_words(mark["comment"])
            if still_open and comment.endswith("]]"):
                comment = comment.removesuffix("]]").strip()
                dice += ")"
    # One label needs no telling what it is on.
    notes = [f"{on} {label}".strip() if len(labels) > 1 else label for on, label in labels if label]
    return Pasted(dice + text[place:], "; ".join(filter(None, [", ".join(notes), comment])))


def _as_words(text: str) -> str:
    words = " ".join(text.split())
    if not all(char.isprintable() or char in _JOINERS for char in words):
        raise Malformed("A label or a comment on dice cannot hold control characters.")
    return words
