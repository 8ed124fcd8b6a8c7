"""Rolls that characters make against each other: opposed checks and opposed Luck tests."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from engine.core.check import Check, Result, Side, Throw
from engine.empress.arguments import RollAdjustments
from engine.empress.checks import rolls
from engine.empress.checks.modifiers import luck_terms
from engine.empress.events import LuckOpening
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.words import listed

MOST_RIVALS = 6
MOST_TIES = 100


def log_verdict(
    scene: EmpressScene, start: int, who: Adventurer, whom: Adventurer, task: str, result: Result, words: str
) -> None:
    """Log how a contest ended, ahead of the events from number `start` on, which are its rolls."""
    scene.say("contest", who, whom, result=result, task=task, outcome=rolls.noting_ruling(words, result))
    _move_last_event(scene, start)
    scene.conceal_rolls(start, who, whom)


def _move_last_event(scene: EmpressScene, position: int) -> None:
    # Programs read a command's first result, so the one that decides it must come first.
    scene.events.insert(position, scene.events.pop())


def opposed_check(
    scene: EmpressScene, who: Adventurer, opponent: Adventurer, contest: Check, needed_skill: str | None
) -> None:
    """Roll a contest of abilities. With a `needed_skill`, it is reached only if both pass that skill."""
    start = len(scene.events)
    if needed_skill and _skill_decides(scene, who, opponent, contest, needed_skill):
        return
    result = scene.resolve(contest)
    assert isinstance(result.against, Throw)
    if result.margin == 0 and not result.ruled:
        outcome = "A tie, so nothing changes"
    else:
        winner = who if result.success else opponent
        outcome = f"{winner.name} wins"
    task = f"{contest.side.purpose} against {opponent.name}"
    scene.say("over", who, opponent, result=result, task=task, outcome=outcome)
    _move_last_event(scene, start)
    scene.conceal_rolls(start, who, opponent)
    _record_side(scene, who, result.throw, result.margin, result.ruled)
    _record_side(scene, opponent, result.against, -result.margin, result.ruled)


def _record_side(scene: EmpressScene, who: Adventurer, throw: Throw, margin: int, ruled: bool) -> None:
    short = 0 if ruled else max(0, 1 - margin)
    rolls.record_roll(scene, who, throw, LuckOpening(who.id, "check", short, "win", ruled))


def _skill_decides(
    scene: EmpressScene, who: Adventurer, opponent: Adventurer, contest: Check, skill: str
) -> bool:
    """Roll the skill for both, and say whether a failure has settled the contest."""
    start = len(scene.events)
    own_chance = rolls.skill_check(scene, who, skill).chance
    their_chance = rolls.skill_check(scene, opponent, skill).chance
    odds = own_chance * (1 - their_chance + their_chance * contest.chance)
    rolls.answer_joint_odds(scene.ctx, contest, odds, f"both skill checks, then {contest}", contest.ruling)

    own = rolls.use_skill(scene, who, skill)
    theirs = rolls.use_skill(scene, opponent, skill)
    if contest.ruling is not None or (own.success and theirs.success):
        return False
    if own.success:
        outcome = f"{who.name} wins"
    elif theirs.success:
        outcome = f"{opponent.name} wins"
    else:
        outcome = "nothing changes"
    log_verdict(scene, start, who, opponent, contest.side.purpose, own, outcome)
    return True


def opposed_luck_test(scene: EmpressScene, rivals: list[Adventurer], asked: RollAdjustments) -> None:
    """Find the highest d20 plus Luck. The GM's modifier and ruling, and the result, are the first rival's."""
    if not 2 <= len(rivals) <= MOST_RIVALS:
        raise Illegal(f"An opposed Luck test is among 2 to {MOST_RIVALS}.")
    first = rivals[0]
    sides = {first.id: _luck_side(scene, first, asked)}
    for rival in rivals[1:]:
        sides[rival.id] = _luck_side(scene, rival, asked._replace(mod=0))
    odds = chance_to_be_luckiest(tuple(side.bonus for side in sides.values()))
    words = " against ".join(str(side) for side in sides.values())
    rolls.answer_joint_odds(scene.ctx, Check(sides[first.id], 0), odds, words, asked.result)

    leaders, last_throws = _roll_off(scene, rivals, sides)
    won = leaders[0].id == first.id if asked.result is None else asked.result
    winners = [leader for leader in leaders if leader.id != first.id]
    if won:
        winners = [first]
    elif not winners:
        # Ruled to lose a test that they led, the first yields to the second.
        winners = [rivals[1]]
    highest = last_throws[leaders[0].id].total
    result = Result(last_throws[first.id], highest, won, ruled=asked.result is not None)
    outcome = f"{listed(winner.name for winner in winners)} is the luckiest"
    log_verdict(scene, 0, first, rivals[1], "Luck test", result, outcome)
    scene.conceal_rolls(0, *rivals)


def _luck_side(scene: EmpressScene, who: Adventurer, asked: RollAdjustments) -> Side:
    return scene.side(who, "Luck test", rolls.D20, luck_terms(scene, who, asked))


def _roll_off(
    scene: EmpressScene, rivals: list[Adventurer], sides: dict[str, Side]
) -> tuple[list[Adventurer], dict[str, Throw]]:
    """Roll again among those tied for the lead. Return who leads in the end, and everyone's last throw."""
    leaders = rivals
    last_throws: dict[str, Throw] = {}
    for _ in range(MOST_TIES):
        throws = {rival.id: sides[rival.id].throw(scene.ctx.dice) for rival in leaders}
        last_throws |= throws
        for rival in leaders:
            throw = throws[rival.id]
            scene.say("noted", name=f"{rival.name} tests Luck", facts=str(throw), roll=throw)
        highest = max(throw.total for throw in throws.values())
        leaders = [rival for rival in leaders if throws[rival.id].total == highest]
        if len(leaders) == 1:
            break
    return leaders, last_throws


@cache
def chance_to_be_luckiest(bonuses: tuple[int, ...]) -> Fraction:
    """Return the chance that the first has the highest d20 plus bonus, when those tied for it roll again."""
    others = tuple(range(1, len(bonuses)))
    if not others:
        return Fraction(1)
    wins = Fraction(0)
    for how_many in range(len(others)):
        for tied in combinations(others, how_many):
            still_in = (bonuses[0], *(bonuses[rival] for rival in tied))
            wins += _chance_to_lead(bonuses, tied) * chance_to_be_luckiest(still_in)
    # When everyone ties the test begins anew, so those rolls do not count.
    return wins / (1 - _chance_to_lead(bonuses, others))


def _chance_to_lead(bonuses: tuple[int, ...], tied: tuple[int, ...]) -> Fraction:
    """Return the chance that the first ties with the rivals at the places `tied`, and beats the rest."""
    all_ways = 0
    for own_face in range(1, 21):
        ways = 1
        for rival in range(1, len(bonuses)):
            tying_face = own_face + bonuses[0] - bonuses[rival]
            if rival not in tied:
                ways *= max(0, min(20, tying_face - 1))
            elif not 1 <= tying_face <= 20:
                ways = 0
        all_ways += ways
    return Fraction(all_ways, 20 ** len(bonuses))
