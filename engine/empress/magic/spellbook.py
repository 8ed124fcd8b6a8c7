"""The spells that someone knows, and the spell levels that they cost."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from engine.core.check import Check, Term
from engine.core.commands.kinds import DiceText, Name, OneOf, Whole, YesNo
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated
from engine.empress.arguments import ASKED, PLAIN, AClass, Asked, ASpell, Waits, Who, all_spells
from engine.empress.character import work
from engine.empress.character.derived import casting_modifier
from engine.empress.checks import rolls
from engine.empress.content import SAVES, Rules, Spell
from engine.empress.sheet.facts import spell_facts
from engine.empress.state import (
    Adventurer,
    Casting,
    EmpressScene,
    EmpressScope,
    EmpressTable,
    KnownSpell,
    Work,
)
from engine.refusal import Illegal, Malformed, Unknown
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import DAY, TimeText
from engine.words import counted

verb = SceneVerbs()


def _known_here(scope: EmpressScope) -> Iterable[str]:
    return (one.spell.name for who in scope.table.roster() for one in who.spells)


KNOWN_SPELL = Suggested(_known_here)
TheirSpell = Annotated[str, KNOWN_SPELL, "Spell"]
As = Annotated[str | None, AClass(), "As which magician, if both"]


def traditions(rules: Rules, who: Adventurer) -> list[str]:
    """The magician classes that they have levels in."""
    return [name for name, one in rules.classes.items() if one.magic and who.levels_in(name)]


def is_sorcery(rules: Rules, known: KnownSpell) -> bool:
    return rules.classes[known.calling].magic == "sorcery"


def banked(rules: Rules, who: Adventurer, calling: str) -> int:
    """The spell levels yet to be spent."""
    learning = (one.casting.known for one in who.works if one.task == "learn" and one.casting)
    spent = (
        one.spell.level * (not one.gift) + one.invested
        for one in (*who.spells, *learning)
        if one.calling == calling
    )
    return rules.spell_levels * who.levels_in(calling) - sum(spent)


def slots(known: KnownSpell) -> int:
    return known.spell.level - known.invested


def known_as(who: Adventurer, name: str, calling: str | None = None) -> list[KnownSpell]:
    """One for each class in which they know it."""
    book = [one for one in who.spells if calling in (None, one.calling)]
    names = {one.key: one.spell.name for one in book}
    if not book:
        raise Unknown(f"{who.name} knows no spells{f' as a {calling}' * bool(calling)}.")
    key = find(name, [(title, key, key) for key, title in names.items()], f"spell of {who.name}'s")
    return [one for one in book if one.key == key]


def as_played(table: EmpressTable, known: KnownSpell) -> KnownSpell:
    """With what the GM has attached to it here."""
    return known.but(spell=table.spells.get(known.key, known.spell))


def _fitted(scene: EmpressScene, who: Adventurer, key: str, spell: Spell, calling: str | None) -> KnownSpell:
    rules, who = scene.table.rules, scene[who]
    if calling and not rules.classes[calling].magic:
        raise Illegal(f"A {calling} casts no spells.")
    own = [one for one in traditions(rules, who) if calling in (None, one)]
    scene.ctx.require(own, f"{who.name} is no {calling or 'magician'}, so cannot learn {spell.name}.")
    own = own or [calling or next(name for name, one in rules.classes.items() if one.magic == "mysticism")]
    held = [*who.spells, *(one.casting.known for one in who.works if one.task == "learn" and one.casting)]
    if not (own := [name for name in own if all((one.key, one.calling) != (key, name) for one in held)]):
        raise Illegal(f"{who.name} knows {spell.name} already, or is learning it.")
    chosen = max(own, key=lambda name: banked(rules, who, name) >= spell.level)
    left = max(0, banked(rules, who, chosen))
    scene.ctx.require(
        left >= spell.level,
        f"{spell.name} is of level {spell.level}, "
        f"and {who.name} has {counted(left, 'spell level')} to spend.",
    )
    return KnownSpell(key, spell, chosen)


def _write(scene: EmpressScene, who: Adventurer, known: KnownSpell) -> None:
    scene.change(who, spells=(*scene[who].spells, known))
    scene.say("gains", who, gain=f"the spell {known.spell.name}, as a {known.calling}", when=scene.when)


def teach(scene: EmpressScene, who: Adventurer, key: str, spell: Spell) -> None:
    _write(scene, who, _fitted(scene, who, key, spell, None))


def casting_terms(scene: EmpressScene, who: Adventurer, calling: str, asked: Asked) -> list[Term]:
    return [
        *casting_modifier(scene.table.rules, scene[who], calling),
        *rolls.bearing(scene, who, "check", None, asked),
    ]


def casting_check(scene: EmpressScene, who: Adventurer, calling: str, dc: int, asked: Asked = PLAIN) -> Check:
    terms = casting_terms(scene, who, calling, asked)
    return Check(scene.side(who, "casting check", rolls.D20, terms), dc, ruling=asked.result)


Way = Literal["taught", "similar", "new", "free"]


@verb("Learn or invent a spell", rule="E99, E103", more=ASKED)
def learn(
    scene: EmpressScene,
    who: Who,
    spell: Annotated[tuple[str, Spell], ASpell(), "Spell"],
    *,
    way: Annotated[Way, OneOf("way", ("taught", "similar", "new", "free")), "How"] = "taught",
    as_: As = None,
    wait: Waits = True,
    **more: Any,
) -> None:
    """Taught, it takes a week a level; invented, a month. A casting check ends it, harder if the spell
    is new.
    """
    level = spell[1].level
    asked = Asked(**more)
    known = _fitted(scene, who, *spell, as_)
    if way == "free":
        _write(scene, who, known)
        return
    dc = 10 + 2 * level if way == "new" else 8 + level
    rolls.foresee(scene.ctx, casting_check(scene, who, known.calling, dc, asked))
    study = Work(task="learn", title=f"learning {spell[1].name}", casting=Casting(known, dc=dc))
    if work.attend(scene, who, study, level * (7 if way == "taught" else 30) * DAY, wait):
        learnt(scene, who, study, asked)


def learnt(scene: EmpressScene, who: Adventurer, done: Work, asked: Asked = PLAIN) -> None:
    assert done.casting
    check = casting_check(scene, who, done.casting.known.calling, done.casting.dc, asked)
    if rolls.make(scene, who, "check", check, f"casting check ({done.title})").success:
        _write(scene, who, done.casting.known)


@verb("Invest in a spell", rule="E101, E106")
def invest(
    scene: EmpressScene,
    who: Who,
    spell: TheirSpell,
    n: Annotated[int, Whole(1, 100), "Spell levels"] = 1,
    *,
    as_: As = None,
) -> None:
    """Spend spell levels for good: a sorcerer's save focus slots, and a mystic's ease the cost of casting."""
    table = scene.table
    known = known_as(who, spell, as_)[0]
    eased, left, level = (
        known.but(invested=known.invested + n),
        banked(table.rules, who, known.calling),
        known.spell.level,
    )
    sorcery = is_sorcery(table.rules, known)
    if sorcery and eased.invested > level // 2:
        raise Illegal(f"A level {level} spell takes at least {counted(level - level // 2, 'slot')}.")
    scene.ctx.require(n <= left, f"{who.name} has {counted(max(0, left), 'spell level')} to spend.")
    scene.change(who, spells=tuple(eased if one == known else one for one in who.spells))
    gain = (
        f"takes {counted(slots(eased), 'slot')}" if sorcery else f"has {eased.invested:+} on the cost table"
    )
    scene.say("privately", who, deed=f"invests in {known.spell.name}, which now {gain}")


@verb("Forget a spell")
def unlearn(scene: EmpressScene, who: Who, spell: TheirSpell, *, as_: As = None) -> None:
    """The GM takes a spell out of someone's book and foci. Its levels are free to spend again."""
    table = scene.table
    known = known_as(who, spell, as_)[0]
    gone = known.key if is_sorcery(table.rules, known) else ""
    foci = tuple(one.but(stored=tuple(held for held in one.stored if held.key != gone)) for one in who.foci)
    scene.say(
        "loses",
        scene.change(who, spells=tuple(one for one in who.spells if one != known), foci=foci),
        name=known.spell.name,
    )


