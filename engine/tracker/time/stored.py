"""What a GM's table keeps of things that run on its clock: effects and timers."""

from typing import Literal, Self, TypeAlias

from engine.core.content_fields import DamageField, DiceField
from engine.core.table import State
from engine.tracker.lasting import Lasting

Target: TypeAlias = Literal["rolls", "attack", "save", "damage", "defense", "initiative"]
"""What a modifier applies to. "rolls" is every check, attack and save."""
TARGETS: tuple[Target, ...] = ("rolls", "attack", "save", "damage", "defense", "initiative")
Edge: TypeAlias = Literal["start", "end"]
"""One end of a turn."""
RollEdge: TypeAlias = Literal["advantage", "disadvantage"]
"""The better or the worse of two d20s. On "defense", attackers get the opposite one."""
OPPOSITE_EDGE: dict[RollEdge, RollEdge] = {"advantage": "disadvantage", "disadvantage": "advantage"}


class Condition(State, frozen=True, forbid_unknown_fields=True):
    """An effect that the game's content knows by name, such as Prone."""

    name: str
    about: str = ""
    mods: dict[Target, int] = {}
    does: Lasting | None = None
    edges: dict[Target, RollEdge] = {}


class Cue(State, frozen=True):
    """The start or end of someone's turn, in this round or the first after it in which the turn comes."""

    who: str
    name: str
    round: int
    edge: Edge = "start"
    follows: bool = False
    """It means their next turn, in whichever round a change of order puts that."""


class Pulse(State, frozen=True):
    """Damage or healing that recurs `every` so many seconds, and `next` at that time on the clock."""

    amount: DamageField
    every: int
    next: int
    heals: bool = False


class Origin(State, frozen=True):
    """The spell that left an effect, with its tags and the id of its `caster`.

    The bearer of a `summoned` effect leaves when it ends. Effects that need `concentration` end with the
    one on their caster that `keeps_up` the spell.
    """

    name: str
    caster: str = ""
    tags: tuple[str, ...] = ()
    summoned: bool = False
    concentration: bool = False
    keeps_up: bool = False
    outlasts_dispelling: bool = False
    ends_with_spell: bool = False
    """It ends when the spell's own timer, on its caster, does."""

    def is_of_same_spell(self, other: Self) -> bool:
        return (self.name, self.caster) == (other.name, other.caster)


class Effect(State, frozen=True, kw_only=True):
    """Something that lasts on a character until the clock reads `ends`, its `cue` comes, or it is cured.

    `marks` are for a game's own rules.
    """

    name: str
    serial: int = 0
    about: str = ""
    mods: dict[Target, int] = {}
    ends: int | None = None
    cue: Cue | None = None
    pulse: Pulse | None = None
    secret: bool = False
    source: str = ""
    marks: dict[str, int] = {}
    listed: bool = False
    """Its `mods` are those of the condition of its name, and follow any edit to that."""
    does: Lasting | None = None
    level: int = 1
    """The level of whoever caused it, by which the amounts in `does` are worked out as it is put on."""
    dc: int = 10
    """The DC of the saves in `does`."""
    spell: Origin | None = None
    edges: dict[Target, RollEdge] = {}
    dice: dict[Target, DiceField] = {}
    """Modifiers that are rolled each time, such as d4."""

    def format_needed(self) -> int:
        if self.spell or self.edges or self.dice:
            return 2
        return 2 if self.does is not None or self.level != 1 or self.dc != 10 else 1


class Timer(State, frozen=True):
    """A reminder that is `due` at a time on the clock, and then `every` so many seconds, unless that is 0."""

    text: str
    due: int
    serial: int
    every: int = 0
    roll: str = ""
    secret: bool = True
    table: str = ""
    """The name of the random table that it rolls on. If it `halts`, time stops when something happens."""
    halts: bool = True
