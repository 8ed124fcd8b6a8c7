"""Casting: how the spell is paid for, and when it takes effect."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Unpack

from engine.core.commands.kinds import OneOf, Several, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.lookup import find
from engine.dice.expression import parse
from engine.dice.source import Face, KeptDice
from engine.empress.arguments import (
    NO_ADJUSTMENTS,
    ROLL_KEYS,
    ROLL_OPTIONS,
    SAVE,
    RollAdjustments,
    RollOptions,
    Waits,
    Who,
)
from engine.empress.character import work
from engine.empress.combat.initiative import take_action
from engine.empress.content import SAVES, Ability, EmpressContent, Spell
from engine.empress.health.abilities import harm_abilities
from engine.empress.lasting import pace
from engine.empress.magic import costs, foci, forms, marks, spellbook, spells, springing
from engine.empress.magic.release import summons
from engine.empress.magic.release.moment import Release
from engine.empress.magic.spellbook import KNOWN_SPELL, AsClass, TheirSpell
from engine.empress.magic.stored import Casting, KnownSpell, Work
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Crowd, Suggested
from engine.tracker.builds import by_build
from engine.tracker.roster.bestiary import MONSTER
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import read_duration
from engine.words import counted, listed

verb = SceneVerbs()


class MendingDc(Whole[EmpressTable, EmpressContent]):
    """A number, or the rules' name for a kind of mending."""

    open = True

    def choices(self, scope: EmpressScope) -> list[str]:
        return list(scope.table.rules.mending)

    def value(self, text: str, scope: EmpressScope) -> int:
        if not text.isalpha():
            return super().value(text, scope)
        named = [(name, "", dc) for name, dc in scope.table.rules.mending.items()]
        return find(text, named, "kind of mending")


def _form_names(scope: EmpressScope) -> Iterable[str]:
    spells_known = (known.spell for who in scope.table.roster() for known in who.spells)
    return (forms.form_name(spell, form) for spell in spells_known for form in spell.forms)


@verb(
    "Cast a spell",
    rule="E94, E95, E96, E102, E107",
    more=ROLL_OPTIONS,
    seats=Power(
        actor="who",
        options=("blood", "slow", "as", "deformity", "first", "reverse", "form", "points", "which", "wait"),
    ),
)
def cast(
    scene: EmpressScene,
    who: Who,
    spell: TheirSpell,
    target: Annotated[list[Adventurer] | None, Crowd(), "Targets"] = None,
    *,
    blood: Annotated[bool, YesNo(), "Pay in Toughness"] = False,
    slow: Annotated[bool, YesNo(), "Take the casting time"] = False,
    as_: AsClass = None,
    dc: Annotated[int | None, MendingDc(), "Mending: its DC"] = None,
    deformity: Annotated[bool, YesNo(), "Mending: undo a deformity"] = False,
    first: Annotated[list[Ability] | None, Several(SAVE, repeats=True), "Restoring: these first"] = None,
    reverse: Annotated[bool, YesNo(), "Cast its reverse"] = False,
    form: Annotated[str | None, Suggested(_form_names), "Or another form of it"] = None,
    summon: Annotated[str | None, MONSTER, "Summoning: what comes"] = None,
    points: Annotated[int | None, Whole(1), "Giving: how many hit points"] = None,
    which: Annotated[str | None, KNOWN_SPELL, "Prolonging or recalling: which spell"] = None,
    save: Annotated[str | None, OneOf("ability", (*SAVES, forms.NONE)), "This once: its save"] = None,
    damage: Annotated[str | None, forms.AmountOrNone(), "This once: its damage"] = None,
    half: Annotated[bool | None, YesNo(), "This once: a save halves it"] = None,
    lasts: Annotated[str | None, forms.LastsOrNone(), "This once: how long it lasts"] = None,
    limits: Annotated[bool, YesNo(), "Keep to its limits on targets"] = True,
    wait: Waits = True,
    **more: Unpack[RollOptions],
) -> None:
    """A mystic pays by the cost table. A sorcerer releases a stored spell, or pays with blood= or slow=.

    The options marked "this once" change the spell for this cast alone.
    """
    if blood and slow:
        raise Malformed("Give blood=yes or slow=yes, but not both.")
    rules = scene.table.rules
    asked = RollAdjustments(**more)
    known = _spell_to_cast(scene.table, who, spell, as_, needs_sorcery=blood or slow)
    whole_spell = known.spell
    printed = forms.chosen_form(known.spell, form, reverse)
    changes = forms.Changes(save, damage, half, lasts, limits)
    known = known.but(spell=_with_monster(scene, forms.for_one_cast(printed, changes), summon))
    targets = _checked_targets(scene, who, known.spell, target or [])
    if not scene.ctx.unlogged:
        _say_what_is_unused(scene, known.spell, targets, slow)
    if dc is None:
        dc = min(rules.mending.values())
    casting = Casting(known, tuple(subject.id for subject in targets), dc, deformity, tuple(first or ()))
    casting = _with_choices(who, casting, points, which)
    if known.spell.sprung:
        springing.spring(scene, who, whole_spell, casting, asked)
        return
    # In a fight, a spell that takes turns to work is left to the clock.
    wait_for_effect = wait and not scene.table.fight
    pace.begin_casting(scene, who)
    take_action(scene, who)

    price = None
    if blood:
        price = costs.blood_price(rules, known)
    elif not spellbook.is_sorcery(rules, known):
        price = _mystics_price(scene, who, known)
    elif not slow:
        _draw_from_focus(scene, who, known)
    if known.spell.recalls and casting.which:
        # This only refuses, before anything is paid for a spell that could not be stored.
        foci.plan_recall(rules, scene[who], casting.which, known.spell.recalls)
    spells.answer_odds(scene, who, casting, asked)
    if changed := changes.in_words():
        scene.say("noted", name=f"{printed.name}, this once", facts=changed)
    if slow:
        task = Work(task="cast", title=f"casting {known.spell.name}", casting=casting)
        if not work.attend(scene, who, task, foci.casting_time(rules, known.spell), wait):
            work.say_roll_is_later(scene)
            return
    _release(scene, who, casting, price, asked, wait_for_effect)


