"""A player's page at a GM's table. The hub's dice always fall one short of their highest face."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from saves.exchange.adventures import import_adventure
from tests.player import Player
from tests.tui.page.browsing import LAPTOP, TELEVISION, button, current, open_tab, spills_sideways

pytestmark = pytest.mark.asyncio(loop_scope="session")

ADVENTURE = Path(__file__).parents[3] / "content/adventures/the-dry-mile.md"


async def test_an_attack_takes_two_taps_and_shows_its_odds(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    await expect(page.get_by_role("heading", level=1)).to_have_accessible_name("Your turn Mira")
    await button(page, re.compile("^Sword ")).tap()
    dialog = page.get_by_role("dialog", name="Sword")
    # Warrior 4 and the skill's 2 reach Defense 9 on a 3, which is four faces of six.
    await expect(button(dialog, "Troll")).to_contain_text("67%")
    await expect(button(dialog, "Rat")).not_to_contain_text("%")
    await button(dialog, "Troll").tap()
    await expect(dialog).to_be_hidden()
    await expect(page.get_by_role("region", name="Last roll")).to_contain_text("11")
    assert current(gm).fields("Troll", "hp") == 35


async def test_between_fights_checks_come_first_and_a_passage_is_brought_into_view(room, gm):
    gm.do("remove Troll,Rat", "end")
    import_adventure(gm.session, ADVENTURE)
    await room.share(gm)
    page = await room.sit("Pat")
    play = page.get_by_role("region", name="Play")
    await expect(button(play, re.compile("^Warrior "))).not_to_contain_text("%")
    await expect(play.locator("button.action").last).to_contain_text("Nobody to aim at")
    await play.locator("button.action").last.scroll_into_view_if_needed()
    await expect(play.locator(".order")).not_to_be_in_viewport()
    gm.do("enter 1", "read")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ferry Steps")
    await expect(play.locator(".order")).to_be_in_viewport()


async def test_a_seat_that_may_type_real_dice_gives_them_once(room, gm):
    gm.do("grant Pat real-dice=yes")
    await room.share(gm)
    page = await room.sit("Pat")
    await button(page, re.compile("^Sword ")).tap()
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("textbox").fill("4,2")
    await button(dialog, "Troll").tap()
    await expect(dialog).to_be_hidden()
    assert current(gm).fields("Troll", "hp") == 38
    await button(page, re.compile("^Sword ")).tap()
    await expect(dialog.get_by_role("textbox")).to_have_value("")


async def test_ending_a_turn_tells_the_next_player_and_their_screen_reader(room, gm):
    await room.share(gm)
    pat = await room.sit("Pat")
    sam = await room.sit("Sam")
    await open_tab(sam, "Sheet")
    await button(pat, "End my turn").tap()
    await expect(sam).to_have_title("▶ Your turn · Runetable")
    await expect(sam.locator("[aria-live]")).to_contain_text("It is your turn.")
    await expect(button(sam.get_by_role("navigation"), "Play")).to_have_accessible_name(re.compile("new"))
    await expect(pat.locator("[aria-live]")).to_contain_text("It is the turn of Oda.")
    await expect(button(pat, "End my turn")).to_be_hidden()
    # The button that had the focus has gone.
    await expect(pat.get_by_role("region", name="Play")).to_be_focused()


async def test_a_roll_that_the_gm_asks_for_takes_one_tap(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    gm.do("ask Pat check Mira rogue dl=7")
    ask = page.locator(".ask")
    await expect(ask).to_be_in_viewport()
    await button(ask, "Roll").tap()
    await expect(ask).to_be_hidden()
    assert current(gm).session.view("Pat").last_roll.total == 8


async def test_talk_reaches_everyone_and_a_whisper_only_the_gm(room, gm):
    await room.share(gm)
    pat = await room.sit("Pat", LAPTOP)
    sam = await room.sit("Sam", LAPTOP)
    words = pat.get_by_label("Your words")
    await button(pat, "Whisper to the GM").click()
    await words.fill("I pocket the ring")
    await button(pat, "Send").click()
    await expect(words).to_have_value("")
    await button(pat, "To the table").click()
    await words.fill('It\'s "empty", dice=6')
    await button(pat, "Send").click()
    await expect(sam.locator(".log")).to_contain_text('It\'s "empty", dice=6')
    await expect(sam.locator("body")).not_to_contain_text("pocket")
    await expect(pat.locator(".log .whisper")).to_contain_text("I pocket the ring")


async def test_typed_text_and_focus_outlast_updates_and_a_reload(room, gm):
    await room.share(gm)
    page = await room.sit("Pat", LAPTOP)
    words = page.get_by_label("Your words")
    await words.press_sequentially("Run away")
    await words.press("Home")
    gm.do("next", "hurt Mira 3")
    await expect(page.locator(".me")).to_contain_text("7/10")
    await page.keyboard.type("All: ")
    await expect(words).to_have_value("All: Run away")
    await page.reload()
    await expect(words).to_have_value("All: Run away")


async def test_a_refused_form_says_why_and_keeps_what_was_typed(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    await button(page, "Roll dice").tap()
    dialog = page.get_by_role("dialog")
    dice = dialog.locator("input").first
    await dice.fill("2d")
    await button(dialog, "Roll dice").tap()
    await expect(dialog.get_by_role("alert")).to_contain_text(gm.refused("roll 2d", seat="Pat"))
    await expect(dice).to_have_value("2d")
    await dice.fill("2d20")
    await button(dialog, "Roll dice").tap()
    await expect(page.get_by_role("region", name="Last roll")).to_contain_text("38")


async def test_an_open_dialog_follows_the_table(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    await button(page, re.compile("^Sword ")).tap()
    dialog = page.get_by_role("dialog")
    await expect(button(dialog, "Rat")).to_be_visible()
    gm.do("remove Rat")
    await expect(button(dialog, "Rat")).to_be_hidden()
    gm.do("drop Mira sword")
    await expect(dialog).to_contain_text("can no longer be done")
    await expect(button(dialog, "Troll")).to_be_disabled()


async def test_users_text_stays_text_and_stays_on_the_screen(room, gm):
    markup = "<img><u>Orc</u>"
    gm.do(f"add '{markup}' hp=3", f"add {'W' * 40} hp=3", f"note {markup} {'w' * 200}")
    await room.share(gm)
    page = await room.sit("Pat")
    for title in ("Play", "Sheet", "Story", "Table", "Log"):
        await open_tab(page, title)
        assert not await spills_sideways(page), title
    await expect(page.locator(".log")).to_contain_text(markup)
    await expect(page.locator("u, img:not([src])")).to_have_count(0)


@pytest.mark.parametrize("game", ["wrm", "empress"])
async def test_a_newcomer_picks_a_character_and_reads_the_sheet(room, game):
    with Player(game) as gm:
        gm.do("invite Kim")
        await room.share(gm)
        page = await room.sit("Kim")
        await button(page, "A ready-made character").tap()
        await page.get_by_role("dialog").locator("input").fill("Zoë")
        await page.locator(".target").first.tap()
        await expect(page.locator(".ask.waiting")).to_be_visible()
        current(gm).do("approve Kim")
        await open_tab(page, "Sheet")
        await expect(page.get_by_role("heading", name="Zoë")).to_be_visible()
        (sheet,) = gm.session.view("Kim").sheets
        for section in sheet.sections:
            await expect(page.get_by_role("region", name="Sheet")).to_contain_text(section.lines[-1].label)


async def test_a_television_shows_the_story_and_the_map_with_nothing_to_press(room):
    with Player("wrm") as gm:
        import_adventure(gm.session, ADVENTURE)
        gm.do("add Mira hp=9 side=party", "enter 1")
        await room.share(gm)
        page = await room.sit("spectator", TELEVISION)
        gm.do("read")
        (passage,) = gm.session.view("spectator").papers
        await expect(page.locator("#play .passage")).to_contain_text(passage.text)
        await expect(page.locator("#play .passage")).to_be_in_viewport(ratio=1)
        await expect(page.get_by_role("img", name="Ferry Steps (the party is here)")).to_be_in_viewport()
        await expect(page.get_by_role("button")).to_have_count(0)


async def test_a_television_fits_a_crowd(room, gm):
    gm.do("add Hero x5 hp=9 side=party", "add Goblin x14 hp=4 side=foes")
    await room.share(gm)
    page = await room.sit("spectator", TELEVISION)
    await expect(page.locator(".card")).to_have_count(23)
    await expect(page.locator(".card").last).to_be_in_viewport(ratio=1)


async def test_every_control_has_a_name_and_is_large_enough_for_a_thumb(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    for landmark in ("banner", "main", "navigation"):
        await expect(page.get_by_role(landmark)).to_have_count(1)
    for title in ("Play", "Log"):
        await open_tab(page, title)
        controls = await page.locator("button:visible, input:visible").all()
        assert len(controls) > 5
        for control in controls:
            await expect(control).to_have_accessible_name(re.compile(r"\w"))
            box = await control.bounding_box()
            assert min(box["width"], box["height"]) >= 44


async def test_a_character_is_made_in_one_form_that_keeps_its_choices_when_refused(room, gm):
    gm.do("invite Lee")
    await room.share(gm)
    page = await room.sit("Lee")
    await button(page, "Make your own character").tap()
    dialog = page.get_by_role("dialog")
    await dialog.get_by_role("textbox").fill("Ada")
    await dialog.get_by_role("radio", name="Hunter").tap()
    await expect(dialog).to_contain_text("food")
    for skill in ("Swords", "Lore"):
        await dialog.get_by_role("checkbox", name=skill).tap()
    assert not await spills_sideways(page)
    await button(dialog, "Make your own character").tap()
    await expect(dialog.get_by_role("alert")).to_have_text("Choose 3 different skills, not 2.")
    await expect(dialog.get_by_role("alert")).to_be_in_viewport()
    await dialog.get_by_role("checkbox", name="Axes").tap()
    await button(dialog, "Make your own character").tap()
    await expect(dialog).to_be_hidden()
    current(gm).do("approve Lee")
    await expect(button(page, re.compile("^Axes "))).to_be_visible()
