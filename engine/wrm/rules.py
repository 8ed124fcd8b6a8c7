"""The shape of `content/wrm/`."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.core.reference import Topic
from engine.core.table import State
from engine.tracker.state import Condition, Monster, Number

Attribute: TypeAlias = Literal["warrior", "rogue", "mage"]
ATTRIBUTES: tuple[Attribute, ...] = ("warrior", "rogue", "mage")

Perk: TypeAlias = Literal[
    "armor_penalty", "blood_magic", "champion", "spell_surge", "melee_surge", "ranged_surge",
    "dual_wielding", "double_attack", "reroll", "sixth_sense", "damage_taken", "forage", "circles",
    "best_warrior", "best_rogue", "best_mage", "natural_armor", "worst_casting", "mana_factor",
    "social", "devices", "starting_hp", "hp_advance", "berserk", "halves_weapons", "raises_dead",
    "no_casting", "weapon_dice", "fist_dice", "no_falling",
]  # fmt: skip
"""All that a talent or a worn item can do by itself."""

Burn: TypeAlias = Literal[
    "damage", "healing", "bubble", "bonus", "radius", "kilograms", "properties", "yards",
    "ball", "colour", "beam", "flash",
]  # fmt: skip


class Entry(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`judged` marks one whose effect is the GM's to judge."""

    name: str
    about: str = ""
    judged: bool = False


class Skill(Entry, frozen=True, kw_only=True):
    attribute: Attribute


class Talent(Entry, frozen=True, kw_only=True):
    """`asks` names a choice that comes with it, and `chosen` holds the answer on a character."""

    perks: dict[Perk, int] = {}
    repeatable: bool = False
    racial: bool = False
    magical: bool = False
    later: bool = False
    needs: str = ""
    option: str = ""
    asks: str = ""
    chosen: str = ""


class Race(Entry, frozen=True, kw_only=True):
    talents: tuple[str, ...] = ()


class Gear(Entry, frozen=True, kw_only=True):
    """Anything carried. With `damage` it can strike; `long` is the distance from which a shot is harder."""

    kind: Literal["weapon", "armor", "shield", "ammunition", "implement", "potion", "gear"] = "gear"
    price: int | None = None
    skill: str = ""
    attribute: Attribute | None = None
    damage: str = ""
    least_damage: int = 0
    explodes: bool = True
    times: Annotated[int, Meta(ge=0, le=20)] = 1
    range: int = 0
    long: int = 0
    ranged: bool = False
    two_handed: bool = False
    reloads: bool = False
    device: bool = False
    on_foot: bool = False
    ammunition: str = ""
    ignores_armor: bool = False
    poison: str = ""
    defense: int = 0
    penalty: int = 0
    fitted: bool = False
    bundle: int = 1
    level: int = 0
    hp: str = ""
    mana: str = ""
    perks: dict[Perk, int] = {}


class Spell(Entry, frozen=True, kw_only=True):
    """`base` holds its sizes, and `burns` what a level of burn adds to each; the first is the default."""

    circle: Annotated[int, Meta(ge=1, le=4)]
    targets: int = 0
    hostile: bool = False
    aimed: bool = False
    damage: str = ""
    healing: str = ""
    base: dict[Burn, int] = {}
    burns: tuple[tuple[Burn, int], ...] = ()
    lasts: str = ""
    upkeep: str = ""
    cooldown: str = ""
    stasis: bool = False
    revives: bool = False
    summons: str = ""
    creates: str = ""


class Hazard(Entry, frozen=True, kw_only=True):
    """`damage` falls at once, for each `per_yards` if that is set; `each_round` until a check at `resist`."""

    damage: str = ""
    per_yards: int = 0
    each_round: str = ""
    resist: int = 0


class Beast(Monster, frozen=True, kw_only=True):
    """`defense` leaves out `armor` and worn gear. `attack`, if set, stands for attribute and skill."""

    warrior: Number = 3
    rogue: Number = 3
    mage: Number = 3
    mana: Number = 0
    defense: Number = 7
    armor: Number = 0
    attack: Number | None = None
    attacks: tuple[Gear, ...] = ()
    skills: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    gear: tuple[tuple[str, str | int], ...] = ()

    def dice(self) -> list[str | int]:
        return [self.hp, *(one.damage for one in self.attacks), *(count for _, count in self.gear)]


class Circle(State, frozen=True, forbid_unknown_fields=True):
    mana: int
    dl: int
    price: int
    ritual: str
    participants: int


class Rules(State, frozen=True, forbid_unknown_fields=True):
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


class Names(Struct, frozen=True):
    first: tuple[str, ...]
    last: tuple[str, ...]


class WrmContent(Struct, frozen=True):
    rules: Rules
    names: Names
    reference: dict[str, Topic]
    skills: dict[str, Skill]
    talents: dict[str, Talent]
    races: dict[str, Race]
    spells: dict[str, Spell]
    weapons: dict[str, Gear]
    armor: dict[str, Gear]
    gear: dict[str, Gear]
    magic_items: dict[str, Gear]
    hazards: dict[str, Hazard]
    conditions: dict[str, Condition]
    bestiary: dict[str, Beast]

    def goods(self) -> dict[str, Gear]:
        return self.weapons | self.armor | self.gear | self.magic_items

    def wares(self) -> dict[str, Gear | Spell]:
        return {**self.goods(), **self.spells}
