"""What reading leaves behind, week by week."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.empress.arguments import SKILL, Who
from engine.empress.character.derived import skill_level
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressTable, Stage, Study, rules_of
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Known
from engine.tracker.scene import Done, Scene
from engine.tracker.time.clock import PULSE, Due
from engine.tracker.time.durations import DAY
from engine.words import counted

verb = Verbs()

WEEK = 7 * DAY


def topics(table: EmpressTable, ctx: Context) -> Iterable[str]:
    return (study.name for one in table.roster() for study in one.studies.values())


def study_called(who: Adventurer, topic: str) -> Study:
    return find(topic, [(one.name, key, one) for key, one in who.studies.items()], f"topic of {who.name}'s")


@verb("Research from books", rule="E43")
def research(
    table: EmpressTable,
    ctx: Context,
    who: Who,
    topic: Annotated[str, Known(topics), "Topic"],
    *,
    skill: Annotated[str | None, SKILL, "Its skill, if it is new"] = None,
    stop: Annotated[bool, YesNo(), "Stop reading"] = False,
) -> Done:
    """Each week of reading raises a topic by 1, up to Research. Each week without lowers it again."""
    scene, key, most = Scene(table, ctx), hyphenated(topic), skill_level(table.rules, who, "research")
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
