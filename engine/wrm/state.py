"""The state of a Warrior, Rogue & Mage table. Characters carry their own copies of the content they use."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, Self, TypeAlias

from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.state import kept
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Item
from engine.tracker.time.durations import DAY
from engine.tracker.time.stored import Effect
from engine.wrm.content import (
    SILVER,
    Attribute,
    Gear,
    GearKind,
    Hazard,
    Perk,
    Rules,
    Skill,
    Spell,
    Talent,
    WrmContent,
    WrmMonster,
)

MAX_TALENTS = 200

Mark: TypeAlias = Literal[
    "absorbs",  # The damage that a bubble can still take.
    "enchant",  # The bonus of the weapon that the effect's `source` names.
    "follower",  # They follow the character whose id is the effect's `source`.
    "hazard",  # The difficulty of shaking it off.
    "rage",  # The damage held until the rage ends.
    "senseless",  # They are unconscious.
    "stasis",  # Time stands still for them.
    "summoned",  # They leave when the effect ends. Its `source` is the summoner's id.
    "sustained",  # 1 while the caster means to keep paying for the spell.
    "upkeep",  # The seconds that 1 mana sustains the spell for.
]
"""The keys that this game puts in `Effect.marks`."""

OptionalRule: TypeAlias = Literal[
    "second-skill", "fixed-opposed", "awareness-initiative", "serious-wounds", "no-extra-damage",
    "spell-attacks", "more-silver", "flat-advance", "double-attack", "mounts", "scholar", "no-magic",
]  # fmt: skip


class Belonging(Item, frozen=True, kw_only=True):
    """An item that someone has. With `spell` it is a scroll, and with no `gear` either, the GM's own loot."""

    gear: Gear | None = None
    spell: Spell | None = None
    owner: str = ""
    """The id of the character whom plate was fitted to, or whom an implement answers to."""
    unloaded: int = 0
    """How many of these have been fired and not reloaded."""
    mana: int = 0
    stored: tuple[str, ...] = ()
    """The ids of the spells that an implement stores."""

    def is_a(self, kind: GearKind) -> bool:
        return self.gear is not None and self.gear.kind == kind

    @property
    def is_consumable(self) -> bool:
        """Whether it is a scroll or a potion."""
        return self.spell is not None or self.is_a("potion")


class Hero(Combatant[Belonging], frozen=True, kw_only=True):
    """Anyone in the game, player character or monster. The `listed_` fields come from a stat block."""

    warrior: int
    rogue: int
    mage: int
    mana: int = 0
    max_mana: int = 0
    fate: int = 0
    pc: bool = False
    race: str = ""
    skills: dict[str, Skill] = {}
    talents: tuple[Talent, ...] = ()
    spells: dict[str, Spell] = {}
    listed_defense: int | None = None
    listed_armor: int = 0
    listed_attack: int | None = None
    attacks: tuple[Gear, ...] = ()
    """Natural attacks, such as claws."""
    venoms: dict[str, Hazard] = {}
    """The poisons of their natural attacks, by the name that the attack gives."""
    died: int | None = None
    """The time of death, on the table's clock."""
    used: tuple[Perk, ...] = ()
    """The once-a-fight perks that they have used."""
    spent: int = 0
    """The last round in which they acted."""
    exerted: int = 0
    """The last day on which they were too active to rest."""

    BOOKKEEPING: ClassVar[frozenset[str]] = Combatant.BOOKKEEPING | {"spent", "exerted", "mana"}

    def without_passing_state(self) -> Self:
        return self.but(hp=1, max_hp=1, temp_hp=0, init=None, seat=0, spent=0, exerted=0, mana=0)

    @property
    def silver(self) -> int:
        return self.counters[SILVER].count if SILVER in self.counters else 0

    @property
    def is_dead(self) -> bool:
        return self.died is not None

    def base_level(self, attribute: Attribute) -> int:
        """Return an attribute as it is written on the sheet, whatever effects they are under."""
        match attribute:
            case "warrior":
                return self.warrior
            case "rogue":
                return self.rogue
            case "mage":
                return self.mage

    def has_talent(self, name: str) -> bool:
        return any(talent.name == name for talent in self.talents)

    def in_use(self, *kinds: GearKind) -> list[tuple[Belonging, Gear]]:
        """List the items that they wear or wield, each with its gear. With no `kinds`, list all of them."""
        found = []
        for used in self.build.all_in_use:
            if not kinds or used[1].kind in kinds:
                found.append(used)
        return found

    @kept
    def all_in_use(self) -> Sequence[tuple[Belonging, Gear]]:
        return [(item, item.gear) for _, item in sorted(self.items.items()) if item.gear and not item.stowed]

    @kept
    def has_unloaded(self) -> bool:
        """Whether any weapon of theirs has been fired and not reloaded."""
        return any(item.unloaded for item in self.items.values())

    @kept
    def perk_sources(self) -> Mapping[Perk, Sequence[tuple[str, int]]]:
        """For each of their perks, the names of the talents and worn items that give it, and how much."""
        found: dict[Perk, list[tuple[str, int]]] = {}
        givers: list[Talent | Gear] = [*self.talents, *(gear for _, gear in self.all_in_use)]
        for giver in givers:
            for perk, amount in giver.perks.items():
                found.setdefault(perk, []).append((giver.name, amount))
        return found

    def sources(self, perk: Perk) -> list[tuple[str, int]]:
        """List the name of each talent and worn item that gives a perk, with how much it gives."""
        return list(self.build.perk_sources.get(perk, ()))

    def perk(self, perk: Perk) -> int:
        """Return how much of a perk they have from all its sources, which is 0 if they lack it."""
        amount = 0
        for _, given in self.build.perk_sources.get(perk, ()):
            amount += given
        return amount

    def marked(self, mark: Mark) -> Effect | None:
        """Return the first of their effects that has this mark."""
        for effect in self.effects.values():
            if mark in effect.marks:
                return effect
        return None

    def all_marked(self, mark: Mark) -> list[Effect]:
        if not self.effects:
            return []
        return [effect for effect in self.all_effects() if mark in effect.marks]


class WrmTable(GmTable[Hero, WrmMonster], frozen=True, kw_only=True):
    rules: Rules
    gates: dict[str, int] = {}
    """When each moongate was last opened."""

    def format_needed(self) -> int:
        if any("followers" in pack or "footings" in pack for pack in self.packs.values()):
            return 2
        return super().format_needed()

    def plays_with(self, rule: OptionalRule) -> bool:
        return rule in self.options


def day_at(clock: int) -> int:
    """Return the number of the day, from 1, that a time on the clock falls in."""
    return clock // DAY + 1


WrmContext: TypeAlias = Context[WrmContent]
WrmScope: TypeAlias = Scope[WrmTable, WrmContent]
WrmScene: TypeAlias = Scene[WrmTable, Hero, WrmContent]
