"""Characters for any system: hit points, and a few numbers for a d20."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from engine.core.content_fields import DamageField, DamageOrNumber
from engine.core.reference import Topic
from engine.core.scope import Scope
from engine.core.table import Pack
from engine.core.text import folded
from engine.generic.block import BLOCK_FIELDS, MAX_ENTRIES, PLAIN_ATTACK, NamedAction, Trait, Uses
from engine.generic.options import stored as options
from engine.generic.options.stored import MORALE, OPTIONAL_RULES, DeathSaves, Moment, Rules
from engine.tracker.computer.temper import Temper
from engine.tracker.events import Phrase, TrackerEvent
from engine.tracker.roster.bestiary import MAX_ATTACKS
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Gift, GmTable, Item, Monster, Number
from engine.tracker.time.stored import Condition
from engine.words import cited

CONDITION_EDGES = "condition-edges"
"""The option with which conditions give advantage and disadvantage, in place of their numbers."""
_MOST_PARTS = {field: MAX_ENTRIES for field in BLOCK_FIELDS if field != "legendary"}
_MOST_PARTS["multiattack"] = MAX_ATTACKS


class GenericMonster(Monster, frozen=True, kw_only=True):
    defense: Number = 10
    attack: Number = 0
    damage: DamageOrNumber = "d6"
    attacks: Annotated[int, Meta(ge=0, le=MAX_ATTACKS)] = 1
    save: Number = 0
    init_bonus: Number = 0
    actions: tuple[NamedAction, ...] = ()
    multiattack: tuple[str, ...] = ()
    """The names of the actions that one attack makes, each as often as it is made."""
    legendary: Uses = 0
    """How many legendary actions they have in a round."""
    abilities: dict[str, Number] = {}
    """Scores, such as 16 for +3. `saves` and `skills` hold bonuses."""
    saves: dict[str, Number] = {}
    skills: dict[str, Number] = {}
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()

    def format_needed(self) -> int:
        return 2 if has_block(self) else super().format_needed()

    def dice(self) -> list[str | int]:
        return [self.hp, self.damage]


class Creature(Combatant[Item], frozen=True, kw_only=True):
    """Someone at the table. It repeats `BLOCK_FIELDS`, as only one base of a struct may have fields."""

    defense: int = 10
    attack: int = 0
    damage: DamageField = "d6"
    attacks: int = 1
    save: int = 0
    init_bonus: int = 0
    actions: tuple[NamedAction, ...] = ()
    multiattack: tuple[str, ...] = ()
    legendary: Uses = 0
    abilities: dict[str, Number] = {}
    saves: dict[str, Number] = {}
    skills: dict[str, Number] = {}
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    used: dict[str, int] = {}
    """The uses that are spent, by an action's key or that of a pool, such as legendary actions."""
    refilled: int = 0
    """The last round of this fight in which the start of their turn brought uses back."""
    spent: int = 0
    """The last round of this fight in which they attacked on their own turn."""
    death_saves: DeathSaves | None = None
    """Only a hero at 0 hit points has these, and only with that option."""
    tested: tuple[Moment, ...] = ()
    """The moments of this fight for which they have tested morale."""

    def format_needed(self) -> int:
        if self.death_saves or self.tested:
            return 2
        return 2 if self.spent or self.used or self.refilled or has_block(self) else super().format_needed()


def block_of(who: GenericMonster | Creature) -> dict[str, Any]:
    """Return the fields of a stat block by name, to copy between a bestiary's entry and a creature."""
    return {field: getattr(who, field) for field in BLOCK_FIELDS}


def has_block(who: GenericMonster | Creature) -> bool:
    """Say whether they have anything beyond the plain numbers."""
    return any(getattr(who, field) for field in BLOCK_FIELDS)


