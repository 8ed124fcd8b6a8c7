"""The verbs that roll a d20: ability checks, saves and Luck tests."""

from typing import Annotated, Unpack

from msgspec.structs import replace

from engine.core.commands.kinds import DamageText, Someone, YesNo
from engine.core.commands.power import Power
from engine.dice.expression import parse
from engine.empress.arguments import (
    DC,
    HARM,
    ROLL_OPTIONS,
    SAVE,
    SKILL,
    Abilities,
    Dc,
    RollAdjustments,
    RollOptions,
    Whom,
)
from engine.empress.checks import contests, rolls
from engine.empress.content import Ability, Harm
from engine.empress.health.abilities import harm_abilities, require_able
from engine.empress.health.damage import deal_damage
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal, Malformed
from engine.tracker.scene import SceneVerbs

verb = SceneVerbs()

WhichAbility = Annotated[Ability, SAVE, "Ability"]


@verb(
    "Ability check", rule="E5, E36, E37", more=ROLL_OPTIONS, seats=Power(actor="who", options=("dc", "skill"))
)
def check(
    scene: EmpressScene,
    who: Whom,
    ability: WhichAbility,
    *,
    dc: Annotated[int | None, DC, "DC"] = None,
    skill: Annotated[str | None, SKILL, "A skill that helps"] = None,
    versus: Annotated[Adventurer | None, Someone(), "Or opposed by"] = None,
    their: Annotated[Ability | None, SAVE, "Their ability, if another"] = None,
    their_skill: Annotated[str | None, SKILL, "Their skill"] = None,
    needs: Annotated[str | None, SKILL, "A skill both must pass"] = None,
    **more: Unpack[RollOptions],
) -> None:
    """A d20 with an ability's modifier, and a skill of level 2 or more, against a DC or an opponent."""
    if (dc is None) == (versus is None):
        raise Malformed("Give dc= or versus=, but not both.")
    if versus is None and (their or their_skill or needs):
        raise Malformed("their=, their-skill= and needs= go with versus=.")
    asked = RollAdjustments(**more)
    for roller in who:
        require_able(scene, roller)
        own = rolls.ability_check(scene, roller, ability, dc or 0, skill, asked)
        if versus is None:
            rolls.roll_check(scene, roller, "check", own, own.side.purpose)
            continue
        if versus.id == roller.id:
            raise Illegal(f"{roller.name} cannot be their own opponent.")
        same_situation = RollAdjustments(situation=asked.situation)
        theirs = rolls.ability_check(scene, versus, their or ability, 0, their_skill, same_situation)
        contest = replace(own, against=theirs.side, needs=1)
        if own.ruling is None and theirs.ruling is False:
            contest = replace(contest, ruling=True)
        contests.opposed_check(scene, roller, versus, contest, needs)


@verb("Saving throw", rule="E5, E6, E35, E80", more=ROLL_OPTIONS, seats=Power(actor="who", options=("dc",)))
def save(
    scene: EmpressScene,
    who: Whom,
    ability: WhichAbility,
    *,
    dc: Dc,
    damage: Annotated[str | None, DamageText(), "Damage on a failure"] = None,
    half: Annotated[bool, YesNo(), "Half on a success"] = False,
    to: Annotated[list[Ability] | None, Abilities(), "To abilities, not hp"] = None,
    as_: Annotated[Harm, HARM, "Which harm to them"] = "damage",
    **more: Unpack[RollOptions],
) -> None:
    """Each saves. Any damage is then rolled once for all, and a success takes none, or half rounded up."""
    if damage is None and (half or to):
        raise Malformed("half= and to= go with damage=.")
    if not to:
        scene.ctx.unused("as", because="it goes with to=")
    asked = RollAdjustments(**more)
    successes = [rolls.save(scene, target, ability, dc, asked=asked).success for target in who]
    if damage is None or (all(successes) and not half):
        return
    roll = scene.throw(None, "damage", parse(damage))
    for target, saved in zip(who, successes, strict=True):
        if saved and not half:
            continue
        if to:
            harm_abilities(scene, target, to, rolls.halved(roll) if saved else roll, as_)
        else:
            deal_damage(scene, target, roll, asked.situation, half=saved, dice=parse(damage))


@verb("Luck test", rule="E16", more=ROLL_OPTIONS, seats=Power(actor="who"))
def luck_test(
    scene: EmpressScene,
    who: Whom,
    *,
    opposed: Annotated[bool, YesNo(), "Against each other"] = False,
    **more: Unpack[RollOptions],
) -> None:
    """Each rolls a d20 under their Luck. Opposed, the highest d20 plus Luck wins; success is the first's."""
    asked = RollAdjustments(**more)
    if opposed:
        contests.opposed_luck_test(scene, who, asked)
        return
    for roller in who:
        rolls.luck_test(scene, roller, asked)
