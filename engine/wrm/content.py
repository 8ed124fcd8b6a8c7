"""The shape of `content/wrm/`."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.core.content_fields import (
    DamageField,
    DiceOrNumber,
    TimeField,
    refers_to,
)
from engine.core.reference import Topic
from engine.core.table import State
from engine.core.text import hyphenated
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.tracker.computer.temper import Temper
from engine.tracker.state import Gift, Monster, Number
from engine.tracker.time.stored import Condition

Attribute: TypeAlias = Literal["warrior", "rogue", "mage"]
ATTRIBUTES: tuple[Attribute, ...] = ("warrior", "rogue", "mage")

Perk: TypeAlias = Literal[
    "armor_penalty", "blood_magic", "champion", "spell_surge", "melee_surge", "ranged_surge",
    "dual_wielding", "double_attack", "reroll", "sixth_sense", "damage_taken", "forage", "circles",
    "best_warrior", "best_rogue", "best_mage", "natural_armor", "worst_casting", "mana_factor",
    "social", "devices", "starting_hp", "hp_advance", "berserk", "halves_weapons", "raises_dead",
    "no_casting", "weapon_dice", "fist_dice", "no_falling",
]  # fmt: skip
"""Everything that a talent or a worn item can do without the GM's judgement."""

Burn: TypeAlias = Literal[
    "damage", "healing", "bubble", "bonus", "radius", "kilograms", "properties", "yards",
    "ball", "colour", "beam", "flash",
]  # fmt: skip
"""Everything about a spell that has a size, which mana burn may increase."""

GearKind: TypeAlias = Literal["weapon", "armor", "shield", "ammunition", "implement", "potion", "gear"]

SILVER = "silver"

HIGHEST_IMPLEMENT = 100
_HIGHEST_IMPLEMENT_LISTED = 8
_IMPLEMENT_ID = lazy_pattern(r"implement-([1-9][0-9]{0,8})")

_GIFT_KINDS: dict[GearKind, str] = {
    "potion": "Potion",
    "weapon": "Weapon",
    "ammunition": "Ammunition",
    "armor": "Armor",
    "shield": "Shield",
    "gear": "Gear",
    "implement": "Implement",
}

Count = Annotated[int, Meta(ge=0)]
PerkValue = Annotated[int, Meta(ge=-100, le=100)]
TalentId = Annotated[str, refers_to("talents", by_id=True)]


