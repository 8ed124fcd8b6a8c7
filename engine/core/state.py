"""The base of everything that a table stores."""

from typing import Self

from msgspec import Struct, structs


class State(Struct, frozen=True, omit_defaults=True):
    """The base of everything that is stored. Saves omit defaults, so a released default never changes."""

    def but(self, **changes: object) -> Self:
        """Return a copy with these fields changed."""
        return structs.replace(self, **changes)

    def format_needed(self) -> int:
        """Return the oldest save format that can hold this whole.

        A class with a field that format 1 lacks overrides this, to return 2 while that field is in use.
        Saves ask the table, which asks its characters. Each of those must ask its own parts.
        """
        return 1
