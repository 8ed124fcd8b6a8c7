"""Characters for any system: hit points, and a few numbers for a d20."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from engine.core.content_fields import DamageField, DamageOrNumber
from engine.core.context import Context
from engine.core.reference import Topic
from engine.core.scope import Scope
from engine.generic.block import BLOCK_FIELDS, NamedAction, Trait, Uses
from engine.tracker.computer.temper import Temper
from engine.tracker.events import Phrase, TrackerEvent
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Gift, GmTable, Item, Monster, Number
from engine.tracker.time.stored import Condition


class GenericMonster(Monster, frozen=True, kw_only=True):
    defense: Number = 10
    attack: Number = 0
    damage: DamageOrNumber = "d6"
    attacks: Annotated[int, Meta(ge=0, le=20)] = 1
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
    spent: int = 0
    """The last round of this fight in which they attacked on their own turn."""

    def format_needed(self) -> int:
        return 2 if self.spent or self.used or has_block(self) else super().format_needed()


def block_of(who: GenericMonster | Creature) -> dict[str, Any]:
    """Return the fields of a stat block by name, to copy between a bestiary's entry and a creature."""
    return {field: getattr(who, field) for field in BLOCK_FIELDS}


def has_block(who: GenericMonster | Creature) -> bool:
    """Say whether they have anything beyond the plain numbers."""
    return any(getattr(who, field) for field in BLOCK_FIELDS)


class GenericTable(GmTable[Creature, GenericMonster], frozen=True, kw_only=True):
    pass


class GenericContent(Struct, frozen=True):
    conditions: dict[str, Condition]
    reference: dict[str, Topic]
    bestiary: dict[str, GenericMonster]
    tempers: dict[str, Temper]

    def gifts(self) -> list[Gift]:
        return []


GenericContext: TypeAlias = Context[GenericContent]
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
    }
