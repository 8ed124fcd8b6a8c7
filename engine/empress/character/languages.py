"""Meeting a language, and what is remembered of it."""

from collections.abc import Iterable
from typing import Annotated, Any

from engine.core.commands.kinds import Name
from engine.core.text import folded, hyphenated
from engine.empress.arguments import ASKED, Asked, Whom
from engine.empress.character.derived import skill_level
from engine.empress.checks import rolls
from engine.empress.health.abilities import require_able
from engine.empress.state import MOST_LEARNED, EmpressScene, EmpressScope, Language
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

GRASP = {"none": "has no", "halting": "has halting", "fluent": "is fluent in"}


def _tongues(scope: EmpressScope) -> Iterable[str]:
    return (tongue.name for one in scope.table.roster() for tongue in one.tongues.values())


@verb("Meet a language", rule="E46", more=ASKED)
def language(
    scene: EmpressScene,
    who: Whom,
    name: Annotated[str, Suggested(_tongues), "Language"],
    *,
    region: Annotated[str | None, Name(), "Region, if a new one"] = None,
    **more: Any,
) -> None:
    """A Languages check gives halting speech, and a second at half level fluency. The table remembers."""
    table = scene.table
    for one in who:
        require_able(scene, one)
        met = [tongue for _, tongue in sorted(one.tongues.items()) if folded(tongue.name) == folded(name)]
        place = region or (met[0].region if met else "")
        key, level = hyphenated(f"{name} @{place}"), skill_level(table.rules, one, "languages")
        known = one.tongues.get(key)
        if known:
            scene.ctx.require(
                level > known.skill,
                f"{one.name} {GRASP[known.grade]} {known.name}. "
                "Another try takes a new region or a higher skill.",
            )
        elif len(one.tongues) >= MOST_LEARNED:
            raise Illegal(f"A character has at most {MOST_LEARNED} languages, counting each region.")
        tongue = Language(met[0].name if met else name, "none", level, place)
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
