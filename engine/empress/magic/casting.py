"""Casting: how the spell is paid for, and when it takes effect."""

from typing import Annotated, Any

from engine.core.commands.kinds import Several, Whole, YesNo
from engine.core.lookup import find
from engine.dice.expression import parse
from engine.empress.arguments import ASKED, PLAIN, SAVE, Asked, Waits, Who
from engine.empress.character import work
from engine.empress.combat.initiative import take_action
from engine.empress.content import Ability
from engine.empress.health.abilities import reduce
from engine.empress.magic import costs, foci, marks, spellbook, spells
from engine.empress.magic.spellbook import As, TheirSpell
from engine.empress.state import (
    Adventurer,
    Casting,
    EmpressScene,
    EmpressScope,
    EmpressTable,
    KnownSpell,
    Work,
)
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import read_duration
from engine.words import counted, listed

verb = SceneVerbs()


class Complexity(Whole):
    open = True

    def choices(self, scope: EmpressScope) -> list[str]:
        return list(scope.table.rules.mending)

    def value(self, text: str, scope: EmpressScope) -> int:
        named = [(name, "", dc) for name, dc in scope.table.rules.mending.items()]
        return find(text, named, "kind of mending") if text.isalpha() else super().value(text, scope)


def _chosen(
    table: EmpressTable, who: Adventurer, name: str, calling: str | None, as_sorcerer: bool
) -> KnownSpell:
    """One who knows it both ways uses the stored copy, or else mysticism."""
    found = spellbook.known_as(who, name, calling)
    wanted = as_sorcerer or bool(foci.holding(who, found[0].key))
    known = max(found, key=lambda one: spellbook.is_sorcery(table.rules, one) == wanted)
    if as_sorcerer and not spellbook.is_sorcery(table.rules, known):
        raise Illegal(
            f"{who.name} casts {known.spell.name} as a {known.calling}: blood= and slow= are a sorcerer's."
        )
    return spellbook.as_played(table, known)


@verb("Cast a spell", rule="E94, E95, E102, E107", more=ASKED)
def cast(
    scene: EmpressScene,
    who: Who,
    spell: TheirSpell,
    target: Annotated[list[Adventurer] | None, Crowd(), "Targets"] = None,
    *,
    blood: Annotated[bool, YesNo(), "Pay in Toughness"] = False,
    slow: Annotated[bool, YesNo(), "Take the casting time"] = False,
    as_: As = None,
    dc: Annotated[int | None, Complexity(), "Mending: its DC"] = None,
    deformity: Annotated[bool, YesNo(), "Mending: undo a deformity"] = False,
    first: Annotated[list[Ability] | None, Several(SAVE, repeats=True), "Restoring: these first"] = None,
    wait: Waits = True,
    **more: Any,
) -> None:
    """A mystic pays by the cost table. A sorcerer releases a stored spell, or pays with blood= or slow=."""
    table = scene.table
    if blood and slow:
        raise Malformed("Give blood=yes or slow=yes, but not both.")
    asked = Asked(**more)
    known = _chosen(table, who, spell, as_, blood or slow)
    targets, name = target or [who] * known.spell.tends, known.spell.name
    scene.ctx.require(len(targets) == 1 or not known.spell.tends, f"{name} touches one patient.")
    scene.ctx.require(
        not known.spell.others_only or who not in targets, f"{name} is cast on someone else. Name them."
    )
    dc = min(table.rules.mending.values()) if dc is None else dc
    casting = Casting(known, tuple(one.id for one in targets), dc, deformity, tuple(first or ()))
    take_action(scene, who)
    price = None if slow else _price(scene, who, known, blood)
    spells.foresee(scene, who, casting, asked)
    task = Work(task="cast", title=f"casting {name}", casting=casting)
    if not slow or work.attend(scene, who, task, foci.casting_time(table.rules, known.spell), wait):
        _release(scene, who, casting, price, asked, wait and not table.fight)


def _price(scene: EmpressScene, who: Adventurer, known: KnownSpell, blood: bool) -> costs.Price | None:
    rules = scene.table.rules
    if blood:
        return costs.in_blood(rules, known)
    if not spellbook.is_sorcery(rules, known):
        scene.ctx.require(
            not who.unclean,
            f"{who.name} broke a code, and needs {counted(who.unclean, 'hour')} of cleansing.",
        )
        return costs.for_a_mystic(rules, who, known)
    held = foci.holding(who, known.key)
    scene.ctx.require(
        held, f"{known.spell.name} is in no focus at hand. Store it, or cast with blood=yes or slow=yes."
    )
    if held:
        foci.release(scene, who, known.key)
    return None


def _release(
    scene: EmpressScene,
    who: Adventurer,
    casting: Casting,
    price: costs.Price | None,
    asked: Asked,
    wait: bool,
) -> None:
    spell, here = casting.known.spell, scene.table.characters
    at = listed(here[key].name for key in casting.targets if key in here)
    scene.say("cast", who, spell=spell.name, at=f" on {at}" * bool(at), when=scene.when)
    if spell.about and spell.judged:
        scene.say("noted", name=spell.name, facts=spell.about.rstrip("."))
    cost = scene.throw(who, "cost", price.dice if price else 0)
    if spell.delay:
        turns = max(1, scene.throw(who, "turns of casting", parse(spell.delay)).total)
        task = Work(task="mend", title=f"working {spell.name}", casting=casting)
        ready = work.attend(scene, who, task, turns * read_duration(scene.table.rules.turn).seconds, wait)
    if not spell.delay or ready:
        spells.take_effect(scene, scene[who], casting, asked)
    # The spell resolves first, so it neither suffers from its own cost nor heals it.
    if price:
        reduce(scene, who, price.abilities, cost, price.harm, spell.name)
    if price and price.mark and scene[who].lost != "dead":
        marks.roll_mark(scene, who)


def cast_at_last(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    assert done.casting
    if done.task == "cast":
        _release(scene, who, done.casting, None, PLAIN, wait=False)
    else:
        spells.take_effect(scene, who, done.casting)
