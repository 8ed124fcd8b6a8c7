"""The d6 rolls: skill checks, stealth and knowledge."""

from typing import Annotated, Any

from engine.core.commands.kinds import Someone, Whole, YesNo
from engine.empress.arguments import ASKED, Asked, Grade, Skill, Whom
from engine.empress.character.derived import skill_level, titled
from engine.empress.checks import rolls
from engine.empress.checks.d20 import verdict
from engine.empress.health.abilities import require_able
from engine.empress.magic.research import study_called, topics
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()


@verb("Skill check", rule="E38, E39, E42", more=ASKED)
def skill(
    scene: EmpressScene,
    who: Whom,
    skill: Skill,
    *,
    difficulty: Grade = "normal",
    tiers: Annotated[int, Whole(1, 20), "Tiers of knowledge"] = 1,
    topic: Annotated[str | None, Suggested(topics), "A researched topic"] = None,
    **more: Any,
) -> None:
    """A d6 at or under the skill's level. With tiers=, each success earns another roll, up to that many."""
    table = scene.table
    for one in who:
        require_able(scene, one)
        level, passed = skill_level(table.rules, one, skill), 0
        if topic and (study := study_called(one, topic)):
            scene.ctx.require(study.skill == skill, f"{study.name} is a topic of {titled(study.skill)}.")
            level = max(level, study.level)
        while passed < tiers:
            check = rolls.skill_check(scene, one, skill, difficulty, Asked(**more), level)
            if not rolls.make(scene, one, "skill", check, f"{titled(skill)} check").success:
                break
            passed += 1
        if tiers > 1:
            scene.say("privately", one, deed=f"knows {passed} of {tiers} tiers")


@verb("Stealth against Perception", rule="E40", more=ASKED)
def sneak(
    scene: EmpressScene,
    who: Whom,
    past: Annotated[Adventurer, Someone(), "Who might notice"],
    *,
    skill: Skill = "stealth",
    vigilant: Annotated[bool, YesNo(), "Vigilant, or a brazen trick"] = False,
    difficulty: Grade = "normal",
    **more: Any,
) -> None:
    """The unwary notice only if the trick fails and their Perception succeeds; the vigilant, if either."""
    asked = Asked(**more)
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
        rolls.foresee(
            scene.ctx, trick, odds, f"unnoticed, with {trick} against Perception's {watch}", asked.result
        )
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
