"""The shape of `content/wrm/`."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from engine.core.content_fields import DiceField, DiceOrNumber, TimeField, naming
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

Count = Annotated[int, Meta(ge=0)]
TalentId = Annotated[str, naming("talents", by_id=True)]


class Entry(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`judged` marks one whose effect is the GM's to judge."""

    name: str
    about: str = ""
    judged: bool = False


class Skill(Entry, frozen=True, kw_only=True):
    attribute: Attribute


class Talent(Entry, frozen=True, kw_only=True):
    """`asks` names a choice that comes with it, and `chosen` holds the answer on a character."""

    perks: dict[Perk, Annotated[int, Meta(ge=-100, le=100)]] = {}
    repeatable: bool = False
    racial: bool = False
    magical: bool = False
    later: bool = False
    needs: TalentId = ""
    option: str = ""
    asks: str = ""
    chosen: str = ""


class Race(Entry, frozen=True, kw_only=True):
    talents: tuple[TalentId, ...] = ()


class Gear(Entry, frozen=True, kw_only=True):
    """Anything carried. With `damage` it can strike; `long` is the distance from which a shot is harder."""

    kind: Literal["weapon", "armor", "shield", "ammunition", "implement", "potion", "gear"] = "gear"
    price: Count | None = None
    skill: Annotated[str, naming("skills", by_id=True)] = ""
    attribute: Attribute | None = None
    damage: DiceField = ""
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
    ammunition: Annotated[str, naming("gear", by_id=True)] = ""
    ignores_armor: bool = False
    poison: Annotated[str, naming("hazards")] = ""
    defense: int = 0
    penalty: int = 0
    fitted: bool = False
    bundle: Annotated[int, Meta(ge=1)] = 1
    level: Count = 0
    hp: DiceField = ""
    mana: DiceField = ""
    perks: dict[Perk, Annotated[int, Meta(ge=-100, le=100)]] = {}


class Spell(Entry, frozen=True, kw_only=True):
    """`base` holds its sizes, and `burns` what a level of burn adds to each; the first is the default."""

    circle: Annotated[int, Meta(ge=1, le=4)]
    targets: Count = 0
    hostile: bool = False
    aimed: bool = False
    damage: DiceField = ""
    healing: DiceField = ""
    base: dict[Burn, int] = {}
    burns: tuple[tuple[Burn, int], ...] = ()
    lasts: TimeField = ""
    upkeep: TimeField = ""
    cooldown: TimeField = ""
    stasis: bool = False
    revives: bool = False
    summons: Annotated[str, naming("bestiary")] = ""
    creates: Annotated[str, naming("gear", "magic_items", "weapons", "armor")] = ""


class Hazard(Entry, frozen=True, kw_only=True):
    """`damage` falls at once, for each `per_yards` if that is set; `each_round` until a check at `resist`."""

    damage: DiceField = ""
    per_yards: Count = 0
    each_round: DiceField = ""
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
    skills: tuple[Annotated[str, naming("skills")], ...] = ()
    talents: tuple[Annotated[str, naming("talents")], ...] = ()
    spells: tuple[Annotated[str, naming("spells")], ...] = ()
    gear: tuple[tuple[str, DiceOrNumber], ...] = ()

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


SILVER = "silver"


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

    def gift_names(self) -> list[str]:
        return [SILVER, *(ware.name for ware in self.wares().values())]
