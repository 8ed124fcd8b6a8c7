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
from engine.empress.magic.stored import Casting, Focus, KnownSpell, StoredSpell, Work
from engine.empress.state import Adventurer, EmpressScene, EmpressScope
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import DAY, read_duration
from engine.words import counted

verb = SceneVerbs()


def _focus_names(scope: EmpressScope) -> Iterable[str]:
    return (focus.name for who in scope.table.roster() for focus in who.foci)


WhichFocus = Annotated[str | None, Suggested(_focus_names), "Focus, if several"]


def casting_time(rules: Rules, spell: Spell) -> int:
    """Return the seconds that a sorcerer takes to store a spell, or to cast it slowly."""
    return read_duration(rules.casting_times[spell.level - 1]).seconds


def unspent_capacity(rules: Rules, who: Adventurer) -> int:
    """Return the slots of a sorcerer's capacity that are in no focus, made or in the making."""
    levels = sum(1 for level in who.levels if rules.classes[level.calling].magic == "sorcery")
    made = sum(focus.capacity for focus in who.foci)
    making = sum(task.number for task in who.works if task.task == "focus")
    return rules.spell_levels * levels - made - making


def foci_holding(who: Adventurer, key: str) -> list[Focus]:
    """List the foci at hand that hold a spell, each once for every copy in it."""
    at_hand = [focus for focus in who.foci if not focus.mislaid]
    return [focus for focus in at_hand for stored in focus.stored if stored.key == key]


def free_slots(who: Adventurer, focus: Focus) -> int:
    """Return the slots of a focus that will be free once the spells being stored are in it."""
    storing = [task for task in who.works if task.task == "store" and task.focus == focus.name]
    return focus.free - sum(task.number for task in storing)


def _find_focus(who: Adventurer, name: str | None) -> Focus:
    """Return someone's focus of that name, or with no name their only one."""
    if not who.foci:
        raise Illegal(f"{who.name} has no focus.")
    if name:
        named = [(focus.name, hyphenated(focus.name), focus) for focus in who.foci]
        return find(name, named, f"focus of {who.name}'s")
    if len(who.foci) > 1:
        raise Illegal(f"{who.name} has several foci. Name one.")
    return who.foci[0]


def _update_focus(scene: EmpressScene, who: Adventurer, changed: Focus) -> None:
    foci = tuple(changed if focus.name == changed.name else focus for focus in scene[who].foci)
    scene.change(who, foci=foci)


def remove_stored(scene: EmpressScene, who: Adventurer, key: str) -> None:
    """Take one copy of a spell out of the first focus at hand that holds it."""
    focus = foci_holding(scene[who], key)[0]
    index = [stored.key for stored in focus.stored].index(key)
    _update_focus(scene, who, focus.but(stored=focus.stored[:index] + focus.stored[index + 1 :]))


def _find_sorcery(rules: Rules, who: Adventurer, name: str) -> KnownSpell:
    versions = spellbook.find_known_spell(who, name)
    for known in versions:
        if spellbook.is_sorcery(rules, known):
            return known
    raise Illegal(f"{who.name} casts {versions[0].spell.name} as a {versions[0].calling}, with no focus.")


@verb("Store spells in a focus", rule="E97, E98, E100, E105")
def store(
    scene: EmpressScene,
    who: Whom,
    spell: Annotated[list[str], Several(KNOWN_SPELL, repeats=True, open_=True), "Spells"],
    *,
    in_: WhichFocus = None,
    wait: Waits = True,
) -> None:
    """Store spells in a sorcerer's focus, one after another. Several casters work through the same hours."""
    rules = scene.table.rules
    begun = []
    for caster in who:
        for name in spell:
            known = _find_sorcery(rules, caster, name)
            task = _storing(scene[caster], known, in_)
            begun.append(work.begin(scene, scene[caster], task, casting_time(rules, known.spell)))
    work.wait_out(scene, begun, wait)


def _tightest_focus(who: Adventurer, known: KnownSpell, name: str | None) -> Focus:
    """Return the focus named, or else the one at hand that fits the spell with the least room to spare."""
    candidates = (_find_focus(who, name),) if name else who.foci
    at_hand = [focus for focus in candidates if not focus.mislaid]
    if not at_hand:
        raise Illegal(f"{who.name} has no focus at hand.")
    slots = spellbook.slots(known)
    fitting = [focus for focus in at_hand if free_slots(who, focus) >= slots]
    if not fitting:
        most = max(free_slots(who, focus) for focus in at_hand)
        raise Illegal(
            f"{known.spell.name} takes {counted(slots, 'slot')}, "
            f"and {who.name} has {most} free in one focus at hand."
        )
    return min(fitting, key=lambda focus: free_slots(who, focus))


