"""The state of an Empress table. Characters carry their own copies of the content they use."""

from functools import cached_property
from typing import Literal, TypeAlias

from engine.core.check import Term, total
from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.table import State
from engine.empress.content import (
    SAVES,
    Ability,
    Ailment,
    Alignment,
    EmpressContent,
    Foe,
    Gear,
    Harm,
    Order,
    Perk,
    Pick,
    Quirk,
    Rules,
    Spell,
)
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Effect, GmTable, Item, Team
from engine.tracker.time.durations import DAY

SILVER = "silver"
MOST_LEARNED = 200
"""Of research topics, of languages and of specializations."""
Sort: TypeAlias = Literal["trait", "mark", "disorder"]


class Score(State, frozen=True):
    """`rests` and `heals` are when the next point of fatigue and of damage comes back."""

    score: int
    fatigue: int = 0
    damage: int = 0
    loss: int = 0
    rests: int = 0
    heals: int = 0
    tended: bool = False


class Crisis(State, frozen=True):
    failures: int = 0
    stable: bool = False


class Level(State, frozen=True):
    """`working` says how its hit points came about."""

    calling: str
    working: str = ""


class Open(State, frozen=True):
    """Choices yet to be made. Negative `skills` are to be zeroed; `scars` may be moved to that ability."""

    skills: int = 0
    raises: tuple[str, ...] = ()
    saves: tuple[int, ...] = ()
    combat: int = 0
    picks: tuple[Pick, ...] = ()
    scars: tuple[Ability, ...] = ()


class HeldQuirk(State, frozen=True):
    """A quirk as someone has it. `due` is the time of its next daily trial."""

    sort: Sort
    quirk: Quirk
    detail: str = ""
    due: int = 0
    breaches: int = 0

    @property
    def title(self) -> str:
        return f"{self.quirk.name} ({self.detail})" if self.detail else self.quirk.name


class Belonging(Item, frozen=True, kw_only=True):
    """`loading` counts the rounds spent on it so far, and `wear` an improvised weapon's penalty."""

    gear: Gear | None = None
    off_hand: bool = False
    shots: int = 0
    loading: int = 0
    loaded_at: int = 0
    misloaded: bool = False
    wear: int = 0
    swung: bool = False


class KnownSpell(State, frozen=True):
    """`invested` are the spell levels spent on easing it. A `gift` takes none to know."""

    key: str
    spell: Spell
    calling: str
    invested: int = 0
    gift: bool = False


class Stored(State, frozen=True):
    key: str
    name: str
    slots: int


class Focus(State, frozen=True):
    name: str
    capacity: int
    stored: tuple[Stored, ...] = ()
    mislaid: bool = False

    @property
    def free(self) -> int:
        return self.capacity - sum(one.slots for one in self.stored)


class Casting(State, frozen=True):
    """A spell as it was ordered. `first` are the abilities to restore before the others."""

    known: KnownSpell
    targets: tuple[str, ...] = ()
    dc: int = 10
    deformity: bool = False
    first: tuple[Ability, ...] = ()


class Work(State, frozen=True, kw_only=True):
    """Something that takes long. An `attended` one is finished by the command that waits for it."""

    task: Literal["store", "focus", "learn", "cast", "mend", "cleanse", "hex"]
    title: str
    ends: int = 0
    attended: bool = False
    casting: Casting | None = None
    focus: str = ""
    number: int = 0
    hex: Effect | None = None
    others: tuple[str, ...] = ()


class ActiveAilment(State, frozen=True):
    """An ailment at work. Of the `amount` rolled, `dealt` has struck and `left` is to come in `steps`.

    `treatable` is what the latest failed save was against, until Medicine has been tried on it.
    """

    ailment: Ailment
    harm: Harm = "damage"
    amount: int = 0
    dealt: int = 0
    left: int = 0
    steps: int = 0
    next: int = 0
    passed: int = 0
    every: int = 0
    treatable: Literal["", "infection", "dose"] = ""
    since: int = 0
    earlier: int = 0
    """Numbers a dose that a later one has overtaken."""

    def open_to_treatment(self, clock: int) -> bool:
        """While it runs, or for a day from a poison that struck at once."""
        return bool(self.treatable) and (self.next > 0 or clock < self.since + DAY)


class Study(State, frozen=True):
    name: str
    skill: str
    level: int
    next: int
    reading: bool = True


class Language(State, frozen=True):
    """A language as it is spoken in one region. `skill` is that of the last try."""

    name: str
    grade: Literal["none", "halting", "fluent"]
    skill: int
    region: str = ""


