"""The house variant. Ada has 40, 40, 40 and 30, and moves first. Bo has 40, 40, 30 and 40."""

import pytest

from content.network import analyst
from engine.astral.computer import openings
from engine.astral.computer.positions import position_of

PASS = "transform armor power 0"


@pytest.fixture
def begun(astral):
    astral.do("option riposte=yes")
    astral.duel()
    return astral


@pytest.fixture
def level(begun):
    """The challenger's opening bonus has lapsed, and Ada is to move again."""
    begun.do(PASS, PASS)
    return begun


def test_the_challenger_begins_with_a_feint_bonus(begun):
    assert (begun.fields("Ada", "feint"), begun.fields("Bo", "feint")) == (30, 0)
    begun.do("attack dice=50,50")
    assert begun.fields("Bo", "armor") == 10


def test_the_opening_bonus_waits_for_a_challenger_who_moves_second(astral):
    astral.do("option riposte=yes")
    astral.duel(bo=(40, 40, 40, 30))
    astral.do("attack dice=1,100", "attack dice=50,50")
    assert astral.fields("Bo", "armor") == 10


def test_a_confuse_takes_technique_and_leaves_twice_its_margin(level):
    reply = level.do("confuse dice=55,50")
    assert (level.fields("Bo", "technique"), level.fields("Ada", "feint")) == (20, 30)
    assert "Bo loses 10 Technique. +30 to Ada's roll next turn." in reply.text


def test_a_dodge_counts_in_defence_and_then_in_the_next_roll(level):
    level.do("dodge dice=85,50")
    assert level.fields("Ada", "dodge", "feint") == (25, 25)
    assert not level.do("attack dice=75,50").fields["success"]
    level.do("attack dice=50,50")
    assert level.fields("Bo", "armor") == 15


@pytest.mark.parametrize("action", ["confuse", "dodge"])
def test_a_failure_leaves_nothing(level, action):
    level.do(f"{action} dice=1,100")
    assert level.fields("Ada", "dodge", "feint") == (0, 0)


def test_it_changes_only_between_duels_and_needs_chains(begun):
    assert "finish Ada against Bo first" in begun.refused("option riposte=no")
    assert "do not go together" in begun.refused("option feint-chains=no")
    assert "Name an option" in begun.refused("option")


def test_it_is_kept_with_the_table(begun):
    begun.reopen()
    assert begun.table.rules.riposte
    assert begun.table.format_needed() == 2
    assert "already" in begun.refused("update-rules")


def test_advice_on_builds_counts_the_opening_bonus(begun):
    engine = analyst(begun.table.rules)
    ada, bo = (openings.column_of(duelist.build) for duelist in begun.table.duel.duelists)
    at_the_table = engine.network.value(position_of(begun.table.duel))
    assert openings.challengers_chance(engine, ada, bo) == pytest.approx(at_the_table)
