import tomllib
from importlib.resources import files

import pytest
from textual import events

from tests.engine.tracker.reading import effects, items, names, now
from tests.player import Player
from tests.tui.driver import running


def known(kind):
    entries = tomllib.loads((files("content") / "generic" / f"{kind}.toml").read_text("utf-8"))
    return [entry["name"] for entry in entries.values()]


def shortest(name, among):
    """The fewest letters that start this name and no other."""
    others = [other.lower() for other in among if other != name]
    starts = (name[:size].lower() for size in range(1, len(name) + 1))
    return next(start for start in starts if not any(other.startswith(start) for other in others))


async def within(most, app, *keys):
    assert len(keys) <= most, keys
    await app.press(*keys)


@pytest.fixture
def gm():
    """Ada is acting and selected. Bo and Orc follow."""
    with Player("generic") as player:
        player.do("add Ada hp=20 init=9 side=party attack=+3", "add Bo hp=20 init=6 side=party")
        player.do("add Orc hp=20 init=3", "fight")
        yield player


async def test_the_next_turn_and_undo_take_one_key_and_damage_and_healing_three(gm):
    async with running(gm.session) as app:
        await within(1, app, "space")
        assert now(gm) == (1, "Bo")
        await within(3, app, "-", "7", "enter")
        assert gm.fields("Bo", "hp") == 13
        assert "13/20" in app.text
        await within(3, app, "+", "7", "enter")
        assert gm.fields("Bo", "hp") == 20
        await within(1, app, "u")
        assert gm.fields("Bo", "hp") == 13


async def test_four_of_any_known_monster_take_eight_keys(gm):
    monsters = known("bestiary")
    async with running(gm.session) as app:
        for name in monsters:
            await within(8, app, "n", *shortest(name, monsters), "space", "4", "enter")
            copies = names(gm)[-4:]
            # The Orc at the table already counts as the first of its kind.
            first = 2 if name == "Orc" else 1
            assert copies == [f"{name} {first + more}" for more in range(4)]


async def test_any_known_condition_for_three_rounds_takes_eight_keys(gm):
    conditions = known("conditions")
    async with running(gm.session) as app:
        for name in conditions:
            await within(8, app, "e", *shortest(name, conditions), "space", "3", "enter")
    assert effects(gm, "Ada") == conditions
    gm.do(*["next"] * 8)
    assert effects(gm, "Ada") == conditions
    gm.do("next")
    assert effects(gm, "Ada") == []


async def test_a_monster_is_improvised_in_one_line(gm):
    async with running(gm.session) as app:
        await app.press("n", "'Mudling", "enter", "n", "'Bog thing hp=3d1 hidden", "enter")
        assert names(gm)[3:] == ["Mudling", "Bog thing"]
        assert gm.fields("Bog thing", "hp", "hidden") == (3, True)


async def test_any_of_sixty_rows_is_selected_by_its_number(gm):
    gm.do("add Rat x57 init=1")
    order = gm.state["order"]
    async with running(gm.session) as app:
        # A row reached twice would be unmarked again.
        await app.press(*(f"'{number}m" for number in range(1, 61)))
        assert "60 marked" in app.text
        await app.press("escape", "4", "7")
        assert any("›" in line and order[46] in line for line in app.text.splitlines())


async def test_a_number_typed_after_another_action_starts_afresh(gm):
    gm.do("add Rat x57 init=1")
    async with running(gm.session) as app:
        await app.press("2", "v", "3", "v")
        assert [who["name"] for who in gm.state["characters"] if who["hidden"]] == ["Bo", "Orc"]


async def test_an_action_on_marked_rows_is_one_undo_step(gm):
    before = gm.table
    async with running(gm.session) as app:
        await app.press("m", "3", "m", "-", "5", "enter")
        assert [who["hp"] for who in gm.state["characters"]] == [15, 20, 15]
        await app.press("u")
        assert gm.table == before
        await app.press("1", "*", "e", "'rage 10min +2", "enter")
        assert [effects(gm, name) for name in names(gm)] == [["rage"], ["rage"], []]
        await app.press("u")
        assert gm.table == before


async def test_a_refusal_is_overruled_with_one_key_and_the_log_says_so(gm):
    async with running(gm.session) as app:
        await app.press("space", "1", "d")
        assert "Ada has acted" in app.text
        assert now(gm) == (1, "Bo")
        await app.press("ctrl+o")
        assert now(gm) == (1, "Ada")
        assert "Forced" in app.text


async def test_a_refusal_at_a_prompt_can_be_overruled_too(gm):
    gm.do("hurt Ada 99")
    gm.refused("attack Ada Orc")
    async with running(gm.session) as app:
        await app.press("3", "a", "enter", "ctrl+o")
        assert "Forced" in gm.do("log 1").text


