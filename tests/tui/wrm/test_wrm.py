import re

import pytest

from tests.player import Player, sample_of
from tests.tui.driver import running

MIRA = "pc Mira warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter buy=sword"
LYS = (
    "pc Lys warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,alchemy talent=hunter "
    "buy=firebolt,leather,magic-light"
)


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        yield player


async def test_creation_step_by_step(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "right", "right", "end", "left", "left", "enter", "down", "down", "enter")
        for figure in ("Hit points 12", "Mana 2", "Fate 3"):
            assert figure in app.text
        assert "Dwarf" in app.text
        await app.press("space", "down", "space", "end", "space", "up", "space")
        assert "Take one off first" in app.text
        await app.press("enter", "down", "down", "enter", "space", "enter", "space")
        assert "170 silver left" in app.text
        await app.press("enter", "'Borin", "enter")
    assert wrm.fields("Borin", "warrior", "mage", "race", "silver") == (6, 1, "Dwarf", 170)
    assert wrm.fields("Borin", "spells") == ["Frostburn"]
    assert wrm.fields("Borin", "skills") == ["Athletics", "Axes", "Thaumaturgy"]
    wrm.do("undo")
    assert not wrm.table.characters


async def test_going_back_keeps_later_choices_and_flags_the_illegal(wrm):
    async with running(wrm.session) as app:
        await app.press("N", "enter", "enter", "end", "space", "backspace", "backspace")
        await app.press("right", "right", "down", "right", "down", "left", "left", "left")
        assert "✗Skills" in app.text
        assert "Thaumaturgy needs Mage 1" in app.text
        await app.press("f")
        assert "[✗] Thaumaturgy" in app.text
        assert not wrm.table.characters


async def test_surprise_me_is_one_key(wrm):
    async with running(wrm.session) as app:
        await app.press("!")
        (who,) = wrm.table.roster()
        assert who.warrior + who.rogue + who.mage == 10
        assert who.in_use("weapon")
        await app.press("N", "s", "enter", "enter")
        assert len(wrm.table.characters) == 2


async def test_the_sheet_explains_buys_sells_and_advances(wrm):
    wrm.do(MIRA)
    async with running(wrm.session) as app:
        await app.press("enter", "$", "'leather", "down", "up", "enter", "down", "down")
        for term in ("4  base", "+3  half of Warrior", "+2  Leather"):
            assert term in app.text
        await app.press("tab", "enter", "'adv", "enter")
        assert wrm.fields("Mira", "warrior", "defense", "silver") == (5, 10, 180)
        await app.press("f", "'leather", "enter", "enter", "'sell", "enter", "enter")
        assert wrm.fields("Mira", "defense", "silver") == (8, 187)


async def test_the_cast_dialog_prices_each_level_of_burn(wrm):
    wrm.do(LYS, "add Troll hp=40")
    async with running(wrm.session) as app:
        await app.press("R", "c", "'fire", "enter")
        assert "0 5 9 100% 3d6 damage" in app.words
        assert "2 9 11 67% 3d6 + 4 damage" in app.words
        await app.press("down", "2", "down", "1")
        assert "3d6 + 2 damage, a radius of 5 yards" in app.text
        await app.press("enter", *(key for face in "3123" for key in (face, "enter")))
    assert (wrm.fields("Troll", "hp"), wrm.fields("Lys", "mana")) == (32, 3)


async def test_one_key_spends_fate_after_a_miss_or_a_killing_blow(wrm):
    wrm.do(MIRA, "add Troll hp=40 defense=9")
    async with running(wrm.session) as app:
        await app.press("R", "a")
        assert "› Troll 67%" in app.words
        await app.press("enter", "1", "enter")
        assert "1 Fate would turn Mira's miss by 2" in app.text
        await app.press("y", "5", "enter")
        assert wrm.fields("Troll", "hp") == 35
        assert "Fate would" not in app.text
        await app.press("-", "'30", "enter")
        assert "escape that blow" in app.text
        await app.press("y")
    assert wrm.fields("Mira", "hp", "fate") == (10, 1)


async def test_one_key_makes_all_of_a_creatures_attacks(wrm):
    wrm.do(MIRA, "set Mira max_hp=900 hp=900", "add Bear", "ambush foes")
    async with running(wrm.session) as app:
        await app.press("2", "Z")
    made = [
        event.facts["weapon"] for event in next(wrm.session.past.standing()).events if event.what == "attack"
    ]
    assert made == ["paw", "paw", "bite"]


async def test_a_check_for_several_shows_each_ones_chance(wrm):
    wrm.do(MIRA, LYS)
    async with running(wrm.session) as app:
        await app.press("*", "s", "l", "down", "h")
        # Both add 2 for Lore to a die that explodes. Mira has Mage 3, and Lys has Mage 6.
        assert "Mira 100% 83% 50% 17% 14%" in app.words
        assert "Lys 100% 100% 100% 67% 33%" in app.words
        await app.press("enter")
    assert next(wrm.session.past.standing()).command == "check Mira,Lys mage dl=11 skill=Lore"


async def test_the_rule_book_opens_anywhere_and_options_are_ticked(wrm):
    async with running(wrm.session) as app:
        await app.press("n", "f3", "'w55")
        assert "house ruling W55" in app.text
        await app.press("escape", "escape", "o", "space", "enter")
        assert wrm.state["options"] == ["second-skill"]
        await app.press("escape", "b", "'feint chain")
        assert "Astral Warriors" in app.text


async def test_every_spell_is_cast_from_its_dialog_at_names_with_spaces(wrm):
    wrm.do(LYS, 'rename Lys "Lys, the Grey"', "set Lys max-mana=99 mana=99 mage=20", "add Troll x2 hp=900")
    book = wrm.session.context().content.spells
    wrm.do(*(f"give Lys {key}" for key in book if key not in wrm.table.roster()[0].spells))
    async with running(wrm.session) as app:
        for spell in book.values():
            await app.press("home", "c")
            await app.paste(spell.name[:14])
            await app.press("enter", "enter")
            cast = next(wrm.session.past.standing()).events[0]
            assert (cast.facts["spell"], cast.result.success) == (spell.name, True)


async def test_a_level_of_burn_is_crossed_only_if_the_helpers_cannot_pay_for_it_either(wrm):
    wrm.do(LYS, MIRA, "give Lys magic-step")
    async with running(wrm.session) as app:
        # 8 + 1 for leather, and 4 a level, against 12 mana and then 18.
        await app.press("c", "'magic step", "enter")
        assert "✗13" in app.text
        await app.press("down", "'1h", "down", "space", "space", "enter")
        assert "✗13" not in app.text
        assert "✗17" not in app.text
        assert "✗21" in app.text


async def test_odds_that_cannot_be_worked_out_leave_the_screen_working():
    with sample_of("wrm") as gm:
        gm.do("add Boss defense=20000 damage=d6*d6")
        async with running(gm.session) as app:
            assert re.search(r"a Sword .* \?  +\?", app.text)
            await app.press(
                "a", "escape", ":", "'check Mira warrior skill=swords dl=99999", "escape", "4", "enter"
            )
            assert "d6*d6" in app.text
