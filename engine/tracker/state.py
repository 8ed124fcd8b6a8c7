"""The state of a GM's table."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, Protocol, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr, replace
from typing_extensions import TypeVar

from engine.core.check import Term, counting
from engine.core.commands.kinds import MAX_NUMBER
from engine.core.content_fields import DiceField, DiceOrNumber
from engine.core.table import Character, State, Table
from engine.core.text import checked, name_from
from engine.dice.expression import parse
from engine.refusal import Malformed
from engine.tracker.time.durations import HOUR, time_of_day

Team: TypeAlias = Literal["party", "foes"]
Target: TypeAlias = Literal["rolls", "attack", "save", "damage", "defense", "initiative"]
"""What a modifier applies to. "rolls" is every check, attack and save."""
TARGETS: tuple[Target, ...] = ("rolls", "attack", "save", "damage", "defense", "initiative")
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Condition(State, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str = ""
    mods: dict[Target, int] = {}


class Monster(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of a bestiary. `hp` may be dice."""

    name: str
    about: str = ""
    hp: DiceOrNumber = 10

    def dice(self) -> list[str | int]:
        return [self.hp]

    def __post_init__(self) -> None:
        # msgspec puts the entry's place to a ValueError, which users' own files need.
        try:
            force_setattr(self, "name", name_from(self.name))
            checked(self.about)
            for dice in self.dice():
                parse(str(dice))
        except Malformed as fault:
            raise ValueError(str(fault)) from None


class Cue(State, frozen=True):
    """The start or end of someone's turn, in this round or the first after it in which the turn comes."""

    who: str
    name: str
    round: int
    edge: Literal["start", "end"] = "start"
    follows: bool = False
    """It means their next turn, in whichever round a change of order puts that."""


class Pulse(State, frozen=True):
    """Damage or healing that recurs."""

    amount: DiceField
    every: int
    next: int
    heals: bool = False


class Effect(State, frozen=True, kw_only=True):
    """It ends on the clock, on its cue, or when cured. `marks` are for a game's own rules."""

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


class Counter(State, frozen=True):
    """With a `most`, sleep refills it."""

    name: str
    count: int
    most: int | None = None


class Item(State, frozen=True, kw_only=True):
    name: str
    count: int = 1
    stowed: bool = False


class Note(State, frozen=True):
    text: str
    secret: bool = False


class Combatant(Character, frozen=True, kw_only=True):
    """`kind` is the name that copies share. One that is `unnumbered` gets its number when revealed.

    `seat` breaks ties in initiative. Effects, counters and items are keyed by their names' ids.
    """

    hp: int
    max_hp: int
    kind: str = ""
    unnumbered: bool = False
    side: Team = "foes"
    temp_hp: int = 0
    init: int | None = None
    seat: int = 0
    hidden: bool = False
    sitting_out: bool = False
    real_dice: bool | None = None
    effects: dict[str, Effect] = {}
    counters: dict[str, Counter] = {}
    items: dict[str, Item] = {}
    notes: tuple[Note, ...] = ()

    def all_effects(self) -> list[Effect]:
        return sorted(self.effects.values(), key=lambda effect: effect.serial) if self.effects else []

    def modifiers(self, *targets: Target) -> list[Term]:
        if not self.effects:
            return []
        terms = (
            Term(one.name, sum(one.mods.get(target, 0) for target in targets)) for one in self.all_effects()
        )
        return counting(*terms)


class Place(State, frozen=True):
    """Someone's part in a fight, as the last round in which each thing happened, so no round resets it.

    `left` keeps the spot of one who is gone, for the effects tied to their turn.
    """

    began: int = 0
    acted: int = 0
    waited: int = 0
    delayed: int = 0
    left: tuple[int, int] | None = None


class Fight(State, frozen=True):
    """`point` is where in the order the fight stands, when the one acting is not there."""

    round: int
    turn: str | None = None
    point: tuple[int, int] | None = None
    places: dict[str, Place] = {}

    def place(self, who: str) -> Place:
        return self.places.get(who) or Place()

    def mark(self, who: str, **changes: Any) -> Self:
        return replace(self, places=self.places | {who: replace(self.place(who), **changes)})


class Timer(State, frozen=True):
    text: str
    due: int
    serial: int
    every: int = 0
    roll: str = ""
    secret: bool = True


MonsterT = TypeVar("MonsterT", bound=Monster, default=Monster, covariant=True)
CombatantT = TypeVar("CombatantT", bound=Combatant, default=Combatant, covariant=True)
SameCombatant = TypeVar("SameCombatant", bound=Combatant)
"""For a function that gives back the kind of combatant that it was given."""


class Group(State, Generic[MonsterT], frozen=True):
    """What `add` takes. A `count` of 0 is one that needs no number."""

    monster: MonsterT
    count: int = 0
    side: Team = "foes"
    init: int | None = None
    hidden: bool = False


class Encounter(State, Generic[MonsterT], frozen=True):
    name: str
    groups: tuple[Group[MonsterT], ...]


class Veil(State, frozen=True):
    """What the players saw, and up to which entry, when a hidden character's turn began."""

    view: dict[str, Any]
    entry: int


class GmTable(Table[CombatantT], Generic[CombatantT, MonsterT], frozen=True, kw_only=True):
    """`dawn` is the time of day at which the clock read 0. `numbers` are the last given to each kind."""

    clock: int = 0
    dawn: int = 8 * HOUR
    fight: Fight | None = None
    serial: int = 0
    numbers: dict[str, int] = {}
    timers: dict[str, Timer] = {}
    encounters: dict[str, Encounter[MonsterT]] = {}
    real_dice: dict[Team, bool] = {}
    veil: Veil | None = None
    unseen: tuple[str, ...] = ()
    """The ids of those removed while hidden, whose old log lines stay hidden."""

    @property
    def time(self) -> str:
        return time_of_day(self.dawn + self.clock)

    @property
    def actor(self) -> CombatantT | None:
        return self.characters.get(self.fight.turn or "") if self.fight else None

    def present(self, side: Team | None = None) -> list[CombatantT]:
        return [one for one in self.roster() if not one.sitting_out and side in (None, one.side)]

    def rolls_own(self, who: Combatant) -> bool | None:
        return self.real_dice.get(who.side) if who.real_dice is None else who.real_dice


class TrackerContent(Protocol):
    """What the tracker needs of a game's content."""

    @property
    def conditions(self) -> Mapping[str, Condition]: ...

    @property
    def bestiary(self) -> Mapping[str, Monster]: ...

    def gift_names(self) -> list[str]:
        """List the names that `give` suggests."""
