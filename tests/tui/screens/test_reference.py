"""The rule book, the bestiary and the dice tray."""

import re

import pytest
from msgspec.structs import replace

from engine.tracker.views.matchup import Matchup
from tests.player import Player, sample_of
from tests.tui.driver import running


@pytest.fixture
def wrm():
    with sample_of("wrm") as player:
        yield player


async def test_a_search_lists_names_under_headings_and_the_cursor_passes_over_those(wrm):
    async with running(wrm.session) as app:
        await app.press("b", "'fire")
        assert (
            app.text.index("HAZARDS")
            < app.text.index("SPELLS")
            < app.text.index("BESTIARY")
            < app.text.index("MENTIONED IN")
        )
        visited = []
        for key in ["down"] * 6 + ["up"] * 7:
            await app.press(key)
            visited.append(app.app.screen.rows.cursor)
            assert not re.search(r"[›▶] [A-Z ]+ ─", app.text)
        assert visited[:5] == visited[10:5:-1]
        assert visited[-1] == 1


async def test_a_monster_opens_with_its_numbers(wrm):
    zombie = wrm.session.content.bestiary["zombie"]
    async with running(wrm.session) as app:
        await app.press("b", "'zombie")
        assert "AT A GLANCE" in app.text and f"{zombie.hp} hp, Defense" in app.text


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_a_monster_is_set_against_the_party_and_the_table_stays_as_it_was(size):
    with Player("wrm") as gm:
        gm.do("pc Mira warrior=6 rogue=4 mage=0 skills=swords,bows,riding talent=sailor")
        before = gm.table
        async with running(gm.session, size) as app:
            await app.press("b", "'drake")
            # Its Warrior of 8 cannot miss Defense 9. Her d6 + 6, unskilled, cannot reach 11 and armor 4.
            assert re.search(r"IT STRIKES.*\n.*Mira.* 100% ", app.text)
            assert re.search(r"PARTY STRIKES.*\n.*Mira +Unarmed.* 0% +0%", app.text)
            assert "Defense 15" in app.text
        assert gm.table == before


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_every_monster_can_be_set_against_a_party(game):
    with sample_of(game) as gm:
        scene = gm.session.game.scene(gm.table, gm.session.context())
        for monster in gm.session.content.bestiary.values():
            matchup = Matchup(scene, monster)
            assert matchup.creature.kind == monster.name and matchup.creature.max_hp > 0


async def test_the_tray_ticks_each_total_that_is_enough(wrm):
    async with running(wrm.session) as app:
        await app.press("r", "'3d6", "down", "'16")
        assert re.findall(r"(\d+) +[\d.]+% +[\d.]+% ✓", app.text) == ["16", "17", "18"]


async def test_homebrew_is_checked_as_it_is_typed(wrm):
    async with running(wrm.session, (140, 45)) as app:
        await app.press("b", "'drake", "ctrl+e")
        assert "✓ no faults" in app.text and "FIELDS" in app.text
        await app.press("backspace")
        assert "✗ not ready to save" in app.text and "TO MEND" in app.text
        await app.press('"')
        assert "✓ no faults" in app.text
    assert not wrm.session.packs.names()


@pytest.mark.parametrize(
    ("game", "search", "rows"),
    [
        ("empress", "mystic's casting", ["6 or more 0 1 1 1 2 2 fatigue", "-5 to -3 1 2 3 4 5 6 damage"]),
        ("empress", "casting time table", ["1 30 minutes 2", "6 3 weeks 12"]),
        ("empress", "reactions", ["2 or less Very negative -3", "15 to 18 Positive +1"]),
        ("empress", "xp for each", ["4 80 95", "10 545"]),
        ("empress", "ability modifiers", ["9 to 12 0", "16 to 17 +2"]),
        ("wrm", "spell cost", ["1 1 5 25", "4 8 13 100"]),
        ("astral", "ranks won", ["Loser 10 or more above +3 -3", "Peak under 40, instead +1"]),
        ("generic", "conditions table", ["Condition Meaning", "Blinded"]),
    ],
)
async def test_the_tables_can_be_read_on_a_small_screen(game, search, rows):
    with Player(game) as gm:
        async with running(gm.session) as app:
            await app.press("b", f"'{search}")
            for row in rows:
                assert row in " ".join(app.text.split())


def test_a_table_follows_the_content_and_is_printed_by_the_rules_command():
    with Player("astral") as gm:
        assert "Loser within 9          +2      -2" in gm.do("rules ranks won").text
        content = gm.session.content
        rules = content.rules.but(ranks=content.rules.ranks.but(gap=5, even=4))
        _, ranks = gm.session.game.charts(replace(content, rules=rules))
        assert ("Loser within 4", "+4", "-4") in ranks.rows
