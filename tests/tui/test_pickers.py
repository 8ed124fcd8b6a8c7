"""Lists are searched by typing, say what kind each thing is, and start on the likeliest choice."""

import pytest

from tests.player import Player, sample_of
from tests.tui.driver import running
from tui.widgets.search import fitting

MIRA = "pc Mira warrior=4 rogue=3 mage=3 skills=swords,awareness,lore talent=hunter buy=sword"
LYS = "pc Lys warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,alchemy talent=hunter buy=firebolt"


@pytest.fixture
def wrm():
    with Player("wrm") as player:
        player.do(MIRA, LYS)
        yield player


def last_command(gm):
    return next(gm.session.past.standing()).command


@pytest.mark.parametrize(
    ("typed", "names", "found"),
    [
        ("rat", ["Pirate", "Rattlesnake", "Giant rat", "Wolf"], ["Giant rat", "Rattlesnake", "Pirate"]),
        ("heal pot", ["Healing Hand", "Healing Potion"], ["Healing Potion"]),
        ("g2", ["Goblin 1", "Goblin 2"], ["Goblin 2"]),
        ("bow", ["Crossbow", "Long bow", "Bow"], ["Bow", "Long bow", "Crossbow"]),
    ],
)
def test_the_best_fit_comes_first(typed, names, found):
    assert fitting(typed, names) == found


async def test_prompts_label_their_kinds_and_take_the_likeliest(wrm):
    async with running(wrm.session) as app:
        await app.press("g")
        assert "POTION ─" in app.text
        await app.press("'heal")
        rows = [" ".join(row.split()) for row in app.text.splitlines()]
        assert any(row.startswith("› Healing Potion potion") for row in rows)
        assert any(row.startswith("Healing Hand spell") for row in rows)
        await app.press("enter")
        assert last_command(wrm) == 'give Mira "Healing Potion"'
        await app.press("n", "'rat 3", "enter")
    assert last_command(wrm) == 'add "Giant rat" x3'


async def test_a_choice_is_searched_by_typing_and_a_failed_search_rolls_nothing(wrm):
    before = last_command(wrm)
    async with running(wrm.session) as app:
        await app.press("s", "'awxyz", "enter")
        assert 'No choice here fits "awxyz"' in app.text
        assert last_command(wrm) == before
        await app.press("escape", "s", "'aware", "enter")
    assert last_command(wrm) == "check Mira mage dl=7 skill=Awareness"


async def test_an_award_is_for_the_whole_party_unless_some_are_marked(wrm):
    async with running(wrm.session) as app:
        await app.press("P", "enter")
        assert last_command(wrm) == "award Mira,Lys"
        await app.press("2", "m", "P", "enter")
    assert last_command(wrm) == "award Lys"


async def test_an_attack_opens_on_a_foe_that_can_be_hit(wrm):
    # An unskilled roll does not explode, so Lys's fists reach 8 at most.
    wrm.do("add Wall hp=9 defense=20", "add Imp hp=4 defense=5")
    async with running(wrm.session, (140, 45)) as app:
        await app.press("2", "a")
        assert "‹ Imp ›" in app.text
        await app.press("'wall")
        assert "It cannot succeed" in app.text


async def test_more_burn_for_the_second_effect_than_in_all_is_refused(wrm):
    wrm.do("add Imp hp=40")
    async with running(wrm.session) as app:
        await app.press("2", "c", "down", "1", "down", "2", "enter")
        assert "Radius cannot have 2 of 1 level of burn" in app.text
        assert last_command(wrm) == "add Imp hp=40"
        await app.press("up", "2", "enter")
    assert "burn=2 into=radius" in last_command(wrm)


async def test_help_and_the_palette_have_headings(wrm):
    async with running(wrm.session) as app:
        await app.press("ctrl+p")
        assert "TURNS ─" in app.text
        await app.press("escape", "?")
        assert "TURNS ─" in app.text


async def test_the_chance_to_kill_follows_the_form(wrm):
    wrm.do("add Imp hp=4 defense=9")
    async with running(wrm.session) as app:
        await app.press("1", "a")
        # At +6, a 3, 4 or 5 hits and kills half the time. A 6 explodes for more damage, and kills 70%.
        assert "› Imp 67% 37%" in app.words
        assert "8/8 hp ally" in app.words
        await app.press("down", "down", "'2")
        assert "› Imp 100% 53%" in app.words


async def test_an_empress_attack_shows_the_chance_to_fell():
    with sample_of("empress") as gm:
        gm.do("add Imp hp=8")
        async with running(gm.session) as app:
            await app.press("1", "a")
            # A critical deals all 10, and the other 50% of rolls need a 6 on the d8.
            assert "› Imp 65% 15% 34%" in app.words


async def test_any_games_attack_opens_on_a_foe_that_can_be_hit_and_is_searched():
    with Player("generic") as gm:
        gm.do("add Ada side=party hp=9", "add Pirate hp=9 defense=40", 'add "Giant rat" hp=9 defense=11')
        async with running(gm.session) as app:
            await app.press("1", "a")
            assert "FOES ─" in app.text
            assert "› Giant rat 50%" in app.words
            await app.press("'rat")
            assert "› Giant rat foes 50%" in app.words
            assert "Pirate foes 0%" in app.words


async def test_a_check_for_more_than_there_is_room_for_counts_them(wrm):
    wrm.do("add Guard x7 side=party")
    async with running(wrm.session) as app:
        await app.press("*", "s")
        assert "6 of 9" in app.text
        assert "enter OK" in app.text


async def test_a_tall_cast_form_says_what_the_spell_does(wrm):
    about = wrm.session.content.spells["firebolt"].about
    async with running(wrm.session, (140, 45)) as app:
        await app.press("2", "c")
        assert about[:40] in app.text
        assert "12/12 mana" in app.text
