"""The shape of `content/empress/`. Lengths of time are written as in commands, such as 30min."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from engine.core.content_fields import (
    DamageField,
    DamageOrNumber,
    TimeField,
    refers_to,
)
from engine.core.reference import Topic
from engine.empress.basics import Ability as Ability
from engine.empress.basics import Data as Data
from engine.empress.basics import Few as Few
from engine.empress.basics import Malady as Malady
from engine.empress.checks.content import Duty, Spoilage
from engine.empress.combat.content import Combat, Conduct, Feat
from engine.empress.magic.vocabulary import Kinds
from engine.empress.magic.vocabulary import Spell as Spell
from engine.tracker.computer.temper import Temper
from engine.tracker.state import Gift, Monster, Number, Team
from engine.tracker.time.stored import Condition, Target

ABILITIES: tuple[Ability, ...] = ("toughness", "dexterity", "mind", "spirit", "luck")
SAVES: tuple[Ability, ...] = ("toughness", "dexterity", "mind", "spirit")
VITAL: dict[Ability, Ability] = {"toughness": "dexterity", "spirit": "mind"}
"""Each vital ability, and the other of its pair."""

Harm: TypeAlias = Literal["fatigue", "damage", "loss"]
HARMS: tuple[Harm, ...] = ("fatigue", "damage", "loss")
RollKind: TypeAlias = Literal["attack", "damage", "save", "check", "skill"]
ROLL_KINDS: tuple[RollKind, ...] = ("attack", "damage", "save", "check", "skill")
Alignment: TypeAlias = Literal["lawful", "neutral", "chaotic"]
ALIGNMENTS: tuple[Alignment, ...] = ("lawful", "neutral", "chaotic")
Piercing: TypeAlias = Literal["plain", "penetrating", "breaching", "glancing"]
Magic: TypeAlias = Literal["sorcery", "mysticism"]
Order: TypeAlias = Literal["individual", "fixed", "group", "simplified"]
TEAMS: tuple[Team, ...] = ("party", "foes")
COINS = ("silver", "gold")
USUAL_SILVER_PER_GOLD = 50
"""The rate at tables that were made before the rules had one."""


class Entry(Data, frozen=True, kw_only=True):
    """Something with a name. If it is `judged`, the GM plays its effect or a part of it."""

    name: str
    about: str = ""
    judged: bool = False


GearKind: TypeAlias = Literal["weapon", "armor", "shield", "thing"]


class Gear(Entry, frozen=True, kw_only=True):
    """A weapon, an armor, a shield or a plain thing.

    `groups` are the proficiencies that cover it. `load` is in rounds. `ceiling` is a shield's highest AC.
    """

    kind: GearKind = "weapon"
    damage: DamageField = ""
    to_hit: Number = 0
    groups: tuple[str, ...] = ()
    ranges: tuple[Number, Number, Number] | None = None
    in_sight: bool = False
    thrown: bool = False
    piercing: Piercing = "plain"
    power_only: bool = False
    two_handed: bool = False
    reach: bool = False
    backstab: bool = False
    metal: bool = False
    improvised: bool = False
    simple: bool = False
    loads: Literal["", "crossbow", "powder", "magazine"] = ""
    load: Few = 0
    shots: Annotated[int, Meta(ge=1, le=1_000)] = 1
    scatters: bool = False
    ac: Number = 0
    ceiling: Number = 0
    size: Literal["buckler", "medium", "large"] = "medium"

    @property
    def ranged(self) -> bool:
        return self.ranges is not None or self.in_sight


class Edge(Data, frozen=True, kw_only=True):
    """A modifier in one situation. On "dexterity" it moves the score, and an `aura` reaches others too."""

    when: str = ""
    by: Number
    on: Literal["rolls", "save", "spirit", "dexterity", "luck", "encounters"] = "spirit"
    aura: bool = False


class TrialOutcome(Data, frozen=True, kw_only=True):
    """What comes of passing or failing a quirk's trial.

    `amount` is rolled once. It is the `harm` or the passing drop in `abilities`, or the effect's rounds.
    """

    text: str = ""
    amount: DamageField = ""
    abilities: tuple[Ability, ...] = ()
    harm: Harm | None = None
    effect: str = ""
    mods: dict[Target, Number] = {}
    lasts: TimeField = ""
    hurts: DamageField = ""
    shock: Number = 0


Occasion: TypeAlias = Literal[
    "asked", "gained", "day", "morning", "sleep", "first attack", "wound", "kill", "friendly spell",
    "turn", "cut by metal",
]  # fmt: skip


class Trial(Data, frozen=True, kw_only=True):
    """What a quirk puts its bearer through: a save, a Luck test, a chance of `one_in`, or a price.

    It is skipped in the situation `unless`. With `again`, a failure is tried anew each round. One of each
    "turn" comes only `during` an effect. It is failed if an onlooker passes the skill `noticed_by`.
    """

    when: Occasion = "asked"
    save: Ability | None = None
    dc: Number = 10
    one_in: Few = 0
    costs: dict[str, Few] = {}
    unless: str = ""
    again: bool = False
    failed: TrialOutcome | None = None
    passed: TrialOutcome | None = None
    during: str = ""
    restrained: TrialOutcome | None = None
    """What takes the place of a lingering failure if they are held back from it."""
    noticed_by: Annotated[str, refers_to("skills", by_id=True)] = ""

    def format_needed(self) -> int:
        if self.during or self.noticed_by or self.restrained:
            return 2
        return 2 if self.when in ("turn", "cut by metal") else 1


class Variant(Data, frozen=True, kw_only=True):
    name: str
    edges: tuple[Edge, ...] = ()
    move: Number = 0


Perk: TypeAlias = Literal[
    "no_magician", "wealth", "skill", "skill_every", "spell", "mark",
    "no_armor", "no_healing", "metal_hurts", "unstable", "trauma",
]  # fmt: skip


class Quirk(Entry, frozen=True, kw_only=True):
    """A trait, mark or disorder. `level` is a trait's or mark's, or the Spirit modifier of a disorder's row.

    Each of `rolls` is a die, with a variant for each face. `asks` is what its bearer must choose.
    They are warned against the acts that it `forbids`, and against putting away the thing that it `shows`.
    """

    level: Number = 0
    alignment: Alignment = "neutral"
    asks: Literal["", "situation", "skill", "spell"] = ""
    code: bool = False
    scores: dict[Ability, Number] = {}
    loses: dict[Ability, Few] = {}
    edges: tuple[Edge, ...] = ()
    rolls: tuple[Annotated[tuple[Variant, ...], Meta(min_length=1)], ...] = ()
    trial: Trial | None = None
    weapon: Gear | None = None
    ac: Number = 0
    move: Number = 0
    fails: Annotated[str, refers_to("skills", by_id=True)] = ""
    perks: dict[Perk, Annotated[int, Meta(ge=1, le=100)]] = {}
    duty: Duty | None = None
    forbids: tuple[Conduct, ...] = ()
    shows: str = ""
    spoils: Spoilage | None = None

    def format_needed(self) -> int:
        if self.duty or self.forbids or self.shows or self.spoils:
            return 2
        if any(edge.on == "encounters" for edge in self.edges):
            return 2
        return self.trial.format_needed() if self.trial else 1


class Ailment(Entry, frozen=True, kw_only=True):
    """A poison, a drug or a disease.

    A poison or drug is spread over its `onset`. A disease strikes `every` so often, until `saves` are made.
    """

    kind: Malady = "poison"
    dc: Number = 12
    abilities: tuple[Ability, ...] = ("toughness",)
    amount: DamageField = "d6"
    onset: TimeField = ""
    every: TimeField = ""
    saves: Few = 3
    unavoidable: bool = False
    side_effect: str = ""
    lasts: TimeField = "1h"


class EmpressMonster(Monster, frozen=True, kw_only=True):
    """An entry of the bestiary.

    `hc` includes `ac`. `venom` is an ailment that contact brings, and `shock` is the DC of seeing it.
    """

    hc: Number = 12
    ac: Few = 0
    attack: Number = 0
    damage: DamageOrNumber = "d6"
    attacks: Annotated[int, Meta(ge=0, le=20)] = 1
    weapon: str = "blow"
    piercing: Piercing = "plain"
    metal: bool = False
    save: Number = 0
    init_bonus: Number = 0
    move: Number = 30
    skills: dict[Annotated[str, refers_to("skills")], Annotated[int, Meta(ge=0, le=6)]] = {}
    gear: tuple[str, ...] = ()
    venom: Annotated[str, refers_to("ailments")] = ""
    shock: Number = 0
    full_rules: bool = False
    kinds: Kinds = ()
    hit_dice: Few = 0
    """With 0, they are the number of dice in `hp`, or one for each 4.5 hit points."""
    spells: Annotated[tuple[Annotated[str, refers_to("spells")], ...], Meta(max_length=100)] = ()
    """A sorcerer has each stored as often as it is listed."""
    caster_level: Annotated[int, Meta(ge=0, le=100)] = 0
    casts_as: Literal["sorcerer", "mystic"] = "sorcerer"

    def format_needed(self) -> int:
        casts = self.spells or self.caster_level or self.casts_as != "sorcerer"
        return 2 if self.kinds or self.hit_dice or casts else super().format_needed()

    def dice(self) -> list[str | int]:
        return [self.hp, self.damage]


class Pick(Data, frozen=True, kw_only=True):
    """A choice of `count` proficiencies from those in `among`."""

    count: int = 1
    among: tuple[str, ...]


class CharacterClass(Data, frozen=True, kw_only=True):
    """A class, as what each of its levels gives. A magician casts with the ability that it `leans_on`."""

    about: str
    hit_die: int
    leans_on: Ability
    fights: int = 0
    """What a level adds to Power, Aim and initiative."""
    saves: tuple[Ability, ...] = ()
    chosen_saves: int = 0
    raises: tuple[tuple[int, ...], ...] = ()
    """The ways to share out a level's skill points: (2, 1) is +2 to one skill and +1 to another."""
    combat_skills: int = 0
    magic: Magic | None = None
    proficiencies: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()


