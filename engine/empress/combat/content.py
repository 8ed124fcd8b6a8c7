"""The shape of `content/empress/combat.toml` and `feats.toml`."""

from typing import Annotated, Literal, TypeAlias

from engine.core.content_fields import TimeField, refers_to
from engine.core.table import State

StanceName: TypeAlias = Literal["guard", "press"]
STANCE_NAMES: tuple[StanceName, ...] = ("guard", "press")
BandName: TypeAlias = Literal["point-blank", "short", "medium", "long", "beyond"]
Conduct: TypeAlias = Literal["attack", "change target", "advance", "retreat", "run", "guard", "aid", "other"]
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


class Compulsion(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What an effect `forbids`, and the `urge` that its bearer has instead."""

    urge: str
    forbids: tuple[Conduct, ...]
    flees: bool = False
    """A foe whom the computer plays runs from the fight."""


class Feat(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A feat that the table knows by name. `feats.toml` explains how long its `condition` lasts.

    It `needs` a trait or mark of that name. One `made_with` something other than a weapon does no damage.
    """

    name: str
    about: str = ""
    size: Literal["trivial", "minor", "major"] | None = None
    condition: Annotated[str, refers_to("conditions")] = ""
    on_self: bool = False
    brief: bool = False
    lasts: TimeField = ""
    needs: str = ""
    made_with: str = ""


class Combat(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The numbers of `combat.toml`, of which a table keeps no copy."""

    stances: dict[StanceName, Stance]
    extreme_stance_multiple: int
    range_bands: dict[BandName, RangeBand]
    compulsions: dict[str, Compulsion]
    restraints: tuple[str, ...]
    body_weapons: tuple[str, ...]
    reach_multiples: dict[Literal["plain", "reach"], int]
    ammunition: dict[str, str]
    """What a weapon shoots, by its name or by one of its groups."""
