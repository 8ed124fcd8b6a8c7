from unittest.mock import Mock

import pytest

from engine.tracker.time import clock
from engine.tracker.time.balance import Balance
from tests.engine.tracker.reading import effects, now
from tests.player import Player


def in_order(text, *words):
    places = [text.index(word) for word in words]
    return places == sorted(places)


@pytest.mark.parametrize(
    ("time", "seconds"),
    [("3r", 18), ("1h30min", 5400), ("2 days", 172800), ("1w", 604800), ("1mo", 2592000)],
)
def test_one_clock_counts_every_unit(gm, time, seconds):
    gm.do(f"wait {time}")
    assert gm.state["clock"] == seconds


@pytest.mark.parametrize("time", ["2fortnights", "-1h", "101y"])
def test_a_bad_time_is_refused(gm, time):
    gm.refused(f"wait {time}")


def test_sleep_is_eight_hours_and_lists_what_fell_due_in_order(gm):
    gm.do("add Ada", "timer 3h guards", "effect Ada ward for=2h", "timer 1h torch", "timer 9h dawn")
    assert in_order(gm.do("due").text, "torch", "ward", "guards", "dawn")
    text = gm.do("sleep").text
    assert in_order(text, "torch", "ward", "guards") and "dawn" not in text
    assert gm.state["clock"] == 8 * 3600 and gm.state["timers"] == [{"text": "dawn", "due": 9 * 3600}]


def test_at_one_instant_come_healing_damage_endings_and_timers(gm):
    gm.do("add Ada hp=9", "timer 1h bell", "effect Ada ward for=1h")
    gm.do("effect Ada venom hurts=3 every=1h", "effect Ada balm heals=2 every=1h")
    assert in_order(gm.do("wait 1h").text, "venom", "ward", "bell")
    # The healing came first, when there was no wound.
    assert gm.fields("Ada", "hp") == 6


def test_recovery_due_as_its_effect_ends_still_happens(gm):
    gm.do("add Ada hp=9", "hurt Ada 8", "effect Ada balm heals=2 every=1h for=2h", "wait 1d")
    assert gm.fields("Ada", "hp") == 5


def test_the_dice_of_time_come_by_due_time_and_then_by_arrival(gm):
    gm.do("add Ada hp=20", "add Bo hp=20", "effect Bo venom hurts=d6 every=1h")
    gm.do("effect Ada venom hurts=d6 every=2h", "wait 2h dice=1,2,4")
    assert (gm.fields("Ada", "hp"), gm.fields("Bo", "hp")) == (18, 15)


def test_many_short_waits_come_to_the_same_as_a_long_one(gm):
    gm.do("add Ada hp=20", "effect Ada venom hurts=1 every=25min", *["wait 20min"] * 6)
    assert gm.fields("Ada", "hp") == 16


def test_a_repeating_timer_is_listed_24_times_and_then_counted(gm):
    text = gm.do("timer 1h bell repeat=yes", "wait 30h").text
    assert text.count("Due: bell") == 24 and "6 more" in text
    assert gm.state["timers"] == [{"text": "bell", "due": 31 * 3600}]


def test_a_timer_rolls_its_dice_when_due(gm):
    assert "[5]" in gm.do("timer 1h wanderers roll=d6", "wait 1h dice=5").text


def test_cancelling_takes_the_soonest_of_the_same_words(gm):
    gm.do("timer 2h torch out", "timer 1h torch out", "cancel torch")
    assert gm.state["timers"] == [{"text": "torch out", "due": 7200}]


def test_a_year_passes_in_a_few_lines_whatever_recurs(gm):
    gm.do("add Ada hp=9", "add Bo hp=9", "hurt Ada 5", "timer 1r drip repeat=yes")
    reply = gm.do("effect Ada balm heals=1", "effect Bo venom hurts=1", "wait 1y")
    assert (gm.state["clock"], gm.fields("Ada", "hp"), gm.fields("Bo", "hp")) == (365 * 86400, 9, 0)
    assert len(reply.text.splitlines()) < 100


def test_setting_the_time_of_day_passes_no_time(gm):
    gm.do("timer 1h torch", "time 23:30 day=4")
    assert (gm.state["time"], gm.state["clock"], len(gm.state["timers"])) == ("day 4, 23:30", 0, 1)


def test_rounds_run_the_clock(trio):
    trio.do("timer 2r bell", *["next"] * 5)
    assert "bell" in trio.do("next").text and trio.state["clock"] == 12


def test_at_the_end_of_a_fight_the_rounds_left_become_time(trio):
    trio.do("effect Ada ward for=3r", "next", "next", "next", "end", "wait 1r")
    assert effects(trio, "Ada") == ["ward"]
    trio.do("wait 1r")
    assert effects(trio, "Ada") == []


