"""Research: topics that rise with each week of reading, and fade with each week without."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from engine.core.commands.kinds import YesNo
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.empress.arguments import SKILL, Who
from engine.empress.character.derived import skill_level, skill_title
from engine.empress.character.stored import Study
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressScene, EmpressScope
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY
from engine.words import counted

verb = SceneVerbs()

WEEK = 7 * DAY


def topic_names(scope: EmpressScope) -> Iterable[str]:
    return (study.name for who in scope.table.roster() for study in who.studies.values())


def find_study(who: Adventurer, topic: str) -> Study:
    named = [(study.name, key, study) for key, study in who.studies.items()]
    return find(topic, named, f"topic of {who.name}'s")


@verb("Research from books", rule="E43")
def research(
    scene: EmpressScene,
    who: Who,
    topic: Annotated[str, Suggested(topic_names), "Topic"],
    *,
    skill: Annotated[str | None, SKILL, "Its skill, if it is new"] = None,
    stop: Annotated[bool, YesNo(), "Stop reading"] = False,
) -> None:
    """Start reading up on a topic. It rises by 1 a week, up to Research, and falls again when you stop."""
    study = _study_to_stop(who, topic) if stop else _study_to_start(scene, who, topic, skill)
    if skill != study.skill:
        scene.ctx.unused("skill", because=f"{study.name} is a topic of {skill_title(study.skill)}")
    study = study.but(reading=not stop, next=scene.table.clock + WEEK)
    scene.change(who, studies=who.studies | {hyphenated(study.name): study})
    deed = "stops" if stop else "starts"
    scene.say("privately", who, deed=f"{deed} reading up on {study.name}")


def _study_to_stop(who: Adventurer, topic: str) -> Study:
    study = find_study(who, topic)
    if not study.reading:
        raise Illegal(f"{who.name} is not reading up on {study.name}.")
    return study


def _study_to_start(scene: EmpressScene, who: Adventurer, topic: str, skill: str | None) -> Study:
    rules = scene.table.rules
    is_new = hyphenated(topic) not in who.studies
    if not is_new:
        study = find_study(who, topic)
        if study.reading:
            raise Illegal(f"{who.name} is reading up on {study.name} already.")
    elif len(who.studies) >= MOST_LEARNED:
        raise Illegal(f"A character has at most {MOST_LEARNED} topics.")
    elif skill:
        study = Study(topic, skill, level=skill_level(rules, who, skill), next=0)
    else:
        raise Malformed("A new topic needs skill=, the skill that it is part of.")

    limit = skill_level(rules, who, "research")
    reading = sum(1 for other in who.studies.values() if other.reading)
    scene.ctx.require(
        reading < limit, f"With Research {limit}, {who.name} keeps up {counted(limit, 'topic')}."
    )
    if is_new:
        scene.ctx.require(
            study.level < limit, f"Books raise a topic only as far as Research, which is {limit}."
        )
    return study


def dues(scene: EmpressScene, who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for key, study in sorted(who.studies.items()):
        if study.reading and study.level >= skill_level(scene.table.rules, who, "research"):
            continue
        at = study.next
        if at < scene.table.clock:
            # A topic that stood at its limit takes up the weeks where they now are.
            at = scene.table.clock + (at - scene.table.clock) % WEEK
        what = f"{who.name}'s week of {study.name}"
        yield Due(at, Phase.PULSE, int(who.id), what, partial(_end_week, who, key))


def _end_week(who: Adventurer, key: str, scene: EmpressScene, quiet_until: int) -> None:
    """Raise or lower a topic. One that has faded to the level of its skill is forgotten."""
    who = scene[who]
    study = who.studies[key]
    change = 1 if study.reading else -1
    study = study.but(level=study.level + change, next=scene.table.clock + WEEK)
    base = skill_level(scene.table.rules, who, study.skill)
    studies = who.studies | {key: study}
    if not study.reading and study.level <= base:
        del studies[key]
    scene.change(who, studies=studies)
    scene.say("privately", who, deed=f"knows {study.name} at level {max(base, study.level)}", when=scene.when)
