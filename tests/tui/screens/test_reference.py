"""The rule book, the dice tray, and the lists that an advance is picked from."""

import re

import pytest

from tests.player import sample_of
from tests.tui.driver import running


@pytest.fixture
def wrm():
    with sample_of("wrm") as player:
        yield player


async def test_a_search_lists_names_under_headings_and_the_cursor_passes_over_those(wrm):
    async with running(wrm.session) as app:
        await app.press("b", "'fire")
        assert app.text.index("SPELLS") < app.text.index("BESTIARY") < app.text.index("MENTIONED IN")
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


async def test_the_tray_ticks_each_total_that_is_enough(wrm):
    async with running(wrm.session) as app:
        await app.press("r", "'3d6", "down", "'16")
        assert re.findall(r"(\d+) +[\d.]+% +[\d.]+% ✓", app.text) == ["16", "17", "18"]


async def test_an_advance_offers_no_skill_that_is_known(wrm):
    mira = next(who for who in wrm.table.roster() if who.name == "Mira")
    known = next(iter(mira.skills.values()))
    async with running(wrm.session) as app:
        app.app.screen.dialogs.advance(mira)
        await app.settle()
        await app.press("'skill", "enter", f"'{known.name}")
        assert "A new skill" in app.text and "Nothing matches" in app.text
