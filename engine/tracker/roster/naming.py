"""Names, numbers and short labels for characters: Goblin 2, labelled g2.

A hidden copy takes a letter in place of a number, so that the players see no gap in the numbers.
"""

from collections.abc import Iterator
from itertools import chain, count, product
from string import ascii_uppercase, digits

from engine.core.text import MAX_NAME, folded, hyphenated
from engine.patterns import lazy_pattern
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, SameCombatant

_ROOM_FOR_SUFFIX = 6
_WORD = lazy_pattern(r"[^\W_]+")


def _stem(kind: str) -> str:
    """Return as much of a kind's name as leaves room for a copy's number."""
    return kind[: MAX_NAME - _ROOM_FOR_SUFFIX]


def _lettered_names(stem: str) -> Iterator[str]:
    """Yield Goblin A to Goblin Z, then Goblin AA, and so on without end."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield stem + " " + "".join(letters)


def _abbreviations(name: str) -> tuple[str, list[str]]:
    """Return a name's first letter, and the pairs of letters that might stand for it, initials first."""
    words = _WORD.findall(folded(name)) or ["x"]
    first, *later_letters = list("".join(words))
    later_initials = [word[0] for word in words[1:]]
    return first, [first + letter for letter in later_initials + later_letters]


class Names:
    """The names and labels in use at a table, apart from those of the character whose id is `ignoring`.

    One of these serves a whole group of copies, so that the table is not read again for each.
    """

    def __init__(self, scene: Scene, ignoring: str = "") -> None:
        self._scene = scene
        self._ignoring = ignoring
        self._read_table()

    def _read_table(self) -> None:
        self._by_name: dict[str, Combatant] = {}
        self._by_label: dict[str, Combatant] = {}
        self._kind_by_prefix: dict[str, str] = {}
        """The kind whose copies have each prefix in their labels, such as Goblin for the g of g2."""
        self._untried_names: dict[str, Iterator[str]] = {}
        for who in self._scene.table.characters.values():
            if who.id != self._ignoring:
                self._record(who)

    def _record(self, who: Combatant) -> None:
        self._by_name[folded(who.name)] = who
        self._by_label[who.label] = who
        if who.label[-1:].isdigit():
            self._kind_by_prefix[who.label.rstrip(digits)] = who.kind

    def give_name(self, who: Combatant, copy: bool) -> Combatant:
        """Return someone with a free name and label, numbered if they are a `copy` or must be told apart."""
        namesake = self._by_name.get(folded(who.kind))
        if namesake and namesake.hidden and not who.hidden:
            self._rename_as_copy(namesake, who.kind)
            namesake = None
        last_number = self._scene.table.numbers.get(hyphenated(who.kind), 0)
        if namesake:
            # The one with the plain name counts as number 1.
            last_number = max(last_number, 1)

        if not copy and not last_number:
            name = who.kind
        elif who.hidden:
            name = self._take_letter(who.kind)
        else:
            name = self._take_number(who.kind, last_number + 1)
        return self.give_label(who.but(name=name, unnumbered=who.hidden and name != who.kind))

    def _rename_as_copy(self, hidden: Combatant, kind: str) -> None:
        """Have a hidden character give up the plain name, whose absence would tell the players of them."""
        scene = self._scene
        renamed = Names(scene, ignoring=hidden.id).give_name(scene[hidden].but(kind=kind), copy=True)
        scene.put(renamed)
        self._read_table()

    def _take_letter(self, kind: str) -> str:
        stem = _stem(kind)
        untried = self._untried_names.setdefault(stem, _lettered_names(stem))
        return next(name for name in untried if folded(name) not in self._by_name)

    def _take_number(self, kind: str, number: int) -> str:
        stem = _stem(kind)
        while folded(f"{stem} {number}") in self._by_name:
            number += 1
        self._scene.alter(numbers=self._scene.table.numbers | {hyphenated(kind): number})
        return f"{stem} {number}"

    def give_label(self, who: SameCombatant) -> SameCombatant:
        """Return someone with a free label. Anyone whose label is the same as their name gets a new one."""
        who = who.but(label=self._free_label(who))
        if shadowed := self._by_label.get(folded(who.name)):
            self._scene.change(shadowed, label=self._free_label(shadowed, avoid=who.label))
            self._read_table()
        self._record(who)
        return who

    def _free_label(self, who: Combatant, avoid: str = "") -> str:
        is_copy = who.name != who.kind and who.name.startswith(_stem(who.kind) + " ")
        initial, pairs = _abbreviations(who.kind if is_copy else who.name)
        if is_copy:
            suffix = who.name.rpartition(" ")[2].lower()
            preferred = [prefix + suffix for prefix in self._best_first([initial, *pairs], who.kind)]
        else:
            preferred = pairs or [initial]
        numbered = (f"{initial}{number}" for number in count(1))
        return next(label for label in chain(preferred, numbered) if label != avoid and self._is_free(label))

    def _best_first(self, prefixes: list[str], kind: str) -> list[str]:
        """Sort prefixes for a copy's label: its own kind's, then unused ones, then those of other kinds."""
        owners = self._kind_by_prefix
        return sorted(prefixes, key=lambda prefix: (owners.get(prefix) != kind, prefix in owners))

    def _is_free(self, label: str) -> bool:
        return label not in self._by_label and label not in self._by_name


def with_free_label(scene: Scene, who: SameCombatant) -> SameCombatant:
    """Return someone with a label that nobody else at the table has."""
    return Names(scene, ignoring=who.id).give_label(who)
