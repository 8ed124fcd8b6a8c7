"""The state of an Empress table. Characters carry their own copies of the content they use."""

from math import inf
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from msgspec import convert

from engine.core.check import Term, total
from engine.core.context import Context
from engine.core.scope import Scope
from engine.core.state import kept
from engine.core.table import Pack, State
from engine.empress.character.stored import Language, Study
from engine.empress.content import (
    SAVES,
    USUAL_SILVER_PER_GOLD,
    Ability,
    Ailment,
    Alignment,
    EmpressContent,
    EmpressMonster,
    Gear,
    Harm,
    Order,
    Perk,
    Pick,
    Quirk,
    Rules,
    Spell,
)
from engine.empress.magic.stored import Focus, KnownSpell, Work
from engine.tracker.lasting import Lasting, percent_change
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Item, Team
from engine.tracker.time.durations import ROUND
from engine.tracker.time.stored import Effect

SILVER = "silver"
MOST_LEARNED = 200
"""The limit on a character's research topics, on their languages and on their specializations."""

QuirkSort: TypeAlias = Literal["trait", "mark", "disorder"]
Status: TypeAlias = Literal["ok", "incapacitated", "critical", "stable", "dead", "mad"]


class Score(State, frozen=True):
    """An ability and its harm. `rests` and `heals` are when a point of fatigue and of damage next goes."""

    score: int
    fatigue: int = 0
    damage: int = 0
    loss: int = 0
    rests: int = 0
    heals: int = 0
    tended: bool = False


class Crisis(State, frozen=True):
    """Critical condition in one vital ability, with the Luck tests failed so far."""

    failures: int = 0
    stable: bool = False


class Level(State, frozen=True):
    """One level gained. `calling` is the name of its class, and `working` is its roll for hit points."""

    calling: str
    working: str = ""


class OpenChoices(State, frozen=True):
    """The choices that a character has yet to make."""

    skills: int = 0
    """Starting skill points, or if negative the number of skills to zero."""
    raises: tuple[str, ...] = ()
    """The class of each level whose skill raises are still to choose."""
    saves: tuple[int, ...] = ()
    """How many saves each such level raises."""
    combat: int = 0
    picks: tuple[Pick, ...] = ()
    scars: tuple[Ability, ...] = ()
    """The vital abilities to which a point lost in a crisis may still be moved."""


class HeldQuirk(State, frozen=True):
    """A quirk as someone has it. `due` is the time of its next trial on the clock.

    `duty_due` is when its duty next comes round, and `burns` is when metal next hurts them.
    """

    sort: QuirkSort
    quirk: Quirk
    detail: str = ""
    due: int = 0
    breaches: int = 0
    duty_due: int = 0
    owed: Literal["", "due", "neglected"] = ""
    burns: int = 0
    rots: int = 0
    """When what it spoils will rot, or until `rot_rolled` the soonest that it could."""
    rot_rolled: bool = False

    def format_needed(self) -> int:
        return 2 if self.duty_due or self.owed or self.burns or self.rots else self.quirk.format_needed()

    @property
    def title(self) -> str:
        return f"{self.quirk.name} ({self.detail})" if self.detail else self.quirk.name


class Belonging(Item, frozen=True, kw_only=True):
    """An item. `loading` counts the rounds spent loading it, and `wear` is an improvised one's penalty."""

    gear: Gear | None = None
    off_hand: bool = False
    shots: int = 0
    loading: int = 0
    loaded_at: int = 0
    misloaded: bool = False
    wear: int = 0
    swung: bool = False


class InUse(NamedTuple):
    """An item that is worn or wielded, and its gear."""

    item: Belonging
    gear: Gear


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
        """Say whether Medicine may be tried: while it runs, or up to the round after the dose."""
        return bool(self.treatable) and (self.next > 0 or clock <= self.since + ROUND)


