"""Attribute checks, which attacks and spells are too."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from engine.core.check import Check, Result, Side, Term, Throw, counting, total
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, YesNo
from engine.core.events import Amendment
from engine.core.lookup import find
from engine.dice.expression import Pool
from engine.refusal import Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.events import Seen, TrackerEvent
from engine.tracker.scene import SceneVerbs
from engine.wrm.arguments import ATTRIBUTE, DL, SKILL, DlMod, Whom
from engine.wrm.character.derived import able, has_skill, hindrances, level, perk_terms, title, unable
from engine.wrm.content import Attribute, Perk, Skill
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()

D6 = Pool(1, 6)
_BEST: dict[Attribute, Perk] = {"warrior": "best_warrior", "rogue": "best_rogue", "mage": "best_mage"}
Named = tuple[str, Skill]


def side_of(
    scene: WrmScene,
    who: Hero,
    purpose: str,
    attribute: Attribute,
    skills: Sequence[str],
    more: Iterable[Term] = (),
) -> Side:
    """Only a skilled check explodes."""
    table, known = scene.table, [skill for skill in dict.fromkeys(skills) if has_skill(who, skill)]
    keep = bool(who.perk(_BEST[attribute])) - bool(purpose == "casting" and who.perk("worst_casting"))
    dice = Pool(2, 6, keep, kept_explodes=bool(known)) if keep else Pool(1, 6, explodes=bool(known))
    terms = [
        *(Term(who.skills[skill].name, table.rules.skill_bonus) for skill in known),
        *hindrances(table, who),
        *more,
    ]
    return scene.side(
        who,
        purpose,
        dice,
        [Term(title(table, attribute), level(who, attribute)), *counting(*terms)],
    )


def against(side: Side, dl: Sequence[Term], ruling: bool | None = None) -> Check:
    return Check(side, total(dl), ruling=ruling, target_terms=tuple(counting(*dl)))


def rolls_by(events: Iterable[object], who: Hero) -> list[TrackerEvent]:
    """Their checks, and their rolls against another's."""

    def rollers(event: TrackerEvent) -> list[Seen | None]:
        return [event.who, *[event.whom] * isinstance(event.result and event.result.against, Throw)]

    rolls = (one for one in events if isinstance(one, TrackerEvent) and one.result)
    return [roll for roll in rolls if any(one and one.id == who.id for one in rollers(roll))]


def _with_fate(scene: WrmScene, who: Hero, throw: Throw) -> Throw:
    if Amendment(who.id, "plus", len(rolls_by(scene.events, who)) + 1) not in scene.ctx.amendments:
        return throw
    bonus = Term("Fate", scene.table.rules.fate_bonus)
    return throw.but(terms=(*throw.terms, bonus), total=throw.total + bonus.value)


def resolve(scene: WrmScene, who: Hero, check: Check, rival: Hero | None = None) -> Result:
    """With the bonus of any Fate spent on it since."""
    result = scene.resolve(check)
    result = result.but(throw=_with_fate(scene, who, result.throw))
    if rival and isinstance(result.against, Throw):
        result = result.but(against=_with_fate(scene, rival, result.against))
    return result if result.ruled else result.but(success=result.margin >= 0)


def explosions(check: Check, result: Result) -> int:
    pool = check.side.dice
    return (
        max(0, result.throw.natural) // 6
        if isinstance(pool, Pool) and (pool.explodes or pool.kept_explodes)
        else 0
    )


def plain_check(
    scene: WrmScene, who: Hero, task: str, attribute: Attribute, dl: int, skill: str = ""
) -> bool:
    result = resolve(
        scene, who, against(side_of(scene, who, task, attribute, [skill]), [Term("difficulty", dl)])
    )
    scene.say("check", who, result=result, task=task, outcome="Success" if result.success else "Failure")
    return result.success


def _opposition(
    scene: WrmScene, rival: Hero, attribute: Attribute, skill: Named | None, dl_mod: int
) -> Side | list[Term]:
    side = side_of(
        scene, rival, "opposing", attribute, [skill[0]] if skill else [], [Term("modifier", dl_mod)]
    )
    if "fixed-opposed" in scene.table.options:
        return [Term("in place of the die", scene.table.rules.fixed_opposed), *side.terms]
    return side


@verb("Attribute check", rule="W9, W14 to W16, W19 to W21")
def check(
    scene: WrmScene,
    who: Whom,
    attribute: Annotated[Attribute, ATTRIBUTE, "Attribute"],
    *,
    dl: Annotated[int | None, DL, "Difficulty"] = None,
    skill: Annotated[Named | None, SKILL, "Skill, if they know it"] = None,
    second: Annotated[Named | None, SKILL, "A second skill"] = None,
    versus: Annotated[Hero | None, Someone(), "Or opposed by"] = None,
    their: Annotated[Attribute | None, ATTRIBUTE, "Their attribute"] = None,
    their_skill: Annotated[Named | None, SKILL, "Their skill"] = None,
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
    table = scene.table
    if (dl is None) == (versus is None):
        raise Malformed("Give either dl= or versus=.")
    scene.ctx.require(
        not second or "second-skill" in table.options, "A second skill needs the option second-skill."
    )
    if versus:
        scene.ctx.require(able(versus), unable(versus))
    skills = [one[0] for one in (skill, second) if one]
    task = title(table, attribute) + (f" ({skill[1].name})" if skill else "")
    for one in who:
        scene.ctx.require(able(one), unable(one))
        more = [
            *perk_terms(one, "social") * social,
            *perk_terms(one, "devices") * devices,
            Term("modifier", mod),
        ]
        side = side_of(scene, one, "check", attribute, skills, more)
        bar = (
            _opposition(scene, versus, their or attribute, their_skill, dl_mod)
            if versus
            else [Term("difficulty", dl or 0), Term("modifier", dl_mod)]
        )
        made = against(side, bar, result) if isinstance(bar, list) else Check(side, bar, ruling=result)
        if auto and any(has_skill(one, known) for known in skills):
            made = Check(Side(one.name, "check", 0, side.terms), made.against if dl else 0, ruling=True)
        elif auto:
            scene.ctx.require(
                len(who) > 1, f"Only one who has the skill succeeds without a roll, and {one.name} has not."
            )
        rolled = resolve(scene, one, made, versus)
        outcome = "Success" if rolled.success else "Failure"
        scene.say("opposed" if versus else "check", one, versus, result=rolled, task=task, outcome=outcome)


@verb("Riding or driving")
def manoeuvre(
    scene: WrmScene,
    who: Whom,
    feat: Annotated[str, Suggested(lambda scope: scope.table.rules.manoeuvres), "Manoeuvre"],
    *,
    vehicle: Annotated[bool, YesNo(), "Driving, not riding"] = False,
) -> None:
    """A check to handle a mount or vehicle. Passing leaves them free to fight; failing slows or throws
    them.
    """
    table = scene.table
    scene.ctx.require("mounts" in table.options, "Manoeuvres need the option mounts.")
    name, dl = find(
        feat, [(name, "", (name, dl)) for name, dl in table.rules.manoeuvres.items()], "manoeuvre"
    )
    for one in who:
        scene.ctx.require(able(one), unable(one))
        plain_check(scene, one, name, "warrior", dl, "driving" if vehicle else "riding")
