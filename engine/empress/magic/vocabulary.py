"""The vocabulary of what a spell does as it is cast. What lasts afterwards is a `Lasting`.

Each type adds to the one before: an `Outcome` befalls one creature, a `Form` also says whom it reaches,
and a `Spell` is a form with a level, and perhaps with other forms such as its reverse.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, to_builtins

from engine.core.content_fields import DamageField, DiceField, TimeField, refers_to
from engine.core.state import kept
from engine.empress.basics import Ability, Data, Few, Malady
from engine.empress.magic.amounts import AmountField, LastsField, RangeField, is_plain_amount, is_plain_time
from engine.tracker.lasting import Lasting
from engine.tracker.state import Number

SpellLevel = Annotated[int, Meta(ge=1, le=6)]
CreatureKind: TypeAlias = Literal[
    "person", "humanoid", "animal", "plant", "undead", "construct", "mindless", "magical",
    "otherworldly", "summoned", "fiery", "holy", "living", "magician", "warrior",
]  # fmt: skip
"""What a creature is. Any character is a "person", and all but undead and constructs are "living"."""
Kinds: TypeAlias = tuple[CreatureKind, ...]
Aim: TypeAlias = Literal["", "self", "ally", "foe", "place"]
Measure: TypeAlias = Literal["roll", "hit dice", "hit dice over level", "hit points", "mind", "every row"]

_RELEASED_FIELDS = frozenset({
    "name", "about", "judged", "level", "save", "damage", "half", "lasts", "per_level", "heals", "regains",
    "others_only", "recovery", "stabilises", "banishes", "patient_dc", "ban", "delay", "mends", "backlash",
    "restores",
})  # fmt: skip


class Outcome(Data, frozen=True, kw_only=True):
    """What befalls one creature. If it is `judged`, the GM plays it, or a part of it.

    If it `lasts`, it puts on an effect of its `name`, or else of the spell's. That effect does what `does`
    says, or is the listed `condition`.
    """

    name: str = ""
    about: str = ""
    judged: bool = False

    save: Ability | None = None
    """The save that negates it, or with `half` halves its damage and negates the rest."""
    save_mod: Number = 0
    half: bool = False

    damage: AmountField = ""
    double_against: Kinds = ()
    drains: bool = False
    """The caster heals as much as the damage."""
    heals: AmountField = ""
    kills: bool = False
    loses: dict[Ability, Few] = {}
    """Points of abilities that are lost for good."""
    rolls: Annotated[dict[str, AmountField], Meta(max_length=10)] = {}
    """Amounts that are worked out for the GM to use, each under what it counts, such as "years older"."""

    lasts: LastsField = ""
    does: Lasting | None = None
    condition: Annotated[str, refers_to("conditions", by_id=True)] = ""

    cures: tuple[str, ...] = ()
    """The effects that it ends: each by its name, its spell's name, or a tag of its spell."""
    dispels: bool = False
    """It ends every spell on them. Cast on a summoned creature, it sends that away."""

    @property
    def acts(self) -> bool:
        """Whether the table has anything to do for it."""
        lasts = self.lasts.lower() not in ("", "instant") or self.does or self.condition
        ends = self.cures or self.dispels
        return bool(self.damage or self.heals or self.kills or self.loses or lasts or ends)


class Row(Outcome, frozen=True, kw_only=True):
    """A row of a spell's table. The first that fits is used: one of its `kinds`, and a number `up_to` this.

    A row with no `up_to` fits any number.
    """

    up_to: Number | None = None
    kinds: Kinds = ()
    ends_with_spell: bool = False
    """Its effect cannot outlast the spell, whatever its own time."""
    again: Annotated[int, Meta(ge=0, le=10)] = 0
    """Roll this many more times instead, passing over rows such as this."""
    then_roll: AmountField = ""
    """After this row, the table is rolled on again with these dice."""
    needs: Number = 0
    """The least that the table's one roll must make for this row to work."""
    counts_half: bool = False
    """Those whom it fits take half as much of the spell's pool."""


class SpellTable(Data, frozen=True, kw_only=True):
    """Outcomes that are chosen for each target `by` a roll, or by a number of theirs.

    By "roll", each target has a `roll` of their own. Otherwise it is rolled once, for the rows' `needs`.
    """

    by: Measure = "roll"
    roll: AmountField = ""
    for_all: bool = False
    """One roll chooses the row for every target."""
    takes_mod: bool = False
    """The cast's `mod=` is added to each roll, but a natural 1 then makes at most 2."""
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=100)]


class Limits(Data, frozen=True, kw_only=True):
    """Whom a spell can affect. A creature must be of one kind in `only`, and of none in `immune`.

    `count` is how many creatures. A `pool` is shared out among them, weakest first.
    """

    count: AmountField = ""
    only: Kinds = ()
    immune: Kinds = ()
    hit_dice: AmountField = ""
    """The most Hit Dice, or levels, that each may have."""
    hit_points: AmountField = ""
    """The most hit points that each may have now."""
    any_size: Kinds = ()
    """The kinds to which `hit_dice` and `hit_points` do not apply."""
    pool: AmountField = ""
    pool_of: Literal["hit dice", "hit points"] = "hit dice"