def test_waiting_in_a_fight_keeps_the_turn_and_wears_rounds_off(trio):
    trio.do("next", "effect Ada ward for=3r", "effect Bo ward for=20r", "wait 1min")
    assert now(trio)[1] == "Bo" and trio.state["clock"] == 60
    assert (effects(trio, "Ada"), effects(trio, "Bo")) == ([], ["ward"])
    trio.do("wait 1min")
    assert effects(trio, "Bo") == []


def test_a_time_of_many_digits_is_read_as_one_number(gm):
    assert "100 years" in gm.refused("wait 99999999999999999999d")
    gm.do("wait 0.0625d")
    assert gm.table.clock == 90 * 60


def test_a_troll_that_heals_and_bleeds_sleeps_the_night_in_a_short_log(gm):
    gm.do("add Troll hp=9000", "effect Troll regrowth heals=2", "effect Troll bleeding hurts=3")
    lines = gm.do("sleep").text.splitlines()
    # The first of 4,800 rounds costs 3, since there was no wound to heal, and each of the others costs 1.
    assert gm.fields("Troll", "hp") == 9000 - 3 - 4799
    assert "Troll's bleeding came due 4,775 more times." in lines
    assert lines[-2].endswith("4201 → 4198 hp.") and len(lines) < 110


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_a_troll_whose_healing_cancels_its_bleeding_can_wait_a_week(game):
    with Player(game) as gm:
        gm.do("add Troll hp=90", "effect Troll regrowth heals=2", "effect Troll bleeding hurts=1")
        lines = gm.do("wait 1w").text.splitlines()
        assert (gm.fields("Troll", "hp"), gm.table.clock) == (89, 7 * 24 * 3600)
    # A week has 100,800 rounds, of which the first 24 and the last are listed.
    assert "Troll's bleeding came due 100,775 more times." in lines


@pytest.mark.parametrize(
    "more",
    [
        ["temp Troll 300"],
        ["effect Troll acid hurts=1 for=20min"],
        ["effect Troll acid hurts=40 every=10min"],
        ["effect Troll regrowth heals=2 for=58min"],
        ["add Imp hp=9", "effect Imp mending heals=1", "timer 7min drip every=7min"],
        ["add Imp hp=500", "effect Imp venom hurts=1"],
    ],
)
def test_passing_over_beats_that_cancel_out_is_the_same_as_playing_them(monkeypatch, more):
    def an_hour():
        with Player("generic") as gm:
            gm.do("add Troll hp=90", "effect Troll regrowth heals=2", "effect Troll bleeding hurts=1", *more)
            return gm.do("wait 1h").text, gm.table.characters

    passed_over = an_hour()
    monkeypatch.setattr(Balance, "pass_over", lambda *_: False)
    assert passed_over == an_hour()


def test_a_wait_with_too_many_beats_names_an_effect_and_the_time_that_fits(gm):
    gm.do("add Troll hp=90", "effect Troll regrowth heals=d2+1", "effect Troll bleeding hurts=1")
    # Two beats every 6 seconds make 30,000 in 25 hours.
    assert "Wait up to 1d at once, or cure Troll's regrowth." in gm.refused("wait 1w")


def test_a_fall_is_logged_however_many_beats_come_before_it(gm):
    text = gm.do("add Ada hp=100", "effect Ada venom hurts=1", "wait 1h").text
    assert in_order(text, "77 → 76", "74 more times", "2 → 1 hp", "1 → 0", "Ada is down")


def test_the_count_of_a_secret_effects_beats_is_secret(gm):
    gm.do("add Ada hp=100 side=party", "effect Ada venom hurts=1 secret=yes", "wait 1h")
    assert "venom" not in str(gm.do("show players").fields)


def test_the_work_of_a_wait_does_not_grow_with_each_effect_that_ends(gm, monkeypatch):
    gm.do("add Rat x5", *(f"effect all ward{minutes} for={minutes}min" for minutes in range(1, 21)))
    spy = Mock(wraps=clock.effects.in_play)
    monkeypatch.setattr(clock.effects, "in_play", spy)
    assert gm.do("wait 1h").text.count(" ends.") == 100
    assert spy.call_count < 10


@pytest.mark.parametrize("extra", ["", "heals=1 every=1h"])
def test_effects_of_as_many_rounds_end_together_in_a_wait(trio, extra):
    trio.do(f"effect Ada,Bo ward for=3r {extra}", "wait 3r")
    assert (effects(trio, "Ada"), effects(trio, "Bo")) == ([], [])
