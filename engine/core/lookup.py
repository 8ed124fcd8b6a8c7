"""Finds the thing that a word names."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from engine.core.text import folded
from engine.refusal import Ambiguous, Unknown
from engine.words import cited, listed

Thing = TypeVar("Thing")


def find(word: str, things: Sequence[tuple[str, str, Thing]], noun: str) -> Thing:
    """Among (name, short label, thing): by whole name, else label, else a unique prefix."""
    wanted = folded(word)
    known = [(name, folded(name), folded(label), thing) for name, label, thing in things]
    found = wanted and (
        [(name, thing) for name, whole, _, thing in known if whole == wanted]
        or [(name, thing) for name, _, label, thing in known if label == wanted]
        or [(name, thing) for name, whole, _, thing in known if whole.startswith(wanted)]
    )
    if not found:
        raise unknown(word, [name for name, _, _ in things], noun)
    if len(found) > 1:
        raise Ambiguous(f"{cited(word)} could be {listed((name for name, _ in found), 'or')}.")
    return found[0][1]


def unknown(word: str, names: Iterable[str], noun: str) -> Unknown:
    known = {folded(name): name for name in names}
    if near := get_close_matches(folded(word), known):
        hint = f"Did you mean {listed((known[name] for name in near), 'or')}?"
    else:
        hint = f"Choose from {listed(known.values(), 'or')}." if known else "There are none yet."
    return Unknown(f"No {noun} is called {cited(word)}. {hint}")


def entry_called(name: str, entries: Mapping[str, Any], noun: str) -> tuple[str, Any]:
    return find(name, [(one.name, key, (key, one)) for key, one in entries.items()], noun)