def plan_recall(rules: Rules, who: Adventurer, name: str, highest_level: int) -> Work:
    """Return the storing of a spell that takes no time. Refuse a spell that is too great, or has no room."""
    known = _find_sorcery(rules, who, name)
    if known.spell.level > highest_level:
        raise Illegal(f"{known.spell.name} is above level {highest_level}.")
    return _storing(who, known, None)


def _storing(who: Adventurer, known: KnownSpell, focus_name: str | None) -> Work:
    return Work(
        task="store",
        title=f"storing {known.spell.name}",
        casting=Casting(known),
        focus=_tightest_focus(who, known, focus_name).name,
        number=spellbook.slots(known),
    )


def finish_storing(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    assert done.casting
    known = done.casting.known
    deed = f"can no longer finish {done.title}"
    for focus in who.foci:
        if focus.name == done.focus and not focus.mislaid and focus.free >= done.number:
            focus = focus.but(stored=(*focus.stored, StoredSpell(known.key, known.spell.name, done.number)))
            _update_focus(scene, who, focus)
            deed = f"has {known.spell.name} in the {focus.name} ({focus.free} of {focus.capacity} slots free)"
    scene.say("privately", who, deed=deed, when=scene.when)


@verb("Discharge a stored spell")
def discharge(scene: EmpressScene, who: Who, spell: TheirSpell) -> None:
    """As an action, let one stored spell go without casting it."""
    known = _find_sorcery(scene.table.rules, who, spell)
    if not foci_holding(who, known.key):
        raise Illegal(f"{known.spell.name} is in no focus that {who.name} has at hand.")
    take_action(scene, who)
    remove_stored(scene, who, known.key)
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
    """Make a focus to store spells in, at a day for each slot. A sorcerer's foci share 4 slots a level."""
    taken = [made.name for made in who.foci] + [task.focus for task in who.works]
    if any(folded(name) == folded(other) for other in taken):
        raise Illegal(f"{who.name} has a focus called {name} already.")
    left = max(0, unspent_capacity(scene.table.rules, who))
    if capacity is None:
        capacity = max(1, left)
    scene.ctx.require(
        capacity <= left,
        f"{who.name} has {counted(left, 'slot')} of capacity unspent. Breaking a focus frees more.",
    )
    task = Work(task="focus", title=f"making a focus of the {name}", focus=name, number=capacity)
    begun = work.begin(scene, who, task, capacity * DAY)
    work.wait_out(scene, [begun], wait)


def finish_making(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    scene.change(who, foci=(*scene[who].foci, Focus(done.focus, done.number)))
    gain = f"a focus of {counted(done.number, 'slot')}, the {done.focus}"
    scene.say("gains", who, gain=gain, when=scene.when)


@verb("Break a focus", rule="E105")
def break_(scene: EmpressScene, who: Who, focus: WhichFocus = None) -> None:
    """Break a sorcerer's focus. The spells in it are lost, and its capacity is free for another."""
    broken = _find_focus(who, focus)
    other_foci = tuple(other for other in who.foci if other != broken)
    other_works = tuple(task for task in who.works if task.focus != broken.name)
    scene.change(who, foci=other_foci, works=other_works)
    lost = f"the {broken.name}"
    if broken.stored:
        lost += f", and {counted(len(broken.stored), 'spell')} in it"
    scene.say("loses", who, name=lost)


@verb("Lose hold of a focus", rule="E105")
def mislay(
    scene: EmpressScene,
    who: Who,
    focus: WhichFocus = None,
    *,
    found: Annotated[bool, YesNo(), "They have it back"] = False,
) -> None:
    """Mark a focus as out of reach, or as found. It keeps its spells and capacity, but cannot be used."""
    chosen = _find_focus(who, focus)
    if found and not chosen.mislaid:
        raise Illegal(f"The {chosen.name} is at hand already.")
    if not found and chosen.mislaid:
        raise Illegal(f"The {chosen.name} is out of reach already.")
    _update_focus(scene, who, chosen.but(mislaid=not found))
    deed = "has back" if found else "is parted from"
    scene.say("privately", who, deed=f"{deed} the {chosen.name}")
