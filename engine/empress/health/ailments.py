"""Poisons, drugs and diseases: templates that the GM fills in and the clock runs."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from engine.core.check import Result, flat
from engine.core.commands.kinds import DiceText, Name, OneOf, Whole, YesNo
from engine.core.lookup import entry_called
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.empress.arguments import ASKED, DC, PLAIN, Abilities, Asked, Whom
from engine.empress.checks import rolls
from engine.empress.checks.kinds import botched
from engine.empress.content import HARMS, Ability, Ailment, EmpressContent, Harm, Malady
from engine.empress.health.abilities import reduce, restore, tally
from engine.empress.state import ActiveAilment, Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Malformed, Unknown
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, MINUTE, ROUND, TimeText, read_duration

verb = SceneVerbs()


def templates(table: EmpressTable, content: EmpressContent) -> dict[str, Ailment]:
    return {**content.ailments, **table.ailments}


def _names(scope: EmpressScope) -> Iterable[str]:
    return (one.name for one in templates(scope.table, scope.content).values())


def _onset(ailment: Ailment) -> int:
    return read_duration(ailment.onset).seconds if ailment.onset else 0


def interval(ailment: Ailment) -> int:
    if ailment.every or ailment.kind == "disease":
        return read_duration(ailment.every or "1d").seconds
    if ailment.onset and read_duration(ailment.onset).in_rounds:
        return ROUND
    return next(
        (unit for unit in (DAY, HOUR, MINUTE) if _onset(ailment) > unit), min(ROUND, _onset(ailment) or ROUND)
    )


def _usual(ailment: Ailment) -> Harm:
    return "fatigue" if ailment.kind == "drug" else "damage"


def keep(scene: EmpressScene, who: Adventurer, course: ActiveAilment) -> None:
    """While it runs, an effect of its name shows it, and ending that effect ends it."""
    key, running = (
        hyphenated(course.ailment.name) + f" {course.earlier}" * bool(course.earlier),
        course.next > 0,
    )
    if not running and (shown := scene[who].effects.get(key)) and "ailment" in shown.marks:
        effects.take_off(scene, who, shown)
    courses = scene[who].courses | {key: course}
    scene.change(who, courses={name: one for name, one in courses.items() if one.next or one.treatable})
    if running and key not in scene[who].effects:
        effects.put_on(
            scene, who, Effect(name=course.ailment.name, marks={"ailment": 1, course.ailment.kind: 1})
        )


def ended(scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
    scene.change(
        who, courses={key: one for key, one in who.courses.items() if key != hyphenated(effect.name)}
    )


def expose(scene: EmpressScene, who: Adventurer, ailment: Ailment, asked: Asked = PLAIN) -> None:
    clock, running = scene.table.clock, scene[who].courses.get(hyphenated(ailment.name))
    if ailment.kind == "disease":
        if running and running.next:
            scene.say("trial", who, name=ailment.name, text="they have it already")
        elif ailment.unavoidable or not _saves(scene, who, ailment, asked).success:
            first = clock + (_onset(ailment) or interval(ailment))
            keep(
                scene,
                who,
                ActiveAilment(ailment, next=first, treatable="" if ailment.unavoidable else "infection"),
            )
        return
    result, roll = _saves(scene, who, ailment, asked), scene.throw(who, ailment.name, parse(ailment.amount))
    harm = HARMS[HARMS.index(_usual(ailment)) + botched(result)]
    roll, amount = rolls.halved(roll) if result.success else roll, max(0, roll.total)
    course = ActiveAilment(ailment, harm, amount, treatable="" if result.success else "dose", since=clock)
    if running and running.left:
        # A second dose brings on the rest of the first.
        reduce(scene, who, ailment.abilities, flat(running.left), running.harm, ailment.name)
    if running and running.open_to_treatment(clock):
        keep(
            scene,
            who,
            running.but(dealt=running.dealt + running.left, left=0, next=0, earlier=scene.next_serial()),
        )
    if ailment.onset and roll.total > 0:
        # Fewer points than steps would all fall at the start, unless the GM has set the pace.
        every = interval(ailment) * (
            1 if ailment.every else max(1, _onset(ailment) // interval(ailment) // roll.total)
        )
        steps = max(1, _onset(ailment) // every)
        keep(scene, who, course.but(left=roll.total, steps=steps, every=every, next=clock + every))
        scene.say("privately", who, deed=f"will take {roll} {harm} over {ailment.onset}", secret=True)
    else:
        keep(scene, who, course.but(dealt=max(0, roll.total)))
        reduce(scene, who, ailment.abilities, roll, harm, ailment.name)
    if ailment.side_effect and not result.success:
        side = Effect(name=ailment.side_effect, marks={ailment.kind: 1})
        effects.put_on(scene, who, effects.timed(scene.table, side, read_duration(ailment.lasts)))


def _saves(scene: EmpressScene, who: Adventurer, ailment: Ailment, asked: Asked = PLAIN) -> Result:
    return rolls.save(scene, who, "toughness", ailment.dc, ailment.name, asked.during(ailment.kind))


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for key, course in sorted(who.courses.items()):
        if course.next:
            what = (
                f"{who.name}'s {course.ailment.name} "
                f"{'save' if course.ailment.kind == 'disease' else 'works'}"
            )
            yield Due(course.next, Phase.PULSE, int(who.id), what, partial(_strike, who, key))


def _strike(who: Adventurer, key: str, scene: EmpressScene, quiet_until: int) -> None:
    course = scene[who].courses[key]
    ailment, later = course.ailment, course.next + (course.every or interval(course.ailment))
    if ailment.kind == "disease":
        saved, roll = (
            _saves(scene, who, ailment).success,
            scene.throw(who, ailment.name, parse(ailment.amount)),
        )
        amount, roll = max(0, roll.total), rolls.halved(roll) if saved else roll
        course = course.but(amount=amount, dealt=amount, next=later, treatable="" if saved else "dose")
        course = _rallied(course) if saved else course
    else:
        roll = flat(-(-course.left // course.steps))
        left = course.left - roll.total
        course = course.but(
            dealt=course.dealt + roll.total, left=left, steps=course.steps - 1, next=later * bool(left)
        )
    reduce(scene, who, ailment.abilities, roll, course.harm, ailment.name)
    keep(scene, who, course)


def _rallied(course: ActiveAilment) -> ActiveAilment:
    beaten = course.passed + 1 == course.ailment.saves
    return course.but(passed=course.passed + 1, next=0 if beaten else course.next)


def second_chance(scene: EmpressScene, who: Adventurer, course: ActiveAilment) -> None:
    """A save that Medicine has earned. Passing it leaves them as if they had passed the first."""
    ailment = course.ailment
    if not _saves(scene, who, ailment).success:
        return
    if course.treatable == "infection":
        keep(scene, who, course.but(next=0, treatable=""))
        return
    half, before = (course.amount + 1) // 2, scene[who]
    kept = min(course.dealt, half)
    for ability in ailment.abilities:
        if course.harm != _usual(ailment):
            moved = min(kept, getattr(before.abilities[ability], course.harm))
            tally(scene, tally(scene, who, ability, course.harm, -moved), ability, _usual(ailment), moved)
        restore(scene, who, ability, course.dealt - kept, course.harm, "treated")
    course = course.but(harm=_usual(ailment), dealt=kept, treatable="")
    left = half - kept
    keep(
        scene,
        who,
        _rallied(course)
        if ailment.kind == "disease"
        else course.but(left=left, next=course.next * bool(left)),
    )
    if side := scene[who].effects.get(hyphenated(ailment.side_effect)):
        effects.take_off(scene, who, side)


def banish(scene: EmpressScene, who: Adventurer, kinds: Iterable[Malady]) -> None:
    kinds, drugs = set(kinds), scene.table.rules.drugs
    for effect in scene[who].all_effects():
        if kinds & effect.marks.keys() or ("drug" in kinds and hyphenated(effect.name) in drugs):
            effects.take_off(scene, who, effect)


@verb("Poison, drug or disease", rule="E92", more=ASKED)
def afflict(
    scene: EmpressScene,
    who: Whom,
    name: Annotated[str, Suggested(_names), "Name, known or new"],
    *,
    kind: Annotated[Malady | None, OneOf("kind", ("poison", "drug", "disease")), "Kind"] = None,
    dc: Annotated[int | None, DC, "DC"] = None,
    abilities: Annotated[list[Ability] | None, Abilities(), "Abilities it harms"] = None,
    amount: Annotated[str | None, DiceText(), "Points or dice"] = None,
    onset: Annotated[str | None, TimeText(), "Onset, such as 3r"] = None,
    every: Annotated[str | None, TimeText(), "Strikes every"] = None,
    saves: Annotated[int | None, Whole(0, 100), "Saves to beat it; 0: never"] = None,
    unavoidable: Annotated[bool | None, YesNo(), "No save against catching it"] = None,
    side_effect: Annotated[str | None, Name(), "Side effect of a failure"] = None,
    lasts: Annotated[str | None, TimeText(), "Which lasts"] = None,
    **more: Any,
) -> None:
    """Each makes a Toughness save, which halves it. The table remembers the values that you give."""
    table = scene.table
    values = {
        "kind": kind,
        "dc": dc,
        "abilities": abilities and tuple(abilities),
        "amount": amount,
        "onset": onset,
    }
    values |= {
        "every": every,
        "saves": saves,
        "unavoidable": unavoidable,
        "side_effect": side_effect,
        "lasts": lasts,
    }
    values, known = (
        {key: value for key, value in values.items() if value is not None},
        templates(table, scene.ctx.content),
    )
    if kind and hyphenated(name) not in {hyphenated(one.name) for one in known.values()}:
        key, ailment = hyphenated(name), Ailment(name=name)
    else:
        try:
            key, ailment = entry_called(name, known, "ailment")
        except Unknown as unknown:
            raise Malformed(f"{unknown} A new one needs kind=poison, drug or disease.") from None
    ailment = ailment.but(**values)
    scene.alter(ailments=table.ailments | {key: ailment}) if values else table
    for one in who:
        expose(scene, one, ailment, Asked(**more))
