"""Meeting a language, and what is remembered of it."""

from collections.abc import Iterator
from typing import Annotated, Unpack

from engine.core.commands.kinds import Name
from engine.core.text import folded, hyphenated
from engine.empress.arguments import ROLL_OPTIONS, RollAdjustments, RollOptions, Whom
from engine.empress.character.derived import skill_level
from engine.empress.character.stored import Fluency, Language
from engine.empress.checks import rolls
from engine.empress.health.abilities import require_able
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressScene, EmpressScope
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

FLUENCIES: tuple[Fluency, ...] = ("none", "halting", "fluent")
"""The grades of speech, from worst to best."""
FLUENCY_WORDS: dict[Fluency, str] = {"none": "has no", "halting": "has halting", "fluent": "is fluent in"}


def _languages_met(scope: EmpressScope) -> Iterator[str]:
    for who in scope.table.roster():
        for met in who.tongues.values():
            yield met.name


@verb("Meet a language", rule="E46", more=ROLL_OPTIONS)
def language(
    scene: EmpressScene,
    who: Whom,
    name: Annotated[str, Suggested(_languages_met), "Language"],
    *,
    region: Annotated[str | None, Name(), "Region, if a new one"] = None,
    **options: Unpack[RollOptions],
) -> None:
    """Roll Languages for halting speech, and again at half level for fluency. The result is kept."""
    for speaker in who:
        _meet_language(scene, speaker, name, region or "", RollAdjustments(**options))


def _meet_language(
    scene: EmpressScene, who: Adventurer, name: str, region: str, asked: RollAdjustments
) -> None:
    require_able(scene, who)
    met_before = [met for _, met in sorted(who.tongues.items()) if folded(met.name) == folded(name)]
    if met_before and not region:
        region = met_before[0].region
    key = hyphenated(f"{name} @{region}")
    level = skill_level(scene.table.rules, who, "languages")
    known = who.tongues.get(key)
    if known:
        scene.ctx.require(
            level > known.skill,
            f"{who.name} {FLUENCY_WORDS[known.grade]} {known.name}. "
            "Another try takes a new region or a higher skill.",
        )
    elif len(who.tongues) >= MOST_LEARNED:
        raise Illegal(f"A character has at most {MOST_LEARNED} languages, counting each region.")

    fluency = _roll_fluency(scene, who, level, asked)
    if known:
        fluency = max(fluency, known.grade, key=FLUENCIES.index)
    spelling = met_before[0].name if met_before else name
    scene.change(who, tongues=who.tongues | {key: Language(spelling, fluency, level, region)})
    scene.say("privately", who, deed=f"{FLUENCY_WORDS[fluency]} {spelling}")


def _roll_fluency(scene: EmpressScene, who: Adventurer, level: int, asked: RollAdjustments) -> Fluency:
    if not rolls.use_skill(scene, who, "languages", asked=asked).success:
        return "none"
    second_check = rolls.skill_check(scene, who, "languages", level=level // 2)
    result = rolls.roll_check(scene, who, "skill", second_check, "check for fluency")
    return "fluent" if result.success else "halting"
