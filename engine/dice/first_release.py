"""Tells which dice the first release cannot read, so that a table that stores them can be marked."""

from engine.dice.expression import parse
from engine.dice.limits import MAX_LENGTH
from engine.patterns import lazy_pattern
from engine.refusal import Malformed

_TOKEN = lazy_pattern(r"[0-9a-z%!]+|\S")
_KNOWN_TOKEN = lazy_pattern(r"[-−–+*×/÷()]|[0-9]+|[0-9]*d(?:[0-9]+|%)!?(?:k[hl][0-9]*)?!?")
_MAY_BE_DICE = lazy_pattern("[0-9]|d[f%]")


def is_later_form(text: str) -> bool:
    """Say whether some text is dice that can be read now, but not by the first release."""
    lowered = text.lower()
    if len(text) > MAX_LENGTH or not _MAY_BE_DICE.search(lowered):
        return False
    if ")d" not in lowered and all(map(_KNOWN_TOKEN.fullmatch, _TOKEN.findall(lowered))):
        return False
    try:
        parse(text)
    except Malformed:
        return False
    return True
