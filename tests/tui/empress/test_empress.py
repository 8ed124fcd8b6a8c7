import pytest

from content import loader
from saves.library.samples import samples
from tests.player import Player
from tests.tui.driver import running
from tui.screens.page import Page


@pytest.fixture
def gm():
    with Player("empress") as player:
        yield player


@pytest.fixture
def party(gm):
    """Brona, Wren, Sel and Ysa, in rows 1 to 4, and Post in row 5."""
    (sample,) = [sample for sample in samples() if sample.game == "empress"]
    gm.do(*sample.commands.splitlines(), "add Post hp=99")
    return gm


def last_command(gm):
    return next(gm.session.past.standing()).command


def typed_scores(*scores):
    return ["end", "enter", *(key for score in scores for key in (f"'{score}", "down")), "enter"]


async def test_creation_of_an_explorer_step_by_step(gm):
    async with running(gm.session) as app:
        await app.press("N", *typed_scores(13, 16, 5, 9, 8))
        assert "Tou 13  Dex 16  Mind 5" in app.text
        assert "Spi 9  Luck 8" in app.text
        await app.press("enter", "down", "enter", "down", "down", "down", "space", "enter")
        assert "Zero 1" in app.text
        await app.press("space", "enter", "down", "right", "right", "down", "space", "enter")
        await app.press("space", "down", "space", "enter", "space", "end", "space", "enter", "space")
        await app.press("enter", "'Wren", "down", "'Sam", "enter")
    assert gm.fields("Wren", "classes", "move", "player", "choices") == ({"explorer": 1}, 20, "Sam", [])
    assert gm.fields("Wren", "skills") == {"arcana": 0, "culture": 3, "research": 2}
    assert gm.fields("Wren", "next_xp") == 25 - 3 * 2 * 2
    gm.do("undo")
    assert not gm.table.characters


async def test_going_back_to_another_class_keeps_the_first_ones_choices_out_of_the_way(gm):
    async with running(gm.session) as app:
        await app.press("N", *typed_scores(10, 10, 7, 10, 7), "enter", "down", "down", "enter", "enter")
        await app.press("space", "enter", "space")
        assert "Spells: Second Wind" in app.text
        await app.press(*["backspace"] * 3, "home", "space")
        assert "warrior 1" in app.text
        assert "Second Wind" not in app.text
        assert "✗" not in app.text
        await app.press("down", "down", "space", "f", "'Sel", "enter")
    assert gm.fields("Sel", "spells", "focus_free") == (["Second Wind"], 4)


async def test_surprise_me_makes_a_character_with_nothing_left_to_choose(gm):
    async with running(gm.session) as app:
        await app.press("N", "s", "enter", "enter", "!")
    assert [who["choices"] for who in gm.state["characters"]] == [[], []]


async def test_the_funnel_and_a_promotion(gm):
    async with running(gm.session) as app:
        await app.press("P", "'funnel", "enter", "'Sam", "enter")
        assert app.text.count("(Sam)") == 4
        await app.press("2", "A", "f")
    assert [who["level"] for who in gm.state["characters"]] == [0, 1, 0, 0]


async def test_xp_for_the_party_and_a_level_in_a_second_class(party):
    async with running(party.session) as app:
        await app.press("2", "A")
        assert "5 of the 25 XP" in app.text
        await app.press("P", "enter", "'20", "enter")
        assert "level up" in app.text
        await app.press("A", "home", "enter", "enter", "space", "enter")
    assert party.fields("Wren", "classes", "initiative") == ({"explorer": 1, "warrior": 1}, 1)
    assert party.table.characters["2"].specializations == ("disarm",)


async def test_an_attack_shows_its_odds_and_a_near_miss_is_turned_with_one_key(party):
    async with running(party.session) as app:
        await app.press("1", "a", "down", "down", "down", "d")
        # Power +5 needs an 8, and a specialized major feat a 12.
        assert "› Post 65% 15%" in app.words
        assert "d8 + Toughness 2" in app.text
        assert "A major feat. They drop their weapon." in app.text
        await app.press("escape", ":", "'attack Brona Post dice=6", "enter")
        assert "Spend 2 Luck of 7, for Brona to hit" in app.text
        await app.press("y")
    assert party.fields("Brona", "luck") == 5
    assert party.fields("Post", "hp") < 99


async def test_the_attack_dialog_warns_the_fearful_and_sends_a_named_feat(party):
    party.do("effect Brona fearful")
    async with running(party.session) as app:
        await app.press("1", "a", "down", "down", "down", "g")
        assert "Brona is fearful, and wants only to get away." in app.text
        await app.press("enter")
        assert "wants only to get away" in app.text
    latest = max(party.session.context().past.standing(), key=lambda entry: entry.number)
    assert "feat=minor trick=grab" in latest.command


async def test_the_start_of_a_conditions_name_is_enough_for_a_feat(party):
    async with running(party.session) as app:
        await app.press("1", "a", "down", "down", "down", "m", "down", "'pro")
        assert "A minor feat. On the ground." in app.text


async def test_a_mystic_sees_the_price_before_casting(party):
    party.do("hurt Brona 7")
    async with running(party.session) as app:
        await app.press("4", "c", "'second", "enter")
        assert "Price: 1 physical fatigue" in app.text
        assert "Toughness 13 → 12" in app.text
        await app.press("enter")
    assert (party.fields("Brona", "hp"), party.fields("Ysa", "toughness")) == (12, 12)


