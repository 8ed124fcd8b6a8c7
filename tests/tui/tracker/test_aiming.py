"""An attack never assumes an ally as its target, and says what it may come to."""

import pytest

from tests.player import Player, sample_of
from tests.tui.driver import running


@pytest.mark.parametrize("game", ["wrm", "empress"])
@pytest.mark.parametrize("opening", [["a"], ["enter", "a"]], ids=["table", "sheet"])
async def test_with_no_foe_an_ally_is_attacked_only_once_chosen(game, opening):
    with sample_of(game) as gm:
        before = gm.session.past.next_number
        async with running(gm.session, size=(140, 45)) as app:
            await app.press(*opening, "enter", "enter", "enter")
            assert "No foe is here" in app.text
            assert gm.session.past.next_number == before
            await app.press("right", "enter")
        assert next(gm.session.past.standing()).command.startswith("attack")


async def test_pointing_at_a_dead_foe_does_not_aim_at_an_ally():
    with sample_of("empress") as gm:
        gm.do("add Bandit", "set Bandit status=dead")
        async with running(gm.session) as app:
            await app.press("1", "m", "end", "a", "enter")
            assert "No foe is here" in app.text


@pytest.mark.parametrize("spell", ["Firebolt", "Lightning"])
async def test_with_no_foe_a_harmful_spell_waits_for_a_target(spell):
    with sample_of("wrm") as gm:
        before = gm.session.past.next_number
        async with running(gm.session) as app:
            await app.press("3", "c", f"'{spell}", "enter", "enter", "enter")
            assert "No foe is here" in app.text
        assert gm.session.past.next_number == before


async def test_in_any_game_an_ally_must_be_named():
    with Player("generic") as gm:
        gm.do("add Ada side=party", "add Bo side=party")
        async with running(gm.session) as app:
            await app.press("a", "enter")
            assert "Type an ally's name" in app.text
            await app.press("'bo", "enter")
        assert [entry.command for entry in gm.session.past.standing()][:2] == [
            "attack Ada Bo",
            "add Bo side=party",
        ]


async def test_in_any_game_the_chance_to_kill_follows_the_modifier():
    with Player("generic") as gm:
        gm.do("add Ada side=party attack=0 damage=d6", "add Orc hp=4 defense=11")
        async with running(gm.session) as app:
            # Half of a d20 reaches 11, and half of a d6 reaches 4.
            await app.press("1", "a")
            assert "50% hits 25% kills 4/4 hp" in app.words
            await app.press("'+2")
            assert "60% hits 30% kills" in app.words
