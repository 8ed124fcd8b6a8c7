"""Time stops for a hero in danger, and the table offers what she needs."""

import pytest

from engine.refusal import Barred


@pytest.fixture
def pair(gm):
    gm.pc("Ada")
    gm.pc("Bo")
    return gm


def test_a_scripts_plain_wait_runs_on_through_all_her_luck_tests(pair):
    pair.do("damage Ada toughness 13", "wait 10min dice=20,20,20")
    assert (pair.fields("Ada", "status"), pair.table.clock) == ("dead", 600)


@pytest.mark.parametrize("line", ["wait 10min", "wait 2r", "sleep", "store Sel sleep", "finish"])
def test_at_the_screen_no_more_than_a_round_passes_while_she_is_critical(pair, line):
    pair.pc("Sel", "sorcerer", "spells=sleep")
    pair.do("store Sel sleep wait=no", "damage Ada toughness 13")
    with pytest.raises(Barred, match="Ada is in critical condition"):
        pair.session.run(line, attended=True)
    assert pair.table.clock == 0


def test_one_round_may_pass_and_the_gm_may_overrule_the_rest(pair):
    pair.do("damage Ada toughness 13", "wait 1r stop=yes dice=20")
    assert pair.fields("Ada", "status") == "critical"
    pair.do("wait 1h stop=yes force=yes dice=20,20")
    assert (pair.fields("Ada", "status"), pair.table.clock) == ("dead", 3606)


def test_a_wait_stops_as_she_becomes_critical_and_before_her_first_test(pair):
    pair.do("hurt Ada 10", "damage Ada toughness 10", "effect Ada Bleeding hurts=3 every=10min")
    reply = pair.do("sleep stop=yes dice=20")
    assert (pair.fields("Ada", "status"), pair.table.clock) == ("critical", 600)
    assert "early: Ada is in critical condition." in reply.text
    assert pair.fields("Ada", "hp") == 0


def test_a_timer_that_skipped_ahead_is_set_back_when_time_stops(pair):
    pair.do("hurt Ada 10", "effect Ada Bleeding hurts=2 every=1h", "timer 1min drip repeat=yes")
    text = pair.do("wait 1d stop=yes dice=2").text
    assert "Ada is down" in text
    (timer,) = pair.table.timers.values()
    assert (pair.table.clock, timer.due) == (3600, 3660)
    assert f"came due {60 - text.count('Due: drip')} more times" in text


def test_a_dying_foe_stops_nothing(pair):
    pair.do("set Bo side=foes", "damage Bo toughness 13", "wait 1h stop=yes")
    assert pair.table.clock == 3600


def test_the_hints_alternate_medicine_and_a_round(pair):
    pair.do("damage Ada toughness 13")
    assert pair.hinted_lines() == ["stabilise Bo Ada"]
    pair.do("set Bo luck=0", "stabilise Bo Ada dice=6")
    assert pair.hinted_lines() == ["wait 1r"]


@pytest.fixture
def horror(pair):
    return next(foe for foe in pair.session.content.bestiary.values() if foe.shock == 15).name


def test_a_monsters_shock_is_offered_once_to_each_hero_when_it_is_seen(pair, horror):
    pair.do(f'add "{horror}" hidden=yes')
    assert pair.hinted_lines() == []
    pair.do(f'reveal "{horror}"', "fight")
    assert pair.hinted_lines() == ["shock Ada,Bo dc=15"]
    pair.do("shock Ada dc=15 dice=20")
    assert pair.hinted_lines() == ["shock Bo dc=15"]
    pair.do("shock Bo dc=15 dice=20")
    assert pair.hinted_lines() == []


def test_the_offer_of_a_shock_lapses_once_time_has_passed(pair, horror):
    pair.do(f'add "{horror}"', "wait 1min")
    assert pair.hinted_lines() == []


def test_a_frozen_companion_is_not_offered_as_a_medic(pair):
    pair.do("damage Ada toughness 13", "effect Bo frozen")
    assert pair.hinted_lines() == ["wait 1r"]


def test_a_task_that_would_be_interrupted_is_refused_at_the_screen(pair):
    pair.pc("Sel", "sorcerer", "spells=sleep")
    pair.do("hurt Ada 10", "effect Ada Bleeding hurts=10 every=10min")
    pair.session.roller = lambda sides: sides
    with pytest.raises(Barred, match="cut short after 10min, when Ada is down"):
        pair.session.run("store Sel sleep", attended=True)
    assert pair.table.clock == 0