class Reaction(Data, frozen=True, kw_only=True):
    """A row of the reaction table. `future` is added to later reactions to the same character."""

    up_to: int
    name: str
    future: int


class Cost(Data, frozen=True, kw_only=True):
    """A row of the mystic's table, from this Casting Modifier less twice the level. `points` go by level."""

    least: int
    harm: Harm
    abilities: tuple[Ability, ...]
    points: tuple[int, int, int, int, int, int]
    die: int = 0
    mark: bool = False


class Rules(Data, frozen=True, kw_only=True):
    """The numbers of `rules.toml`. A table keeps its own copy."""

    # Characters
    modifiers: tuple[tuple[int, int], ...]
    xp: tuple[int, ...]
    mended_xp: tuple[int, ...]
    xp_step: int
    trait_xp: int
    most_traits: int
    funds: int
    silver_per_gold: Annotated[int, Meta(ge=1)] = USUAL_SILVER_PER_GOLD
    level_0_die: int
    funnel: int

    # Checks
    difficulties: dict[str, int]
    social: tuple[str, ...]
    reactions: tuple[Reaction, ...]

    # Combat
    hit_class: int
    move: int
    large_fight: int
    unarmed: Gear
    steps: tuple[int, ...]
    feats: dict[str, int]
    near_miss: int
    quicker: int
    slower: int
    range_penalties: tuple[int, int, int]
    melee_range: int
    aim: int
    surprise: int
    backstab_steps: int
    fumble_dc: int
    misload_dc: int
    burst: str

    # Health
    blow_dc: int
    critical_at: int
    lost_at: int
    failures: int
    behaviours: tuple[str, ...]
    helpless: tuple[str, ...]
    drugs: tuple[str, ...]

    # Magic
    turn: str
    spell_levels: int
    first_focus: int
    casting_times: tuple[str, str, str, str, str, str]
    blood: int
    costs: tuple[Cost, ...]
    mark_levels: tuple[int, ...]
    mending: dict[str, int]
    permanent_skill: int
    permanent_time: str

    classes: dict[str, CharacterClass]


