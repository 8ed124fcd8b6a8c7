"""The shape of a game's `tempers.toml`, which says how those whom the computer plays behave."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.core.table import State

PLAIN = "plain"
"""The id of the temper of anyone who has been given none."""

Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Aim: TypeAlias = Literal["anyone", "weakest", "attacker", "menace"]


class Breaking(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One state of affairs in which a foe runs. Both parts must hold, and each is a percentage."""

    hp_left: Percent = 100
    """At most this much of their own hit points is left."""
    friends_lost: Percent = 0
    """At least this many of the others on their side have fallen or fled."""


class Temper(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whom they strike, below what percentage of hit points they heal, and when they run."""

    name: str
    about: str = ""
    strikes: Aim = "anyone"
    heals_self: Percent = 0
    heals_friends: Percent = 0
    flees: tuple[Breaking, ...] = ()


def as_stored(temper_id: str) -> str:
    """Swap an id that equals `PLAIN` for that very string, since only then does a save leave it out."""
    return PLAIN if temper_id == PLAIN else temper_id