def _all_names(scope: EmpressScope) -> Iterable[str]:
    return (one.name for one in all_spells(scope.table, scope.content).values())


class _OrNone(DiceText):
    def value(self, text: str, scope: EmpressScope) -> str:
        return "" if text.lower() == "none" else super().value(text, scope)


class _TimeOrNone(TimeText):
    def value(self, text: str, scope: EmpressScope) -> str:
        return "" if text.lower() == "none" else super().value(text, scope)


@verb("Fill in a spell", rule="E96", name="spell")
def spell_(
    scene: EmpressScene,
    name: Annotated[str, Suggested(_all_names), "Spell"],
    *,
    save: Annotated[str | None, OneOf("ability", (*SAVES, "none")), "The save against it"] = None,
    damage: Annotated[str | None, _OrNone(), "Damage dice"] = None,
    half: Annotated[bool | None, YesNo(), "A save halves the damage"] = None,
    lasts: Annotated[str | None, _TimeOrNone(), "Lasts, such as 3r or 1h"] = None,
    per_level: Annotated[bool | None, YesNo(), "Both are per caster level"] = None,
    note: Annotated[str | None, Name(), "Note"] = None,
    level: Annotated[int | None, Whole(1, 6), "Level, for a new spell"] = None,
) -> None:
    """Attach a save, damage, duration or note that this table remembers; `none` takes one off."""
    table = scene.table
    spells = all_spells(table, scene.ctx.content)
    if level and hyphenated(name) not in {*spells, *(hyphenated(one.name) for one in spells.values())}:
        key, spell = hyphenated(name), Spell(name=name, level=level, judged=True)
    else:
        key, spell = entry_called(name, spells, "spell")
    if level not in (None, spell.level):
        raise Illegal(f"{spell.name} is of level {spell.level}. For another level, give it another name.")
    values = {
        "save": save,
        "damage": damage,
        "half": half,
        "lasts": lasts,
        "per_level": per_level,
        "about": note,
    }
    if level is None and all(value is None for value in values.values()):
        raise Malformed("Give save=, damage=, half=, lasts=, per-level= or note=.")
    spell = spell.but(**{field: value for field, value in values.items() if value is not None})
    spell = spell.but(save=None) if save == "none" else spell
    scene.alter(spells=table.spells | {key: spell})
    scene.say(
        "noted", name=spell.name, facts=", ".join(filter(None, [*spell_facts(spell), note])).rstrip(".")
    )
