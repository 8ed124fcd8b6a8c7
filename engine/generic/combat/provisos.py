"""Finds the condition that a trait's words put on a resistance, so that the card and the log can show it."""

from collections.abc import Sequence
from itertools import groupby

from engine.core.text import folded
from engine.generic.state import Creature
from engine.patterns import lazy_pattern

TRAIT_FOR = {"resists": "Resistances", "immune": "Immunities", "vulnerable": "Vulnerabilities"}
"""For each list of types, the name of the trait that has its full wording."""

_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
_PROVISO = lazy_pattern(r"(\w+)(?: damage)?(?: ((?:from|that|by|except|while) [^;,]+)| ?\(([^()]+)\))")


def proviso(who: Creature, field: str, damage_type: str) -> str:
    """Return words such as "from plain weapons" for a type in one of their lists, or else nothing."""
    title = folded(TRAIT_FOR[field])
    wording = next((folded(trait.text) for trait in who.traits if folded(trait.name) == title), "")
    for clause in wording.split(";"):
        for found in _PROVISO.finditer(clause):
            # Books name the weapons' types in a run, and give their one condition after the last.
            shares = found[1] in _OF_WEAPONS and damage_type in _OF_WEAPONS
            if found[1] == damage_type or (shares and damage_type in clause[: found.start()]):
                return (found[2] or found[3]).rstrip(". ")
    return ""


def with_provisos(who: Creature, field: str) -> str:
    """Word one of their lists of types, as in "cold; piercing, slashing (meant only from plain weapons)"."""
    types: Sequence[str] = getattr(who, field)
    runs = groupby(types, key=lambda name: proviso(who, field, folded(name)))
    return "; ".join(", ".join(names) + caveat(words) for words, names in runs)


def caveat(words: str) -> str:
    """Make the remark that follows a type. No rule reads a proviso, so the GM must be told of it."""
    if not words:
        return ""
    return f" (meant {words})" if words.startswith("except") else f" (meant only {words})"
