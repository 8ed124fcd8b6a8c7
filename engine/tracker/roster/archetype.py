"""What the ready-made characters of every game have in common."""

from msgspec import Struct


class Archetype(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A ready-made character. It only fills in a draft, so no table keeps a copy of it."""

    title: str
    motto: str
    name: str
    """The name that is suggested, from which their portrait is dealt."""
