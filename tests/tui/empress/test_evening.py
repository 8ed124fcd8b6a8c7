"""The small things that an evening with a sorcerer, a mystic and a fighter runs into."""

import pytest

from tests.player import Player
from tests.tui.driver import running

SCORES = "toughness=10 dexterity=10 mind=10 spirit=10 luck=7 hp=8"


@pytest.fixture
def gm():
    with Player("empress") as player:
        player.do(f"pc Sel class=sorcerer spells=sleep focus=staff {SCORES}", f"pc Bo class=warrior {SCORES}")
        yield player


def last_command(gm):
    return next(gm.session.past.standing()).command


def row_of(app, name):
    return next(line for line in app.text.splitlines() if name in line and "/" in line)


def start_fight(gm):
    gm.do("add Orc hp=5", "add Imp hp=5", "order fixed", "fight", "init Sel 30")
    while gm.table.actor.name != "Sel":
        gm.do("next")


async def test_the_key_that_stores_spells_is_offered_while_a_focus_has_room(gm):
    async with running(gm.session) as app:
        assert "C store" in app.text
        await app.press("C", "enter")
        assert "C store" not in app.text


async def test_a_form_goes_back_to_the_field_that_it_lacks(gm):
    async with running(gm.session) as app:
        await app.press("s", "enter", "down", "'1", "enter", "'12", "enter")
    assert last_command(gm) == "save Sel toughness dc=12 damage=1"


async def test_a_star_ticks_every_foe_and_no_friend(gm):
    start_fight(gm)
    async with running(gm.session) as app:
        await app.press("c", "space", "asterisk")
        assert "2 of 4 ticked" in app.text
        await app.press("enter", "enter")
    assert "Orc,Imp" in last_command(gm) and "Bo" not in last_command(gm)


async def test_an_attack_is_not_first_aimed_at_a_foe_who_cannot_act(gm):
    start_fight(gm)
    gm.do("cast Sel sleep Orc blood=yes")
    async with running(gm.session) as app:
        await app.press("a", "enter")
    assert last_command(gm) == "attack Sel Imp"


async def test_a_selected_foes_card_says_whose_target_it_is(gm):
    start_fight(gm)
    names = [who.name for who in gm.table.fighters()]
    async with running(gm.session) as app:
        await app.press(str(names.index("Orc") + 1))
        assert "Orc · Sel's target" in app.text


async def test_only_the_dead_have_a_dagger_in_their_row(gm):
    gm.do("damage Sel toughness 11", "damage Bo toughness 16")
    async with running(gm.session) as app:
        assert "↓ Sel" in row_of(app, "Sel") and "† Bo" in row_of(app, "Bo")


async def test_three_digits_of_hit_points_keep_clear_of_their_bar(gm):
    gm.do("add Dragon hp=150")
    async with running(gm.session) as app:
        assert "■ 150/150" in row_of(app, "Dragon")
        assert row_of(app, "Dragon").index("/") == row_of(app, "Sel").index("/")


async def test_a_rest_can_be_chosen_by_name(gm):
    async with running(gm.session) as app:
        await app.press("w", "'sle", "enter")
    assert last_command(gm) == "sleep"


async def test_a_refusal_does_not_repeat_the_usage(gm):
    async with running(gm.session) as app:
        await app.press(":", "'cast Sel", "enter")
        assert "SPELL is missing" in app.text and app.text.count("cast WHO SPELL") == 1


async def test_a_lost_point_is_placed_from_a_list_of_two(gm):
    gm.do("surprise Cy", "set Cy toughness=10")
    gm.do("damage Cy toughness 13", "stabilise Sel Cy result=success", "wait 1w")
    async with running(gm.session) as app:
        await app.press("3", "A")
        assert "From Dexterity" in app.text and "From Toughness" in app.text
        await app.press("down", "enter")
    assert last_command(gm) == "choose Cy scar=toughness"


def test_the_recap_leaves_out_the_levels_that_heroes_are_made_with(gm):
    gm.do("surprise Cy level=2", "xp Bo 30", "level Bo warrior")
    recap = gm.do("evening").text
    assert "Bo reached level two" in recap and "Cy reached" not in recap and "each reached" not in recap


def test_a_second_handing_over_is_answered_once(gm):
    assert gm.do("control Bo person").text == "A person plays Bo."


async def test_several_spells_are_stored_at_one_sitting_and_too_many_keep_their_ticks(gm):
    gm.do("give Sel light force=yes")
    async with running(gm.session) as app:
        await app.press("C", "enter", "space", "down", *["right"] * 9, "enter")
        assert "free in one focus" in app.text and "×9" in app.text
        await app.press(*["left"] * 7, "enter")
    (sel,) = [who for who in gm.table.roster() if who.name == "Sel"]
    assert [work.title for work in sel.works] == ["storing Sleep", "storing Light", "storing Light"]


async def test_a_fallen_casters_spells_are_not_called_ready(gm):
    gm.do("give Sel light force=yes", "store Sel sleep", "set Sel toughness=0")
    async with running(gm.session) as app:
        await app.press("1", "c")
        assert "CANNOT BE CAST" in app.text and "READY" not in app.text


async def test_unspent_spell_levels_are_flagged(gm):
    async with running(gm.session) as app:
        assert "spell levels" in row_of(app, "Sel")
        assert "spell levels" not in row_of(app, "Bo")


@pytest.mark.parametrize(("timers", "is_reported"), [(5, False), (20, True)])
async def test_a_wait_is_reported_only_if_the_log_cannot_hold_it(gm, timers, is_reported):
    gm.do(*(f"timer {n + 1}min The lamp in window {n} of the old mill gutters" for n in range(timers)))
    async with running(gm.session, (80, 30)) as app:
        await app.press("w", "'1h", "enter")
        assert ("While time passed" in app.text) == is_reported


async def test_one_key_at_a_foes_real_die_leaves_all_their_dice_to_the_app(gm):
    gm.do("add Orc hp=5", "add Imp hp=5")
    async with running(gm.session) as app:
        await app.press("R", "f")
        assert "foes' dice" not in app.text
        await app.press("'6", "enter", "'5", "enter")
        assert "Orc's d6" in app.text and "tab let the app roll all the foes' dice" in app.text
        await app.press("tab")
        assert "Real dice" not in app.text
    assert gm.table.real_dice == {"foes": False}
    faces = next(gm.session.past.standing()).faces
    assert [(face.value, face.real) for face in faces[:2]] == [(6, True), (5, True)]
    assert [face.real for face in faces[2:]] == [False, False]
