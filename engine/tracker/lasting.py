"""The vocabulary of what an effect does while it lasts, which spells, conditions, feats and marks share.

To use it, put on an `Effect` whose `does` is a `Lasting`, with the `level` and `dc` of whoever caused it.
The game then turns each amount by level into a number, and the effect keeps those. Only Empress plays it.
"""

from collections.abc import Collection
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.core.content_fields import DamageField
from engine.core.table import State
from engine.core.text import folded

ByLevel: TypeAlias = Annotated[str | int, Meta(extra={"form": "amount"})]
"""A number, or an amount such as "1d6 + level" or "-25 - 2 per level above 3"."""
Saving: TypeAlias = Literal["toughness", "dexterity", "mind", "spirit"]
Reach: TypeAlias = Literal["melee", "missile"]
Stat: TypeAlias = Literal[
    "rolls", "attack", "save", "check", "skill", "damage", "initiative", "move",
    "hit class", "attacks against", "damage taken", "damage taken per die",
    "toughness", "dexterity", "mind", "spirit", "luck",
]  # fmt: skip
"""What a modifier changes. "rolls" is every attack, save and check, and an ability means its score."""
_SCALABLE = ("damage", "damage taken", "move", "toughness", "dexterity", "mind", "spirit", "luck")
Act: TypeAlias = Literal["attack", "cast", "speak", "move", "see", "use weapons"]
Trigger: TypeAlias = Literal["hurt", "attacks", "casts", "hostile", "fight ends", "temp hp gone"]
"""What ends an effect early. "hostile" is an attack, or a spell cast on the other side."""
DECLARED = "declared"
"""The mark of an effect that holds the points of its pool that are set aside for the next roll."""


class Word(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of the vocabulary, in which a misspelt field is an error."""


class Circumstance(Word, frozen=True, kw_only=True):
    """Limits a rule to attacks of one `reach`, to any one situation in `when`, and to none in `unless`.

    A situation is any word given with `situation=`, the name of an effect, or one that the table knows:
    a save's ability, a skill, "spell", "attack", "weapon", "natural", "magical", "mundane", "armor",
    "caster", "against its caster", a spell's tag, a weapon's group, or the kind of creature that attacks.
    """

    reach: Reach | None = None
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def applies(self, situations: Collection[str]) -> bool:
        """Say whether the rule holds in these situations. Whatever is not "magical" is "mundane"."""
        active = {folded(situation) for situation in situations}
        if "spell" in active:
            active.add("magical")
        if "magical" not in active:
            active.add("mundane")
        if self.reach and self.reach not in active:
            return False
        if not active.isdisjoint(map(folded, self.unless)):
            return False
        return not self.when or not active.isdisjoint(map(folded, self.when))


class Modifier(Circumstance, frozen=True, kw_only=True):
    """A change to a number or a roll. In `percent`, it suits damage, damage taken, move and abilities."""

    on: Stat
    by: ByLevel
    percent: bool = False

    def __post_init__(self) -> None:
        if self.percent and self.on not in _SCALABLE:
            raise ValueError(f"A modifier on {self.on} cannot be a percentage.")


class Workings(Word, frozen=True, kw_only=True):
    """What an effect does for as long as it lasts."""

    # Numbers
    modifiers: tuple[Modifier, ...] = ()
    hit_class: dict[Reach, Annotated[int, Meta(ge=1, le=100)]] = {}
    """A Hit Class that takes the place of their own, if it is better."""
    temp_hp: ByLevel = 0
    """Temporary hit points, of which any that are left go when it ends."""
    pool: ByLevel = 0
    """Points to spend on attacks, saves and checks. It ends with the last of them."""
    fails_saves: bool = False

    # Acting
    loses_turns: bool = False
    helpless: bool = False
    """They lose their turns, and cannot defend themselves."""
    absent: bool = False
    """They are out of the world: they lose their turns, and no attack, damage or spell reaches them."""
    cannot: tuple[Act, ...] = ()
    pace: Literal["", "double", "half"] = ""
    """Doubles or halves their actions and their movement."""
    sweeps: bool = False
    """In melee, one action attacks each of the foes whom they name."""
    behaves: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    """What they do with a turn: one of these, rolled as it starts."""

    # Protection
    ignores: tuple[Circumstance, ...] = ()
    """Damage that does nothing to them."""
    unseen: bool = False
    sees_unseen: bool = False
    doubles: ByLevel = 0
    """Images that draw attacks. It ends with the last of them."""
    sanctuary: Saving | None = None
    """The save that each foe must pass, once, to attack them."""
    blocks_spells: Annotated[int, Meta(ge=0, le=6)] = 0
    """Spells of this level and below do nothing to them."""
    turns_spells: bool = False
    """A spell aimed at them alone, and not by touch, strikes its own caster."""
    immune: tuple[str, ...] = ()
    """The spells that do nothing to them, each by its name or by a word such as "charm"."""

    # Time
    hurts: Annotated[tuple[DamageField, ...], Meta(max_length=100)] = ()
    """The damage of each round in turn, of which the last repeats. "0" is a round without any."""
    damage_type: str = ""
    """The situation that its damage counts as, such as "fire"."""
    save_ends: Saving | None = None
    """A save that they make each round, and that ends it."""
    ends_on: tuple[Trigger, ...] = ()


class Aftermath(Word, frozen=True, kw_only=True):
    """What follows when an effect ends: damage, another effect, or both. Passing the `save` avoids it."""

    name: str = ""
    lasts: Annotated[str, Meta(extra={"form": "lasts"})] = ""
    does: Workings | None = None
    hurts: DamageField = ""
    save: Saving | None = None
    even_if_cured: bool = False
    """It also follows an effect that is cured or dispelled."""


class Lasting(Workings, frozen=True, kw_only=True):
    """What an effect does while it lasts, and `then` when it ends."""

    then: Aftermath | None = None

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same on everyone at all times, having nothing to roll, use up or count."""
        if self.temp_hp or self.pool or self.doubles or self.hurts or self.save_ends:
            return False
        return all(isinstance(modifier.by, int) for modifier in self.modifiers)


def percent_change(number: int, percent: int) -> int:
    """Return what a percentage adds to a number. The result is rounded up, and is never below 0."""
    if number <= 0:
        return 0
    return max(-number, ceil(Fraction(number * percent, 100)))
