"""The spells that someone knows, and the spell levels that they cost."""

from collections.abc import Iterable
from typing import Annotated, Literal, Unpack

from engine.core.check import Check, Term
from engine.core.commands.kinds import Name, OneOf, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated
from engine.empress.arguments import (
    NO_ADJUSTMENTS,
    ROLL_KEYS,
    ROLL_OPTIONS,
    SPELL_NAME,
    AClass,
    ASpell,
    RollAdjustments,
    RollOptions,
    Waits,
    Who,
    all_spells,
)
from engine.empress.character import work
from engine.empress.character.derived import casting_modifier
from engine.empress.checks import rolls
from engine.empress.checks.modifiers import roll_modifiers
from engine.empress.content import SAVES, Rules, Spell
from engine.empress.magic import forms
from engine.empress.magic.stored import Casting, Focus, KnownSpell, Work
from engine.empress.sheet.facts import spell_facts
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Illegal, Malformed, Unknown
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import DAY
from engine.words import counted

verb = SceneVerbs()


def _known_spell_names(scope: EmpressScope) -> Iterable[str]:
    return (known.spell.name for who in scope.table.roster() for known in who.spells)


KNOWN_SPELL = Suggested(_known_spell_names)
TheirSpell = Annotated[str, KNOWN_SPELL, "Spell"]
AsClass = Annotated[str | None, AClass(), "As which magician, if both"]
Way = Literal["taught", "similar", "new", "free"]
WAYS: tuple[Way, ...] = ("taught", "similar", "new", "free")


def magician_classes(rules: Rules, who: Adventurer) -> list[str]:
    """List the magician classes that someone has levels in."""
    return [name for name, class_ in rules.classes.items() if class_.magic and who.levels_in(name)]


def is_sorcery(rules: Rules, known: KnownSpell) -> bool:
    return rules.classes[known.calling].magic == "sorcery"


def known_or_learning(who: Adventurer) -> list[KnownSpell]:
    learning = [task.casting.known for task in who.works if task.task == "learn" and task.casting]
    return [*who.spells, *learning]


def unspent_spell_levels(rules: Rules, who: Adventurer, class_name: str) -> int:
    """Return the spell levels that someone has yet to spend in one class."""
    left = rules.spell_levels * who.levels_in(class_name)
    for known in known_or_learning(who):
        if known.calling == class_name:
            left -= known.invested
            if not known.gift:
                left -= known.spell.level
    return left


def spell_levels_to_spend(rules: Rules, who: Adventurer) -> int:
    """Return the spell levels that someone has yet to spend, in all their classes."""
    return sum(max(0, unspent_spell_levels(rules, who, name)) for name in magician_classes(rules, who))


def slots(known: KnownSpell) -> int:
    """Return the slots that a sorcerer's spell takes in a focus."""
    return known.spell.level - known.invested


def find_known_spell(who: Adventurer, name: str, class_name: str | None = None) -> list[KnownSpell]:
    """Find someone's spell by name, and list it once for each class in which they know it."""
    book = [known for known in who.spells if class_name in (None, known.calling)]
    if not book:
        as_class = f" as a {class_name}" if class_name else ""
        raise Unknown(f"{who.name} knows no spells{as_class}.")
    titles = {known.key: known.spell.name for known in book}
    key = find(name, [(title, key, key) for key, title in titles.items()], f"spell of {who.name}'s")
    return [known for known in book if known.key == key]


def with_gm_changes(table: EmpressTable, known: KnownSpell) -> KnownSpell:
    """Return a known spell with whatever the GM has attached to it at this table."""
    return known.but(spell=table.spells.get(known.key, known.spell))


def caster_level(who: Adventurer, casting: Casting) -> int:
    return max(1, who.levels_in(casting.known.calling))


def casting_terms(
    scene: EmpressScene, who: Adventurer, class_name: str, asked: RollAdjustments
) -> list[Term]:
    return [
        *casting_modifier(scene.table.rules, scene[who], class_name),
        *roll_modifiers(scene, who, "check", None, asked),
    ]


def casting_check(scene: EmpressScene, who: Adventurer, casting: Casting, asked: RollAdjustments) -> Check:
    """Build a d20 with the Casting Modifier, against the casting's DC."""
    terms = casting_terms(scene, who, casting.known.calling, asked)
    return Check(scene.side(who, "casting check", rolls.D20, terms), casting.dc, ruling=asked.result)


