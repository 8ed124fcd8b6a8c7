"""The d6 rolls: skill checks, stealth, knowledge, and what books and languages leave behind."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from engine.core.context import Context
from engine.core.kinds import Name, Someone, Whole, YesNo
from engine.core.lookup import find
from engine.core.text import folded, hyphenated
from engine.core.verb import Verbs
from engine.empress import rolls
from engine.empress.abilities import require_able
from engine.empress.arguments import ASKED, SKILL, Asked, Grade, Skill, Who, Whom
from engine.empress.checks import verdict
from engine.empress.derived import skill_level, titled
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressTable, Stage, Study, Tongue, rules_of
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Known
from engine.tracker.clock import PULSE, Due
from engine.tracker.durations import DAY
from engine.tracker.scene import Done, Scene
from engine.words import counted

verb = Verbs()

WEEK = 7 * DAY
GRASP = {"none": "has no", "halting": "has halting", "fluent": "is fluent in"}


def _topics(table: EmpressTable, ctx: Context) -> Iterable[str]:
    return (study.name for one in table.roster() for study in one.studies.values())


def _tongues(table: EmpressTable, ctx: Context) -> Iterable[str]:
    return (tongue.name for one in table.roster() for tongue in one.tongues.values())


def _study(who: Adventurer, topic: str) -> Study:
    return find(topic, [(one.name, key, one) for key, one in who.studies.items()], f"topic of {who.name}'s")


@verb("Skill check", rule="E38, E39, E42", more=ASKED)
def skill(
    table: EmpressTable,
    ctx: Context,
    who: Whom,
    skill: Skill,
    *,
    difficulty: Grade = "normal",
    tiers: Annotated[int, Whole(1, 20), "Tiers of knowledge"] = 1,
    topic: Annotated[str | None, Known(_topics), "A researched topic"] = None,
    **more: Any,
) -> Done:
    """A d6 at or under the skill's level. With tiers=, each success earns another roll, up to that many."""
    scene = Scene(table, ctx)
    for one in who:
        require_able(scene, one)
        level, passed = skill_level(table.rules, one, skill), 0
        if topic and (study := _study(one, topic)):
            ctx.require(study.skill == skill, f"{study.name} is a topic of {titled(study.skill)}.")
            level = max(level, study.level)
        while passed < tiers:
            check = rolls.skill_check(scene, one, skill, difficulty, Asked(**more), level)
            if not rolls.make(scene, one, "skill", check, f"{titled(skill)} check").success:
                break
            passed += 1
        if tiers > 1:
            scene.say("privately", one, deed=f"knows {passed} of {tiers} tiers")
    return scene.done


@verb("Stealth against Perception", rule="E40", more=ASKED)
def sneak(
    table: EmpressTable,
    ctx: Context,
    who: Whom,
    past: Annotated[Adventurer, Someone(), "Who might notice"],
    *,
    skill: Skill = "stealth",
    vigilant: Annotated[bool, YesNo(), "Vigilant, or a brazen trick"] = False,
    difficulty: Grade = "normal",
    **more: Any,
) -> Done:
    """The unwary notice only if the trick fails and their Perception succeeds; the vigilant, if either."""
    scene, asked = Scene(table, ctx), Asked(**more)
    unruled = asked._replace(result=None)
    for one in who:
        require_able(scene, one)
        if one.id == past.id:
            raise Illegal(f"{one.name} cannot sneak past themselves.")
        trick, watch = (
            rolls.skill_check(scene, one, skill, difficulty, unruled),
            rolls.skill_check(scene, past, "perception"),
        )
        odds = trick.chance * (1 - watch.chance) if vigilant else 1 - (1 - trick.chance) * watch.chance
        rolls.foresee(ctx, trick, odds, f"unnoticed, with {trick} against Perception's {watch}", asked.result)
        start = len(scene.events)
        tricked, saw = (
            rolls.use_skill(scene, one, skill, difficulty, unruled),
            rolls.use_skill(scene, past, "perception"),
        )
        unseen = (all if vigilant else any)((tricked.success, not saw.success))
        result = tricked.but(
            success=unseen if asked.result is None else asked.result, ruled=asked.result is not None
        )
        verdict(scene, start, one, past, titled(skill), result, "unnoticed" if result.success else "noticed")
    return scene.done


