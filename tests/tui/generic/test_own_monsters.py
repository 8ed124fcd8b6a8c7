"""A GM from another game brings in their monsters and players, and fights with them."""

import pytest

from tests.player import Player
from tests.tui.driver import running

SHEET = "Monster,CR,AC,HP,To Hit,Damage\n" + "".join(
    f"Hound {kind},1,13,22,+4,1d8+2 fire\n" for kind in "ABCDE"
)


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "campaign"
    (folder / "maps").mkdir(parents=True)
    (folder / "monsters.csv").write_text(SHEET)
    (folder / "villains.csv").write_text("name,hp\nBaron,30\n")
    (folder / "photo.png").write_text("")
    return folder


def last(gm):
    return next(gm.session.past.standing()).command


async def test_a_path_lists_its_files_and_the_next_import_starts_beside_it(gm, folder):
    async with running(gm.session) as app:
        await app.press("I", "down", "enter")
        await app.paste(str(folder)[:-3])
        await app.press("tab")
        assert "monsters.csv" in app.text and "maps/" in app.text and "photo" not in app.text
        await app.press("'mo", "enter")
        await app.press("enter")
        assert "5 monsters are in your bestiary" in app.text
        await app.press("I", "enter")
        assert "villains.csv in campaign" in app.words


async def test_a_path_to_nothing_is_refused_in_place(gm, folder):
    async with running(gm.session) as app:
        await app.press("I", "enter")
        await app.paste(f"{folder}/nothing.csv")
        await app.press("enter")
        assert "There is no file" in app.text


async def test_a_spreadsheets_damage_keeps_its_type(gm, folder):
    gm.do("add Bo hp=30 side=party resists=fire")
    async with running(gm.session) as app:
        await app.press("I", "enter")
        await app.paste(str(folder / "monsters.csv"))
        await app.press("enter")
        await app.press("enter")
    gm.do('attack "Hound A" Bo dice=15,6')
    assert gm.fields("Bo", "hp") == 30 - 4


async def test_a_hero_is_jotted_down_as_on_their_own_sheet(gm):
    async with running(gm.session) as app:
        await app.press("N")
        await app.paste("Ada hp=44 init=+1 con=14 damage=d8+4 slashing")
        await app.press("enter")
    assert gm.fields("Ada", "init", "init_bonus", "damage") == (None, 1, "d8+4[slashing]")


@pytest.mark.parametrize(
    ("typed", "ending"), [("d2 adv d4", "mod=d4 edge=advantage"), ("adv d2", "edge=advantage")]
)
async def test_dice_need_no_sign_in_an_attack_unless_they_name_the_target(gm, typed, ending):
    gm.do("add Ada side=party", "add Dragon x2")
    async with running(gm.session) as app:
        await app.press("1", "a", f"'{typed}", "enter")
    assert last(gm) == f'attack Ada "Dragon 2" {ending}'


async def test_pasted_damage_says_what_is_resisted_and_a_fallen_hero_is_not_shown_as_dead(gm):
    gm.do("add Bo hp=5 side=party resists=cold")
    async with running(gm.session) as app:
        await app.press("-", "'4[slashing]+6[cold]")
        assert "cold: Bo takes half, 3" in app.text
        await app.press("enter")
        assert "↓ Bo bo" in app.words


async def test_a_sheet_that_is_in_the_bestiary_already_brings_its_notes_once(gm, folder):
    (folder / "imp.csv").write_text("Monster,CR,HP,Notes\nImp,1,5,Hates bells\n")
    async with running(gm.session) as app:
        for keys in (["I", "down", "enter"], ["I", "enter"]):
            await app.press(*keys)
            await app.paste(str(folder / "imp.csv"))
            await app.press("enter")
            await app.press("enter")
    (imp,) = gm.table.roster()
    assert [note.text for note in imp.notes] == ["Hates bells", "CR: 1"]


async def test_a_file_dropped_on_the_menu_of_imports_is_offered(gm, folder):
    async with running(gm.session) as app:
        await app.press("I")
        await app.paste(str(folder / "villains.csv"))
        assert "Import villains.csv" in app.text
        await app.press("enter")
        await app.press("enter")
        assert [who.name for who in gm.session.table.roster()] == ["Baron"]


async def test_one_prompt_takes_every_kind_of_monster_in_an_encounter(gm):
    async with running(gm.session) as app:
        await app.press("p", "n", "'Camp", "enter", "'gob 2", "ctrl+n", "'ogre", "ctrl+n", "'Imp", "enter")
        assert "Camp now holds Goblin x2, Ogre and Imp." in app.text
        assert "Monsters for Camp" not in app.text


@pytest.mark.parametrize("key", ["n", "N"])
async def test_one_prompt_takes_several_newcomers_and_enter_ends_it_after_a_refusal(gm, key):
    async with running(gm.session) as app:
        await app.press(key, "'Ada hp=9", "ctrl+n", "'Cyra hp=x", "ctrl+n")
        assert "✗" in app.text
        await app.press("backspace", "'7", "enter")
        assert [(who.name, who.hp) for who in gm.session.table.roster()] == [("Ada", 9), ("Cyra", 7)]
        assert "add another" not in app.text


async def test_the_prompt_comes_back_after_a_newcomers_real_dice(gm):
    gm.do("side-dice foes real")
    gm.do("add Ada hp=9 side=party")
    gm.do("fight")
    async with running(gm.session) as app:
        await app.press("n", "'Imp hp=5", "ctrl+n")
        assert "Real dice" in app.text
        await app.press("'12", "enter")
        assert "add another" in app.text


async def test_the_log_counts_an_actions_uses_until_it_is_spent(gm):
    gm.do("add Drake hp=60")
    gm.do("action Drake Roar uses=2")
    async with running(gm.session) as app:
        await app.press("c", "enter")
        assert "Drake uses Roar, 1 of 2 left." in app.text
        await app.press("c", "enter")
        assert "Drake uses Roar, now spent." in app.text


async def test_the_award_after_a_fight_shares_out_what_the_fallen_are_worth(gm):
    gm.do("add Ada side=party", "add Bo side=party", "add Drake hp=1", "add Imp hp=1", "add Rat hp=1")
    gm.do("trait Drake XP 1,100", "trait Imp XP 25", "trait Rat XP lots", "fight", "hurt foes 1")
    gm.do("add Baron hp=9", "trait Baron XP 5000")
    async with running(gm.session) as app:
        await app.press("F")
        assert "g gives treasure" in app.text and "L loots" not in app.text
        await app.press("P")
        assert "a share of 1,125 for 2 fallen foes; no XP is listed for 1 more" in app.text
        await app.press("enter")
        assert gm.fields("Bo", "counters") == {"XP": 562}
        await app.press("P", "'8", "enter")
        assert gm.fields("Bo", "counters") == {"XP": 570}


async def test_a_hero_who_fells_a_foe_with_the_first_of_two_attacks_is_told_of_the_second(gm):
    gm.do("add Ada side=party attack=30 damage=9 attacks=2", "add Rat x2 hp=1")
    async with running(gm.session) as app:
        await app.press("a", "enter")
        assert "Ada has 1 attack left for another target." in app.text
