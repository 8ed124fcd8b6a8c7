"""No default costs a hero her life, and each step that the rules call for is offered."""

import pytest

from tests.player import Player
from tests.tui.driver import running

SCORES = "toughness=10 dexterity=10 mind=10 spirit=10 luck=7 hp=8"


@pytest.fixture
def gm():
    with Player("empress") as player:
        player.do(f"pc Ada class=warrior {SCORES}", f"pc Bo class=warrior {SCORES}")
        yield player


def last_entry(gm):
    return next(gm.session.past.standing())


async def test_w_and_enter_tries_medicine_and_then_lets_one_round_pass(gm):
    gm.do("damage Ada toughness 13")
    gm.session.roller = lambda sides: sides
    async with running(gm.session) as app:
        await app.press("w")
        assert "Time stops: Ada is in critical condition" in app.text
        assert "Bo tries to stabilise Ada" in app.text
        await app.press("enter")
        assert (last_entry(gm).command, gm.table.clock) == ("stabilise Bo Ada", 0)
        await app.press("w", "enter")
        assert (gm.fields("Ada", "status"), gm.table.clock) == ("critical", 6)
        await app.press("w", "'1h", "enter")
        assert "a round at a time" in app.text
        await app.press("ctrl+o")
    assert gm.fields("Ada", "status") == "dead"


async def test_a_wait_stops_when_a_hero_goes_down(gm):
    gm.do("hurt Ada 8", "effect Ada Bleeding hurts=4 every=1min")
    gm.session.roller = lambda sides: 2
    async with running(gm.session) as app:
        await app.press("w", "enter")
        assert "Time stops, 9min early: Ada is in critical" in app.text
    assert (gm.fields("Ada", "status"), gm.table.clock) == ("critical", 60)


@pytest.mark.parametrize("typed", ["'15", None])
async def test_her_player_rolls_her_luck_test_and_escape_does_not_roll_it_again(gm, typed):
    gm.do("fight dice=6,1", "damage Ada toughness 13", "next", "side-dice party real")
    rolls = iter([15, 1, 1, 1])
    gm.session.roller = lambda sides: next(rolls)
    async with running(gm.session) as app:
        await app.press("space")
        assert "Ada's d20 (Luck test)" in app.text
        await app.press(*([typed] if typed else []), "enter")
        assert "Bo's d6 (initiative)" in app.text
        await app.press("escape", "space")
        if typed:
            assert "rolled already" in app.text
            await app.press("enter")
        await app.press("'3", "enter")
    assert [face.value for face in last_entry(gm).faces] == [15, 3]


async def test_y_calls_the_shock_of_a_monster_that_has_just_appeared(gm):
    horror = next(foe for foe in gm.session.content.bestiary.values() if foe.shock == 15)
    async with running(gm.session) as app:
        await app.press("n", f"'{horror.name}", "enter")
        assert f"y Shock of seeing {horror.name}, DC 15, for Ada and Bo" in app.text
        await app.press("y")
    assert last_entry(gm).command == "shock Ada,Bo dc=15"


async def test_y_spends_luck_on_a_miss_after_anothers_attack(gm):
    gm.do("add Post hp=99", "attack Ada Post dice=10", "attack Bo Post dice=19,1")
    async with running(gm.session) as app:
        assert "Luck of 7, for Ada to hit" in app.text
        await app.press("y")
    assert gm.fields("Post", "hp") < 98


async def test_a_magicians_level_leads_on_to_the_new_spell_levels(gm):
    choices = "skills=arcana proficiencies=dagger spells=sleep,shield,light,magic-missile"
    gm.do(f"pc Sel class=sorcerer {SCORES} {choices}", "xp Sel 20")
    async with running(gm.session) as app:
        await app.press("3", "A", "f")
        assert "Sel has 4 spell levels to spend" in app.text
        await app.press("'Learn Web", "enter", "enter")
        assert last_entry(gm).command.startswith("learn Sel Web")
        await app.press("A")
        assert "Sel has 2 spell levels to spend" in app.text
