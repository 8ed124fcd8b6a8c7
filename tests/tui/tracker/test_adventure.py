import os

import pytest
from textual.geometry import Size

from engine.tracker.adventure.events import PlaceEntered
from engine.tracker.adventure.parsed import Hook
from saves.exchange.adventures import import_adventure
from tests.player import Player
from tests.tui.driver import running
from tests.tui.tracker.mill import CHECKS, mill
from tui.art.look import Look
from tui.tracker.adventure.outlook import chance_rows, outlook
from tui.tracker.players.passage import large_lines

LARGE = (140, 45)


@pytest.fixture
def gm(tmp_path):
    with mill(tmp_path) as player:
        yield player


def last_command(gm):
    return next(gm.session.past.standing()).command


def rewrite(path, text):
    later = path.stat().st_mtime + 10
    path.write_text(text)
    os.utime(path, (later, later))


async def test_the_side_panel_has_the_text_the_hooks_with_their_odds_and_the_exits(gm):
    async with running(gm.session, LARGE) as app:
        for words in ("1 · CELLAR", "Water drips", "h1 Hungry rats", "→ 2. Loft", "> reads 1 of 2", "1 to 4"):
            assert words in app.words
        # Ten faces of a d20 reach 11.
        assert "Ada 50% · Bo 50%" in app.words
        await app.press(">", "h", "enter", "G", "enter", "G", "enter")
        assert "> reads 2 of 2" in app.words
        assert "✓1 Hungry rats" in app.words
        assert "✓ 2. Loft" in app.words
        assert app.text == await app.redrawn()


async def test_a_hooks_odds_follow_an_effect_that_ends_with_a_turn(gm):
    gm.do("add Orc hp=9", "fight", "effect Ada lucky mod=2 on=save for=1r")
    async with running(gm.session, LARGE) as app:
        assert "Ada 60% · Bo 50%" in app.words
        while gm.session.table.characters["1"].effects:
            await app.press("space")
        assert "Ada 50% · Bo 50%" in app.words


@pytest.mark.parametrize("game", CHECKS)
async def test_a_hook_that_names_nobody_shows_each_ones_chance_and_asks_who(tmp_path, game):
    with mill(tmp_path, game) as gm:
        async with running(gm.session) as app:
            await app.press("h", "3")
            assert "Ada" in app.words and "%" in app.words and "against" in app.words
            await app.press("enter")
            assert "Who? Keep your footing" in app.text
            await app.press("down", "enter")
            assert last_command(gm) == "hook 3 who=Bo"
            await app.press("h", "3", "enter", "a", "enter")
            assert last_command(gm) == "hook 3 who=Ada,Bo"


async def test_a_hooks_roll_can_be_asked_of_the_players(gm):
    async with running(gm.session) as app:
        await app.press("h", "3")
        assert "ask the players" not in app.text
        await app.press("escape", ":", "'invite Pat Bo", "enter", "h", "3")
        assert "% ask the players to roll" in app.words
        await app.press("%")
        assert "Ask whom? Keep your footing" in app.text
        await app.press("down", "enter")
    assert last_command(gm) == "hook 3 who=Bo ask=yes"
    assert len(gm.table.seats["Pat"].asked) == 1


async def test_harm_falls_on_those_who_failed_the_last_roll(gm):
    gm.do("hook 3 who=Ada,Bo dice=20,1")
    async with running(gm.session) as app:
        await app.press("h", "2", "w")
        assert "Those who failed" in app.text
        await app.press("enter")
    assert last_command(gm) == "hook 2 who=Bo"


async def test_the_key_bar_has_choices_and_the_oracle_where_the_story_goes_on_by_choices(gm, tmp_path):
    path = tmp_path / "fork.md"
    path.write_text("---\nsolo: yes\n---\n## Fork\n- [ ] Go left to [[Inn]]\n\n## Inn\n> A fire.\n")
    import_adventure(gm.session, path)
    gm.do("enter Fork")
    async with running(gm.session, LARGE) as app:
        assert "| choices ~ oracle" in app.words
        await app.press("|", "enter")
        assert gm.state["place"] == "Inn"
        assert "| choices" not in app.words and "~ oracle" not in app.words


async def test_an_exit_is_not_named_twice_for_a_link_in_small_letters(gm, tmp_path):
    path = tmp_path / "fork.md"
    path.write_text("## Fork\nTo the [[old inn]], or [[Well|down the rope]].\n## Old Inn\n## Well\n")
    import_adventure(gm.session, path)
    gm.do("enter Fork")
    async with running(gm.session) as app:
        await app.press("G")
        (row,) = [line for line in app.text.splitlines() if "Old Inn" in line and "Well" not in line]
        assert "old inn" not in row and "down the rope" in app.words


