"""A player's page at a table with no GM. The hub's dice always fall one short of their highest face."""

import re

import pytest
from playwright.async_api import expect

from tests.tui.page.browsing import button, open_tab, spills_sideways
from tests.tui.solo.gate import Gate

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_seat_reads_the_story_chooses_and_is_shown_the_ending(room):
    with Gate() as gate:
        gate.do("invite Sam Oda")
        await room.share(gate)
        page = await room.sit("Sam")
        story = page.get_by_role("article", name="The story", exact=True)
        await expect(story).to_contain_text("A wolf lies across the path")
        await expect(button(page, re.compile("^Go through"))).to_contain_text("Not yet")
        stare = button(page, re.compile("^Stare it down"))
        await expect(stare).to_contain_text("67%")
        await stare.tap()
        await button(page.get_by_role("dialog"), "Oda").tap()
        await expect(story).to_contain_text("It slinks away.")
        await button(page, re.compile("^Go through")).tap()
        await expect(page.get_by_role("region", name="The end")).to_contain_text("Home by dark")
        assert not await spills_sideways(page)
        await open_tab(page, "Story")
        await expect(page.get_by_role("article", name="All of the story")).to_contain_text("A wolf lies")
        assert "SECRET" not in await page.content()
