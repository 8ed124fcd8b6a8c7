"""Two wizards on two phones. The hub's dice always fall one short of their highest face."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.async_api import expect

from tests.player import Player
from tests.tui.page.browsing import TELEVISION, Wire, button, current, open_tab, spills_sideways
from tui.astral.stage.figures import figure_of
from tui.serve import arena

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def ladder():
    with Player("astral") as player:
        player.do("wizard Ada", "wizard Bo", "wizard Cy", "invite Pat Ada", "invite Sam Bo")
        yield player


def begin(ladder, *options):
    """Begin a duel in which Ada moves first."""
    ladder.do(" ".join(["challenge Ada Bo technique=40 armor=30", *options]), seat="Pat")
    ladder.do("accept armor=40 power=50 technique=30 quickness=30", seat="Sam")
    ladder.do("commit power=60 quickness=20", seat="Pat")


async def submit(page):
    await page.locator("dialog .submit").tap()
    await expect(page.get_by_role("dialog")).to_be_hidden()


async def test_a_whole_duel_from_the_challenge_to_the_ladder(room, ladder):
    await room.share(ladder)
    wire = Wire()
    pat = await room.sit("Pat", wire=wire)
    sam = await room.sit("Sam")
    television = await room.sit("spectator", TELEVISION)

    await button(pat, "Challenge to a duel").tap()
    await button(pat.get_by_role("dialog"), "Bo").tap()
    for stat, points in {"Armor": "4", "Power": "80", "Technique": "61", "Quickness": "1"}.items():
        await pat.get_by_role("slider", name=stat).fill(points)
    await expect(button(pat, "Place 4 more")).to_be_disabled()
    await button(pat, "Balance with Quickness").tap()
    await button(pat.get_by_role("group", name="Announce"), "Armor").tap()
    assert not await spills_sideways(pat)
    await submit(pat)
    # Power and Quickness are still her secret.
    announced = {"who": "Ada", "rival": "Bo", "technique": "61", "armor": "4", "ranked": "yes"}
    assert wire.acts[0]["args"] == announced

    await button(sam, "Accept the challenge").tap()
    await submit(sam)
    await button(pat, "Commit the last two Stats").tap()
    await submit(pat)
    stats = current(ladder).session.view("Pat").duel.bouts[0].fighters[0].stats
    assert [gauge.value for gauge in stats] == [4, 80, 61, 5]

    await expect(button(pat, "Flee")).to_be_in_viewport()
    await button(pat, re.compile("^Attack")).tap()
    await expect(television.locator(".throw").first).to_contain_text("179")
    await button(sam, "Flee").tap()
    await expect(sam.get_by_role("dialog")).to_contain_text("lose the duel?")
    await submit(sam)
    await expect(television.locator(".verdict")).to_have_text("Ada wins")
    await open_tab(pat, "Ladder")
    await expect(pat.locator(".rung").first).to_contain_text(re.compile("Ada.*1 won"))


async def test_a_move_shows_its_exact_chance_and_a_transform_takes_points(room, ladder):
    begin(ladder)
    await room.share(ladder)
    pat = await room.sit("Pat")
    # Power 60 against Armor 40 fails on 1 + 2 + ... + 80 = 3,240 of the 10,000 pairs of dice.
    await expect(button(pat, re.compile("^Attack"))).to_contain_text("68%")
    await button(pat, "Transform").tap()
    await button(pat, "Quickness to Power").tap()
    await pat.get_by_label("Points").fill("15")
    await submit(pat)
    await expect(pat.locator(".fighter").first.locator("[data-label=Power]")).to_contain_text("75")


async def test_a_draw_needs_the_others_yes(room, ladder):
    begin(ladder)
    await room.share(ladder)
    pat = await room.sit("Pat")
    sam = await room.sit("Sam")
    await button(pat, "Offer a draw").tap()
    await expect(pat.locator(".ask")).to_contain_text("Waiting for Bo")
    await button(sam.locator(".ask"), "Agree").tap()
    await expect(pat.locator(".verdict")).to_have_text("No winner")


async def test_watching_another_duel_puts_ones_own_moves_away(room, ladder):
    begin(ladder)
    ladder.do("wizard Di", "invite Kim Cy", "invite Lee Di")
    ladder.do("challenge Cy Di technique=40 armor=30", seat="Kim")
    await room.share(ladder)
    pat = await room.sit("Pat")
    await button(pat, "Cy against Di").tap()
    await expect(pat.locator(".fighter").first).to_contain_text("Cy")
    await expect(button(pat, "Flee")).to_be_hidden()
    await button(pat, "Ada against Bo").tap()
    await expect(button(pat, "Flee")).to_be_visible()


async def test_a_move_clock_counts_down(room, ladder):
    await room.share(ladder)
    begin(ladder, "clock=10m")
    pat = await room.sit("Pat", own_clock=True)
    due = ladder.session.view("Pat").duel.bouts[0].due
    await pat.clock.set_fixed_time(due - 75)
    await expect(pat.get_by_role("timer")).to_have_text("1:15 left")
    await pat.clock.set_fixed_time(due + 1)
    await expect(pat.get_by_role("timer")).to_have_text("Time is up")


async def test_a_wizard_looks_the_same_as_in_the_app(room, ladder):
    ladder.do(*(f"wizard Guest{number}" for number in range(11)))
    await room.share(ladder)
    pat = await room.sit("Pat")
    sources = await pat.locator(".rung img").evaluate_all("(images) => images.map((image) => image.src)")
    assert len(sources) == 14
    for source in sources:
        fields = dict(parse_qsl(urlsplit(source).query))
        founders = tuple(map(tuple, json.loads(fields["founders"])))
        (wizard,) = (who for who in ladder.table.roster() if who.name == fields["name"])
        in_the_app = figure_of(wizard, ladder.table, ladder.session.content)
        assert arena.figure(wizard.name, fields["tradition"], founders) == in_the_app