class Names(Data, frozen=True, kw_only=True):
    """The names, weapons, feats and kit from which random characters are made."""

    given: tuple[str, ...]
    arms: tuple[str, ...]
    feats: tuple[str, ...]
    kit: tuple[str, ...]


class EmpressContent(Struct, frozen=True):
    rules: Rules
    combat: Combat
    names: Names
    reference: Mapping[str, Topic]
    conditions: dict[str, Condition]
    feats: dict[str, Feat]
    skills: dict[str, Entry]
    traits: Mapping[str, Quirk]
    marks: Mapping[str, Quirk]
    disorders: Mapping[str, Quirk]
    weapons: dict[str, Gear]
    armor: dict[str, Gear]
    gear: dict[str, Gear]
    spells: Mapping[str, Spell]
    ailments: dict[str, Ailment]
    bestiary: Mapping[str, EmpressMonster]
    tempers: Mapping[str, Temper]

    def all_gear(self) -> dict[str, Gear]:
        """Return all weapons, armor and plain things by id."""
        return self.weapons | self.armor | self.gear

    def gifts(self) -> list[Gift]:
        gear = sorted(self.all_gear().values(), key=lambda gear: get_args(GearKind).index(gear.kind))
        return [
            *(Gift(coin, "Money") for coin in COINS),
            *(Gift(thing.name, thing.kind.title(), thing, thing.about) for thing in gear),
            *(Gift(spell.name, "Spell", spell, spell.about) for spell in self.spells.values()),
        ]
