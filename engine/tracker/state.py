"""The state of a GM's table."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr
from typing_extensions import TypeVar

from engine.core.check import Term
from engine.core.commands.kinds import MAX_NUMBER
from engine.core.content_fields import HitPointsField, refers_to
from engine.core.seat import HOST, Seat
from engine.core.state import kept
from engine.core.table import Pack, State, Table
from engine.core.text import checked_text, folded, name_from
from engine.dice.expression import parse
from engine.refusal import Malformed
from engine.tracker.adventure.stored import NO_PROGRESS, Manuscript, Progress
from engine.tracker.builds import Built
from engine.tracker.computer.temper import PLAIN, Temper, as_stored
from engine.tracker.fight.stored import Fight, Initiative
from engine.tracker.memory.stored import NO_MEMORY, Memory
from engine.tracker.random_tables.stored import Halt, RowHook
from engine.tracker.roster.stored import NO_PORTRAIT, Portrait
from engine.tracker.time.durations import HOUR, time_of_day
from engine.tracker.time.stored import Condition, Effect, Target, Timer

Team: TypeAlias = Literal["party", "foes", "neutral"]
"""A side. The neutral take no part in a fight."""
OPEN_NUMBERS = "open-numbers"
"""The option with which the players know the numbers of everyone in sight."""
FLED = "Fled"
"""Where those who have run from a fight wait, off the board."""
MAX_NOTES = 200
_MAX_LISTED = 500
_SERIAL = attrgetter("serial")
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Counter(State, frozen=True):
    """A named number, such as arrows or spell slots. If it has a `most`, sleep refills it to that."""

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


class Monster(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of a bestiary. `hp` may be its hit dice, such as 2d8+2, which each copy rolls."""

    name: str
    about: str = ""
    hp: HitPointsField = 10
    temper: Annotated[str, refers_to("tempers", by_id=True)] = PLAIN
    notes: Annotated[tuple[str, ...], Meta(max_length=MAX_NOTES)] = ()
    """Each copy has these on its card, as the GM's secret."""
    counters: Annotated[tuple[Counter, ...], Meta(max_length=_MAX_LISTED)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=_MAX_LISTED)] = ()
    """Each copy is given these, after any gear that its game lists."""
    portrait: Portrait = NO_PORTRAIT

    def format_needed(self) -> int:
        has_more = self.notes or self.counters or self.items or self.portrait != NO_PORTRAIT
        return 2 if has_more or self.temper != PLAIN else 1

    def without_extras(self) -> Self:
        """Return the entry with only its numbers, and without what a copy holds in fields of its own."""
        return self.but(about="", temper=PLAIN, notes=(), counters=(), items=(), portrait=NO_PORTRAIT)

    def dice(self) -> list[str | int]:
        """List the fields that must be readable as dice."""
        return [self.hp]

    def __post_init__(self) -> None:
        # Only to a ValueError does msgspec add the entry's place in the file, which users need.
        try:
            force_setattr(self, "name", name_from(self.name))
            force_setattr(self, "temper", as_stored(self.temper))
            for text in (self.about, *self.notes):
                checked_text(text)
            self._check_belongings()
            for dice in self.dice():
                parse(str(dice))
        except Malformed as fault:
            raise ValueError(str(fault)) from None

    def _check_belongings(self) -> None:
        for item in self.items:
            if item.count < 1:
                raise Malformed(f"The count of {item.name} is at least 1.")
        for counter in self.counters:
            if counter.count < 0 or (counter.most or 0) < 0:
                raise Malformed(f"The counter {counter.name} cannot be negative.")


ItemT = TypeVar("ItemT", bound=Item, default=Item, covariant=True)