class SaveIf(Data, frozen=True, kw_only=True):
    """Who gets a spell's save: anyone of whom one of these is true. The rest get none."""

    unwilling: bool = False
    """They are not on the caster's side."""
    several: bool = False
    """The spell has more than one target."""
    kinds: Kinds = ()
    hit_dice_over: Few | None = None
    mind_over: Few | None = None
    mind_under: Few | None = None


class Summons(Data, frozen=True, kw_only=True):
    """Creatures that join the table, and leave when the spell ends.

    They are the bestiary's `monster`, or the one that the caster names, or else are made from the numbers
    here. A number that is given replaces the monster's own.
    """

    name: str = ""
    monster: Annotated[str, refers_to("bestiary", by_id=True)] = ""
    count: AmountField = ""
    pool: AmountField = ""
    """The Hit Dice of them all. With no `count`, as many come as fit."""
    kinds: Kinds = ()
    hit_dice: AmountField = ""
    hit_points: AmountField = ""
    hit_points_per_die: Few = 0
    casters_hit_points: Few = 0
    """Their hit points, as a percentage of the caster's full number."""
    hc: Number = 0
    attack: AmountField = ""
    attacks: Annotated[int, Meta(ge=0, le=20)] | None = None
    damage: DamageField = ""
    does: Lasting | None = None
    contest: bool = False
    """They join the other side, unless the caster's d20 + level beats their d20 + Hit Dice."""


class Form(Outcome, frozen=True, kw_only=True):
    """One way to cast a spell: whom it reaches, and what befalls them."""

    range: RangeField = ""
    area: str = ""
    """Whom or what it covers, in words."""
    aim: Aim = ""
    """Whom it is meant for. With no target, a spell for a "foe" or a "place" only runs on the clock."""
    tags: tuple[str, ...] = ()
    """Words such as "charm" or "fire". Each is a situation of its saves and its damage."""

    limits: Limits | None = None
    alone: Limits | None = None
    """The limits that count instead when it has one target."""
    save_if: SaveIf | None = None
    save_mod_by_count: tuple[Number, ...] = ()
    """What is added to the save when it has one target, two targets, and so on."""
    save_later: bool = False
    """Nobody saves at the cast. The DC is rolled and kept with the effect, for when they do."""
    saved: Outcome | None = None
    """What befalls those who pass the save."""
    splits: bool = False
    """Its damage dice and its duration are divided among its targets."""

    tables: Annotated[tuple[SpellTable, ...], Meta(max_length=10)] = ()
    summons: Summons | None = None
    gives_hit_points: bool = False
    """The caster gives the target any number of their own."""
    extends: Annotated[int, Meta(ge=0, le=1_000)] = 0
    """The percentage that it adds to the time left of a spell on the target."""
    makes_permanent: bool = False
    """A spell on the target no longer ends."""

    recalls: Annotated[int, Meta(ge=0, le=6)] = 0
    """A sorcery of the caster's choice, of up to this level, is stored in a focus at once."""
    on_caster: Outcome | None = None
    """What befalls the caster afterwards."""
    sprung: Literal["", "often", "once"] = ""
    """It is what the running spell does to whoever meets it, at no cost. "once" ends that spell."""
    secret: bool = False
    """The GM rolls its tables and its duration, and the players do not see its effects."""
    outlasts_dispelling: bool = False


class Spell(Form, frozen=True, kw_only=True, dict=True):
    """A spell. With `per_level`, damage and a duration that do not speak of levels count once for each.

    `delay` is in turns. `regains` gives back one part in so many of the hit points lost.
    """

    name: str
    level: SpellLevel
    forms: Annotated[tuple[Form, ...], Meta(max_length=20)] = ()
    """Other ways to cast it, each whole but for the spell's range and area. The first is its reverse."""
    per_level: bool = False
    regains: Few = 0
    others_only: bool = False
    recovery: Few = 0
    stabilises: bool = False
    banishes: tuple[Malady, ...] = ()
    patient_dc: Number = 0
    ban: TimeField = ""
    delay: DiceField = ""
    mends: DamageField = ""
    backlash: DamageField = ""
    restores: bool = False

    @kept
    def tends(self) -> bool:
        """Whether it is cast on one patient."""
        heals = (self.heals and not self.limits) or self.regains or self.recovery
        cures = self.stabilises or self.banishes or self.mends or self.restores
        return bool(heals or cures)

    def format_needed(self) -> int:
        return self._format_needed

    @kept
    def _format_needed(self) -> int:
        if not _RELEASED_FIELDS.issuperset(to_builtins(self)):
            return 2
        plain = is_plain_amount(self.damage) and is_plain_amount(self.heals) and is_plain_time(self.lasts)
        return 1 if plain else 2