async def test_a_sorcerer_releases_a_spell_and_stores_it_again(party):
    async with running(party.session) as app:
        await app.press("3", "c", "'sleep", "enter")
        assert "to take hold of Post" in app.text
        await app.press("enter", "C", "'store sleep", "enter")
        assert party.fields("Sel", "focus_free") == 2
        await app.press("w", "enter")
    assert party.fields("Sel", "stored") == ["Magic Missile", "Magic Missile", "Sleep"]


async def test_restoration_asks_before_it_risks_a_life(party):
    party.do("give Ysa restoration force=yes", "loss Brona mind 1")
    async with running(party.session) as app:
        await app.press("4", "c", "'restor", "enter", "enter")
        assert "die on the spot" in app.text
        await app.press("n")
    assert last_command(party) == "loss Brona mind 1"


async def test_ability_harm_is_dealt_and_healed_from_the_keys_for_hit_points(party):
    async with running(party.session, (140, 45)) as app:
        await app.press("1", "-", "'3 dex", "enter", "-", "'2 men", "enter")
        assert "D-3 M-2 S-2" in app.text
        await app.press("+", "'1 d", "enter", "enter", "down")
        assert "-2 damage" in app.text
        assert "mends in 1d" in app.text
    assert party.fields("Brona", "dexterity", "mind", "spirit") == (8, 7, 9)


async def test_a_group_saves_for_half_with_each_ones_chance_shown(party):
    async with running(party.session) as app:
        await app.press("1", "m", "2", "m", "s", "'dex", "enter", "'15", "down", "'2", "down", "y")
        assert "Brona 40% Wren 45%" in app.words
        await app.press("enter")
    assert last_command(party) == "save Brona,Wren dexterity dc=15 damage=2 half=yes"


async def test_critical_condition_is_counted_and_medicine_is_offered(party):
    party.do("damage Sel toughness 12", "wait 1r dice=20")
    async with running(party.session) as app:
        assert "CRIT ✗○○" in app.text
        assert "Wren tries to stabilise Sel (50%)" in app.text
        await app.press("R", "y", "'1", "enter")
    assert party.fields("Sel", "status") == "stable"


async def test_a_large_fight_is_offered_simplified_initiative(party):
    async with running(party.session) as app:
        await app.press("p", "enter", "'too", "enter", "y")
    assert party.table.order == "simplified"
    assert party.state["order"][0] == "Brona"


@pytest.mark.parametrize("key", "szHCP")
async def test_every_line_of_the_menus_opens_its_form_or_is_done(party, key):
    party.do("give Sel dagger", "give Sel light-crossbow stow=yes", "cast Sel sleep Post")
    async with running(party.session) as app:
        await app.press("3", key)
        count = len(app.app.screen.found(""))
        await app.press("escape")
        for row in range(min(count, 20)):
            entries = party.session.past.next_number
            await app.press("3", key)
            app.app.screen.rows.select(row)
            await app.press("enter")
            if isinstance(app.app.screen, Page):
                assert party.session.past.next_number > entries, app.text
                await app.press("u")
            else:
                assert "esc cancel" in app.text
                assert "Type to search" not in app.text or " ticked" in app.text
                await app.press("escape")


async def test_a_roll_in_the_middle_of_a_level_up_keeps_its_choices_and_q_asks_first(party):
    party.do("xp Brona 30")
    async with running(party.session) as app:
        await app.press("1", "A", "down", "enter", "space", "r", "'d6", "enter")
        assert "reaches level 3" in app.text
        assert "explorer 1" in app.text
        await app.press("q")
        assert "Quit, and throw it away?" in app.text


async def test_a_mistyped_modifier_is_named_in_the_attack_form(party):
    party.do("add Ogre")
    async with running(party.session) as app:
        await app.press("1", "a", "up", "'-+5")
        assert '"-+5" is not a whole number' in app.text


async def test_the_best_weapon_is_in_hand_whichever_was_ticked_first(gm):
    async with running(gm.session, (140, 45)) as app:
        await app.press("N", "shift+tab")
        for weapon in ("Dagger", "Spear"):
            await app.click(f"[ ] {weapon}")
        await app.press("f", "'Ada", "enter")
        assert "a spear " in app.text
        await app.press("enter")
        assert "dagger (stowed)" in app.text
        assert "spear (stowed)" not in app.text


async def test_a_click_on_a_row_of_odds_picks_the_target(party):
    party.do("add Zed hp=50")
    async with running(party.session) as app:
        await app.press("1", "a")
        await app.click("50/50 hp")
        await app.press("enter")
    assert last_command(party).startswith("attack Brona Zed")


async def test_a_sheet_offers_its_own_export_first(party, home):
    async with running(party.session) as app:
        await app.press("1", "enter", "I", "enter")
    assert (home / "exports/brona.toml").exists()


async def test_a_table_opens_and_takes_turns_without_reading_the_spell_list(party, monkeypatch):
    files_read = []
    read_game_file = loader.read_game_file

    def recording(game_id, name):
        files_read.append(name)
        return read_game_file(game_id, name)

    monkeypatch.setattr(loader, "read_game_file", recording)
    loader.load_content.cache_clear()
    party.reopen()
    async with running(party.session) as app:
        await app.press("down", "down", "space", "space")
    assert "rules" in files_read
    assert "spells" not in files_read
    assert party.session.content.spells["maze"].level == 6
    assert "spells" in files_read