async def test_a_hook_on_the_party_can_fall_on_one(gm):
    async with running(gm.session) as app:
        await app.press("h", "2", "w", "2", "enter")
    assert gm.fields("Ada", "hp") == 12
    assert 5 <= gm.fields("Bo", "hp") <= 8


async def test_a_small_screen_shows_the_gm_the_passage_and_offers_it_again(gm):
    async with running(gm.session) as app:
        await app.press(">")
        assert "behind the sacks." in app.text
        await app.press("enter", ">", "enter", ">")
        assert "Show one again?" in app.text
        await app.press("enter")
    assert last_command(gm) == "read 1"


async def test_the_page_draws_markdown_and_never_markup(gm):
    async with running(gm.session, LARGE) as app:
        await app.press("#")
        for words in (
            "• The sacks are marked [bold]flour[/bold], and hold sand.",
            "2. a letter",
            "d6 Result",
        ):
            assert words in app.words
        assert "**" not in app.text and "|" not in app.text


async def test_reading_ahead_leaves_the_party_where_it_is(gm):
    async with running(gm.session) as app:
        await app.press("#", "down")
        assert "Pigeons" in app.text and "not yet visited" in app.text
        await app.press(">")
        assert "The party is not here" in app.text
        assert last_command(gm) == "enter 1"
        await app.press("enter")
        assert gm.state["place"] == "2. Loft"
        await app.press("h", "enter")
        assert "AT THE TABLE" in app.text and "Owl" in app.text


async def test_a_search_finds_words_anywhere_and_scrolls_to_them(gm):
    gm.do("enter 3")
    async with running(gm.session) as app:
        await app.press("#", "/", "'WINTER wolf", "enter")
        assert "1 · CELLAR" in app.text and "long winter" in app.text
        await app.press("/", "'unicorn")
        assert "Nothing matches." in app.text
    assert gm.state["place"] == "3. Race (ambush)"


async def test_a_places_fight_is_forecast_without_touching_the_table(gm):
    before = gm.table
    async with running(gm.session) as app:
        await app.press("O")
        assert "forecast: 1. Cellar" in app.text and "Rat ◀ 3 ▶" in app.words
        await app.press("escape", "#", "down", "O")
        assert "Owl ◀ 1 ▶" in app.words
        await app.press("escape", "down", "O")
        assert "no hook that brings in a foe" in app.text
    assert gm.table == before


@pytest.mark.parametrize("keys", [[], ["#"]])
async def test_an_edit_is_taken_up_at_the_next_key(gm, tmp_path, keys):
    path = tmp_path / "mill.md"
    async with running(gm.session, LARGE) as app:
        await app.press(*keys)
        rewrite(path, path.read_text().replace("Water drips", "Oil drips").replace("1. Cellar", "1. Vault"))
        await app.press("right")
        assert "Oil drips" in app.text and "1 · VAULT" in app.text
        assert "The edits to The Old Mill are taken up" in app.text