def size_faults(who: GenericMonster | Creature) -> dict[str, str]:
    """Say, by field, where a stat block from a file has more parts than commands could give it."""
    return {
        field: f"It may have at most {most} parts."
        for field, most in _MOST_PARTS.items()
        if len(getattr(who, field)) > most
    }


def block_faults(who: GenericMonster | Creature) -> dict[str, str]:
    """Say, by field, where the parts of a stat block from a file are too many or do not fit together."""
    if faults := size_faults(who):
        return faults
    keys = [action.key for action in who.actions]
    if twice := [action.name for action in who.actions if keys.count(action.key) > 1]:
        faults["actions"] = f"Two are called {cited(twice[0])}."
    if unknown := [name for name in who.multiattack if folded(name) not in (*keys, folded(PLAIN_ATTACK))]:
        faults["multiattack"] = f"No action is called {cited(unknown[0])}."
    return faults


class GenericTable(GmTable[Creature, GenericMonster], frozen=True, kw_only=True):
    def format_needed(self) -> int:
        if CONDITION_EDGES in self.options or any(map(_has_blocks_or_edges, self.packs.values())):
            return 2
        if not OPTIONAL_RULES.isdisjoint(self.options):
            return 2
        return super().format_needed()

    def needs_tactics(self) -> bool:
        return MORALE in self.options or super().needs_tactics()


def _has_blocks_or_edges(pack: Pack) -> bool:
    if any("edges" in entry for entry in pack.get("conditions", {}).values()):
        return True
    return any(field in entry for entry in pack.get("bestiary", {}).values() for field in BLOCK_FIELDS)


class GenericContent(Struct, frozen=True):
    conditions: dict[str, Condition]
    reference: dict[str, Topic]
    bestiary: dict[str, GenericMonster]
    tempers: dict[str, Temper]
    rules: Rules

    def gifts(self) -> list[Gift]:
        return []


GenericScope: TypeAlias = Scope[GenericTable, GenericContent]
GenericScene: TypeAlias = Scene[GenericTable, Creature, GenericContent]


class GenericEvent(TrackerEvent, frozen=True, tag="Rolled"):
    PHRASES = {
        "attack": Phrase(
            "{who} attacks {whom}: {result}. {outcome}.",
            vague="{who} attacks {whom}. {outcome}.",
            own="{who} attacks {whom}, rolling {total}. {outcome}.",
        ),
        "save": Phrase(
            "{who} saves: {result}. {outcome}.",
            vague="{who} saves. {outcome}.",
            own="{who} saves, rolling {total}. {outcome}.",
        ),
        "check": Phrase(
            "{who} checks {task}: {result}. {outcome}.",
            vague="{who} makes a check. {outcome}.",
            own="{who} checks {task}, rolling {total}. {outcome}.",
        ),
        "uses": Phrase("{who} uses {name}{left}.", "party"),
        "recharged": Phrase("{who}'s {name} is ready again: {roll}.", "party"),
        "not recharged": Phrase("{who}'s {name} is still spent: {roll}, and it needs {needs}.", "party"),
        "refilled": Phrase("{who} has {name} back.", "party"),
        "block gains": Phrase("{who} now has {entry}."),
        "block loses": Phrase("{who} no longer has {name}."),
        **options.PHRASES,
    }

    def format_needed(self) -> int:
        if self.what not in ("attack", "save") or not {"weapon", "task", "why"}.isdisjoint(self.facts):
            return 2
        return super().format_needed()

    def words(self) -> str:
        """Add to a roll what only the GM reads of it: the action or the save, and why its dice are so."""
        if self.result is None or self.what not in ("attack", "save", "check"):
            return super().words()
        text = self.PHRASES[self.what].text
        if "weapon" in self.facts:
            text = text.replace("{whom}", "{whom} with {weapon}")
        if self.what == "save" and "task" in self.facts:
            text = text.replace("saves", "makes a {task}")
        if "why" in self.facts:
            text = text.replace("{result}", "{result} ({why})")
        return self._fill_in(text)
