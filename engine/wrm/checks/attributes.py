"""The attribute checks that a GM calls for: plain, opposed, and for riding or driving."""

from typing import Annotated

from engine.core.check import Check, Side, Term
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, YesNo
from engine.core.commands.power import Power
from engine.core.lookup import find
from engine.refusal import Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.wrm.arguments import ATTRIBUTE, DL, SKILL, DlMod, ListedSkill, Whom
from engine.wrm.character.derived import attribute_title, has_skill, perk_terms, require_able
from engine.wrm.checks.rolls import attribute_side, check_against, resolve, roll_check
from engine.wrm.content import Attribute
from engine.wrm.state import Hero, WrmScene, WrmScope

verb = SceneVerbs()


@verb(
    "Attribute check",
    rule="W9, W14 to W16, W19 to W21",
    seats=Power(actor="who", options=("dl", "skill", "second")),
)
def check(
    scene: WrmScene,
    who: Whom,
    attribute: Annotated[Attribute, ATTRIBUTE, "Attribute"],
    *,
    dl: Annotated[int | None, DL, "Difficulty"] = None,
    skill: Annotated[ListedSkill | None, SKILL, "Skill, if they know it"] = None,
    second: Annotated[ListedSkill | None, SKILL, "A second skill"] = None,
    versus: Annotated[Hero | None, Someone(), "Or opposed by"] = None,
    their: Annotated[Attribute | None, ATTRIBUTE, "Their attribute"] = None,
    their_skill: Annotated[ListedSkill | None, SKILL, "Their skill"] = None,
    social: Annotated[bool, YesNo(), "Social, with another race"] = False,
    devices: Annotated[bool, YesNo(), "To do with a device"] = False,
    auto: Annotated[bool, YesNo(), "No roll for the skilled"] = False,
    mod: Mod = 0,
    dl_mod: DlMod = 0,
    result: Ruled = None,
) -> None:
    """Each rolls a d6 plus the attribute to reach a difficulty or a rival's roll. A known skill adds,
    and explodes.
    """
    ctx = scene.ctx
    if (dl is None) == (versus is None):
        raise Malformed("Give either dl= or versus=.")
    if second:
        ctx.require(scene.table.plays_with("second-skill"), "A second skill needs the option second-skill.")
    if versus:
        require_able(ctx, versus)
    else:
        ctx.unused("their", "their-skill", because="nobody opposes the check, as with versus=")
    skills = _ids(skill, second)
    task = _task(scene, attribute, skill)

    for roller in who:
        require_able(ctx, roller)
        modifiers = _modifiers(roller, mod, social=social, devices=devices)
        side = attribute_side(scene, roller, "check", attribute, skills, modifiers)
        if versus:
            opposing = attribute_side(
                scene, versus, "opposing", their or attribute, _ids(their_skill), [Term("modifier", dl_mod)]
            )
            attempt = _opposed_check(scene, side, opposing, result)
        else:
            attempt = check_against(side, [Term("difficulty", dl or 0), Term("modifier", dl_mod)], result)

        if auto and any(has_skill(roller, key) for key in skills):
            if result is False:
                ctx.unused("result", because=f"with auto=yes, {roller.name} succeeds without a roll")
            no_dice = Side(roller.name, "check", 0, side.terms)
            attempt = Check(no_dice, attempt.against if dl else 0, ruling=True)
        elif auto:
            # In a group, the unskilled simply roll.
            ctx.require(
                len(who) > 1,
                f"Only one who has the skill succeeds without a roll, and {roller.name} has not.",
            )

        rolled = resolve(scene, roller, attempt, versus)
        phrase = "opposed" if versus else "check"
        scene.say(phrase, roller, versus, result=rolled, task=task, outcome=rolled.verdict)


def _ids(*skills: ListedSkill | None) -> list[str]:
    return [key for key, _ in filter(None, skills)]


def _task(scene: WrmScene, attribute: Attribute, skill: ListedSkill | None) -> str:
    name = attribute_title(scene.table, attribute)
    if skill is None:
        return name
    _, entry = skill
    return f"{name} ({entry.name})"


def _modifiers(who: Hero, mod: int, *, social: bool, devices: bool) -> list[Term]:
    terms = []
    if social:
        terms += perk_terms(who, "social")
    if devices:
        terms += perk_terms(who, "devices")
    return [*terms, Term("modifier", mod)]


def _opposed_check(scene: WrmScene, side: Side, opposing: Side, ruling: bool | None) -> Check:
    if scene.table.plays_with("fixed-opposed"):
        fixed = Term("in place of the die", scene.table.rules.fixed_opposed)
        return check_against(side, [fixed, *opposing.terms], ruling)
    return Check(side, opposing, ruling=ruling)


def _manoeuvre_names(scope: WrmScope) -> list[str]:
    return list(scope.table.rules.manoeuvres)


@verb("Riding or driving", seats=Power(actor="who", options=("vehicle",)))
def manoeuvre(
    scene: WrmScene,
    who: Whom,
    feat: Annotated[str, Suggested(_manoeuvre_names), "Manoeuvre"],
    *,
    vehicle: Annotated[bool, YesNo(), "Driving, not riding"] = False,
) -> None:
    """A check to handle a mount or vehicle. Passing leaves them free to fight; failing slows or throws
    them.
    """
    scene.ctx.require(scene.table.plays_with("mounts"), "Manoeuvres need the option mounts.")
    difficulties = scene.table.rules.manoeuvres
    task = find(feat, [(name, "", name) for name in difficulties], "manoeuvre")
    skill = "driving" if vehicle else "riding"
    for rider in who:
        require_able(scene.ctx, rider)
        roll_check(scene, rider, task, "warrior", difficulties[task], skill)
