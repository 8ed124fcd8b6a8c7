"""The panels of the GM's table: the order, the card with its odds, what is due, and their places."""

import asyncio
import threading

import pytest

from engine.generic.sheet import card as generic_card
from tests.player import Player, sample_of
from tests.tui.driver import key_event, running


@pytest.fixture
def gm():
    """Ada acts. She hits the Orc on 11 or more, and half of her damage rolls take its 4 hit points."""
    with Player("generic") as player:
        player.do(
            "add Ada side=party hp=20 attack=3 damage=d6 defense=15 init=9",
            'add "Orc chieftain" hp=4 defense=14 attack=0 damage=d4 init=2',
            "fight",
        )
        yield player


def line_with(app, words):
    return next(line for line in app.text.splitlines() if words in line)


def row_of(app, words):
    return app.text.splitlines().index(line_with(app, words))


def words_of(app, words):
    return line_with(app, words).replace("│", " ").split()


@pytest.mark.parametrize("size", [(80, 24), (140, 45), (200, 60)])
async def test_the_card_gives_the_chances_to_land_and_kill_under_the_foes_name(gm, size):
    async with running(gm.session, size) as app:
        assert words_of(app, "a Attack")[:6] == ["a", "Attack", "+3", "d6", "50%", "25%"]
        above_moves = app.text.splitlines()[: row_of(app, "a Attack")]
        name_line = [line for line in above_moves if "Orc chieftain" in line][-1]
        name_ends = name_line.index("Orc chieftain") + len("Orc chieftain")
        assert line_with(app, "a Attack").index("25%") + len("25%") == name_ends


async def test_the_odds_and_the_summed_defense_follow_a_change(gm):
    async with running(gm.session) as app:
        await app.press(":", "'hurt Orc 3", "enter")
        assert words_of(app, "a Attack")[4:6] == ["50%", "50%"]
        await app.press(":", "'effect Orc warded mod=2 on=defense", "enter")
        assert words_of(app, "a Attack")[4:6] == ["40%", "40%"]
        assert words_of(app, "1/4")[-2:] == ["16", "warded"]


async def test_keys_work_while_the_odds_are_still_being_worked_out(gm, monkeypatch):
    may_finish = threading.Event()
    attack_odds = generic_card.routine_odds

    def held_back(*arguments):
        assert may_finish.wait(60)
        return attack_odds(*arguments)

    async with running(gm.session) as app:
        monkeypatch.setattr(generic_card, "routine_odds", held_back)
        try:
            for _ in range(2):
                app.app.post_message(key_event("space"))
            async with asyncio.timeout(30):
                while "round 2" not in app.text:
                    await app.pilot.pause()
            assert words_of(app, "a Attack") == ["a", "Attack", "+3", "d6"]
        finally:
            may_finish.set()
        await app.settle()
        assert words_of(app, "a Attack")[4:] == ["50%", "25%"]


async def test_copies_share_a_column_and_the_foes_left_out_are_counted(gm):
    gm.do("add Rat x6 hp=2 init=1", *(f"add {name} hp={hp} init=0" for hp, name in enumerate("ABCDE", 3)))
    async with running(gm.session) as app:
        assert "Rat 1 +5" in app.text
        assert "+5 just alike · a shows 3 more foes" in app.text


async def test_conditions_are_whole_words_at_80_columns_and_the_card_says_what_they_do(gm):
    gm.do("effect Ada blinded for=2r", "effect Ada prone", "effect Ada hexed mod=-1 on=attack")
    async with running(gm.session) as app:
        assert words_of(app, "20/20")[-4:] == ["blinded", "2r", "prone", "hexed"]
        await app.press(":", "'effect Ada frightened", "enter")
        assert words_of(app, "20/20")[-4:] == ["blinded", "prone", "hexed", "+1"]
        assert "hexed  -1 attack" in app.text


async def test_a_caster_has_mana_in_the_order_and_every_spell_on_the_card():
    with sample_of("wrm") as gm:
        gm.do("add Zombie")
        async with running(gm.session, (140, 45)) as app:
            await app.press("3")
            assert words_of(app, "AT THE TABLE")[:12].count("Mana") == 1
            assert words_of(app, " ly ")[6:9] == ["8/8", "7", "12/12"]
            for spell in ("Lightning Bolt", "Firebolt", "Healing Hand", "Magic Light", "Magic Armor"):
                assert f"c {spell}" in app.text
            assert words_of(app, "c Firebolt")[2:6] == ["+10", "3d6", "4", "mana"]


async def test_a_spell_that_deals_no_damage_has_no_chance_to_fell():
    with sample_of("empress") as gm:
        gm.do("add Ogre")
        async with running(gm.session) as app:
            await app.press("3")
            assert words_of(app, "c Sleep")[-1] == "·"


async def test_the_log_takes_the_rows_that_the_order_leaves(gm):
    async with running(gm.session, (140, 45)) as app:
        before = row_of(app, "opens the whole log")
        await app.press(":", "'add Rat x3 hp=2 init=1", "enter")
        assert row_of(app, "opens the whole log") == before + 3


async def test_a_very_wide_window_has_a_column_for_the_log_and_the_targets_card(gm):
    async with running(gm.session, (200, 60)) as app:
        assert row_of(app, "opens the whole log") == row_of(app, "ORDER")
        assert f"Orc chieftain · {gm.table.actor.name}'s target" in app.text


async def test_panels_that_were_out_of_view_come_back_up_to_date(gm):
    gm.do("timer 1h torch out")
    async with running(gm.session, (200, 60)) as app:
        await app.pilot.resize_terminal(80, 24)
        await app.press(":", "'hurt Orc 1", "enter", ":", "'timer 5min bell", "enter")
        assert "DUE bell in 5min · torch out in 1h" in app.text
        await app.pilot.resize_terminal(200, 60)
        await app.settle()
        assert "· bell in 5min" in app.text
        assert "Hit points  3/4" in app.text


async def test_a_small_fight_has_one_row_of_keys_until_it_is_won(gm):
    async with running(gm.session) as app:
        assert "a attack" in app.text.splitlines()[-1] and "? help" in app.text.splitlines()[-1]
        await app.press("2", "-", "4", "enter")
        assert "F end fight" in app.text


async def test_a_short_log_spends_no_line_on_a_round_with_no_outcome_yet(gm):
    gm.do("add Rat x9 hp=2 init=1", *["next"] * 11)
    async with running(gm.session) as app:
        assert "round 2" in app.text and "ROUND 2" not in app.text
        await app.press("-", "1", "enter")
        assert row_of(app, "ROUND 2") == row_of(app, "● Ada −1") - 1


async def test_the_log_stays_put_when_the_next_card_is_a_little_shorter(gm):
    gm.do("give Ada rope", "effect Ada blessed", "note secret=yes about=Ada Owes the miller")
    async with running(gm.session, (140, 45)) as app:
        before = row_of(app, "opens the whole log")
        await app.press("space")
        assert "Orc chieftain acts" in app.text
        assert row_of(app, "opens the whole log") == before
        await app.press("F", "2")
        assert row_of(app, "opens the whole log") < before


@pytest.mark.parametrize(("size", "between"), [((80, 24), (100, 30)), ((140, 30), (80, 24))])
async def test_a_window_that_goes_back_to_an_earlier_size_shows_what_it_did(gm, size, between):
    gm.do("add Ada hp=5 side=party", "add Imp hp=3")
    async with running(gm.session, size) as app:
        at_first = app.text
        await app.pilot.resize_terminal(*between)
        await app.pilot.resize_terminal(*size)
        await app.settle()
        assert app.text == at_first
