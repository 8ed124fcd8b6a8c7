"""The state of a Warrior, Rogue & Mage table. Characters carry their own copies of the content they use."""

from typing import TypeAlias

from engine.core.context import Context
from engine.core.scope import Scope
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Effect, GmTable, Item
from engine.wrm.content import SILVER, Beast, Gear, Hazard, Perk, Rules, Skill, Spell, Talent, WrmContent


class Belonging(Item, frozen=True, kw_only=True):
    """`owner` is whom plate was fitted to, or an implement answers to. With a `spell` it is a scroll."""

    gear: Gear | None = None
    spell: Spell | None = None
    owner: str = ""
    unloaded: int = 0
    mana: int = 0
    stored: tuple[str, ...] = ()


class Hero(Combatant, frozen=True, kw_only=True):
    """Anyone in the game. `spent` is the last round in which they acted, `exerted` the last active day."""

    warrior: int
    rogue: int
    mage: int
    items: dict[str, Belonging] = {}  # type: ignore[assignment]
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
    venoms: dict[str, Hazard] = {}
    died: int | None = None
    used: tuple[Perk, ...] = ()
    spent: int = 0
    exerted: int = 0

    @property
    def silver(self) -> int:
        return self.counters[SILVER].count if SILVER in self.counters else 0

    def in_use(self, *kinds: str) -> list[tuple[Belonging, Gear]]:
        worn = (item for _, item in sorted(self.items.items()) if not item.stowed)
        return [(item, item.gear) for item in worn if item.gear and (not kinds or item.gear.kind in kinds)]

    def sources(self, perk: Perk) -> list[tuple[str, int]]:
        """The talents and worn items that give it, by name."""
        holders: list[Talent | Gear] = [*self.talents, *(gear for _, gear in self.in_use())]
        return [(one.name, one.perks[perk]) for one in holders if perk in one.perks]

    def perk(self, perk: Perk) -> int:
        return sum(value for _, value in self.sources(perk))

    def marked(self, mark: str) -> Effect | None:
        return next((effect for effect in self.effects.values() if mark in effect.marks), None)


class WrmTable(GmTable[Hero, Beast], frozen=True, kw_only=True):
    """`gates` holds when each moongate was last opened."""

    rules: Rules
    gates: dict[str, int] = {}


WrmContext: TypeAlias = Context[WrmContent]
WrmScope: TypeAlias = Scope[WrmTable, WrmContent]
WrmScene: TypeAlias = Scene[WrmTable, Hero, WrmContent]
