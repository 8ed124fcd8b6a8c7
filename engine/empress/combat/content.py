"""The shape of `content/empress/combat.toml`."""

from typing import Literal, TypeAlias

from engine.core.table import State

StanceName: TypeAlias = Literal["guard", "press"]
STANCE_NAMES: tuple[StanceName, ...] = ("guard", "press")
BandName: TypeAlias = Literal["point-blank", "short", "medium", "long", "beyond"]
Deed: TypeAlias = Literal["attack", "change target", "advance", "retreat", "run", "guard", "other"]
"""What someone may be warned against. "other" is any other use of their action."""


class Stance(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a stance adds to hit and to Hit Class."""

    attack: int
    defense: int


class RangeBand(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a distance means for a missile weapon. `combat.toml` explains each number."""

    penalty_column: Literal[0, 1, 2]
    scatter_steps: int
    scatter_targets: int
    in_range: bool = True


class Combat(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The numbers of `combat.toml`, of which a table keeps no copy."""

    stances: dict[StanceName, Stance]
    extreme_stance_multiple: int
    range_bands: dict[BandName, RangeBand]
    reach_multiples: dict[Literal["plain", "reach"], int]
