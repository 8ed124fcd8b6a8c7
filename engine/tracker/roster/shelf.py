"""Monsters by id, in a form that also finds them by name at once."""

from collections.abc import Mapping
from functools import cached_property

from engine.core.text import hyphenated
from engine.tracker.state import Monster


class Shelf(dict[str, Monster]):
    """A bestiary with an index of names. The index is made once, so a shelf must never be changed."""

    @cached_property
    def _keys_by_name(self) -> dict[str, str]:
        return {hyphenated(monster.name): key for key, monster in self.items()}

    def key_of(self, name: str) -> str | None:
        """Give the id of the last entry with this name, if there is one."""
        return self._keys_by_name.get(hyphenated(name))


def shelved(entries: Mapping[str, object]) -> Shelf:
    if isinstance(entries, Shelf):
        return entries
    return Shelf({key: entry for key, entry in entries.items() if isinstance(entry, Monster)})
