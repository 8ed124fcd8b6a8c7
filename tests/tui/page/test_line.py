"""The page on a bad network, and in hasty hands."""

import json
import re
from datetime import datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.tui.page.browsing import LAPTOP, Wire, button, current, until

pytestmark = pytest.mark.asyncio(loop_scope="session")

OUT_OF_REACH = "The table is out of reach"


async def attack_the_troll(page):
    await button(page, re.compile("^Sword ")).tap()
    await button(page.get_by_role("dialog"), "Troll").tap()


async def stop_the_clock(page):
    """Stop a page's time and its timers, having first pinned it so that it cannot run past the moment."""
    now = datetime.now()
    await page.clock.set_fixed_time(now)
    await page.clock.pause_at(now)


async def test_silence_is_said_within_ten_seconds_and_the_page_comes_back_current(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", wire=wire, own_clock=True)
    await stop_the_clock(page)
    dead = wire.socket
    wire.loses = lambda message: wire.socket is dead
    gm.do("hurt Mira 3")
    await page.clock.fast_forward(9_900)
    await expect(page.locator("#line")).to_contain_text(OUT_OF_REACH)
    await page.clock.resume()
    await expect(page.locator(".me")).to_contain_text("7/10")
    await expect(page.locator("#line")).to_be_empty()


async def test_a_phone_that_wakes_does_not_wait_on_its_dead_line(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", wire=wire, own_clock=True)
    dead = wire.socket
    wire.loses = lambda message: wire.socket is dead
    gm.do("hurt Mira 3")
    # In a sleep the time of day moves on, and timers do not.
    await stop_the_clock(page)
    await page.clock.set_system_time(datetime.now() + timedelta(hours=1))
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator(".me")).to_contain_text("7/10")


async def test_an_act_whose_acknowledgement_is_lost_is_sent_again_and_counts_once(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", wire=wire)
    wire.loses = lambda message: "ack" in message and len(wire.acts) == 1
    await attack_the_troll(page)
    await until(lambda: current(gm).fields("Troll", "hp") < 40)
    await wire.socket.close()
    await expect(page.get_by_role("dialog")).to_be_hidden()
    first, second = wire.acts
    assert first == second
    assert current(gm).fields("Troll", "hp") == 35


async def test_a_double_tap_acts_once_though_the_answer_comes_between_the_taps(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", LAPTOP, wire=wire, own_clock=True)
    await stop_the_clock(page)
    gm.do("ask Pat check Mira rogue dl=7", "ask Pat check Mira mage dl=7")
    await expect(page.locator(".ask")).to_have_count(2)
    await button(page.locator(".ask"), "Roll").click()
    await expect(page.locator(".ask")).to_have_count(1)
    await expect(page.locator("body")).not_to_contain_class("busy")
    await button(page.locator(".ask"), "Roll").press("Enter")
    await page.clock.run_for(500)
    await button(page, "End my turn").click()
    await expect(button(page, "End my turn")).to_be_hidden()
    assert [act["verb"] for act in wire.acts] == ["answer", "next"]


async def test_a_stale_act_shows_its_reason_and_changes_nothing(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", wire=wire)
    wire.loses = lambda message: "view" in message
    gm.do("hurt Mira 3")
    await attack_the_troll(page)
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The table changed")
    assert current(gm).fields("Troll", "hp") == 40


async def test_talk_is_not_lost_to_a_change_at_the_table(room, gm):
    await room.share(gm)
    wire = Wire()
    page = await room.sit("Pat", LAPTOP, wire=wire)
    await page.get_by_label("Your words").fill("Ouch")
    held = []

    def hold_back_until_it_is_sent(message):
        if "view" in message and not wire.acts:
            held.append(message)
            return True
        if "stale" in message:
            wire.socket.send(json.dumps(held.pop()))
        return False

    wire.loses = hold_back_until_it_is_sent
    gm.do("hurt Mira 3")
    await until(lambda: held)
    await button(page, "Send").click()
    await expect(page.locator(".log .talk")).to_contain_text("Ouch")
    assert len(wire.acts) == 2


async def test_the_page_outlasts_a_restart_of_the_host(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    await room.stop_sharing()
    await expect(page.locator("#line")).to_contain_text("The host has stopped sharing")
    await button(page, "End my turn").tap()
    await expect(page.locator("#notice")).to_contain_text("That was not sent")
    gm.do("hurt Mira 3")
    await room.share(gm)
    await expect(page.locator(".me")).to_contain_text("7/10")
    await attack_the_troll(page)
    await until(lambda: current(gm).fields("Troll", "hp") == 35)


@pytest.mark.parametrize(
    ("token", "sentence"), [("wrong", "This invitation is not valid"), ("", "has no invitation in it")]
)
async def test_a_bad_link_gets_a_sentence(room, gm, token, sentence):
    await room.share(gm)
    page = await room.device()
    await page.goto(room.link(token))
    await expect(page.get_by_role("main")).to_contain_text(sentence)


async def test_a_revoked_seat_gets_a_sentence_and_a_new_link_works_in_the_same_tab(room, gm):
    await room.share(gm)
    page = await room.sit("Pat")
    await button(page, re.compile("^Sword ")).tap()
    room.server.hub.revoke("Pat")
    await expect(page.get_by_role("main")).to_contain_text("withdrawn this invitation")
    await expect(page.locator("body")).not_to_contain_text("Mira")
    await page.goto(room.link(room.server.hub.tokens["Pat"]))
    await expect(page.locator(".me")).to_contain_text("Mira")