def _class_to_learn_in(
    scene: EmpressScene, who: Adventurer, key: str, spell: Spell, wanted: str | None
) -> str:
    """Return the first of someone's magician classes that lacks a spell and can afford it, or refuse."""
    rules = scene.table.rules
    who = scene[who]
    if wanted and not rules.classes[wanted].magic:
        raise Illegal(f"A {wanted} casts no spells.")
    classes = [name for name in magician_classes(rules, who) if wanted in (None, name)]
    scene.ctx.require(classes, f"{who.name} is no {wanted or 'magician'}, so cannot learn {spell.name}.")
    if not classes:
        # The GM has forced it, and a mystic needs no focus to cast.
        classes = [wanted or _mystic_class(rules)]

    known_in = {known.calling for known in known_or_learning(who) if known.key == key}
    classes = [name for name in classes if name not in known_in]
    if not classes:
        raise Illegal(f"{who.name} knows {spell.name} already, or is learning it.")
    affordable = [name for name in classes if unspent_spell_levels(rules, who, name) >= spell.level]
    chosen = affordable[0] if affordable else classes[0]
    left = counted(max(0, unspent_spell_levels(rules, who, chosen)), "spell level")
    scene.ctx.require(
        affordable, f"{spell.name} is of level {spell.level}, and {who.name} has {left} to spend."
    )
    return chosen


def _mystic_class(rules: Rules) -> str:
    return next(name for name, class_ in rules.classes.items() if class_.magic == "mysticism")


def _add_spell(scene: EmpressScene, who: Adventurer, known: KnownSpell) -> None:
    scene.change(who, spells=(*scene[who].spells, known))
    scene.say("gains", who, gain=f"the spell {known.spell.name}, as a {known.calling}", when=scene.when)


def teach(scene: EmpressScene, who: Adventurer, key: str, spell: Spell) -> None:
    """Give someone a spell at once, with no time or check. It still costs its spell levels."""
    class_name = _class_to_learn_in(scene, who, key, spell, None)
    _add_spell(scene, who, KnownSpell(key, spell, class_name))


@verb(
    "Learn or invent a spell",
    rule="E99, E103",
    more=ROLL_OPTIONS,
    seats=Power(actor="who", options=("way", "as", "wait"), needs_approval=True),
)
def learn(
    scene: EmpressScene,
    who: Who,
    spell: Annotated[tuple[str, Spell], ASpell(), "Spell"],
    *,
    way: Annotated[Way, OneOf("way", WAYS), "How"] = "taught",
    as_: AsClass = None,
    wait: Waits = True,
    **more: Unpack[RollOptions],
) -> None:
    """Learn a spell, at a week a level if taught or a month if invented. It ends with a casting check,
    which is harder if the spell is new.
    """
    key, chosen = spell
    known = KnownSpell(key, chosen, _class_to_learn_in(scene, who, key, chosen, as_))
    if way == "free":
        scene.ctx.unused(*ROLL_KEYS, "wait", because="a free spell takes no time and no check")
        _add_spell(scene, who, known)
        return
    asked = RollAdjustments(**more)
    dc = 10 + 2 * chosen.level if way == "new" else 8 + chosen.level
    casting = Casting(known, dc=dc)
    rolls.answer_odds(scene.ctx, casting_check(scene, who, casting, asked))
    days_a_level = 7 if way == "taught" else 30
    task = Work(task="learn", title=f"learning {chosen.name}", casting=casting)
    if work.attend(scene, who, task, chosen.level * days_a_level * DAY, wait):
        finish_learning(scene, who, task, asked)
    else:
        work.say_roll_is_later(scene)