def _with_monster(scene: EmpressScene, spell: Spell, name: str | None) -> Spell:
    """Return a spell that summons the monster of the caster's choice."""
    if not (name and spell.summons):
        return spell
    key, _ = summons.find_monster(scene.scope, name)
    return spell.but(summons=summons.of_monster(spell.summons, key))


def _with_choices(who: Adventurer, casting: Casting, points: int | None, which: str | None) -> Casting:
    spell = casting.known.spell
    if points and spell.gives_hit_points:
        if points > who.hp:
            raise Illegal(f"{who.name} has only {counted(who.hp, 'hit point')} to give.")
        casting = casting.but(points=points)
    if which and (spell.extends or spell.makes_permanent or spell.recalls):
        casting = casting.but(which=which)
    return casting


def _say_what_is_unused(scene: EmpressScene, spell: Spell, targets: list[Adventurer], slow: bool) -> None:
    ctx = scene.ctx
    if not spell.mends:
        ctx.unused("dc", "deformity", because=f"{spell.name} is no mending")
    if not spell.restores:
        ctx.unused("first", because=f"{spell.name} restores no abilities")
    if not slow and not spell.delay:
        ctx.unused("wait", because=f"{spell.name} takes effect at once")
    if not spell.summons:
        ctx.unused("summon", because=f"{spell.name} summons nothing")
    if not spell.gives_hit_points:
        ctx.unused("points", because=f"{spell.name} gives no hit points")
    if not (spell.extends or spell.makes_permanent or spell.recalls):
        ctx.unused("which", because=f"{spell.name} prolongs no spell")
    if not (spell.save and spell.damage):
        ctx.unused("half", because=f"{spell.name} needs both a save and damage for that")
    if spell.aim == "foe" and not targets and not spell.summons:
        ctx.remark(f"{spell.name} was cast on nobody, so it does nothing to anyone at the table.")
    sprung = [f'"{form.name}"' for form in spell.forms if form.sprung]
    if targets and sprung and not (spell.sprung or spell.but(lasts="").acts):
        ctx.remark(f"{spell.name} acts only on those who meet it. Cast its form {listed(sprung, 'or')} then.")
    has_save = (spell.save and not spell.tends) or any(
        row.save for table in spell.tables for row in table.rows
    )
    has_own_roll = (spell.on_caster and spell.on_caster.save) or any(
        table.takes_mod for table in spell.tables
    )
    if has_own_roll:
        return
    if not (has_save or spell.mends or spell.restores or spell.patient_dc):
        ctx.unused(*ROLL_KEYS, because=f"{spell.name} calls for no save or check")
    elif not targets:
        ctx.unused("result", because=f"{spell.name} has no target to save against it")


def _spell_to_cast(
    table: EmpressTable, who: Adventurer, name: str, class_name: str | None, needs_sorcery: bool
) -> KnownSpell:
    """Find the spell. One who knows it both ways uses the stored copy, or else mysticism."""
    versions = _versions_of(name, who, class_name)
    prefers_sorcery = needs_sorcery or bool(foci.foci_holding(who, versions[0].key))
    preferred = [known for known in versions if spellbook.is_sorcery(table.rules, known) == prefers_sorcery]
    known = preferred[0] if preferred else versions[0]
    if needs_sorcery and not preferred:
        raise Illegal(
            f"{who.name} casts {known.spell.name} as a {known.calling}: blood= and slow= are a sorcerer's."
        )
    return spellbook.with_gm_changes(table, known)


