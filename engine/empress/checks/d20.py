"""The d20 rolls: ability checks, saves and Luck tests."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import prod
from typing import Annotated, Any

from msgspec.structs import replace

from engine.core.check import Check, Result, total
from engine.core.commands.kinds import DiceText, Someone, YesNo
from engine.dice.expression import parse
from engine.empress.arguments import ASKED, DC, HARM, SAVE, SKILL, Abilities, Asked, Dc, Whom
from engine.empress.checks import rolls
from engine.empress.content import Ability, Harm
from engine.empress.events import Chanced
from engine.empress.health.abilities import reduce, require_able
from engine.empress.health.damage import wound
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal, Malformed
from engine.tracker.scene import SceneVerbs
from engine.words import listed

verb = SceneVerbs()

MOST_RIVALS = 6
MOST_TIES = 100
Which = Annotated[Ability, SAVE, "Ability"]


def verdict(
    scene: EmpressScene, start: int, who: Adventurer, whom: Adventurer, task: str, result: Result, words: str
) -> None:
    """It goes before the rolls made since `start`, since programs read a command's first result."""
    scene.say("contest", who, whom, result=result, task=task, outcome=words + ", as ruled" * result.ruled)
    scene.events.insert(start, scene.events.pop())


@verb("Ability check", rule="E5, E36, E37", more=ASKED)
def check(
    scene: EmpressScene,
    who: Whom,
    ability: Which,
    *,
    dc: Annotated[int | None, DC, "DC"] = None,
    skill: Annotated[str | None, SKILL, "A skill that helps"] = None,
    versus: Annotated[Adventurer | None, Someone(), "Or opposed by"] = None,
    their: Annotated[Ability | None, SAVE, "Their ability, if another"] = None,
    their_skill: Annotated[str | None, SKILL, "Their skill"] = None,
    needs: Annotated[str | None, SKILL, "A skill both must pass"] = None,
    **more: Any,
) -> None:
    """A d20 with an ability's modifier, and a skill of level 2 or more, against a DC or an opponent."""
    if (dc is None) == (versus is None):
        raise Malformed("Give dc= or versus=, but not both.")
    if versus is None and (their or their_skill or needs):
        raise Malformed("their=, their-skill= and needs= go with versus=.")
    asked = Asked(**more)
    for one in who:
        require_able(scene, one)
        own = rolls.ability_check(scene, one, ability, dc or 0, skill, asked)
        if versus is None:
            rolls.make(scene, one, "check", own, own.side.purpose)
        elif versus.id == one.id:
            raise Illegal(f"{one.name} cannot be their own opponent.")
        else:
            theirs = rolls.ability_check(
                scene, versus, their or ability, 0, their_skill, Asked(situation=asked.situation)
            )
            _oppose(scene, one, versus, replace(own, against=theirs.side, needs=1), needs)


def _oppose(
    scene: EmpressScene, who: Adventurer, versus: Adventurer, contest: Check, needs: str | None
) -> None:
    start, task = len(scene.events), contest.side.purpose
    if needs:
        mine, theirs = (rolls.skill_check(scene, one, needs).chance for one in (who, versus))
        odds = mine * (1 - theirs + theirs * contest.chance)
        rolls.foresee(scene.ctx, contest, odds, f"both skill checks, then {contest}", contest.ruling)
        first, second = [rolls.use_skill(scene, one, needs) for one in (who, versus)]
        if contest.ruling is None and not (first.success and second.success):
            winner = who if first.success else versus if second.success else None
            verdict(
                scene, start, who, versus, task, first, f"{winner.name} wins" if winner else "nothing changes"
            )
            return
    result = scene.resolve(contest)
    assert not isinstance(result.against, int)
    tied = not result.margin and not result.ruled
    words = "A tie, so nothing changes" if tied else f"{(who if result.success else versus).name} wins"
    scene.say("over", who, versus, result=result, task=f"{task} against {versus.name}", outcome=words)
    scene.events.insert(start, scene.events.pop())
    for one, throw, margin in ((who, result.throw, result.margin), (versus, result.against, -result.margin)):
        short = 0 if result.ruled else max(0, 1 - margin)
        rolls.rolled(scene, one, "check", throw, Chanced(one.id, "check", short, "win", result.ruled))


