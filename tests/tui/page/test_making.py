"""An Empress character is made and advanced on a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.player import Player
from tests.tui.page.browsing import button, current, spills_sideways

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_trait_takes_its_detail_and_a_raise_gives_one_skill_two(room):
    with Player("empress") as gm:
        gm.do("invite Lee")
        gm.do("scores", seat="Lee")
        await room.share(gm)
        page = await room.sit("Lee")
        await button(page, re.compile("^Make your own explorer")).tap()
        dialog = page.get_by_role("dialog")
        await button(dialog, re.compile(r"^1\. ")).tap()
        await dialog.get_by_role("textbox", name="Name").fill("Ada")
        await dialog.get_by_role("checkbox", name="Gifted").tap()
        await dialog.get_by_role("radio", name="Ambush").tap()
        await dialog.get_by_role("checkbox", name="Resistant").tap()
        await dialog.get_by_role("textbox", name="which situation").fill("poison")
        await dialog.get_by_text("Weapons", exact=True).tap()
        await dialog.get_by_role("checkbox", name="dagger", exact=True).tap()
        await button(dialog, "One more dagger").tap()
        assert not await spills_sideways(page)
        await button(dialog, "Make your own explorer").tap()
        await expect(dialog).to_be_hidden()
        assert "dagger,dagger" in current(gm).table.seats["Lee"].waiting[0].command
        gm.do("approve Lee")
        assert [held.detail for held in gm.table.present("party")[0].quirks] == ["Ambush", "poison"]

        await button(page, re.compile("^Choose.* raises")).tap()
        for skill in ("Stealth", "Tinker"):
            await dialog.get_by_role("checkbox", name=skill).tap()
        for step in ("One more Stealth", "One more Tinker", "One less Tinker"):
            await button(dialog, step).tap()
        await button(dialog, re.compile("^Choose")).tap()
        await expect(dialog).to_be_hidden()
        current(gm).do("approve Lee")
        assert gm.table.present("party")[0].skills == {"stealth": 3, "tinker": 2}
