"""What a verb's declaration says of players. A verb that says nothing is the GM's."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

Guard: TypeAlias = Callable[[Any, Any, Mapping[str, Any]], None]
"""Takes the table, the context and a verb's arguments by name, and refuses what the seat may not do."""


class Power(Struct, frozen=True):
    """Opens a verb to seats. It allows by list, so an option that is added later is the GM's."""

    actor: str = ""
    """The name of the argument that holds whoever acts, who must be the seat's. Empty if none does."""
    options: tuple[str, ...] = ()
    """The keys of the options that are a player's own choice."""
    guard: Guard | None = None
    """Any further condition, such as that it is the seat's turn."""
    needs_approval: bool = False
    """It always waits for the GM's yes."""
    makes_character: bool = False
    """Whoever it brings to the table is the seat's, once the GM has approved."""
    never_waits: bool = False
    """It counts at once even from a seat whose acts wait, as talk does."""
    only_solo: bool = False
    """It is open to seats only at a table that plays with no GM."""