class Adventurer(Combatant[Belonging], frozen=True, kw_only=True):
    """Anyone in the game. One with a `block` came from a bestiary."""

    abilities: dict[Ability, Score]
    block: EmpressMonster | None = None
    venom: Ailment | None = None
    full_rules: bool = True
    player: str = ""
    levels: tuple[Level, ...] = ()
    played: int = 0
    """Their XP, in seconds of play."""
    open: OpenChoices = OpenChoices()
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
    """The last round in which they used their action."""
    moved: int = 0
    """The last round in which they withdrew or rushed past foes on their own turn."""
    warded: int = 0
    """The last round in which they raised a buckler."""
    braced: bool = False
    spells: tuple[KnownSpell, ...] = ()
    foci: tuple[Focus, ...] = ()
    unclean: int = 0
    """The hours of cleansing that they owe."""
    works: tuple[Work, ...] = ()
    bans: dict[str, int] = {}
    """When each of these spells may help them again."""
    studies: dict[str, Study] = {}
    tongues: dict[str, Language] = {}
    regard: dict[str, int] = {}
    """What is added to their next reaction to someone, by that character's id."""

    def format_needed(self) -> int:
        if self.moved:
            return 2
        parts: list[State] = [known.spell for known in self.spells]
        parts += [task.casting.known.spell for task in self.works if task.casting]
        parts += self.quirks
        if self.block:
            parts.append(self.block)
        return max([super().format_needed(), *(part.format_needed() for part in parts)])

    BOOKKEEPING: ClassVar[frozenset[str]] = Combatant.BOOKKEEPING | {"spent", "hurt_at"}

    def without_passing_state(self) -> Self:
        return self.but(hp=1, max_hp=1, temp_hp=0, init=None, seat=0, spent=0, hurt_at=0)

    @property
    def pc(self) -> bool:
        return self.block is None

    @property
    def level(self) -> int:
        return len(self.levels)

    def levels_in(self, class_name: str) -> int:
        if self.block and self.block.caster_level and self.block.casts_as == class_name:
            return self.block.caster_level
        return [level.calling for level in self.levels].count(class_name)

    @kept
    def has_modifiers(self) -> bool:
        """Whether they have a quirk, or an effect with `marks` or with lasting modifiers."""
        for effect in self.effects.values():
            if effect.marks or (effect.does and effect.does.modifiers):
                return True
        return bool(self.quirks)

    def shifts(self, ability: Ability) -> list[Term]:
        """List what quirks and passing effects add to a score."""
        terms = []
        for held in self.quirks:
            if ability in held.quirk.scores:
                terms.append(Term(held.quirk.name, held.quirk.scores[ability]))
        for effect in self.effects.values():
            if ability in effect.marks:
                terms.append(Term(effect.name, effect.marks[ability]))
        for effect, does in self.lasting:
            for modifier in does.modifiers:
                if modifier.on == ability and modifier.applies([held.name for held in self.effects.values()]):
                    change = int(modifier.by)
                    if modifier.percent:
                        change = percent_change(self.unharmed_score(ability), change)
                    terms.append(Term(effect.name, change))
        return terms

    @kept
    def lasting(self) -> list[tuple[Effect, Lasting]]:
        """Each of their effects that `does` something, with what it does, oldest first."""
        if not self.effects:
            return []
        return [(effect, effect.does) for effect in self.all_effects() if effect.does]

    @kept
    def stopped_by(self) -> Effect | None:
        """An effect under which they lose their turns."""
        for effect, does in self.lasting:
            if does.loses_turns or does.helpless or does.absent:
                return effect
        return None

    @kept
    def would_wake(self) -> bool:
        """Whether they lose their turns under an effect that a wound would end."""
        stopped = self.stopped_by
        return bool(stopped and stopped.does and "hurt" in stopped.does.ends_on)

    def current(self, ability: Ability) -> int:
        """Return a score as it stands now, after all harm and shifts."""
        score = self.abilities[ability]
        shifted = total(self.shifts(ability)) if self.has_modifiers else 0
        return score.score + shifted - score.fatigue - score.damage - score.loss

    def unharmed_score(self, ability: Ability) -> int:
        """Return what a score comes back to, once fatigue, damage and passing effects are gone."""
        score = self.abilities[ability]
        from_quirks = sum(held.quirk.scores.get(ability, 0) for held in self.quirks)
        return score.score - score.loss + from_quirks

    @kept
    def next_point_back(self) -> float:
        """The soonest time at which a point of fatigue or of damage goes, which may be never."""
        times = [time for score in self.abilities.values() for time in (score.rests, score.heals) if time]
        return min(times, default=inf)

    @kept
    def lowest_score(self) -> int:
        """The lowest that any ability but Luck now stands."""
        return min(map(self.current, SAVES))

    @kept
    def status(self) -> Status:
        if self.lost:
            return self.lost
        if self.crises:
            return "stable" if all(crisis.stable for crisis in self.crises.values()) else "critical"
        if not self.hp and not self.full_rules:
            return "incapacitated"
        return "incapacitated" if self.build.lowest_score <= 0 else "ok"

    @kept
    def able(self) -> bool:
        return self.status == "ok"

    @kept
    def can_act(self) -> bool:
        return self.able and not (self.effects and self.stopped_by)

    def perk(self, perk: Perk) -> int:
        """Add up what their quirks give of one perk."""
        return sum(held.quirk.perks.get(perk, 0) for held in self.quirks)

    def in_use(self, kind: str) -> list[InUse]:
        """List what they wear or wield of one kind of gear, with the main hand's first."""
        return list(self.build.in_use_by_kind.get(kind, ())) if self.items else []

    @kept
    def has_swung(self) -> bool:
        """Whether they have swung an improvised weapon in this round."""
        return any(item.swung for item in self.items.values())

    @kept
    def in_use_by_kind(self) -> dict[str, list[InUse]]:
        found: dict[str, list[InUse]] = {}
        for item in sorted(self.items.values(), key=lambda item: (item.off_hand, item.name)):
            if item.gear and not item.stowed:
                found.setdefault(item.gear.kind, []).append(InUse(item, item.gear))
        return found

    @property
    def weapon_pair(self) -> list[InUse]:
        """The two weapons that they wield together, or an empty list."""
        held = self.build.in_use_by_kind.get("weapon", [])
        if len(held) > 1:
            return held[:2]
        if held and held[0].item.off_hand and held[0].item.count > 1:
            # Two of the same weapon are one item.
            return [held[0], held[0]]
        return []

    def out_of_fight(self) -> Self:
        """Return a copy with nothing left over from the rounds of a fight."""
        if not (self.spent or self.moved or self.warded or self.braced):
            return self
        return self.but(spent=0, moved=0, warded=0, braced=False)

    def effects_marked(self, mark: str) -> list[Effect]:
        """List their effects that have this key among their `marks`."""
        if not self.effects:
            return []
        marked = [effect for effect in self.effects.values() if mark in effect.marks]
        return sorted(marked, key=lambda effect: effect.serial) if marked else []