class Entry(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The fields that the entries of most content files share."""

    name: str
    about: str = ""
    judged: bool = False
    """The program does nothing with it, and the GM judges its effect."""


class Skill(Entry, frozen=True, kw_only=True):
    attribute: Attribute


class Talent(Entry, frozen=True, kw_only=True):
    perks: dict[Perk, PerkValue] = {}
    repeatable: bool = False
    racial: bool = False
    magical: bool = False
    later: bool = False
    """It comes only by advancing, never at creation."""
    needs: TalentId = ""
    option: str = ""
    """The optional rule that the table must play with."""
    asks: str = ""
    """What must be chosen along with it, such as a craft."""
    chosen: str = ""
    """The answer to `asks`, on a character's own copy."""


class Race(Entry, frozen=True, kw_only=True):
    talents: tuple[TalentId, ...] = ()


class Gear(Entry, frozen=True, kw_only=True):
    """Anything that can be carried. Whatever has `damage` can be attacked with."""

    kind: GearKind = "gear"
    price: Count | None = None
    skill: Annotated[str, refers_to("skills", by_id=True)] = ""
    attribute: Attribute | None = None
    damage: DamageField = ""
    least_damage: int = 0
    explodes: bool = True
    times: Annotated[int, Meta(ge=0, le=20)] = 1
    """How often a monster makes this attack in a turn."""
    range: int = 0
    long: int = 0
    """The distance in yards from which a shot is harder."""
    ranged: bool = False
    two_handed: bool = False
    reloads: bool = False
    device: bool = False
    on_foot: bool = False
    ammunition: Annotated[str, refers_to("gear", by_id=True)] = ""
    ignores_armor: bool = False
    poison: Annotated[str, refers_to("hazards")] = ""
    defense: int = 0
    penalty: int = 0
    fitted: bool = False
    """It hinders anyone but the wearer that it was made for."""
    bundle: Annotated[int, Meta(ge=1)] = 1
    """How many shots the price buys."""
    level: Count = 0
    """The level of an implement."""
    hp: DamageField = ""
    mana: DamageField = ""
    perks: dict[Perk, PerkValue] = {}


class Spell(Entry, frozen=True, kw_only=True):
    circle: Annotated[int, Meta(ge=1, le=4)]
    targets: Count = 0
    hostile: bool = False
    aimed: bool = False
    damage: DamageField = ""
    healing: DamageField = ""
    base: dict[Burn, int] = {}
    """Its sizes without mana burn."""
    burns: tuple[tuple[Burn, int], ...] = ()
    """What a level of burn adds to each size. Burn goes to the first unless the caster says otherwise."""
    lasts: TimeField = ""
    upkeep: TimeField = ""
    """How long 1 mana sustains it, if it can be sustained."""
    cooldown: TimeField = ""
    stasis: bool = False
    revives: bool = False
    summons: Annotated[str, refers_to("bestiary")] = ""
    creates: Annotated[str, refers_to("gear", "magic_items", "weapons", "armor")] = ""


class Hazard(Entry, frozen=True, kw_only=True):
    damage: DamageField = ""
    """Dealt at once."""
    per_yards: Count = 0
    """For a fall, `damage` is dealt once for every so many yards."""
    each_round: DamageField = ""
    resist: int = 0
    """The difficulty of the Warrior check that ends `each_round`. At 0 there is no check."""


class Follower(Entry, frozen=True, kw_only=True):
    """A sort of follower, whom those with the `talent` may bring to the table."""

    talent: TalentId
    kinds: Annotated[tuple[Annotated[str, refers_to("bestiary")], ...], Meta(min_length=1)]
    """The bestiary entries that suit it, with the usual one first."""
    most: Count = 1
    """How many one leader may have at a time. At 0 there is no limit."""


class Footing(Entry, frozen=True, kw_only=True):
    """What a `condition` adds to the attacks of anyone who lacks the `talent` for it."""

    condition: Annotated[str, refers_to("conditions", by_id=True)]
    attack: PerkValue
    talent: TalentId


class WrmMonster(Monster, frozen=True, kw_only=True):
    """A stat block of the bestiary."""

    warrior: Number = 3
    rogue: Number = 3
    mage: Number = 3
    mana: Number = 0
    defense: Number = 7
    """Its Defense before `armor` and worn gear."""
    armor: Number = 0
    attack: Number | None = None
    """If set, it is added to attacks in place of attribute and skill."""
    attacks: tuple[Gear, ...] = ()
    skills: tuple[Annotated[str, refers_to("skills")], ...] = ()
    talents: tuple[Annotated[str, refers_to("talents")], ...] = ()
    spells: tuple[Annotated[str, refers_to("spells")], ...] = ()
    gear: tuple[tuple[str, DiceOrNumber], ...] = ()

    def dice(self) -> list[str | int]:
        damages = [attack.damage for attack in self.attacks]
        counts = [count for _, count in self.gear]
        return [self.hp, *damages, *counts]


class Circle(State, frozen=True, forbid_unknown_fields=True):
    """The numbers that all spells of one circle share. `ritual` is the least time that a ritual takes."""

    mana: int
    dl: int
    price: int
    ritual: str
    participants: int


class Rules(State, frozen=True, forbid_unknown_fields=True):
    """The numbers of `rules.toml`."""

    levels: int
    highest: int
    skills: int
    silver: int
    rich_silver: int
    base_hp: int
    mana_per_mage: int
    base_defense: int
    skill_bonus: int
    fate_bonus: int
    fixed_opposed: int
    long_range: int
    off_hand: int
    wounded: int
    sustaining: int
    unfitted: int
    herbalism: int
    active_healing: int
    implement_mana: int
    charge_cost: int
    flat_advance: int
    calm_dl: int
    body_warm: str
    crushing: tuple[str, ...]
    difficulties: dict[str, int]
    manoeuvres: dict[str, int]
    circles: tuple[Circle, Circle, Circle, Circle]
    unarmed: Gear

    def circle_of(self, spell: Spell) -> Circle:
        return self.circles[spell.circle - 1]


class Names(Struct, frozen=True):
    first: tuple[str, ...]
    last: tuple[str, ...]


class WrmContent(Struct, frozen=True):
    rules: Rules
    names: Names
    reference: Mapping[str, Topic]
    skills: dict[str, Skill]
    talents: dict[str, Talent]
    races: dict[str, Race]
    spells: dict[str, Spell]
    weapons: dict[str, Gear]
    armor: dict[str, Gear]
    gear: dict[str, Gear]
    magic_items: dict[str, Gear]
    hazards: dict[str, Hazard]
    followers: dict[str, Follower]
    footings: dict[str, Footing]
    conditions: dict[str, Condition]
    bestiary: Mapping[str, WrmMonster]
    tempers: Mapping[str, Temper]

    def all_gear(self) -> dict[str, Gear]:
        """Return the gear of all four files, by id."""
        return self.weapons | self.armor | self.gear | self.magic_items

    def wares(self) -> dict[str, Gear | Spell]:
        """Return everything that can be bought or given, by id."""
        return {**self.all_gear(), **self.spells}

    def unlisted_implement(self, name: str) -> Gear | None:
        """Make the implement that a name such as "implement 7" asks for, unless the content lists it.

        Its price is that of level 1 times its level.
        """
        key = hyphenated(name)
        matched = _IMPLEMENT_ID.fullmatch(key)
        if matched is None or key in self.all_gear():
            return None
        level = int(matched[1])
        if level > HIGHEST_IMPLEMENT:
            raise Malformed(f"An implement's level is at most {HIGHEST_IMPLEMENT}.")
        first = self.magic_items.get("implement-1")
        about = (
            f"A staff, ring or the like, of level {level}. It holds {level * self.rules.implement_mana} mana "
            f"and {level} circles of spells, and adds {level} to casting while charged."
        )
        price = level * first.price if first and first.price is not None else None
        return Gear(name=f"Implement {level}", about=about, kind="implement", level=level, price=price)

    def gifts(self) -> list[Gift]:
        levels = range(1, _HIGHEST_IMPLEMENT_LISTED + 1)
        implements = filter(None, (self.unlisted_implement(f"implement-{level}") for level in levels))
        gear = sorted(
            [*self.all_gear().values(), *implements], key=lambda gear: list(_GIFT_KINDS).index(gear.kind)
        )
        return [
            Gift(SILVER, "Money"),
            *(Gift(thing.name, _GIFT_KINDS[thing.kind], thing, thing.about) for thing in gear),
            *(Gift(spell.name, "Spell", spell, spell.about) for spell in self.spells.values()),
        ]