def finish_learning(
    scene: EmpressScene, who: Adventurer, done: Work, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    assert done.casting
    check = casting_check(scene, who, done.casting, asked)
    if rolls.roll_check(scene, who, "check", check, f"casting check ({done.title})").success:
        _add_spell(scene, who, done.casting.known)


@verb("Invest in a spell", rule="E101, E106", seats=Power(actor="who", options=("as",), needs_approval=True))
def invest(
    scene: EmpressScene,
    who: Who,
    spell: TheirSpell,
    n: Annotated[int, Whole(1, 100), "Spell levels"] = 1,
    *,
    as_: AsClass = None,
) -> None:
    """Spend spell levels for good, so that a spell takes fewer focus slots or costs a mystic less."""
    rules = scene.table.rules
    known = find_known_spell(who, spell, as_)[0]
    eased = known.but(invested=known.invested + n)
    if is_sorcery(rules, known):
        level = known.spell.level
        fewest_slots = level - level // 2
        if slots(eased) < fewest_slots:
            raise Illegal(f"A level {level} spell takes at least {counted(fewest_slots, 'slot')}.")
        gain = f"takes {counted(slots(eased), 'slot')}"
    else:
        gain = f"has {eased.invested:+} on the cost table"
    left = max(0, unspent_spell_levels(rules, who, known.calling))
    scene.ctx.require(n <= left, f"{who.name} has {counted(left, 'spell level')} to spend.")
    scene.change(who, spells=tuple(eased if other == known else other for other in who.spells))
    scene.say("privately", who, deed=f"invests in {known.spell.name}, which now {gain}")


@verb("Forget a spell")
def unlearn(scene: EmpressScene, who: Who, spell: TheirSpell, *, as_: AsClass = None) -> None:
    """The GM takes a spell out of someone's book and foci. Its levels are free to spend again."""
    known = find_known_spell(who, spell, as_)[0]
    if is_sorcery(scene.table.rules, known):
        scene.change(who, foci=tuple(_without_spell(focus, known.key) for focus in who.foci))
    who = scene.change(who, spells=tuple(other for other in who.spells if other != known))
    scene.say("loses", who, name=known.spell.name)


def _without_spell(focus: Focus, key: str) -> Focus:
    return focus.but(stored=tuple(stored for stored in focus.stored if stored.key != key))


@verb("Fill in a spell", rule="E96", name="spell")
def spell_(
    scene: EmpressScene,
    name: Annotated[str, SPELL_NAME, "Spell"],
    *,
    save: Annotated[str | None, OneOf("ability", (*SAVES, "none")), "The save against it"] = None,
    damage: Annotated[str | None, forms.AmountOrNone(), "Damage dice"] = None,
    half: Annotated[bool | None, YesNo(), "A save halves the damage"] = None,
    lasts: Annotated[str | None, forms.LastsOrNone(), "Lasts, such as 3r or 1h"] = None,
    per_level: Annotated[bool | None, YesNo(), "Both are per caster level"] = None,
    note: Annotated[str | None, Name(), "Note"] = None,
    level: Annotated[int | None, Whole(1, 6), "Level, for a new spell"] = None,
) -> None:
    """Give a spell a save, damage, duration or note, which this table remembers. `none` takes one off."""
    key, spell = _find_or_invent(scene, name, level)
    fields = {
        "save": save,
        "damage": damage,
        "half": half,
        "lasts": lasts,
        "per_level": per_level,
        "about": note,
    }
    given = {field: value for field, value in fields.items() if value is not None}
    if level is None and not given:
        raise Malformed("Give save=, damage=, half=, lasts=, per-level= or note=.")
    spell = forms.with_changes(spell.but(**given), forms.Changes(save, damage, half, lasts))
    if damage or lasts:
        spell = spell.but(splits=False)
    if half and not (spell.save and spell.damage):
        scene.ctx.remark(f"half= does nothing until {spell.name} has both a save and damage.")
    if per_level and not (spell.damage or spell.lasts):
        scene.ctx.remark(f"per-level= does nothing until {spell.name} has damage or a duration.")
    scene.alter(spells=scene.table.spells | {key: spell})
    facts = [fact for fact in (*spell_facts(spell), note) if fact]
    scene.say("noted", name=spell.name, facts=", ".join(facts).rstrip("."))


def _find_or_invent(scene: EmpressScene, name: str, level: int | None) -> tuple[str, Spell]:
    """Return a spell and its id. With a `level`, a name that no spell has in full makes a new one."""
    spells = all_spells(scene.table, scene.ctx.content)
    taken = {*spells, *(hyphenated(spell.name) for spell in spells.values())}
    if level and hyphenated(name) not in taken:
        return hyphenated(name), Spell(name=name, level=level, judged=True)
    key, spell = entry_called(name, spells, "spell")
    if level not in (None, spell.level):
        raise Illegal(f"{spell.name} is of level {spell.level}. For another level, give it another name.")
    return key, spell
