"""Each game's awards, and recaps as documents."""

from datetime import datetime, timedelta

import pytest

from engine.refusal import Illegal
from saves.exchange import recaps
from tests.player import Player

WRM_HERO = "pc Ada warrior=4 rogue=3 mage=3 skills=swords,athletics,awareness talent=tough-as-nails"
EMPRESS_HERO = "pc Ada class=warrior toughness=12 dexterity=11 mind=9 spirit=10 luck=7"


def test_a_recap_has_advances_and_finds_but_no_shopping():
    with Player("wrm") as gm:
        gm.do(WRM_HERO, "give Ada torch", "add Hob side=neutral", "buy Ada rope", "give Ada dagger")
        gm.do("advance Ada rogue", "write Hob lies pin=yes", "end-evening *Mill*")
        for_players = recaps.one_evening(gm.session, None, for_players=True)
        assert "You met Hob and came away with a dagger.\n\nAda became a better rogue." in for_players
        assert r"Evening 1: \*Mill\*" in for_players
        assert "lies" not in for_players
        assert "lies" in recaps.every_evening(gm.session, for_players=False)


def test_a_script_that_gave_no_award_is_told_of_them():
    with Player("wrm") as gm:
        gm.do(WRM_HERO)
        assert "award Ada 1" in gm.do("end-evening").text
        gm.do("award Ada 1")
        assert "on offer" not in gm.do("end-evening").text


def test_a_point_of_fate_keeps_a_thread_pinned_since_the_roll():
    with Player("wrm") as gm:
        gm.do(WRM_HERO, "check Ada warrior dl=9 dice=1", "write Who rang? pin=yes", "fate Ada reroll dice=2")
        assert [thread.text for thread in gm.table.memory.threads] == ["Who rang?"]


def test_hours_played_are_those_of_the_latest_sitting(monkeypatch):
    class Clock(datetime):
        time = datetime(2026, 3, 1, 19, 0)

        @classmethod
        def now(cls, tz=None):
            return cls.time

    monkeypatch.setattr("saves.change.datetime", Clock)
    with Player("empress") as gm:
        gm.do(EMPRESS_HERO)
        for minutes in (3 * 24 * 60, 80, 70):
            Clock.time += timedelta(minutes=minutes)
            gm.do("note onwards")
        assert recaps.hours_played(gm.session) == 2.5


def test_a_table_of_duels_has_no_evenings():
    with Player("astral") as club, pytest.raises(Illegal, match="Only a GM's table"):
        recaps.evening_so_far(club.session, for_players=False)
