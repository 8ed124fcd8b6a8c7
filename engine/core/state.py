"""The base of everything that a table stores."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from msgspec import Struct

Value = TypeVar("Value")


class _Kept(Generic[Value]):
    """A property of a frozen struct that is worked out once for each copy.

    It does the job of `functools.cached_property`, which before Python 3.12 takes a slow lock each time.
    """

    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out = work_out
        self._name = work_out.__name__

    def __get__(self, owner: object, owner_type: type | None = None) -> Value:
        value = owner.__dict__[self._name] = self._work_out(owner)
        return value


if TYPE_CHECKING:
    # Type checkers know this one for a property, and so understand a `Self` in it.
    from functools import cached_property as kept
else:
    kept = _Kept

__all__ = ["State", "kept"]


class State(Struct, frozen=True, omit_defaults=True):
    """The base of everything that is stored. Saves omit defaults, so a released default never changes."""

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self:
            """Return a copy with these fields changed."""

    else:
        # A method of our own around this would double the cost of every change.
        but = Struct.__replace__

    def format_needed(self) -> int:
        """Return the oldest save format that can hold this whole.

        A class with a field that format 1 lacks overrides this, to return 2 while that field is in use.
        Saves ask the table, which asks its characters. Each of those must ask its own parts.
        """
        return 1
