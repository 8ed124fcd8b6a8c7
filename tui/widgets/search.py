"""How well a few typed letters fit a name. Every picker ranks by this."""

import re
from collections.abc import Iterable
from enum import IntEnum

from textual.content import Content

from engine.core.text import folded


class Fit(IntEnum):
    """The ways in which typed text can fit a name, best first."""

    WHOLE = 0
    WHOLE_WORDS = 1
    """As `rat` fits Giant rat."""
    START = 2
    WORD_STARTS = 3
    """As `heal pot` fits Healing potion."""
    INITIALS = 4
    """As `g2` fits Goblin 2."""
    INSIDE = 5
    NONE = 6


def fit_of(typed: str, name: str) -> Fit:
    wanted = folded(typed).strip()
    name = folded(name)
    if name == wanted:
        return Fit.WHOLE
    words = re.findall(r"[\w']+", name)
    # A letter or two is more likely the start of a word than a word, such as "a".
    if len(wanted) > 2 and f" {wanted} " in f" {' '.join(words)} ":
        return Fit.WHOLE_WORDS
    if name.startswith(wanted):
        return Fit.START
    if all(any(word.startswith(start) for word in words) for start in wanted.split()):
        return Fit.WORD_STARTS
    if wanted == "".join(word if word.isdigit() else word[0] for word in words):
        return Fit.INITIALS
    return Fit.INSIDE if wanted in name else Fit.NONE


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """List the names that typed text may mean, best first. Equals keep their order."""
    fits = {name: fit_of(typed, name) for name in names}
    return sorted((name for name in fits if fits[name] != Fit.NONE), key=lambda name: fits[name])


def underlined(name: str, typed: str, style: str = "") -> Content:
    """Show a name with the typed words underlined in it."""
    content = Content.styled(name, style) if style else Content(name)
    for word in typed.split():
        if found := re.search(re.escape(word), name, re.IGNORECASE):
            content = content.stylize("bold underline", found.start(), found.end())
    return content
