"""A sorcerer's foci, and the spells stored in them."""

from collections.abc import Iterable
from typing import Annotated

from engine.core.commands.kinds import Name, Several, Whole, YesNo
from engine.core.lookup import find
from engine.core.text import folded, hyphenated
from engine.empress.arguments import Waits, Who, Whom
from engine.empress.character import work
from engine.empress.combat.initiative import take_action
from engine.empress.content import Rules, Spell
from engine.empress.magic import spellbook
from engine.empress.magic.spellbook import KNOWN_SPELL, TheirSpell
from engine.empress.state import (
    Adventurer,
    Casting,
    EmpressScene,
    EmpressScope,
    Focus,
    KnownSpell,
    Stored,
    Work,
)
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import DAY, read_duration
from engine.words import counted

verb = SceneVerbs()


def _names(scope: EmpressScope) -> Iterable[str]:
    return (focus.name for who in scope.table.roster() for focus in who.foci)


FOCUS = Suggested(_names)
Which = Annotated[str | None, FOCUS, "Focus, if several"]


def casting_time(rules: Rules, spell: Spell) -> int:
    return read_duration(rules.casting_times[spell.level - 1]).seconds


def unspent(rules: Rules, who: Adventurer) -> int:
    """The capacity that no focus has yet."""
    levels = sum(rules.classes[one.calling].magic == "sorcery" for one in who.levels)
    making = (one.number for one in who.works if one.task == "focus")
    return rules.spell_levels * levels - sum(one.capacity for one in who.foci) - sum(making)


def holding(who: Adventurer, key: str) -> list[Focus]:
    """A focus at hand, once for each copy of that spell in it."""
    return [focus for focus in who.foci if not focus.mislaid for one in focus.stored if one.key == key]


def room(who: Adventurer, focus: Focus) -> int:
    """What is free once their work in hand is done."""
    return focus.free - sum(
        one.number for one in who.works if one.task == "store" and one.focus == focus.name
    )


def _called(who: Adventurer, name: str | None) -> Focus:
    if not who.foci:
        raise Illegal(f"{who.name} has no focus.")
    if name is None and len(who.foci) > 1:
        raise Illegal(f"{who.name} has several foci. Name one.")
    return (
        find(name, [(one.name, hyphenated(one.name), one) for one in who.foci], f"focus of {who.name}'s")
        if name
        else who.foci[0]
    )


def _put(scene: EmpressScene, who: Adventurer, focus: Focus) -> None:
    scene.change(who, foci=tuple(focus if one.name == focus.name else one for one in scene[who].foci))


def release(scene: EmpressScene, who: Adventurer, key: str) -> None:
    focus = holding(scene[who], key)[0]
    place = [one.key for one in focus.stored].index(key)
    _put(scene, who, focus.but(stored=focus.stored[:place] + focus.stored[place + 1 :]))


def sorcery_called(rules: Rules, who: Adventurer, name: str) -> KnownSpell:
    found = spellbook.known_as(who, name)
    if not (sorcery := [one for one in found if spellbook.is_sorcery(rules, one)]):
        raise Illegal(f"{who.name} casts {found[0].spell.name} as a {found[0].calling}, with no focus.")
    return sorcery[0]


@verb("Store spells in a focus", rule="E97, E98, E100, E105")
def store(
    scene: EmpressScene,
    who: Whom,
    spell: Annotated[list[str], Several(KNOWN_SPELL, repeats=True, open_=True), "Spells"],
    *,
    in_: Which = None,
    wait: Waits = True,
) -> None:
    """Each casts these into a focus, one after another. Several casters work through the same hours."""
    table = scene.table
    works = []
    for one, name in ((one, name) for one in who for name in spell):
        one, known = scene[one], sorcery_called(table.rules, one, name)
        slots, foci = spellbook.slots(known), [_called(one, in_)] if in_ else one.foci
        fitting = [focus for focus in foci if not focus.mislaid and room(one, focus) >= slots]
        if all(focus.mislaid for focus in foci):
            raise Illegal(f"{one.name} has no focus at hand.")
        if not fitting:
            most = max((room(one, focus) for focus in foci if not focus.mislaid), default=0)
            raise Illegal(
                f"{known.spell.name} takes {counted(slots, 'slot')}, "
                f"and {one.name} has {most} free in one focus at hand."
            )
        focus = min(fitting, key=lambda focus: room(one, focus))
        task = Work(
            task="store",
            title=f"storing {known.spell.name}",
            casting=Casting(known),
            focus=focus.name,
            number=slots,
        )
        works.append(work.begin(scene, one, task, casting_time(table.rules, known.spell)))
    work.wait_out(scene, works, wait)


