"""What helps or hinders a roll beyond its own bonus: effects, quirks, hexes and Luck."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from engine.core.check import Term, nonzero_terms
from engine.core.events import Amendment, Event
from engine.core.text import folded
from engine.empress.arguments import NO_ADJUSTMENTS, RollAdjustments
from engine.empress.character.derived import metal_touched, modifier_of
from engine.empress.content import ROLL_KINDS, Ability, RollKind
from engine.empress.events import LuckOpening
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.after_roll import amendments_on_next
from engine.tracker.lasting import Stat
from engine.tracker.time.stored import Effect, Target

_EFFECT_TARGETS: dict[RollKind, tuple[Target, ...]] = {
    "attack": ("rolls", "attack"),
    "save": ("rolls", "save"),
    "check": ("rolls",),
    "damage": ("damage",),
    "skill": (),
}
_LASTING_STATS: dict[RollKind, tuple[Stat, ...]] = {
    "attack": ("rolls", "attack"),
    "save": ("rolls", "save"),
    "check": ("rolls", "check"),
    "damage": ("damage",),
    "skill": ("skill",),
}


class LuckSpent(NamedTuple):
    """Points of Luck added to a kind of roll. An amendment stores it as its `way`, such as "attack 2"."""

    kind: RollKind
    points: int

    @classmethod
    def from_amendment(cls, amendment: Amendment) -> Self:
        word, points = amendment.way.split()
        kinds = {str(kind): kind for kind in ROLL_KINDS}
        return cls(kinds[word], int(points))

    def to_amendment(self, who: Adventurer, nth: int) -> Amendment:
        return Amendment(who.id, f"{self.kind} {self.points}", nth)


def nothing_bears(scene: EmpressScene, who: Adventurer, asked: RollAdjustments) -> bool:
    """Say whether there can be no `roll_modifiers`, as on most of a forecast's many thousands of rolls."""
    if who.has_modifiers or asked.mod or scene.ctx.amendments:
        return False
    return not who.effects or not any(effect.mods for effect in who.effects.values())


def roll_modifiers(
    scene: EmpressScene,
    who: Adventurer,
    kind: RollKind,
    ability: Ability | None = None,
    asked: RollAdjustments = NO_ADJUSTMENTS,
    known: Iterable[str] = (),
) -> list[Term]:
    """List all that helps or hinders a roll beyond its own bonus.

    `known` are the situations that the table has worked out itself, which lasting effects may depend on.
    """
    who = scene[who]
    if nothing_bears(scene, who, asked):
        return []
    return nonzero_terms(
        *who.modifiers(*_EFFECT_TARGETS[kind]),
        *_lasting_terms(scene, who, kind, ability, asked, known),
        *_quirk_terms(scene, who, kind, ability, asked),
        *_hex_terms(scene, who, kind, asked),
        Term("modifier", asked.mod),
        Term("Luck", _luck_on_next_roll(scene, who, kind)),
    )


def active_situations(
    scene: EmpressScene, who: Adventurer, asked: RollAdjustments = NO_ADJUSTMENTS
) -> set[str]:
    """Return the situations named for this roll, and those that an effect of the same name keeps up."""
    active = {folded(situation) for situation in asked.situation}
    active |= {folded(effect.name) for effect in who.effects.values()}
    if not active.isdisjoint(scene.table.rules.social):
        active.add("charisma")
    if who.quirks and metal_touched(who):
        active.add("iron")
    return active


def _lasting_terms(
    scene: EmpressScene,
    who: Adventurer,
    kind: RollKind,
    ability: Ability | None,
    asked: RollAdjustments,
    known: Iterable[str],
) -> list[Term]:
    if not who.lasting:
        return []
    situations = active_situations(scene, who, asked).union(known)
    if ability:
        situations.add(ability)
    terms = reading.flat_terms(who, _LASTING_STATS[kind], situations)
    # A check with no ability is a casting check, which no pool helps.
    is_magic = kind == "check" and ability is None
    if kind != "damage" and not is_magic:
        terms += reading.declared_terms(who)
    return terms


