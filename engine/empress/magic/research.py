"""What reading leaves behind, week by week."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from engine.core.commands.kinds import YesNo
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.empress.arguments import SKILL, Who
from engine.empress.character.derived import skill_level
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressScene, EmpressScope, Study
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY
from engine.words import counted

verb = SceneVerbs()

WEEK = 7 * DAY


def topics(scope: EmpressScope) -> Iterable[str]:
    return (study.name for one in scope.table.roster() for study in one.studies.values())


def study_called(who: Adventurer, topic: str) -> Study:
    return find(topic, [(one.name, key, one) for key, one in who.studies.items()], f"topic of {who.name}'s")


@verb("Research from books", rule="E43")
def research(
    scene: EmpressScene,
    who: Who,
    topic: Annotated[str, Suggested(topics), "Topic"],
    *,
    skill: Annotated[str | None, SKILL, "Its skill, if it is new"] = None,
    stop: Annotated[bool, YesNo(), "Stop reading"] = False,
) -> None:
    """Each week of reading raises a topic by 1, up to Research. Each week without lowers it again."""
    table = scene.table
    key = hyphenated(topic)
    most = skill_level(table.rules, who, "research")
    if stop or key in who.studies:
        study = study_called(who, topic)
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
        scene.ctx.require(
            reading < most, f"With Research {most}, {who.name} keeps up {counted(most, 'topic')}."
        )
        scene.ctx.require(
            study.level < most or key in who.studies,
            f"Books raise a topic only as far as Research, which is {most}.",
        )
    study = study.but(reading=not stop, next=table.clock + WEEK)
    scene.change(who, studies=who.studies | {hyphenated(study.name): study})
    scene.say("privately", who, deed=f"{'stops' if stop else 'starts'} reading up on {study.name}")


def study_dues(scene: EmpressScene, who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for key, study in sorted(who.studies.items()):
        if not study.reading or study.level < skill_level(scene.table.rules, who, "research"):
            # A topic that stood at its limit takes up the weeks where they now are.
            at = study.next + max(0, -((study.next - scene.table.clock) // WEEK)) * WEEK
            yield Due(
                at, Phase.PULSE, int(who.id), f"{who.name}'s week of {study.name}", partial(_week, who, key)
            )


def _week(who: Adventurer, key: str, scene: EmpressScene, quiet_until: int) -> None:
    who = scene[who]
    study, base = who.studies[key], skill_level(scene.table.rules, who, who.studies[key].skill)
    study = study.but(level=study.level + (1 if study.reading else -1), next=scene.table.clock + WEEK)
    studies = who.studies | {key: study}
    scene.change(
        who,
        studies={
            name: one for name, one in studies.items() if name != key or one.reading or one.level > base
        },
    )
    scene.say("privately", who, deed=f"knows {study.name} at level {max(base, study.level)}", when=scene.when)
