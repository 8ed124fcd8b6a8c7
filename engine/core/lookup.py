"""Finds the thing that a word names."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Protocol, TypeVar

from engine.core.text import folded
from engine.refusal import Ambiguous, Unknown
from engine.words import cited, listed


class Named(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing")
NamedT = TypeVar("NamedT", bound=Named)


def find(word: str, candidates: Sequence[tuple[str, str, Thing]], noun: str) -> Thing:
    """Pick from (name, short label, thing) by the whole name, else the label, else the start of a name.

    Refuse if the word fits none, or several. The refusal calls what was wanted by `noun`.
    """
    wanted = folded(word)
    matches = [(name, thing) for name, _, thing in candidates if folded(name) == wanted]
    if not matches:
        matches = [(name, thing) for name, label, thing in candidates if folded(label) == wanted]
    if not matches:
        matches = [(name, thing) for name, _, thing in candidates if folded(name).startswith(wanted)]
    if not wanted or not matches:
        raise unknown(word, [name for name, _, _ in candidates], noun)
    if len(matches) > 1:
        names = [name for name, _ in matches]
        raise Ambiguous(f"{cited(word)} could be {listed(names, 'or')}.")
    _, thing = matches[0]
    return thing


def unknown(word: str, names: Iterable[str], noun: str) -> Unknown:
    """Make the refusal for a word that is none of `names`, with the nearest of them as a hint."""
    known = {folded(name): name for name in names}
    if near := get_close_matches(folded(word), known):
        hint = f"Did you mean {listed((known[name] for name in near), 'or')}?"
    elif known:
        hint = f"Choose from {listed(known.values(), 'or')}."
    else:
        hint = "There are none yet."
    return Unknown(f"No {noun} is called {cited(word)}. {hint}")


def entry_called(name: str, entries: Mapping[str, NamedT], noun: str) -> tuple[str, NamedT]:
    """Find a content entry by its name or id, and return its id with it."""
    return find(name, [(entry.name, key, (key, entry)) for key, entry in entries.items()], noun)
