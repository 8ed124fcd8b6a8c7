"""The parts of a stat block: named actions with typed damage, traits, saves and abilities."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr

from engine.core.content_fields import DamageOrNumber
from engine.core.table import State
from engine.core.text import checked_text, folded, name_from
from engine.dice.printed import parse_points
from engine.refusal import Malformed
from engine.tracker.state import Number

MAX_USES = 99
MAX_ENTRIES = 100
RECHARGE_DIE = 6
PLAIN_ATTACK = "Attack"
MULTIATTACK = "Multiattack"
ABILITIES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
"""The names that have a usual short form. Any other name will do for an ability, too."""

Kind: TypeAlias = Literal["action", "bonus", "reaction", "legendary", "free"]
"""When an action is taken. Only a plain "action" uses up the turn."""
Refill: TypeAlias = Literal["sleep", "turn"]
Uses = Annotated[int, Meta(ge=0, le=MAX_USES)]


class Damage(State, frozen=True, forbid_unknown_fields=True):
    """One part of an action's damage, such as 2d6 fire. It may have no `type`."""

    dice: DamageOrNumber
    type: str = ""

    def __post_init__(self) -> None:
        try:
            parse_points(str(self.dice))
            force_setattr(self, "type", folded(checked_text(self.type)))
        except Malformed as fault:
            raise ValueError(str(fault)) from None

    def __str__(self) -> str:
        return f"{self.dice} {self.type}".strip()


class NamedAction(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Something that a creature can do.

    With an `attack` bonus it rolls to hit. With only a `dc`, its targets make the `save` of that name,
    and take no damage on a success, or `half`. With both, a target that is hit also saves, against
    whatever the `text` says. With neither, its damage is simply dealt, if it has any.
    """

    name: str
    text: str = ""
    attack: Number | None = None
    dc: Number | None = None
    save: str = ""
    half: bool = False
    damage: tuple[Damage, ...] = ()
    kind: Kind = "action"
    cost: Annotated[int, Meta(ge=1, le=MAX_USES)] = 1
    """How many of the creature's legendary actions it takes, if that is its kind."""
    uses: Uses = 0
    """How often it can be used until its `refill`. 0 is no limit."""
    refill: Refill = "sleep"
    recharge: Annotated[int, Meta(ge=0, le=RECHARGE_DIE)] = 0
    """Once used, it is spent until a d6 at the start of its owner's turn reaches this."""

    def __post_init__(self) -> None:
        try:
            force_setattr(self, "name", name_from(self.name))
            checked_text(self.text)
            checked_text(self.save)
        except Malformed as fault:
            raise ValueError(str(fault)) from None

    @property
    def key(self) -> str:
        return folded(self.name)

    @property
    def needs_target(self) -> bool:
        return self.attack is not None or self.dc is not None or bool(self.damage)

    @property
    def limit(self) -> int:
        """How many uses it has when full, or 0 if they never run out."""
        return self.uses or (1 if self.recharge else 0)

    @property
    def recharge_faces(self) -> str:
        """The faces on which it recharges, as books print them: 5-6, or 6."""
        return f"{self.recharge}-{RECHARGE_DIE}" if self.recharge < RECHARGE_DIE else str(self.recharge)


class Trait(State, frozen=True, forbid_unknown_fields=True):
    """A named piece of text, such as a special ability or a speed. No rule reads it."""

    name: str
    text: str = ""

    def __post_init__(self) -> None:
        try:
            force_setattr(self, "name", name_from(self.name))
            checked_text(self.text)
        except Malformed as fault:
            raise ValueError(str(fault)) from None


def ability_key(name: str) -> str:
    """Return the one spelling of an ability's name, such as dex for Dexterity."""
    return ABILITIES.get(folded(name), folded(name))


def number_called(numbers: Mapping[str, int], name: str) -> int | None:
    """Look up an ability, a save or a skill, however either side spells it."""
    key = ability_key(name)
    return next((number for known, number in numbers.items() if ability_key(known) == key), None)


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


BLOCK_FIELDS = (
    "actions",
    "multiattack",
    "legendary",
    "abilities",
    "saves",
    "skills",
    "resists",
    "immune",
    "vulnerable",
    "traits",
)
"""The fields that a bestiary's entry and a creature share, beyond the plain numbers."""
