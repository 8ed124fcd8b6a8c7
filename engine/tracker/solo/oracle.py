"""A yes-or-no oracle, for those who improvise."""

from fractions import Fraction
from typing import Annotated

from engine.core.commands.kinds import Kind, Prose, YesNo
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer
from engine.core.oracle import Oracle
from engine.core.scope import Scope
from engine.core.seat_view import Action, Field
from engine.dice.expression import parse
from engine.dice.histogram import exact_percent
from engine.refusal import Illegal
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.solo.events import OracleAnswered
from engine.words import whole_percent

verb = SceneVerbs()


class Likelihood(Kind[str]):
    """Any word, since one that is no likelihood begins the question."""

    shape = "LIKELIHOOD"
    open = True

    def value(self, text: str, scope: Scope) -> str:
        return text


def numbers(scene: Scene) -> Oracle:
    if scene.ctx.oracle is None:
        raise Illegal("There is no oracle here.")
    return scene.ctx.oracle()


def chance_of_yes(oracle: Oracle, likelihood: str) -> Fraction:
    return Fraction(oracle.die + 1 - oracle.yes_from[likelihood], oracle.die)


def _answer(is_yes: bool, twist: str) -> str:
    word = "yes" if is_yes else "no"
    return f"{word}, {twist}" if twist else word


def _twist(oracle: Oracle, face: int) -> str:
    if face <= oracle.but_up_to:
        return "but"
    return "and" if face >= oracle.and_from else ""


@verb("Ask the oracle", name="oracle", seats=Power(never_waits=True))
def oracle_(
    scene: Scene,
    likelihood: Annotated[str, Likelihood(), "How likely a yes is"] = "",
    question: Annotated[str, Prose(), "Question"] = "",
    *,
    secret: Annotated[bool, YesNo(), "For the GM alone"] = False,
) -> None:
    """Answer a question with yes or no, and at times an "and" or a "but". Say first how likely a yes is:
    sure, likely, even, unlikely or remote. odds oracle gives the chances.
    """
    oracle = numbers(scene)
    grade = likelihood.lower()
    if grade not in oracle.yes_from:
        grade = oracle.usual
        question = f"{likelihood} {question}".strip()
    if question and not question.endswith(("?", ".", "!")):
        question += "?"
    roll = scene.throw(None, "oracle", parse(f"d{oracle.die}"))
    twist = scene.throw(None, "oracle's twist", parse(f"d{oracle.twist_die}"))
    answer = _answer(roll.total >= oracle.yes_from[grade], _twist(oracle, twist.total))
    working = f"{roll.working} against {oracle.yes_from[grade]}, twist {twist.working}"
    chance = whole_percent(chance_of_yes(oracle, grade))
    scene.events.append(OracleAnswered(question, grade, chance, answer, working, secret=secret))


def _chances(oracle: Oracle, likelihood: str) -> dict[str, Fraction]:
    """Give the chance of each answer, from the best yes to the worst no."""
    yes = chance_of_yes(oracle, likelihood)
    twists = [_twist(oracle, face) for face in range(1, oracle.twist_die + 1)]
    order = [(True, "and"), (True, ""), (True, "but"), (False, "but"), (False, ""), (False, "and")]
    return {
        _answer(is_yes, twist): (yes if is_yes else 1 - yes) * Fraction(twists.count(twist), len(twists))
        for is_yes, twist in order
    }


def odds_of_oracle(scene: Scene, likelihood: str) -> Answer:
    """Give the chance of every answer at one likelihood, or with none at each of them."""
    oracle = numbers(scene)
    grade = likelihood.lower() if likelihood.lower() in oracle.yes_from else oracle.usual
    lines = []
    for shown in [grade] if likelihood else oracle.yes_from:
        parts = "; ".join(
            f"{answer} {exact_percent(chance)}" for answer, chance in _chances(oracle, shown).items()
        )
        lines.append(
            f"{shown.capitalize()}: {whole_percent(chance_of_yes(oracle, shown))} for a yes ({parts})"
        )
    answers = {answer: str(chance) for answer, chance in _chances(oracle, grade).items()}
    return Answer("\n".join(lines), {"chance": str(chance_of_yes(oracle, grade)), "answers": answers})


def oracle_actions(scene: Scene) -> list[Action]:
    if scene.ctx.oracle is None:
        return []
    oracle = scene.ctx.oracle()
    notes = {grade: f"{whole_percent(chance_of_yes(oracle, grade))} for a yes" for grade in oracle.yes_from}
    fields = (
        Field("question", "Question", required=False),
        Field("likelihood", "How likely is a yes", "choice", True, tuple(notes), oracle.usual, notes),
    )
    return [Action("Ask the oracle", "oracle", group="Dice", fields=fields)]