@verb("Saving throw", rule="E5, E6, E35, E80", more=ASKED)
def save(
    scene: EmpressScene,
    who: Whom,
    ability: Which,
    *,
    dc: Dc,
    damage: Annotated[str | None, DiceText(), "Damage on a failure"] = None,
    half: Annotated[bool, YesNo(), "Half on a success"] = False,
    to: Annotated[list[Ability] | None, Abilities(), "To abilities, not hp"] = None,
    as_: Annotated[Harm, HARM, "Which harm to them"] = "damage",
    **more: Any,
) -> None:
    """Each saves. Any damage is then rolled once for all, and a success takes none, or half rounded up."""
    if damage is None and (half or to):
        raise Malformed("half= and to= go with damage=.")
    saved = [rolls.save(scene, one, ability, dc, asked=Asked(**more)).success for one in who]
    if damage is not None and (half or not all(saved)):
        roll = scene.throw(None, "damage", parse(damage))
        for one, share in (
            (one, rolls.halved(roll) if safe else roll)
            for one, safe in zip(who, saved, strict=True)
            if half or not safe
        ):
            if to:
                reduce(scene, one, to, share, as_)
            else:
                wound(scene, one, share)


@cache
def luckiest(bonuses: tuple[int, ...]) -> Fraction:
    """The chance that the first has the highest d20 plus bonus, when those tied for it roll again."""
    rivals = range(1, len(bonuses))
    wins, repeats = Fraction(int(not rivals)), Fraction(0)
    for tied in (
        (group for size in range(len(bonuses)) for group in combinations(rivals, size)) if rivals else ()
    ):
        ways = sum(
            prod(
                int(1 <= top - bonuses[one] <= 20) if one in tied else max(0, min(20, top - bonuses[one] - 1))
                for one in rivals
            )
            for top in range(bonuses[0] + 1, bonuses[0] + 21)
        )
        chance = Fraction(ways, 20 ** len(bonuses))
        if len(tied) == len(rivals):
            repeats = chance
        else:
            wins += chance * luckiest((bonuses[0], *(bonuses[one] for one in tied)))
    return wins / (1 - repeats)


@verb("Luck test", rule="E16", more=ASKED)
def luck_test(
    scene: EmpressScene,
    who: Whom,
    *,
    opposed: Annotated[bool, YesNo(), "Against each other"] = False,
    **more: Any,
) -> None:
    """Each rolls a d20 under their Luck. Opposed, the highest d20 plus Luck wins; success is the first's."""
    asked = Asked(**more)
    if opposed:
        _vie(scene, who, asked)
    for one in () if opposed else who:
        rolls.luck_test(scene, one, asked)


def _vie(scene: EmpressScene, who: list[Adventurer], asked: Asked) -> None:
    if not 2 <= len(who) <= MOST_RIVALS:
        raise Illegal(f"An opposed Luck test is among 2 to {MOST_RIVALS}.")
    sides = {
        one.id: scene.side(
            one, "Luck test", rolls.D20, rolls.luck_terms(scene, one, asked._replace(mod=asked.mod * (not n)))
        )
        for n, one in enumerate(who)
    }
    odds = luckiest(tuple(total(side.terms) for side in sides.values()))
    rolls.foresee(
        scene.ctx, Check(sides[who[0].id], 0), odds, " against ".join(map(str, sides.values())), asked.result
    )
    left, own = who, None
    for _ in range(MOST_TIES):
        throws = {one.id: sides[one.id].throw(scene.ctx.dice) for one in left}
        own, top = throws.get(who[0].id, own), max(throw.total for throw in throws.values())
        for one in left:
            scene.say("privately", one, deed=f"tests Luck: {throws[one.id]}")
        if len(left := [one for one in left if throws[one.id].total == top]) == 1:
            break
    assert own
    won = left[0].id == who[0].id if asked.result is None else asked.result
    winners = who[:1] if won else [one for one in left if one.id != who[0].id] or who[1:2]
    words = f"{listed(one.name for one in winners)} is the luckiest"
    verdict(scene, 0, who[0], who[1], "Luck test", Result(own, top, won, asked.result is not None), words)