class Combatant(Built, Generic[ItemT], frozen=True, kw_only=True):
    """A character at a GM's table.

    `kind` is the name that copies share. A copy that is `unnumbered` gets its number when revealed.
    `seat` breaks ties in initiative. Effects, counters and items are keyed by their names' ids.
    """

    hp: int
    max_hp: int
    kind: str = ""
    unnumbered: bool = False
    side: Team = "foes"
    temp_hp: int = 0
    init: Initiative | None = None
    seat: int = 0
    hidden: bool = False
    sitting_out: bool = False
    real_dice: bool | None = None
    effects: dict[str, Effect] = {}
    counters: dict[str, Counter] = {}
    items: dict[str, ItemT] = {}
    notes: tuple[Note, ...] = ()
    portrait: Portrait = NO_PORTRAIT
    thrown: dict[str, ItemT] = {}
    """The weapons that they have thrown and not retrieved, which are no longer among their `items`."""
    waits_at: str = ""
    """Where they wait, away from the party. It is empty while they are here."""
    travels: bool = False
    """They come along when the party moves on, though they are not of it."""
    disclosed: bool = False
    """The players have been told their numbers, other than hit points."""
    computer: bool = False
    """They have been handed to the computer. `GmTable.is_computer` says whether it plays them."""
    temper: str = PLAIN
    """The id of the way that the computer plays them."""

    BOOKKEEPING: ClassVar[frozenset[str]] = frozenset({"init", "seat"})

    def without_passing_state(self) -> Self:
        return self.but(hp=1, max_hp=1, temp_hp=0, init=None, seat=0)

    @kept
    def is_here(self) -> bool:
        return not self.sitting_out and not self.waits_at

    @kept
    def share_left(self) -> float:
        """How much of their hit points they have, from 0 to 1."""
        return self.hp / self.max_hp

    @kept
    def takes_turns(self) -> bool:
        """Whether they have a place in the order of any fight."""
        return self.side != "neutral" and not self.sitting_out and not self.waits_at

    def opposes(self, other: "Combatant") -> bool:
        """Say whether one of the two is of the party, and the other a foe."""
        return self.side != other.side and "neutral" not in (self.side, other.side)

    def why_no_turns(self) -> str:
        """Say why they have no place in the order, or nothing if they have one."""
        if self.waits_at:
            return f"{self.name} is not here"
        if self.sitting_out:
            return f"{self.name} is sitting out"
        return f"{self.name} is neutral" if self.side == "neutral" else ""

    def format_needed(self) -> int:
        if self.thrown or self.side == "neutral" or self.waits_at or self.travels:
            return 2
        if isinstance(self.init, float):
            return 2
        if self.portrait != NO_PORTRAIT or self.disclosed or self.computer or self.temper != PLAIN:
            return 2
        return max((effect.format_needed() for effect in self.effects.values()), default=1)

    def aliases(self) -> list[str]:
        """The one with a kind's plain name counts as its number 1: Goblin is also Goblin 1, and g1."""
        if self.name != self.kind:
            return []
        return [f"{self.name} 1", f"{self.name[0]}1"]

    @kept
    def has_secrets(self) -> bool:
        return bool(self.effects) and any(effect.secret for effect in self.effects.values())

    @kept
    def awaited_turns(self) -> Sequence[str]:
        """The ids of those on whose turns their effects end."""
        if not self.effects:
            return ()
        return [effect.cue.who for effect in self.effects.values() if effect.cue]

    def all_effects(self) -> list[Effect]:
        """List their effects, oldest first."""
        return sorted(self.effects.values(), key=_SERIAL) if self.effects else []

    def modifiers(self, *targets: Target) -> list[Term]:
        """List what each of their effects adds to these targets, leaving out those that add nothing."""
        if not self.effects:
            return []
        terms = []
        for effect in self.all_effects():
            value = sum(effect.mods.get(target, 0) for target in targets)
            if value:
                terms.append(Term(effect.name, value))
        return terms


MonsterT = TypeVar("MonsterT", bound=Monster, default=Monster, covariant=True)
CombatantT = TypeVar("CombatantT", bound=Combatant, default=Combatant, covariant=True)
SameCombatant = TypeVar("SameCombatant", bound=Combatant)
"""For a function that gives back the kind of combatant that it was given."""


class Group(State, Generic[MonsterT], frozen=True):
    """Copies of one monster, as `add` takes them. A `count` of 0 means a single one, with no number."""

    monster: MonsterT
    count: int = 0
    side: Team = "foes"
    init: Initiative | None = None
    hidden: bool = False
    count_dice: str = ""
    """Dice to roll for the count each time. `count` is then their average, for a forecast."""

    def format_needed(self) -> int:
        if self.count_dice or self.side == "neutral" or isinstance(self.init, float):
            return 2
        return self.monster.format_needed()


class Encounter(State, Generic[MonsterT], frozen=True):
    name: str
    groups: tuple[Group[MonsterT], ...]


class Veil(State, frozen=True):
    """What the players saw, and up to which entry, when a hidden character's turn began."""

    view: dict[str, Any]
    entry: int


def _needs_format_2(pack: Pack) -> bool:
    newer = {"temper", "notes", "counters", "items", "portrait"}
    return "tempers" in pack or any(newer & entry.keys() for entry in pack.get("bestiary", {}).values())


