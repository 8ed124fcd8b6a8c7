"""The pages around a duel: the ladder, a club night, past duels and sharing."""

import pytest

from tests.engine.astral.ladder.test_club import fight
from tests.tui.driver import running

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 45)])


def row_of(app, start):
    return next(line for line in app.text.splitlines() if start in " ".join(line.split())).split()


@SIZES
async def test_a_tradition_is_chosen_on_the_ladder(astral, size):
    astral.do("wizard Ada", "wizard Bo", "tradition Bo shaman")
    async with running(astral.session, size) as app:
        await app.press("down", "t")
        assert "Shaman (now)" in app.text
        await app.press("down")
        assert "Gives orders to fire" in app.text
        await app.press("enter")
        assert astral.table.roster()[1].tradition == "elementalist"
        await app.press("u")
        assert "Shaman" in app.text


async def test_enter_twice_challenges_the_next_unbeaten_rival(astral):
    astral.do("wizard Ada", "rivals", "challenge Ada Pell technique=100 power=40")
    astral.do("accept armor=1 power=1 technique=20 quickness=128", "commit armor=5 quickness=5")
    astral.do("attack mod=999")
    async with running(astral.session) as app:
        await app.press("enter")
        assert "Pell the Eager (beaten)" in app.text
        await app.press("enter")
        assert "step 1 of 3" in app.text and "Old Marrow" in app.text


@SIZES
async def test_a_club_night_ends_with_its_crosstable(astral, size):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "club Ada,Bo,Cy")
    fight(astral, "Ada", "Bo")
    fight(astral, "Bo", "Cy", "draw")
    async with running(astral.session, size) as app:
        await app.press("x")
        assert "Best tonight: Ada" in app.text
        # The columns are in the order of the standings: Ada, Cy, Bo.
        assert row_of(app, "2 Bo 0.5")[:9] == ["2", "Bo", "0.5", "0", "1", "1", "L", "D", "╲"]


async def test_a_crosstable_takes_the_room_that_short_names_leave(astral):
    names = [f"Adept{number}" for number in range(10)]
    astral.do(*(f"wizard {name}" for name in names), f"club {','.join(names)}")
    async with running(astral.session) as app:
        assert app.text.count("╲") == 10


async def test_a_club_too_large_for_a_crosstable_lists_who_is_yet_to_meet(astral):
    names = [f"W{number}" for number in range(14)]
    astral.do(*(f"wizard {name}" for name in names), f"club {','.join(names)}")
    async with running(astral.session) as app:
        assert "Yet to meet" in app.text and "W1, W2" in app.text
        await app.press("x")
        assert "· ladder" in app.text


async def test_a_duel_is_shared_as_its_tale_or_its_rolls(astral):
    astral.duel()
    astral.do("attack dice=60,50", "flee")
    tale = astral.do("tale").text
    async with running(astral.session, (140, 45)) as app:
        await app.press("p")
        assert tale.splitlines()[3][:30] in app.text
        await app.press("s", "c")
        assert app.app.clipboard == tale
        await app.press("t", "c")
        assert app.app.clipboard == astral.do("transcript").text and "Bo loses 10 Armor" in app.text


async def test_the_figure_follows_the_points_as_they_are_shared_out(astral, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    astral.do("wizard Ada", "wizard Bo")
    async with running(astral.session, (140, 45)) as app:
        await app.press("enter", "'20")
        diamonds = app.text.count("◆")
        await app.press("right", "'50")
        assert app.text.count("◆") == diamonds + 3


@SIZES
@pytest.mark.parametrize("keys", [[], ["escape"], ["escape", "p"], ["enter"], ["x"]])
async def test_a_notice_has_room_below_the_pictures(astral, size, keys):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "club Ada,Bo,Cy")
    fight(astral, "Ada", "Bo")
    async with running(astral.session, size) as app:
        await app.press(*keys, "R")
        assert "you will be asked for each die" in app.text


async def test_a_key_chooses_among_the_sets_of_rules(astral):
    async with running(astral.session) as app:
        await app.press("O", "down", "enter")
        assert astral.table.rules.variant == "No Feint chains"
        await app.press("O", "down", "enter")
        assert astral.table.rules.variant == "Riposte"
        await app.press("O")
        assert "Rules: now Riposte" in app.text
        await app.press("enter")
    assert astral.table.rules.variant == ""


async def test_a_loss_to_the_first_rival_charts_the_person_and_offers_that_rival_again(astral):
    astral.do("wizard Ada", "rivals", "challenge Ada Pell technique=100 power=40")
    astral.do("accept armor=1 power=1 technique=20 quickness=128", "commit armor=5 quickness=5")
    async with running(astral.session, (140, 45)) as app:
        assert "you lose" in app.text
        await app.press("x", "y")
        assert "ADA'S CHANCE TO WIN" in app.text
        await app.press("escape", "p")
        assert "Pell beat Ada" in app.words
        await app.press("escape", "enter")
        assert "› Pell the Eager" in app.text


async def test_a_duel_at_a_club_night_leads_back_to_the_standings(astral):
    astral.do("wizard Ada", "wizard Bo", "wizard Cy", "club Ada,Bo,Cy")
    astral.duel()
    async with running(astral.session) as app:
        await app.press("x", "y")
        assert "esc standings" in app.text and "esc ladder" not in app.text
        await app.press("escape")
        assert "STANDINGS" in app.text
