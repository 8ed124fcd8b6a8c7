"""Numbers and short labels for copies. A hidden copy takes none, so that it leaves no gap."""

import re
from collections.abc import Iterator
from itertools import chain, count, product
from string import ascii_uppercase

from engine.core.text import MAX_NAME, folded, hyphenated
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, SameCombatant

_SUFFIX = 6


def _lettered(stem: str) -> Iterator[str]:
    return (f"{stem} {''.join(word)}" for size in count(1) for word in product(ascii_uppercase, repeat=size))


class Names:
    """Those in use by all `but` one id. One serves a whole group, so the table is not read for each copy."""

    def __init__(self, scene: Scene, but: str = "") -> None:
        self._scene, self._but = scene, but
        self._read()

    def _read(self) -> None:
        self._names: dict[str, Combatant] = {}
        self._labels: dict[str, Combatant] = {}
        self._kinds: dict[str, str] = {}
        """By the letters of a numbered label."""
        self._untried: dict[str, Iterator[str]] = {}
        for one in self._scene.table.characters.values():
            if one.id != self._but:
                self._enter(one)

    def _enter(self, who: Combatant) -> None:
        self._names[folded(who.name)] = self._labels[who.label] = who
        if who.label[-1:].isdigit():
            self._kinds[who.label.rstrip("0123456789")] = who.kind

    def named(self, who: Combatant, copy: bool) -> Combatant:
        """With a name and label that are free. It is numbered if it is a `copy`, or must be told apart."""
        scene, key, stem = self._scene, hyphenated(who.kind), who.kind[: MAX_NAME - _SUFFIX]
        namesake = self._names.get(folded(who.kind))
        if namesake and namesake.hidden and not who.hidden:
            # It gives up the plain name, which the players would otherwise miss.
            namesake = Names(scene, namesake.id).named(scene[namesake].but(kind=who.kind), copy=True)
            scene.table, namesake = scene.table.put(namesake), None
            self._read()
        last = max(scene.table.numbers.get(key, 0), namesake is not None)
        if not (copy or last):
            name = who.kind
        elif who.hidden:
            untried = self._untried.setdefault(stem, _lettered(stem))
            name = next(one for one in untried if folded(one) not in self._names)
        else:
            number = next(n for n in count(last + 1) if folded(f"{stem} {n}") not in self._names)
            name = f"{stem} {number}"
            scene.alter(numbers=scene.table.numbers | {key: number})
        return self.labelled(who.but(name=name, unnumbered=who.hidden and name != who.kind))

    def labelled(self, who: SameCombatant) -> SameCombatant:
        """Also relabels anyone whose label this name would hide."""
        who = who.but(label=self._label(who))
        if hidden := self._labels.get(folded(who.name)):
            self._scene.change(hidden, label=self._label(hidden, avoid=who.label))
            self._read()
        self._enter(who)
        return who

    def _label(self, who: Combatant, avoid: str = "") -> str:
        copy = who.name != who.kind and who.name.startswith(who.kind[: MAX_NAME - _SUFFIX] + " ")
        suffix = who.name.rpartition(" ")[2].lower() if copy else ""
        words = re.findall(r"[^\W_]+", folded(who.kind if copy else who.name)) or ["x"]
        letters = "".join(words)
        pairs = [letters[0] + letter for letter in [word[0] for word in words[1:]] + list(letters[1:])]
        stems = [letters[0], *pairs] if copy else pairs or [letters]
        if copy:
            # Copies of one kind share their letters, and those of another kind do not.
            stems.sort(key=lambda stem: (self._kinds.get(stem) != who.kind, stem in self._kinds))
        labels = chain((stem + suffix for stem in stems), (f"{letters[0]}{n}" for n in count(1)))
        return next(
            one for one in labels if one != avoid and one not in self._labels and one not in self._names
        )


def labelled(scene: Scene, who: SameCombatant) -> SameCombatant:
    return Names(scene, who.id).labelled(who)
