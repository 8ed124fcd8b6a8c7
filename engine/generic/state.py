"""Characters for any system: hit points, and a few numbers for a d20."""

from msgspec import Struct

from engine.tracker.events import Happened, Phrase
from engine.tracker.state import Combatant, Condition, GmTable, Monster


class Creature(Combatant, frozen=True, kw_only=True):
    defense: int = 10
    attack: int = 0
    damage: str = "d6"
    attacks: int = 1
    save: int = 0
    init_bonus: int = 0


class GenericTable(GmTable[Creature, Monster], frozen=True, kw_only=True):
    pass


class GenericContent(Struct, frozen=True):
    conditions: dict[str, Condition]
    bestiary: dict[str, Monster]


class Rolled(Happened, frozen=True):
    PHRASES = {
        "attack": Phrase(
            "{who} attacks {whom}: {result}. {outcome}.", "gm", "{who} attacks {whom}. {outcome}."
        ),
        "save": Phrase("{who} saves: {result}. {outcome}.", "gm", "{who} saves. {outcome}."),
    }
