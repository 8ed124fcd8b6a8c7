"""Poisons, drugs and diseases: templates that the GM fills in and the clock runs."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Unpack

from engine.core.check import Result, Throw, flat_throw
from engine.core.commands.kinds import DamageText, Name, OneOf, Whole, YesNo
from engine.core.lookup import entry_called
from engine.core.text import hyphenated
from engine.dice.printed import parse_points
from engine.empress.arguments import (
    DC,
    NO_ADJUSTMENTS,
    ROLL_KEYS,
    ROLL_OPTIONS,
    Abilities,
    RollAdjustments,
    RollOptions,
    Whom,
)
from engine.empress.checks import rolls
from engine.empress.checks.kinds import is_botch
from engine.empress.content import Ability, Ailment, EmpressContent, Harm, Malady
from engine.empress.health.abilities import add_harm, harm_abilities, points_of, restore
from engine.empress.state import ActiveAilment, Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Malformed, Unknown
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, MINUTE, ROUND, TimeText, read_duration
from engine.tracker.time.stored import Effect

verb = SceneVerbs()

_HARM_AFTER_BOTCH: dict[Harm, Harm] = {"fatigue": "damage", "damage": "loss"}


def all_ailments(table: EmpressTable, content: EmpressContent) -> dict[str, Ailment]:
    """Return every ailment by id: the printed ones, and those that the GM has filled in at this table."""
    return {**content.ailments, **table.ailments}


def _ailment_names(scope: EmpressScope) -> Iterable[str]:
    return (ailment.name for ailment in all_ailments(scope.table, scope.content).values())


def _onset_seconds(ailment: Ailment) -> int:
    return read_duration(ailment.onset).seconds if ailment.onset else 0


def _interval(ailment: Ailment) -> int:
    """Return the seconds between an ailment's strikes: as given, or the largest unit within its onset."""
    if ailment.every:
        return read_duration(ailment.every).seconds
    if ailment.kind == "disease":
        return DAY
    if ailment.onset and read_duration(ailment.onset).in_rounds:
        return ROUND
    onset = _onset_seconds(ailment)
    for unit in (DAY, HOUR, MINUTE):
        if onset > unit:
            return unit
    return min(ROUND, onset) if onset else ROUND


def _usual_harm(ailment: Ailment) -> Harm:
    return "fatigue" if ailment.kind == "drug" else "damage"


def _save_against(
    scene: EmpressScene, who: Adventurer, ailment: Ailment, asked: RollAdjustments = NO_ADJUSTMENTS
) -> Result:
    return rolls.save(scene, who, "toughness", ailment.dc, ailment.name, asked.during(ailment.kind))


def store_ailment(scene: EmpressScene, who: Adventurer, active: ActiveAilment) -> None:
    """Record how an ailment now stands, or forget it if it has neither strikes nor treatment left.

    While it runs, an effect of its name shows it, and ending that effect ends it.
    """
    ailment = active.ailment
    key = hyphenated(ailment.name)
    if active.earlier:
        key += f" {active.earlier}"
    running = active.next > 0
    shown = scene[who].effects.get(key)
    if not running and shown and "ailment" in shown.marks:
        effects.take_off(scene, who, shown)
    updated = scene[who].courses | {key: active}
    scene.change(who, courses={name: kept for name, kept in updated.items() if kept.next or kept.treatable})
    if running and not shown:
        effects.put_on(scene, who, Effect(name=ailment.name, marks={"ailment": 1, ailment.kind: 1}))


