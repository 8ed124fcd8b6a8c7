"""The verbs that roll a d6: skill checks, stealth and knowledge."""

from typing import Annotated, Unpack

from engine.core.commands.kinds import Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.empress.arguments import ROLL_OPTIONS, Grade, RollAdjustments, RollOptions, Skill, Whom
from engine.empress.character.derived import skill_level, skill_title
from engine.empress.checks import rolls
from engine.empress.checks.contests import log_verdict
from engine.empress.health.abilities import require_able
from engine.empress.magic.research import find_study, topic_names
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()


@verb(
    "Skill check",
    rule="E38, E39, E42",
    more=ROLL_OPTIONS,
    seats=Power(actor="who", options=("difficulty", "tiers", "topic")),
)
def skill(
    scene: EmpressScene,
    who: Whom,
    skill: Skill,
    *,
    difficulty: Grade = "normal",
    tiers: Annotated[int, Whole(1, 20), "Tiers of knowledge"] = 1,
    topic: Annotated[str | None, Suggested(topic_names), "A researched topic"] = None,
    **more: Unpack[RollOptions],
) -> None:
    """Roll the skill's level or less on a d6. With several tiers, each success earns another roll."""
    asked = RollAdjustments(**more)
    for roller in who:
        require_able(scene, roller)
        level = _level_on_topic(scene, roller, skill, topic)
        passed = 0
        while passed < tiers:
            check = rolls.skill_check(scene, roller, skill, difficulty, asked, level)
            if not rolls.roll_check(scene, roller, "skill", check, f"{skill_title(skill)} check").success:
                break
            passed += 1
        if tiers > 1:
            scene.say("privately", roller, deed=f"knows {passed} of {tiers} tiers")


def _level_on_topic(scene: EmpressScene, who: Adventurer, skill: str, topic: str | None) -> int:
    """Return a skill's level, or that of a researched topic of it if that is higher."""
    level = skill_level(scene.table.rules, who, skill)
    if not topic:
        return level
    study = find_study(who, topic)
    scene.ctx.require(study.skill == skill, f"{study.name} is a topic of {skill_title(study.skill)}.")
    return max(level, study.level)


@verb("Stealth against Perception", rule="E40", more=ROLL_OPTIONS)
def sneak(
    scene: EmpressScene,
    who: Whom,
    past: Annotated[Adventurer, Someone(), "Who might notice"],
    *,
    skill: Skill = "stealth",
    vigilant: Annotated[bool, YesNo(), "Vigilant, or a brazen trick"] = False,
    difficulty: Grade = "normal",
    **more: Unpack[RollOptions],
) -> None:
    """Sneak past someone. They notice if you fail and their Perception succeeds. If they are vigilant,
    either is enough.
    """
    for sneaker in who:
        require_able(scene, sneaker)
        if sneaker.id == past.id:
            raise Illegal(f"{sneaker.name} cannot sneak past themselves.")
        _sneak_past(scene, sneaker, past, skill, difficulty, vigilant, RollAdjustments(**more))


def _sneak_past(
    scene: EmpressScene,
    who: Adventurer,
    watcher: Adventurer,
    skill: str,
    difficulty: str,
    vigilant: bool,
    asked: RollAdjustments,
) -> None:
    # A ruling is on whether they are noticed, and not on either roll.
    ruling = asked.result
    asked = asked._replace(result=None)

    trick = rolls.skill_check(scene, who, skill, difficulty, asked)
    watch = rolls.skill_check(scene, watcher, "perception")
    odds = trick.chance * (1 - watch.chance) if vigilant else 1 - (1 - trick.chance) * watch.chance
    words = f"unnoticed, with {trick} against Perception's {watch}"
    rolls.answer_joint_odds(scene.ctx, trick, odds, words, ruling)

    start = len(scene.events)
    sneaked = rolls.use_skill(scene, who, skill, difficulty, asked)
    perceived = rolls.use_skill(scene, watcher, "perception")
    if ruling is not None:
        unnoticed = ruling
    elif vigilant:
        unnoticed = sneaked.success and not perceived.success
    else:
        unnoticed = sneaked.success or not perceived.success
    result = sneaked.but(success=unnoticed, ruled=ruling is not None)
    log_verdict(
        scene, start, who, watcher, skill_title(skill), result, "unnoticed" if unnoticed else "noticed"
    )
