"""The ways to come by a new character's ability scores: rolling, rerolling and swapping them."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from engine.dice.source import Roller
from engine.empress.character.derived import modifier_of
from engine.empress.content import SAVES, Rules

Scores: TypeAlias = dict[str, int]
"""One candidate's five scores, by the names of the abilities, which are also options of `pc`."""


def roll_scores(roller: Roller, drop_lowest: bool = False) -> Scores:
    """Roll 3d6 for each ability in order, or the best three of 4d6. Luck is always 2d6."""
    scores: Scores = {ability: _roll_score(roller, drop_lowest) for ability in SAVES}
    scores["luck"] = roller(6) + roller(6)
    return scores


def _roll_score(roller: Roller, drop_lowest: bool) -> int:
    faces = [roller(6) for _ in range(3)]
    if drop_lowest:
        faces.append(roller(6))
        faces.remove(min(faces))
    return sum(faces)


def modifiers(rules: Rules, scores: Mapping[str, int]) -> dict[str, int]:
    """Return the modifier of each ability but Luck, which has none."""
    return {ability: modifier_of(rules, scores[ability]) for ability in SAVES}


def modifier_total(rules: Rules, scores: Mapping[str, int]) -> int:
    return sum(modifiers(rules, scores).values())


def roll_candidates(rules: Rules, roller: Roller, drop_lowest: bool = False) -> list[Scores]:
    """Roll as many candidates as a funnel has, and put the highest sum of modifiers first."""
    candidates = [roll_scores(roller, drop_lowest) for _ in range(rules.funnel)]
    return sorted(candidates, key=lambda scores: modifier_total(rules, scores), reverse=True)


def swap_scores(scores: Scores, first: str, second: str) -> Scores:
    """Return the scores with those of two abilities exchanged."""
    return scores | {first: scores[second], second: scores[first]}


def add_candidate(rules: Rules, candidates: Sequence[Scores], scores: Scores) -> list[Scores]:
    """Put typed or swapped scores last, after no more candidates than a funnel has, and only once."""
    others = [candidate for candidate in candidates[: rules.funnel] if candidate != scores]
    return [*others, scores]
