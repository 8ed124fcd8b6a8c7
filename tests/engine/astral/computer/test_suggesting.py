import pytest

from engine.astral import offers
from engine.astral.computer import opponent
from engine.astral.computer.positions import position_of
from engine.astral.computer.suggesting import suggest
from tests.engine.astral.computer.test_computer import ENGINE, line, reply


def follow_suggestions(astral, ada, other):
    """Finish the challenge with Ada taking each suggestion. Return them, and her chance by the coach."""
    suggestions = []
    while not (astral.table.duel and astral.table.duel.has_begun):
        if astral.table.computer_to_act():
            astral.do(reply(astral))
        else:
            suggestions.append(suggest(ENGINE, astral.table, ada, other))
            astral.do(line(offers.announcement(astral.table, ada, other, suggestions[-1].stats)))
    duel = astral.table.duel
    chance = ENGINE.worths(position_of(duel))[0].chance
    return suggestions, chance if duel.mover.id == ada.id else 1 - chance


@pytest.mark.parametrize(("rival", "answers"), [("pell", False), ("sefa", False), ("marrow", True)])
def test_a_suggestion_states_the_chance_that_the_coach_then_gives(astral, rival, answers):
    astral.do("wizard Ada", f"rivals {rival}")
    ada, other = astral.table.roster()
    if answers:
        astral.do(line(opponent.announce(ENGINE, astral.table, other, ada)))
    suggestions, by_the_coach = follow_suggestions(astral, ada, other)
    for suggestion in suggestions:
        assert suggestion.chance == pytest.approx(by_the_coach)
        assert suggestion.chance < suggestion.with_slips <= 1


def test_a_novices_build_leaves_a_far_better_chance_than_a_persons_best_reply(astral):
    astral.do("wizard Ada", "wizard Bo", "rivals pell")
    ada, bo, pell = astral.table.roster()
    against_a_person = suggest(ENGINE, astral.table, ada, bo)
    assert against_a_person.with_slips is None
    assert against_a_person.chance == pytest.approx(0.3, abs=0.04)
    assert suggest(ENGINE, astral.table, ada, pell).chance > 0.75


@pytest.mark.parametrize("marked", range(3))
def test_any_step_of_a_challenge_can_mark_the_duel_as_coached(astral, marked):
    steps = [
        "challenge Ada Bo technique=50 power=40",
        "accept armor=40 power=40 technique=30 quickness=40",
        "commit armor=30 quickness=30",
    ]
    steps[marked] += " coached=yes"
    astral.do("wizard Ada", "wizard Bo", *steps)
    assert "flees (coached)" in astral.do("flee").text