@verb("Research from books", rule="E43")
def research(
    table: EmpressTable,
    ctx: Context,
    who: Who,
    topic: Annotated[str, Known(_topics), "Topic"],
    *,
    skill: Annotated[str | None, SKILL, "Its skill, if it is new"] = None,
    stop: Annotated[bool, YesNo(), "Stop reading"] = False,
) -> Done:
    """Each week of reading raises a topic by 1, up to Research. Each week without lowers it again."""
    scene, key, most = Scene(table, ctx), hyphenated(topic), skill_level(table.rules, who, "research")
    if stop or key in who.studies:
        study = _study(who, topic)
        if study.reading != stop:
            raise Illegal(
                f"{who.name} is {'not ' * stop}reading up on {study.name}{' already' * (not stop)}."
            )
    elif len(who.studies) >= MOST_LEARNED:
        raise Illegal(f"A character has at most {MOST_LEARNED} topics.")
    elif skill:
        study = Study(topic, skill, skill_level(table.rules, who, skill), 0)
    else:
        raise Malformed("A new topic needs skill=, the skill that it is part of.")
    if not stop:
        reading = sum(one.reading for one in who.studies.values())
        ctx.require(reading < most, f"With Research {most}, {who.name} keeps up {counted(most, 'topic')}.")
        ctx.require(
            study.level < most or key in who.studies,
            f"Books raise a topic only as far as Research, which is {most}.",
        )
    study = study.but(reading=not stop, next=table.clock + WEEK)
    scene.change(who, studies=who.studies | {hyphenated(study.name): study})
    scene.say("privately", who, deed=f"{'stops' if stop else 'starts'} reading up on {study.name}")
    return scene.done


def study_dues(scene: Stage, who: Adventurer) -> Iterator[Due]:
    for key, study in sorted(who.studies.items()):
        if not study.reading or study.level < skill_level(rules_of(scene), who, "research"):
            # A topic that stood at its limit takes up the weeks where they now are.
            at = study.next + max(0, -((study.next - scene.table.clock) // WEEK)) * WEEK
            yield Due(at, PULSE, int(who.id), f"{who.name}'s week of {study.name}", partial(_week, who, key))


def _week(who: Adventurer, key: str, scene: Stage, quiet_until: int) -> None:
    who = scene[who]
    study, base = who.studies[key], skill_level(rules_of(scene), who, who.studies[key].skill)
    study = study.but(level=study.level + (1 if study.reading else -1), next=scene.table.clock + WEEK)
    studies = who.studies | {key: study}
    scene.change(
        who,
        studies={
            name: one for name, one in studies.items() if name != key or one.reading or one.level > base
        },
    )
    scene.say("privately", who, deed=f"knows {study.name} at level {max(base, study.level)}", when=scene.when)


@verb("Meet a language", rule="E46", more=ASKED)
def language(
    table: EmpressTable,
    ctx: Context,
    who: Whom,
    name: Annotated[str, Known(_tongues), "Language"],
    *,
    region: Annotated[str | None, Name(), "Region, if a new one"] = None,
    **more: Any,
) -> Done:
    """A Languages check gives halting speech, and a second at half level fluency. The table remembers."""
    scene = Scene(table, ctx)
    for one in who:
        require_able(scene, one)
        met = [tongue for _, tongue in sorted(one.tongues.items()) if folded(tongue.name) == folded(name)]
        place = region or (met[0].region if met else "")
        key, level = hyphenated(f"{name} @{place}"), skill_level(table.rules, one, "languages")
        known = one.tongues.get(key)
        if known:
            ctx.require(
                level > known.skill,
                f"{one.name} {GRASP[known.grade]} {known.name}. "
                "Another try takes a new region or a higher skill.",
            )
        elif len(one.tongues) >= MOST_LEARNED:
            raise Illegal(f"A character has at most {MOST_LEARNED} languages, counting each region.")
        tongue = Tongue(met[0].name if met else name, "none", level, place)
        if rolls.use_skill(scene, one, "languages", asked=Asked(**more)).success:
            second = rolls.skill_check(scene, one, "languages", level=level // 2)
            tongue = tongue.but(
                grade="fluent"
                if rolls.make(scene, one, "skill", second, "check for fluency").success
                else "halting"
            )
        if known and list(GRASP).index(known.grade) > list(GRASP).index(tongue.grade):
            tongue = tongue.but(grade=known.grade)
        scene.change(one, tongues=one.tongues | {key: tongue})
        scene.say("privately", one, deed=f"{GRASP[tongue.grade]} {tongue.name}")
    return scene.done