def _pack_needs_format_2(pack: Pack) -> bool:
    if any(convert(entry, EmpressMonster).format_needed() > 1 for entry in pack.get("bestiary", {}).values()):
        return True
    entries = [entry for file in ("traits", "marks", "disorders") for entry in pack.get(file, {}).values()]
    parts: list[State] = [convert(entry, Quirk) for entry in entries]
    parts += [convert(entry, Spell) for entry in pack.get("spells", {}).values()]
    parts += [convert(entry, EmpressMonster) for entry in pack.get("bestiary", {}).values()]
    return "feats" in pack or any(part.format_needed() > 1 for part in parts)


class EmpressTable(GmTable[Adventurer, EmpressMonster], frozen=True, kw_only=True):
    """A table of Empress. Its `spells` and `ailments` are the ones that the GM has filled in here."""

    rules: Rules
    order: Order = "individual"
    disarray: tuple[Team, ...] = ()
    spells: dict[str, Spell] = {}
    ailments: dict[str, Ailment] = {}

    def format_needed(self) -> int:
        if self.rules.silver_per_gold != USUAL_SILVER_PER_GOLD:
            return 2
        if any(_pack_needs_format_2(pack) for pack in self.packs.values()):
            return 2
        parts: list[State] = list(self.spells.values())
        parts += [group.monster for encounter in self.encounters.values() for group in encounter.groups]
        return max([super().format_needed(), *(part.format_needed() for part in parts)])


EmpressContext: TypeAlias = Context[EmpressContent]
EmpressScope: TypeAlias = Scope[EmpressTable, EmpressContent]
EmpressScene: TypeAlias = Scene[EmpressTable, Adventurer, EmpressContent]