async def test_an_empty_table_offers_an_adventure_and_undo_takes_it_away(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.md").write_text("Only a few words, with no heading.")
    with Player("wrm") as gm:
        async with running(gm.session) as app:
            assert "run an adventure" in app.text
            await app.press("#", "'notes", "enter", "#")
            assert "Only a few words" in app.text
            await app.press("enter", "h")
            assert "no hook" in app.text
            await app.press("G")
            assert "nowhere else to go" in app.text
            await app.press("u", "u")
            assert "run an adventure" in app.text


async def test_a_hook_that_may_not_run_says_why_before_it_is_chosen(gm, tmp_path):
    path = tmp_path / "other.md"
    path.write_text("# Other\n\n## Hall\nTake it back: `undo`. A blow: `hurt Zed 3`.")
    import_adventure(gm.session, path)
    gm.do("enter Hall")
    async with running(gm.session) as app:
        await app.press("h")
        assert "A hook may not use undo" in app.text and "Zed" in app.text
        await app.press("enter")
    assert last_command(gm) == "enter Hall"


@pytest.mark.parametrize("size", [(36, 12), (80, 24), LARGE])
async def test_players_get_the_passage_and_none_of_the_gms_words(gm, size):
    gm.do("enter 3", "read")
    async with running(gm.session, size, watching=True) as app:
        assert app.text.count("The wheel groans.") == 1
        assert "ambush" not in app.text.lower() and "Loft" not in app.text
    assert "ambush" not in str(gm.do("show players").fields)


async def test_a_places_random_table_is_rolled_from_the_page(gm):
    async with running(gm.session) as app:
        await app.press("#", "D", "'Noises", "enter")
        assert "Roll again" in app.text
    assert last_command(gm) == "roll-on Noises"


async def test_the_passage_being_read_stays_in_view_in_a_long_place(gm, tmp_path):
    path = tmp_path / "long.md"
    filler = "\n\n".join(f"Paragraph {number}." for number in range(40))
    hooks = " ".join(f"Trap {number}: `hurt party {number}`." for number in range(1, 31))
    path.write_text(
        f"# Long\n\n## Hall\n> At first.\n\n{filler}\n\n> At last.\n\n{hooks} [[Yard]]\n\n## Yard"
    )
    import_adventure(gm.session, path)
    gm.do("enter Hall", "timer 1h the bell")
    async with running(gm.session, (110, 24)) as app:
        await app.press(">", ">")
        for words in ("│ At last.", "more lines", "HOOKS", "→ Yard", "the bell in"):
            assert words in app.words
        await app.press("h", "1", "2", "enter")
    assert last_command(gm) == "hook 12"


@pytest.mark.parametrize(
    ("passage", "is_large"),
    [
        ("“Run,” she says; it is late…", True),
        ("李雷 waits.", False),
        ("word " * 99, False),
        ("w" * 40, False),
    ],
)
def test_large_letters_are_for_a_passage_that_they_can_spell_and_fit(passage, is_large):
    assert bool(large_lines(passage, Size(140, 15), Look(pixels=True, dark=True))) == is_large


async def test_a_passage_too_long_for_the_players_window_scrolls(gm, tmp_path):
    path = tmp_path / "long.md"
    path.write_text("# Long\n\n> It begins. " + "On it goes. " * 200 + "It ends.")
    import_adventure(gm.session, path)
    gm.do("enter Long", "read", "note one", "note two", "note three")
    async with running(gm.session, watching=True) as app:
        assert "It begins." in app.text and "ends." not in app.text
        await app.press("end")
        assert "ends." in app.text


def test_an_arrival_keeps_no_remark_for_a_recap_to_tell(gm):
    (arrival,) = [event for event in gm.do("enter 3").events if isinstance(event, PlaceEntered)]
    assert (arrival.place, arrival.title) == ("3. Race (ambush)", "Race")


async def test_the_list_of_likely_files_also_takes_a_path(tmp_path, monkeypatch):
    (tmp_path / "notes.md").write_text("# Notes")
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "cave.md").write_text("# The Cave")
    monkeypatch.chdir(tmp_path)
    with Player("generic") as player:
        async with running(player.session) as app:
            await app.press("#")
            assert "notes.md" in app.words
            await app.press("'vault/cave.md", "enter")
        assert player.table.adventure.text == "# The Cave"


@pytest.mark.parametrize(("key", "words"), [("h", "Hooks of"), ("G", "Leave 1. Cellar"), (">", "Read aloud")])
async def test_the_story_goes_on_from_the_box_of_a_passage(gm, key, words):
    async with running(gm.session) as app:
        await app.press(">", key)
        assert words in app.text
        await app.press("escape")
        await app.press("h", "enter")
    assert last_command(gm) == "hook 1"


async def test_enter_alone_does_not_run_a_spent_hook_again(gm):
    gm.do("enter 1", "hook 1", "hook 2", "hook 3 who=Ada")
    before = gm.table
    async with running(gm.session) as app:
        await app.press("h", "enter")
        assert "That hook is spent" in app.text and gm.table == before
        await app.press("enter")
    assert len(gm.table.characters) > len(before.characters)


async def test_no_fight_is_suggested_against_the_fallen(gm):
    gm.do("enter 3", "add Orc hp=3")
    async with running(gm.session, (140, 60)) as app:
        assert "start the fight" in app.words
    gm.do("hurt Orc 30")
    async with running(gm.session, (140, 60)) as app:
        assert "start the fight" not in app.words and "loot the fallen" in app.words


def test_a_hook_of_typed_damage_shows_the_range_of_all_its_parts(gm):
    ahead = outlook(gm.session, Hook(1, "hurt party d4[fire]+d6[cold]", 0))
    assert [row.plain for row in chance_rows(ahead, 40)] == ["2 to 10, mean 6.0"]


@pytest.mark.parametrize("width", [12, 14, 20])
def test_odds_never_wrap_between_a_name_and_its_percentage(gm, width):
    ahead = outlook(gm.session, Hook(1, "save dc=11", 0))
    rows = [row.plain for row in chance_rows(ahead, width)]
    assert rows in (["Ada 50% · Bo 50%"], ["Ada 50%", "Bo 50%"])


async def test_the_keys_of_a_fight_in_an_adventure_take_one_row(tmp_path):
    with mill(tmp_path, "wrm") as gm:
        gm.do("hook 1", "fight")
        async with running(gm.session, LARGE) as app:
            last_row = app.text.rstrip().splitlines()[-1]
            assert "next" in last_row and "attack" in last_row and "end fight" in last_row, app.text
