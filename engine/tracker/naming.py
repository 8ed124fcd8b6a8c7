"""Numbers and short labels for copies. A hidden copy takes none, so that it leaves no gap."""

import re
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from engine.core.text import MAX_NAME, folded, hyphenated
from engine.tracker.scene import Scene
from engine.tracker.state import AnyTable, C, Combatant

_SUFFIX = 6


def _names(table: AnyTable, but: Combatant) -> dict[str, Combatant]:
    return {folded(one.name): one for one in table.characters.values() if one.id != but.id}


def named(scene: Scene[Any], who: Combatant, copy: bool) -> Combatant:
    """`who` with a name and label that are free. It is numbered if it is a `copy`, or must be told apart."""
    names, key, stem = _names(scene.table, who), hyphenated(who.kind), who.kind[: MAX_NAME - _SUFFIX]
    namesake = names.get(folded(who.kind))
    if namesake and namesake.hidden and not who.hidden:
        # It gives up the plain name, which the players would otherwise miss.
        scene.table = scene.table.put(named(scene, namesake.but(kind=who.kind), copy=True))
        names, namesake = _names(scene.table, who), None
    last = max(scene.table.numbers.get(key, 0), namesake is not None)
    if not (copy or last):
        name = who.kind
    elif who.hidden:
        letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
        name = next(f"{stem} {letter}" for letter in letters if folded(f"{stem} {letter}") not in names)
    else:
        number = next(n for n in count(last + 1) if folded(f"{stem} {n}") not in names)
        name = f"{stem} {number}"
        scene.alter(numbers=scene.table.numbers | {key: number})
    return labelled(scene, who.but(name=name, unnumbered=who.hidden and name != who.kind))


def labelled(scene: Scene[Any], who: C) -> C:
    """Also relabels anyone whose label this name would hide."""
    others = [one for one in scene.table.characters.values() if one.id != who.id]
    taken = {one.label for one in others} | {folded(one.name) for one in others}
    who = who.but(label=_label(who, others, taken))
    for one in others:
        if one.label == folded(who.name):
            scene.change(one, label=_label(one, others, taken | {who.label}))
    return who


def _label(who: Combatant, others: list[Combatant], taken: set[str]) -> str:
    copy = who.name != who.kind and who.name.startswith(who.kind[: MAX_NAME - _SUFFIX] + " ")
    suffix = who.name.rpartition(" ")[2].lower() if copy else ""
    words = re.findall(r"[^\W_]+", folded(who.kind if copy else who.name)) or ["x"]
    letters = "".join(words)
    pairs = [letters[0] + letter for letter in [word[0] for word in words[1:]] + list(letters[1:])]
    stems = [letters[0], *pairs] if copy else pairs or [letters]
    if copy:
        # Copies of one kind share their letters, and those of another kind do not.
        used = {one.label.rstrip("0123456789"): one.kind for one in others if one.label[-1:].isdigit()}
        stems.sort(key=lambda stem: (used.get(stem) != who.kind, stem in used))
    spares = (f"{letters[0]}{n}" for n in count(1))
    return next((stem + suffix for stem in stems if stem + suffix not in taken), None) or next(
        label for label in spares if label not in taken
    )