def _quirk_terms(
    scene: EmpressScene, who: Adventurer, kind: RollKind, ability: Ability | None, asked: RollAdjustments
) -> Iterator[Term]:
    if not who.quirks:
        return
    rules = scene.table.rules
    active = active_situations(scene, who, asked)
    for held in who.quirks:
        for edge in held.quirk.edges:
            if folded(edge.when) not in active:
                continue
            on_spirit_check = edge.on == "spirit" and ability == "spirit" and kind == "check"
            if edge.on == "dexterity" and ability == "dexterity":
                # This edge moves the score, and so only sometimes the modifier.
                score = who.current("dexterity")
                yield Term(held.quirk.name, modifier_of(rules, score + edge.by) - modifier_of(rules, score))
            elif edge.on in _EFFECT_TARGETS[kind] or on_spirit_check:
                yield Term(held.quirk.name, edge.by)


def _hex_terms(
    scene: EmpressScene, who: Adventurer, kind: RollKind, asked: RollAdjustments
) -> Iterator[Term]:
    for hex_ in who.effects_marked("hex"):
        if not _hex_covers(hex_, kind):
            continue
        trigger = hex_.source
        if not trigger or folded(trigger) in active_situations(scene, who, asked):
            yield Term(hex_.name, hex_.marks["hex"])


def _hex_covers(hex_: Effect, kind: RollKind) -> bool:
    return kind in hex_.marks or ("any" in hex_.marks and kind != "damage")


def rolls_by(events: Iterable[Event], who: Adventurer, kind: RollKind | None = None) -> list[LuckOpening]:
    """List someone's rolls among these events: those of one kind, or all."""
    all_rolls = [event for event in events if isinstance(event, LuckOpening)]
    return [roll for roll in all_rolls if roll.who == who.id and kind in (None, roll.kind)]


def _luck_on_next_roll(scene: EmpressScene, who: Adventurer, kind: RollKind) -> int:
    """Return the Luck spent on the roll that is about to be made, when a command is run again to amend it."""
    if not scene.ctx.amendments:
        return 0
    points = 0
    for amendment in amendments_on_next(scene, who, rolls_by(scene.events, who, kind)):
        spent = LuckSpent.from_amendment(amendment)
        if spent.kind == kind:
            points += spent.points
    return points


def luck_terms(scene: EmpressScene, who: Adventurer, asked: RollAdjustments = NO_ADJUSTMENTS) -> list[Term]:
    """List someone's Luck for a test, with what their own quirks and others' auras add to it."""
    active = active_situations(scene, who, asked)
    by_quirk: dict[str, int] = {}
    for bearer in scene.table.characters.values():
        for held in bearer.quirks:
            for edge in held.quirk.edges:
                if edge.on != "luck":
                    continue
                if bearer.id == who.id or (edge.aura and folded(edge.when) in active):
                    by_quirk[held.quirk.name] = edge.by
    quirk_terms = [Term(name, by) for name, by in sorted(by_quirk.items())]
    luck = Term("Luck", scene[who].current("luck"))
    return [luck, *nonzero_terms(*quirk_terms, Term("modifier", asked.mod))]


def encounter_terms(scene: EmpressScene, reminder: str) -> list[Term]:
    """List what the party's quirks add to the roll of a timer whose text makes it a check for encounters."""
    words = folded(reminder)
    if "encounter" not in words and "wandering" not in words:
        return []
    by_quirk: dict[str, int] = {}
    for who in scene.table.present("party"):
        for held in who.quirks:
            for edge in held.quirk.edges:
                situation = folded(edge.when)
                applies = situation in words or situation in active_situations(scene, who)
                if edge.on == "encounters" and applies and who.lost != "dead":
                    by_quirk[held.quirk.name] = edge.by
    return [Term(name, by) for name, by in sorted(by_quirk.items())]