async def test_the_die_prompt_takes_a_called_total_and_the_program_rolls_for_foes(gm):
    gm.do("side-dice party real")
    async with running(gm.session) as app:
        await app.press("3", "a")
        # d20 + 3 against 13.
        assert "55%" in app.text
        await app.press("enter")
        assert "Ada's d20" in app.text
        await app.press("'=13", "enter")
        assert "Ada's d6" in app.text
        await app.press("4", "enter")
        assert gm.fields("Orc", "hp") == 16
        assert "= 13 against 13" in gm.do("log 1").text
        await app.press("s", "'10", "enter")
        assert "Orc saves" in gm.do("log 1").text


async def test_counters_waiting_and_timers_have_keys(gm):
    async with running(gm.session) as app:
        await app.press("F", "1", "k", "'arrows 20", "enter", "k", "enter", "W", "'1h torch out", "enter")
        assert gm.fields("Ada", "counters") == {"arrows": 19}
        assert "torch out in 1h" in app.text
        await app.press("w", "'2h", "enter")
        assert gm.state["clock"] == 7200
        assert "Due: torch out" in app.text


async def test_the_sheet_explains_a_number_and_overrules_it(gm):
    gm.do("effect Ada blessed")
    async with running(gm.session) as app:
        await app.press("enter")
        await app.click("ATTACK ")
        assert "3  their own" in app.text
        assert "+1  blessed" in app.text
        await app.press("enter", "7", "enter")
        assert "Overruled" in app.text
        assert gm.chance("attack Ada Orc") == "4/5"


async def test_the_sheet_stows_and_splits_and_leads_back_to_the_table(gm):
    gm.do("give Ada gold count=10")
    async with running(gm.session) as app:
        await app.press("enter")
        await app.click("gold")
        await app.press("enter", "enter")
        assert items(gm, "Ada") == {"gold": (10, True)}
        await app.press("enter", "'split", "enter")
        assert items(gm, "Bo") == {"gold": (5, True)}
        await app.press("right", "escape", "-", "1", "enter")
        assert gm.fields("Bo", "hp") == 19


async def test_an_encounter_is_prepared_and_started_from_its_page(gm):
    gm.do("end")
    async with running(gm.session) as app:
        await app.press("p", "n", "'Camp", "enter", "'gob 2", "enter", "a", "'ogre", "enter")
        assert "Goblin x2" in app.text
        assert "Ogre" in app.text
        assert len(names(gm)) == 3
        await app.press("enter")
        assert "Start without Orc" in app.text
        await app.press("enter")
        assert names(gm)[3:] == ["Goblin 1", "Goblin 2", "Ogre"]
        assert "round 1" in app.text


async def test_the_log_is_searched_and_a_number_opens_into_its_terms(gm):
    gm.do("effect Ada blessed", "save Ada dc=12 dice=11", *["note nothing happens"] * 70)
    async with running(gm.session) as app:
        await app.press("l", "'ada SAVES")
        assert "d20 [11] + blessed 1 = 12" in app.text
        assert ":save Ada dc=12" in app.text
        await app.press("'zz")
        assert "Nothing matches" in app.text


async def test_opening_a_table_shows_where_you_left_off(gm):
    gm.do("next")
    gm.reopen()
    async with running(gm.session, size=(120, 36)) as app:
        assert "You left off" in app.text
        assert "round 1, Bo's turn" in app.text


async def test_after_a_fight_two_keys_loot_all_the_fallen_and_one_awards_the_party():
    with Player("generic") as gm:
        gm.do("add Ada side=party", "add Rat x2 hp=1", "give foes gold count=4", "fight", "hurt foes 1")
        async with running(gm.session) as app:
            await app.press("F")
            assert "L loots the fallen" in app.text
            assert "round 1" not in app.text.splitlines()[0]
            await app.press("L", "enter", "P", "'30", "enter", "L")
            assert "nothing to take from Rat 1 and Rat 2" in app.text
        assert gm.fields("Ada", "counters") == {"XP": 30}
        assert [(item["name"], item["count"]) for item in gm.fields("Ada", "items")] == [("gold", 8)]


async def test_a_dialog_has_its_keys_again_after_the_book_was_over_it(gm):
    async with running(gm.session) as app:
        await app.press("l", "f3", "escape")
        assert "scroll its details" in app.text


async def test_pasted_lines_are_joined(gm):
    async with running(gm.session) as app:
        await app.press(":")
        app.app.post_message(events.Paste("note first\nand second\n"))
        await app.press("enter")
    assert next(gm.session.past.standing()).command == "note first and second"


async def test_the_encounters_page_sets_the_selected_monster_against_the_party(gm):
    gm.do("prepare Patrol Guard x3", "prepare Patrol Wolf")
    async with running(gm.session) as app:
        await app.press("p", "down", "down")
        assert "THE PARTY STRIKES" in app.text
        assert "9 hp, defense 12" in app.text
