import pytest

from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def gm():
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party")
        yield player


async def test_the_add_prompt_takes_a_neutral_and_a_rolled_count(gm):
    async with running(gm.session) as app:
        await app.press("n", "'Miller neutral", "enter")
        assert "Miller · neutral" in app.text
        await app.press("n", "'Newt 2d1", "enter")
    assert [(who["name"], who["side"]) for who in gm.state["characters"][1:]] == [
        ("Miller", "neutral"),
        ("Newt 1", "foes"),
        ("Newt 2", "foes"),
    ]


async def test_someone_away_is_found_by_a_note_and_brought_back(gm):
    gm.do(
        "add Cook side=neutral",
        "add Miller side=neutral",
        "note owes the baron about=Miller",
        "stay Miller at=Mill",
    )
    async with running(gm.session) as app:
        await app.press("@", "'baron")
        assert "Mill · 10/10 hp" in app.text
        await app.press("enter", "enter")
        assert "Miller · neutral" in app.text
    assert gm.table.present("neutral")[-1].name == "Miller"


async def test_a_new_name_adds_a_neutral_who_can_be_drawn_in(gm):
    gm.do("add Orc", "fight")
    async with running(gm.session) as app:
        await app.press("@", "'Old Tom", "enter")
        assert "Old Tom" not in gm.state["order"]
        await app.press("@", "enter", "'with the foes", "enter")
    assert "Old Tom" in gm.state["order"]


async def test_an_attack_never_assumes_a_neutral(gm):
    gm.do("add Miller side=neutral", "add Orc hp=99")
    async with running(gm.session) as app:
        await app.press("1", "a", "enter")
    assert next(gm.session.past.standing()).command == "attack Ada Orc"


async def test_starting_an_encounter_offers_to_clear_the_fallen_and_leave_out_other_foes(gm):
    gm.do("add Thug x2", 'hurt "Thug 2" 99', "prepare Nest Newt")
    async with running(gm.session) as app:
        await app.press("p", "enter")
        assert "Start without Thug 1 and clear away 1 fallen foe" in app.text
        await app.press("enter")
        assert "Left out until you fetch them: Thug 1." in app.text
    assert sorted(gm.state["order"]) == ["Ada", "Newt"]


async def test_the_table_says_when_the_last_foe_has_given_up(gm):
    gm.do("add Orc", "fight")
    async with running(gm.session) as app:
        await app.press("@", "'orc", "enter", "'neutral", "enter")
        assert "No foe is left in the fight. F ends it." in app.text