@by_build
def _versions_of(name: str, who: Adventurer, class_name: str | None) -> Sequence[KnownSpell]:
    return spellbook.find_known_spell(who, name, class_name)


def _checked_targets(
    scene: EmpressScene, who: Adventurer, spell: Spell, targets: list[Adventurer]
) -> list[Adventurer]:
    """Return a spell's targets if it allows them. A healing spell with none is on the caster."""
    if spell.tends:
        targets = targets or [who]
        scene.ctx.require(len(targets) == 1, f"{spell.name} touches one patient.")
    if spell.others_only:
        scene.ctx.require(who not in targets, f"{spell.name} is cast on someone else. Name them.")
    return targets


def _mystics_price(scene: EmpressScene, who: Adventurer, known: KnownSpell) -> costs.Price:
    hours = counted(who.unclean, "hour")
    scene.ctx.require(not who.unclean, f"{who.name} broke a code, and needs {hours} of cleansing.")
    return costs.mystic_price(scene.table.rules, who, known)


def _draw_from_focus(scene: EmpressScene, who: Adventurer, known: KnownSpell) -> None:
    stored = foci.foci_holding(who, known.key)
    scene.ctx.require(
        stored, f"{known.spell.name} is in no focus at hand. Store it, or cast with blood=yes or slow=yes."
    )
    if stored:
        foci.remove_stored(scene, who, known.key)


def _release(
    scene: EmpressScene,
    who: Adventurer,
    casting: Casting,
    price: costs.Price | None,
    asked: RollAdjustments,
    wait: bool,
) -> None:
    spell = casting.known.spell
    if not scene.ctx.unlogged:
        _log_casting(scene, who, casting)
    cost = scene.throw(who, "cost", price.dice if price else 0)
    mark_dice = _draw_mark_dice(scene, who, casting) if price and price.mark else None
    if not spell.delay or _work_through_delay(scene, who, casting, wait):
        spells.take_effect(scene, scene[who], casting, asked)
    else:
        work.say_roll_is_later(scene)
    # The spell resolves first, so it neither suffers from its own cost nor heals it.
    if price and who in scene:
        harm_abilities(scene, who, price.abilities, cost, price.harm, spell.name)
        if price.mark and scene[who].lost != "dead":
            _roll_mark(scene, who, mark_dice)


def _log_casting(scene: EmpressScene, who: Adventurer, casting: Casting) -> None:
    spell = casting.known.spell
    names = listed(target.name for target in spells.targets_present(scene, casting))
    title = _title_of(who, casting.known)
    scene.say("cast", who, spell=title, at=f" on {names}" if names else "", when=scene.when)
    if spell.about and spell.judged:
        scene.say("noted", name=spell.name, facts=spell.about.rstrip("."))


def _title_of(who: Adventurer, cast: KnownSpell) -> str:
    """Name a spell as it is cast. A form is named with its spell, as in "Haste (Slow)"."""
    form = cast.spell.name
    whole = next((known.spell.name for known in who.spells if known.key == cast.key), form)
    return form if whole in form else f"{whole} ({form})"


def _draw_mark_dice(scene: EmpressScene, who: Adventurer, casting: Casting) -> list[Face] | None:
    """Roll ahead the dice of the mark that a cast will cost, since the cost's dice come before the spell's.

    A healing spell, and a save or damage that the GM attached, have their dice before the mark's instead.
    """
    spell = casting.known.spell
    if spell.tends or (Release(scene, who, casting).is_gms_own and (spell.save or spell.damage)):
        return None
    start = len(scene.ctx.dice.faces)
    marks.roll_mark(EmpressScene(scene.table, replace(scene.ctx, unlogged=True, odds_only=False)), who)
    return scene.ctx.dice.faces[start:]


def _roll_mark(scene: EmpressScene, who: Adventurer, drawn: list[Face] | None) -> None:
    """Give the caster a mark, by the dice that were drawn for it if there are any."""
    ctx = scene.ctx
    if drawn is not None:
        scene.ctx = replace(ctx, dice=KeptDice(drawn, ctx.dice))
    marks.roll_mark(scene, who)
    scene.ctx = ctx


def _work_through_delay(scene: EmpressScene, who: Adventurer, casting: Casting, wait: bool) -> bool:
    """Begin the turns that a spell takes to work, and say whether they are over."""
    spell = casting.known.spell
    turns = max(1, scene.throw(who, "turns of casting", parse(spell.delay)).total)
    task = Work(task="mend", title=f"working {spell.name}", casting=casting)
    return work.attend(scene, who, task, turns * read_duration(scene.table.rules.turn).seconds, wait)


def finish_slow_casting(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    assert done.casting
    _release(scene, who, done.casting, price=None, asked=NO_ADJUSTMENTS, wait=False)


def finish_delayed_spell(scene: EmpressScene, who: Adventurer, done: Work) -> None:
    assert done.casting
    spells.take_effect(scene, who, done.casting)