class GmTable(Table[CombatantT], Generic[CombatantT, MonsterT], frozen=True, kw_only=True):
    """Everything at a GM's table. The `clock` counts seconds, and read 0 at the time of day `dawn`.

    `numbers` holds the last number given to a copy of each kind.
    """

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
    adventure: Manuscript | None = None
    progress: Progress = NO_PROGRESS
    memory: Memory = NO_MEMORY
    row_hooks: tuple[RowHook, ...] = ()
    halt: Halt | None = None
    paused: bool = False
    """The computer moves only when asked."""
    solo: bool = False
    """The adventure is played with no GM."""
    standoff: bool = False
    """With no GM, a failed roll has brought foes, and their fight waits so that a point can be spent."""

    @property
    def has_gm(self) -> bool:
        return not self.solo

    def seat_called(self, name: str) -> Seat:
        if self.solo and folded(name) == HOST:
            return Seat(HOST, tuple(who.id for who in self.roster() if who.side == "party"))
        return super().seat_called(name)

    def why_seats_cannot_roll(self) -> str:
        return "The fight has yet to begin. Stand and fight first." if self.standoff else ""

    def format_needed(self) -> int:
        if self._people_need_format_2():
            return 2
        if self.adventure or self.solo or self.memory != NO_MEMORY:
            return 2
        if self.fight and self.fight.format_needed() > 1:
            return 2
        if any(_needs_format_2(pack) for pack in self.packs.values()):
            return 2
        if OPEN_NUMBERS in self.options or self.paused:
            return 2
        if self.row_hooks or self.halt or any(timer.table for timer in self.timers.values()):
            return 2
        return super().format_needed()

    def with_notes_of(self, later: Self) -> Self:
        return self.but(paused=later.paused, memory=later.memory)

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        return self.but(memory=self.memory.renumbered(numbers))

    def moment(self) -> object:
        return self.clock, self.halt, self.fight and (self.fight.round, self.fight.turn)

    @property
    def time(self) -> str:
        return time_of_day(self.dawn + self.clock)

    @property
    def actor(self) -> CombatantT | None:
        """The character whose turn it is."""
        if self.fight is None or self.fight.turn is None:
            return None
        return self.characters.get(self.fight.turn)

    def present(self, side: Team | None = None) -> list[CombatantT]:
        """List those who are here and not sitting out, of one side or of all three."""
        return [who for who in self.roster() if side in (None, who.side) and who.is_here]

    def fighters(self) -> list[CombatantT]:
        """List those present who are not neutral, and so would be in a fight."""
        return [who for who in self.roster() if who.takes_turns]

    def needs_tactics(self) -> bool:
        """Say whether a fight must keep what tactics go by. It takes format 2, so others keep none."""
        # Each blow asks, and the foes, who have the tempers, are mostly the last to have come.
        for who in reversed(self.characters.values()):  # noqa: SIM110
            if who.temper != PLAIN or self.is_computer(who):
                return True
        return False

    def _people_need_format_2(self) -> bool:
        groups = [group for encounter in self.encounters.values() for group in encounter.groups]
        return "neutral" in self.real_dice or any(group.format_needed() > 1 for group in groups)

    def numbers_are_known(self, who: Combatant) -> bool:
        """Say whether the players know what a roll against someone must reach."""
        return who.side == "party" or who.disclosed or OPEN_NUMBERS in self.options

    def is_computer(self, who: Combatant) -> bool:
        """Say whether the computer takes someone's turns. With no GM, it takes every foe's."""
        return who.computer or (self.solo and who.side == "foes")

    def rolls_own(self, who: Combatant) -> bool | None:
        """Say whether someone uses real dice. None leaves it to the app's switch."""
        if self.is_computer(who):
            return False
        if who.real_dice is None:
            return self.real_dice.get(who.side)
        return who.real_dice


class Gift(NamedTuple):
    """Something that can be given, with its content entry if it has one."""

    name: str
    kind: str
    entry: Struct | None = None
    about: str = ""


class TrackerContent(Protocol):
    """What the tracker needs of a game's content."""

    @property
    def conditions(self) -> Mapping[str, Condition]: ...

    @property
    def bestiary(self) -> Mapping[str, Monster]: ...

    @property
    def tempers(self) -> Mapping[str, Temper]: ...

    def gifts(self) -> list[Gift]:
        """List what `give` suggests, with the likeliest kinds first."""