def forget_ailment(scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
    """Forget the ailment whose effect has ended."""
    ended_key = hyphenated(effect.name)
    scene.change(who, courses={key: active for key, active in who.courses.items() if key != ended_key})


def expose(
    scene: EmpressScene, who: Adventurer, ailment: Ailment, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    if ailment.kind == "disease":
        _expose_to_disease(scene, who, ailment, asked)
    else:
        _give_dose(scene, who, ailment, asked)


def _expose_to_disease(
    scene: EmpressScene, who: Adventurer, disease: Ailment, asked: RollAdjustments
) -> None:
    existing = scene[who].courses.get(hyphenated(disease.name))
    if existing and existing.next:
        scene.say("trial", who, name=disease.name, text="they have it already")
        return
    first_strike = scene.table.clock + (_onset_seconds(disease) or _interval(disease))
    if disease.unavoidable:
        store_ailment(scene, who, ActiveAilment(disease, next=first_strike))
    elif not _save_against(scene, who, disease, asked).success:
        store_ailment(scene, who, ActiveAilment(disease, next=first_strike, treatable="infection"))


def _give_dose(scene: EmpressScene, who: Adventurer, ailment: Ailment, asked: RollAdjustments) -> None:
    """Give a dose of poison or drug. A save halves it, and a natural 1 makes its harm one kind worse."""
    earlier_dose = scene[who].courses.get(hyphenated(ailment.name))
    save = _save_against(scene, who, ailment, asked)
    roll = scene.throw(who, ailment.name, parse_points(ailment.amount))
    harm = _usual_harm(ailment)
    if is_botch(save):
        harm = _HARM_AFTER_BOTCH[harm]
    dose = ActiveAilment(ailment, harm, amount=max(0, roll.total), since=scene.table.clock)
    if save.success:
        roll = rolls.halved(roll)
    else:
        dose = dose.but(treatable="dose")

    if earlier_dose:
        _overtake(scene, who, ailment, earlier_dose)
    if ailment.onset and roll.total > 0:
        _spread_over_onset(scene, who, dose, roll)
    else:
        store_ailment(scene, who, dose.but(dealt=max(0, roll.total)))
        harm_abilities(scene, who, ailment.abilities, roll, harm, ailment.name)
    if ailment.side_effect and not save.success:
        side_effect = Effect(name=ailment.side_effect, marks={ailment.kind: 1})
        effects.put_on(
            scene, who, effects.with_duration(scene.table, side_effect, read_duration(ailment.lasts))
        )


def _overtake(scene: EmpressScene, who: Adventurer, ailment: Ailment, earlier: ActiveAilment) -> None:
    """Bring on the rest of an earlier dose at once, and set it aside if it may still be treated."""
    if earlier.left:
        harm_abilities(scene, who, ailment.abilities, flat_throw(earlier.left), earlier.harm, ailment.name)
    if earlier.open_to_treatment(scene.table.clock):
        spent = earlier.but(dealt=earlier.dealt + earlier.left, left=0, next=0, earlier=scene.next_serial())
        store_ailment(scene, who, spent)


def _spread_over_onset(scene: EmpressScene, who: Adventurer, dose: ActiveAilment, roll: Throw) -> None:
    ailment = dose.ailment
    onset = _onset_seconds(ailment)
    every = _interval(ailment)
    if not ailment.every:
        # Fewer points than steps would all fall at the start, so the steps are made longer.
        every *= max(1, onset // every // roll.total)
    steps = max(1, onset // every)
    dose = dose.but(left=roll.total, steps=steps, every=every, next=scene.table.clock + every)
    store_ailment(scene, who, dose)
    scene.say("privately", who, deed=f"will take {roll} {dose.harm} over {ailment.onset}", secret=True)


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for key, active in sorted(who.courses.items()):
        if active.next:
            happening = "save" if active.ailment.kind == "disease" else "works"
            what = f"{who.name}'s {active.ailment.name} {happening}"
            yield Due(active.next, Phase.PULSE, int(who.id), what, partial(_strike, who, key))


def _strike(who: Adventurer, key: str, scene: EmpressScene, quiet_until: int) -> None:
    active = scene[who].courses[key]
    ailment = active.ailment
    active = active.but(next=active.next + (active.every or _interval(ailment)))
    if ailment.kind == "disease":
        active, roll = _bout_of_disease(scene, who, active)
    else:
        active, roll = _step_of_dose(active)
    harm_abilities(scene, who, ailment.abilities, roll, active.harm, ailment.name)
    store_ailment(scene, who, active)


def _bout_of_disease(
    scene: EmpressScene, who: Adventurer, active: ActiveAilment
) -> tuple[ActiveAilment, Throw]:
    """Roll a disease's save and harm. Return the disease as it then stands, and the harm to deal."""
    disease = active.ailment
    save = _save_against(scene, who, disease)
    roll = scene.throw(who, disease.name, parse_points(disease.amount))
    amount = max(0, roll.total)
    active = active.but(amount=amount, dealt=amount)
    if save.success:
        return _with_save_passed(active.but(treatable="")), rolls.halved(roll)
    return active.but(treatable="dose"), roll


def _step_of_dose(dose: ActiveAilment) -> tuple[ActiveAilment, Throw]:
    """Return a dose after its next step, and that step's share of the harm, rounded up."""
    points = (dose.left + dose.steps - 1) // dose.steps
    dose = dose.but(dealt=dose.dealt + points, steps=dose.steps - 1)
    return _with_left(dose, dose.left - points), flat_throw(points)


def _with_left(dose: ActiveAilment, left: int) -> ActiveAilment:
    """Return a dose with that many points still to come. With none, it stops."""
    return dose.but(left=left, next=dose.next if left else 0)


def _with_save_passed(disease: ActiveAilment) -> ActiveAilment:
    """Count one more save against a disease. With enough of them, it stops."""
    disease = disease.but(passed=disease.passed + 1)
    if disease.passed == disease.ailment.saves:
        return disease.but(next=0)
    return disease


def second_chance(scene: EmpressScene, who: Adventurer, active: ActiveAilment) -> None:
    """Roll the save that Medicine has earned. Passing it leaves them as if they had passed the first."""
    ailment = active.ailment
    if not _save_against(scene, who, ailment).success:
        return
    if active.treatable == "infection":
        store_ailment(scene, who, active.but(next=0, treatable=""))
        return
    half = (active.amount + 1) // 2
    kept = min(active.dealt, half)
    _undo_harm(scene, who, active, kept)
    active = active.but(harm=_usual_harm(ailment), dealt=kept, treatable="")
    if ailment.kind == "disease":
        store_ailment(scene, who, _with_save_passed(active))
    else:
        store_ailment(scene, who, _with_left(active, half - kept))
    if side_effect := scene[who].effects.get(hyphenated(ailment.side_effect)):
        effects.take_off(scene, who, side_effect)


def _undo_harm(scene: EmpressScene, who: Adventurer, active: ActiveAilment, kept: int) -> None:
    """Give back all but `kept` of the points dealt, and turn those into the ailment's usual harm."""
    before = scene[who]
    usual = _usual_harm(active.ailment)
    for ability in active.ailment.abilities:
        if active.harm != usual:
            moved = min(kept, points_of(before.abilities[ability], active.harm))
            add_harm(scene, who, ability, active.harm, -moved)
            add_harm(scene, who, ability, usual, moved)
        restore(scene, who, ability, active.dealt - kept, active.harm, "treated")


def banish(scene: EmpressScene, who: Adventurer, kinds: tuple[Malady, ...]) -> None:
    """End every ailment of these kinds, with its side effects. Some conditions count as drugs."""
    for effect in scene[who].all_effects():
        of_a_kind = any(kind in effect.marks for kind in kinds)
        counts_as_drug = hyphenated(effect.name) in scene.table.rules.drugs
        if of_a_kind or (counts_as_drug and "drug" in kinds):
            effects.take_off(scene, who, effect)


@verb("Poison, drug or disease", rule="E92", more=ROLL_OPTIONS)
def afflict(
    scene: EmpressScene,
    who: Whom,
    name: Annotated[str, Suggested(_ailment_names), "Name, known or new"],
    *,
    kind: Annotated[Malady | None, OneOf("kind", ("poison", "drug", "disease")), "Kind"] = None,
    dc: Annotated[int | None, DC, "DC"] = None,
    abilities: Annotated[list[Ability] | None, Abilities(), "Abilities it harms"] = None,
    amount: Annotated[str | None, DamageText(), "Points or dice"] = None,
    onset: Annotated[str | None, TimeText(), "Onset, such as 3r"] = None,
    every: Annotated[str | None, TimeText(), "Strikes every"] = None,
    saves: Annotated[int | None, Whole(0, 100), "Saves to beat it; 0: never"] = None,
    unavoidable: Annotated[bool | None, YesNo(), "No save against catching it"] = None,
    side_effect: Annotated[str | None, Name(), "Side effect of a failure"] = None,
    lasts: Annotated[str | None, TimeText(), "Which lasts"] = None,
    **more: Unpack[RollOptions],
) -> None:
    """Apply a poison, drug or disease, halved by a Toughness save. The table remembers its values."""
    fields = {
        "kind": kind,
        "dc": dc,
        "abilities": None if abilities is None else tuple(abilities),
        "amount": amount,
        "onset": onset,
        "every": every,
        "saves": saves,
        "unavoidable": unavoidable,
        "side_effect": side_effect,
        "lasts": lasts,
    }
    given = {field: value for field, value in fields.items() if value is not None}
    key, ailment = _find_template(scene, name, may_be_new=kind is not None)
    if given:
        ailment = ailment.but(**given)
        scene.alter(ailments=scene.table.ailments | {key: ailment})
    _say_what_is_unused(scene, ailment)
    for victim in who:
        expose(scene, victim, ailment, RollAdjustments(**more))


def _say_what_is_unused(scene: EmpressScene, ailment: Ailment) -> None:
    ctx = scene.ctx
    if ailment.kind == "disease":
        ctx.unused("side-effect", "lasts", because="only a poison or a drug has a side effect")
        if ailment.unavoidable:
            ctx.unused(*ROLL_KEYS, because=f"there is no save against catching {ailment.name}")
        return
    ctx.unused("saves", "unavoidable", because=f"{ailment.name} is no disease")
    if not ailment.onset:
        ctx.unused("every", because=f"with no onset, {ailment.name} strikes once")
    if not ailment.side_effect:
        ctx.unused("lasts", because=f"{ailment.name} has no side effect")


def _find_template(scene: EmpressScene, name: str, may_be_new: bool) -> tuple[str, Ailment]:
    """Return an ailment's id and template. One that may be new is known only by its whole name."""
    known = all_ailments(scene.table, scene.ctx.content)
    key = hyphenated(name)
    if may_be_new and all(hyphenated(ailment.name) != key for ailment in known.values()):
        return key, Ailment(name=name)
    try:
        return entry_called(name, known, "ailment")
    except Unknown as unknown:
        raise Malformed(f"{unknown} A new one needs kind=poison, drug or disease.") from None