def stored(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    assert done.casting
    known, deed = done.casting.known, f"can no longer finish {done.title}"
    for focus in who.foci:
        if focus.name == done.focus and not focus.mislaid and focus.free >= done.number:
            focus = focus.but(stored=(*focus.stored, Stored(known.key, known.spell.name, done.number)))
            _put(scene, who, focus)
            deed = f"has {known.spell.name} in the {focus.name}, with {focus.free} of {focus.capacity} free"
    scene.say("privately", who, deed=deed, when=scene.when)


@verb("Discharge a stored spell")
def discharge(scene: EmpressScene, who: Who, spell: TheirSpell) -> None:
    """As an action, let one stored spell go without casting it."""
    table = scene.table
    known = sorcery_called(table.rules, who, spell)
    if not holding(who, known.key):
        raise Illegal(f"{known.spell.name} is in no focus that {who.name} has at hand.")
    take_action(scene, who)
    release(scene, who, known.key)
    scene.say("privately", who, deed=f"discharges {known.spell.name}")


@verb("Make a focus", rule="E104, E105")
def focus(
    scene: EmpressScene,
    who: Who,
    name: Annotated[str, Name(), "What it is, such as wand"],
    capacity: Annotated[int | None, Whole(1, 1_000), "Slots, if not all unspent"] = None,
    *,
    wait: Waits = True,
) -> None:
    """Carve runes on something, a day for each slot. All of a sorcerer's foci share 4 slots a level."""
    table = scene.table
    left = max(0, unspent(table.rules, who))
    if folded(name) in map(folded, [*(one.name for one in who.foci), *(one.focus for one in who.works)]):
        raise Illegal(f"{who.name} has a focus called {name} already.")
    capacity = capacity or left or 1
    scene.ctx.require(
        capacity <= left,
        f"{who.name} has {counted(left, 'slot')} of capacity unspent. Breaking a focus frees more.",
    )
    task = Work(task="focus", title=f"making a focus of the {name}", focus=name, number=capacity)
    work.wait_out(scene, [work.begin(scene, who, task, capacity * DAY)], wait)


def made(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    scene.change(who, foci=(*scene[who].foci, Focus(done.focus, done.number)))
    scene.say(
        "gains", who, gain=f"a focus of {counted(done.number, 'slot')}, the {done.focus}", when=scene.when
    )


@verb("Break a focus", rule="E105")
def break_(scene: EmpressScene, who: Who, focus: Which = None) -> None:
    """Its runes are spoilt: the spells in it are lost, and its capacity is free for another."""
    broken = _called(who, focus)
    works = tuple(one for one in who.works if one.focus != broken.name)
    scene.change(who, foci=tuple(one for one in who.foci if one != broken), works=works)
    scene.say(
        "loses",
        who,
        name=f"the {broken.name}"
        + f", and {counted(len(broken.stored), 'spell')} in it" * bool(broken.stored),
    )


@verb("Lose hold of a focus", rule="E105")
def mislay(
    scene: EmpressScene,
    who: Who,
    focus: Which = None,
    *,
    found: Annotated[bool, YesNo(), "They have it back"] = False,
) -> None:
    """Out of touch, a focus keeps its spells and its share of capacity, but releases nothing."""
    one = _called(who, focus)
    if one.mislaid != found:
        raise Illegal(f"The {one.name} is {'at hand' if found else 'out of reach'} already.")
    _put(scene, who, one.but(mislaid=not found))
    scene.say("privately", who, deed=f"{'has back' if found else 'is parted from'} the {one.name}")
