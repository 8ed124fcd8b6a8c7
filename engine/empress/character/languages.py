"""Meeting a language, and what is remembered of it."""

from collections.abc import Iterable
from typing import Annotated, Any

from engine.core.commands.kinds import Name
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.core.text import folded, hyphenated
from engine.empress.arguments import ASKED, Asked, Whom
from engine.empress.character.derived import skill_level
from engine.empress.checks import rolls
from engine.empress.health.abilities import require_able
from engine.empress.state import MOST_LEARNED, EmpressTable, Tongue
from engine.refusal import Illegal
from engine.tracker.arguments import Known
from engine.tracker.scene import Done, Scene

verb = Verbs()

GRASP = {"none": "has no", "halting": "has halting", "fluent": "is fluent in"}


def _tongues(table: EmpressTable, ctx: Context) -> Iterable[str]:
    return (tongue.name for one in table.roster() for tongue in one.tongues.values())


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
