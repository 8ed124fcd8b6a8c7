"""What the ready-made characters of every game have in common."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from engine.core.lookup import find


class Archetype(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A ready-made character. It only fills in a draft, so no table keeps a copy of it."""

    title: str
    motto: str
    name: str
    """The name that is suggested, from which their portrait is dealt."""


ArchetypeT = TypeVar("ArchetypeT", bound=Archetype)


def of_shape(entries: Sequence[Struct], shape: type[ArchetypeT]) -> list[ArchetypeT]:
    return [entry for entry in entries if isinstance(entry, shape)]


def archetype_called(title: str, entries: Sequence[Struct], shape: type[ArchetypeT]) -> ArchetypeT:
    return find(title, [(entry.title, "", entry) for entry in of_shape(entries, shape)], "archetype")
