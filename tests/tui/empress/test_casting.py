import re

import pytest

from tests.player import Player
from tests.tui.driver import running


@pytest.fixture
def gm():
    """Ada, a sorcerer of level 1, is in row 1. The foes are Thug and Bones."""
    with Player("empress") as player:
        player.do("pc Ada class=sorcerer toughness=18 dexterity=10 mind=10 spirit=10 luck=7 hp=9")
        player.do("add Thug hp=8 kinds=person", "add Bones hp=8 kinds=undead")
        yield player


def knows(gm, spell):
    gm.do(f"give Ada {spell} force=yes", f"store Ada {spell}")


def effects(gm, name):
    return [effect["name"] for effect in gm.fields(name, "effects")]


async def test_the_dialog_shows_the_effect_and_each_targets_chance(gm):
    knows(gm, "sleep")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "space", "'Bones", "space", "enter")
        for words in ("Does helpless", "Range 40 ft", "100% to take hold of Thug", "undead creatures are"):
            assert words in app.text
        await app.press("enter")
    assert (effects(gm, "Thug"), effects(gm, "Bones")) == (["Sleep"], [])


async def test_the_gm_changes_the_damage_this_once(gm):
    knows(gm, "magic-missile")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "down", "down", "down", "right", "down", "down", "'7")
        assert "Does 7 damage" in app.text
        await app.press("enter")
    assert gm.fields("Thug", "hp") == 1
    assert not gm.session.table.spells


async def test_a_spell_is_cast_in_reverse(gm):
    knows(gm, "light")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "down", "right", "enter")
    assert effects(gm, "Ada") == ["Darkness (cast)"]


async def test_a_spell_for_the_caster_is_not_aimed_at_the_selected_foe(gm):
    knows(gm, "shield")
    gm.do("set Ada init=99", "set Thug init=5", "set Bones init=1", "fight")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("2", "c", "enter")
    assert (effects(gm, "Ada"), effects(gm, "Thug")) == (["Shield"], [])


async def test_the_rule_book_gives_a_spells_numbers(gm):
    async with running(gm.session) as app:
        await app.press("b", "'hold person")
        assert "range 120 ft" in app.text


async def test_a_running_wall_opens_on_its_crossing_which_costs_nothing(gm):
    knows(gm, "wall-of-fire")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "enter", "c")
        for words in ("Wall of Fire, crossing", "2d6 damage", "no action, and costs nothing"):
            assert words in app.text
        await app.press("enter")
    assert gm.fields("Thug", "hp") < 8
    assert (gm.fields("Ada", "toughness"), effects(gm, "Ada")) == (18, ["Wall of Fire"])


async def test_the_dialog_asks_which_spell_to_recall(gm):
    gm.do("give Ada sleep", "give Ada lucubration force=yes")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "'Lucub", "enter", "down", "left", "down", "'Sleep", "enter")
    assert gm.fields("Ada", "stored") == ["Sleep"]


async def test_the_first_target_is_one_whom_the_spell_can_affect(gm):
    knows(gm, "sleep")
    gm.do("set Thug kinds=construct", "set Bones kinds=animal")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c", "enter")
    assert effects(gm, "Bones") == ["Sleep"]


async def test_a_spell_on_offer_shows_its_numbers_in_a_small_window(gm):
    gm.do(
        "pc Sel class=sorcerer toughness=10 dexterity=10 mind=10 spirit=10 luck=7 hp=5 "
        "skills=arcana proficiencies=dagger spells=sleep,shield,light,magic-missile",
        "xp Sel 20",
        "remove Ada",
    )
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "A", "f", "'Learn Hold Person")
        assert "Range 120 ft, save: Spirit negates" in app.text


async def test_a_harmful_spell_never_starts_on_an_ally(gm):
    knows(gm, "magic-missile")
    gm.do("remove Thug", "remove Bones", "add Bo hp=8 side=party")
    async with running(gm.session, size=(80, 24)) as app:
        await app.press("1", "c")
        assert "nobody" in app.text
        await app.press("enter")
    assert gm.fields("Bo", "hp") == 8
    assert gm.fields("Ada", "hp") == 9


@pytest.mark.parametrize(
    ("spell", "limits"),
    [("hold-monster", "Affects d4 creatures, only living\n"), ("charm-monster", "or alone, of any size")],
)
async def test_the_dialog_says_only_what_differs_for_a_lone_target(gm, spell, limits):
    gm.do(f"add Witch spells={spell} caster-level=8")
    async with running(gm.session, size=(140, 45)) as app:
        await app.press("4", "c")
        assert limits in re.sub(r" *│.*", "", app.text[app.text.index("Affects") :])