class Adventurer(Combatant, frozen=True, kw_only=True, dict=True):
    """Anyone in the game. One with a `block` came from a bestiary.

    `played` is XP in seconds of play. `spent` and `warded` are the last rounds of an action and of a
    buckler's use. `unclean` is the hours of cleansing owed, and `bans` say when a spell may help again.
    """

    abilities: dict[Ability, Score]
    items: dict[str, Belonging] = {}  # type: ignore[assignment]
    block: Foe | None = None
    venom: Ailment | None = None
    full_rules: bool = True
    player: str = ""
    levels: tuple[Level, ...] = ()
    played: int = 0
    open: Open = Open()
    skills: dict[str, int] = {}
    saves: dict[Ability, int] = {}
    proficiencies: tuple[str, ...] = ()
    specializations: tuple[str, ...] = ()
    quirks: tuple[HeldQuirk, ...] = ()
    alignment: Alignment = "neutral"
    extra_hc: int = 0
    lost: Literal["", "dead", "mad"] = ""
    crises: dict[Ability, Crisis] = {}
    next_test: int = 0
    hurt_at: int = 0
    courses: dict[str, ActiveAilment] = {}
    tended_until: int = 0
    aided_at: int = -1
    spent: int = 0
    warded: int = 0
    braced: bool = False
    spells: tuple[KnownSpell, ...] = ()
    foci: tuple[Focus, ...] = ()
    unclean: int = 0
    works: tuple[Work, ...] = ()
    bans: dict[str, int] = {}
    studies: dict[str, Study] = {}
    tongues: dict[str, Language] = {}
    regard: dict[str, int] = {}

    @property
    def pc(self) -> bool:
        return self.block is None

    @property
    def level(self) -> int:
        return len(self.levels)

    def levels_in(self, calling: str) -> int:
        return sum(one.calling == calling for one in self.levels)

    def shifts(self, ability: Ability) -> list[Term]:
        """What marks and passing effects add to the score."""
        marks = [
            Term(one.quirk.name, one.quirk.scores[ability])
            for one in self.quirks
            if ability in one.quirk.scores
        ]
        return marks + [
            Term(one.name, one.marks[ability]) for one in self.effects.values() if ability in one.marks
        ]

    def current(self, ability: Ability) -> int:
        one = self.abilities[ability]
        shifted = total(self.shifts(ability)) if self.quirks or self.effects else 0
        return one.score + shifted - one.fatigue - one.damage - one.loss

    def whole(self, ability: Ability) -> int:
        """What the score comes back to."""
        one = self.abilities[ability]
        return one.score - one.loss + sum(borne.quirk.scores.get(ability, 0) for borne in self.quirks)

    @cached_property
    def status(self) -> str:
        if self.lost:
            return self.lost
        if self.crises:
            return "stable" if all(one.stable for one in self.crises.values()) else "critical"
        if not (self.hp or self.full_rules) or min(map(self.current, SAVES)) <= 0:
            return "incapacitated"
        return "ok"

    @cached_property
    def able(self) -> bool:
        return self.status == "ok"

    def perk(self, perk: Perk) -> int:
        return sum(one.quirk.perks.get(perk, 0) for one in self.quirks)

    def in_use(self, kind: str) -> list[tuple[Belonging, Gear]]:
        """The main hand's first."""
        worn = [
            (item, item.gear)
            for item in self.items.values()
            if item.gear and item.gear.kind == kind and not item.stowed
        ]
        return sorted(worn, key=lambda pair: (pair[0].off_hand, pair[0].name)) if len(worn) > 1 else worn

    @property
    def pair(self) -> list[tuple[Belonging, Gear]]:
        """The two weapons that they wield together, if they do."""
        held = self.in_use("weapon")
        return (
            held * 2
            if len(held) == 1 and held[0][0].off_hand and held[0][0].count > 1
            else held[:2] * (len(held) > 1)
        )

    def marked(self, mark: str) -> list[Effect]:
        return [effect for effect in self.all_effects() if mark in effect.marks] if self.effects else []


class EmpressTable(GmTable[Adventurer, Foe], frozen=True, kw_only=True):
    """`spells` and `ailments` are the ones that the GM has filled in here."""

    rules: Rules
    order: Order = "individual"
    disarray: tuple[Team, ...] = ()
    spells: dict[str, Spell] = {}
    ailments: dict[str, Ailment] = {}


EmpressContext: TypeAlias = Context[EmpressContent]
EmpressScope: TypeAlias = Scope[EmpressTable, EmpressContent]
EmpressScene: TypeAlias = Scene[EmpressTable, Adventurer, EmpressContent]
