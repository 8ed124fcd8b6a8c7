"""The shape of the oracle's numbers, which are the same for every game."""

from msgspec import Struct


class Oracle(Struct, frozen=True, forbid_unknown_fields=True):
    """One die says yes or no, and another may add a twist. `content/oracle.toml` explains each field."""

    die: int
    twist_die: int
    but_up_to: int
    and_from: int
    usual: str
    yes_from: dict[str, int]
