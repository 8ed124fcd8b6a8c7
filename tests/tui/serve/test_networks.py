"""What real networks do to a table: sleeping phones, lost acknowledgements, and a host that restarts."""

import asyncio
import gc
from collections import Counter

import pytest
from aiohttp.web import WebSocketResponse

from saves.store.faults import DiskFault
from tests.tui.serve.guests import shared, true_view, until
from tui.serve.connection import Connection
from tui.serve.limits import Limits


def commands_since(gm, number):
    gm.session.catch_up()
    past = gm.session.past
    return [past.entry(each).command for each in range(number, past.next_number)]


def test_both_ends_can_tell_a_dead_line_within_ten_seconds():
    limits = Limits()
    assert 3 * limits.heartbeat < limits.silence < 9.5


async def test_a_sleeping_phone_is_shown_as_away_and_comes_back_current(gm):
    async with shared(gm.listing, Limits(heartbeat=0.1, silence=1)) as table:
        sam = await table.sit("Sam")
        answering = asyncio.create_task(sam.next("bye"))
        pat = await table.sit("Pat", autoping=False)
        await until(lambda: not table.server.status().seats[0].connected)
        assert table.server.status().seats[1].connected == ("web",)
        assert {} in sam.heard
        answering.cancel()
        assert (await pat.next("bye"))["retry"]

        gm.do("hurt Ada 3")
        assert (await table.sit("Pat")).view == true_view(gm.session, "Pat") != pat.view


async def test_answering_each_heartbeat_keeps_a_line_open_past_the_silence(gm):
    async with shared(gm.listing, Limits(heartbeat=0.1, silence=1)) as table:
        pat = await table.sit("Pat", autoping=False)
        for _ in range(15):
            assert await pat.read() == {}
            await pat.ws.send_json({})
        assert (await pat.act("next"))["ok"]


async def test_a_hidden_page_stays_here_for_as_long_as_its_browser_answers_pings(gm):
    async with shared(gm.listing, Limits(heartbeat=0.1, silence=1)) as table:
        pat = await table.sit("Pat", autoping=True)
        for _ in range(15):
            assert await pat.read() == {}
        assert table.server.status().seats[0].connected == ("web",)
        await until(lambda: not table.server.status().seats[0].connected)


async def test_fifty_rejoins_leak_nothing(gm):
    def census():
        gc.collect()
        kinds = Counter(type(thing) for thing in gc.get_objects())
        return kinds[Connection], kinds[WebSocketResponse], len(asyncio.all_tasks())

    async with shared(gm.listing) as table:
        sam = await table.sit("Sam")
        before = census()
        for number in range(50):
            pat = await table.sit("Pat")
            if number % 2:
                await pat.ws.close()
            else:
                # The line goes dead with no goodbye.
                pat.ws.get_extra_info("socket").shutdown(2)
        await until(lambda: len(table.hub.connections()) == 1)
        await until(lambda: all(now <= then for now, then in zip(census(), before, strict=True)))
        assert (await sam.act("say", text="Welcome back"))["ok"]


async def test_a_seat_survives_the_hosts_restart_and_an_act_from_before_it_does_not_run_again(gm):
    start = gm.session.past.next_number
    async with shared(gm.listing) as table:
        token = table.hub.tokens["Pat"]
        pat = await table.sit("Pat")
        roll = pat.message("roll", expr="d20")
        assert (await pat.send(roll))["ok"]
        await table.hub.stop()
        assert await pat.next("bye") == {"bye": "The host has stopped sharing the table.", "retry": True}
    async with shared(gm.listing) as table:
        again = await table.connect(token=token)
        assert again.view == pat.view
        assert again.update["rev"] == roll["rev"]
        assert "restarted" in (await again.send(roll))["stale"]
        assert (await again.act("next"))["ok"]
    assert commands_since(gm, start) == ["roll d20", "next"]


async def test_a_resend_after_a_lost_acknowledgement_acts_once_and_gets_the_same_answer(gm):
    start = gm.session.past.next_number
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        roll = pat.message("roll", expr="d1000")
        lost = await pat.send(roll)
        await pat.ws.close()
        again = await table.sit("Pat")
        assert await again.send(roll) == lost
        assert await again.send(roll | {"rev": again.update["rev"]}) == lost
    assert commands_since(gm, start) == ["roll d1000"]


async def test_one_seats_id_does_not_fetch_anothers_answer(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        await pat.send(pat.message("whisper", name="GM", text="I pocket the ring") | {"id": "1"})
        sam = await table.sit("Sam")
        assert "Hello" in (await sam.send(sam.message("say", text="Hello") | {"id": "1"}))["text"]


async def test_a_double_tap_acts_once_even_under_two_ids(gm):
    start = gm.session.past.next_number
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        for tap in [pat.message("roll", expr="d20"), pat.message("roll", expr="d20")]:
            await pat.ws.send_json(tap)
        assert (await pat.next("ack"))["ok"]
        assert "stale" in await pat.next("ack")
    assert commands_since(gm, start) == ["roll d20"]


async def test_in_a_duel_others_talk_makes_no_act_stale_and_a_double_tap_still_acts_once(astral):
    astral.do("wizard Ada", "wizard Bo", "invite Pat Ada", "invite Sam Bo")
    astral.do("challenge Ada Bo technique=25 power=25")
    async with shared(astral.listing) as table:
        pat = await table.sit("Pat")
        astral.do("say Last orders")
        for tap in [pat.message("say", text="Ready"), pat.message("say", text="Ready")]:
            await pat.ws.send_json(tap)
        assert (await pat.next("ack"))["ok"]
        assert "stale" in await pat.next("ack")


async def test_a_stale_act_is_refused_with_a_reason_after_the_view_that_it_missed(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        gm.do("hurt Orc 15")
        start = gm.session.past.next_number
        ack = await pat.act("attack", who="Ada", target="Orc")
        assert set(ack) == {"ack", "stale"}
        assert "The table changed" in ack["stale"]
        assert pat.view == true_view(gm.session, "Pat")
    assert commands_since(gm, start) == []


async def test_a_hidden_move_sends_nothing_and_makes_no_act_stale(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        gm.do("roll d20 secret=yes", "whisper Sam Psst")
        assert (await pat.act("next"))["ok"]
        assert [message["rev"] for message in pat.heard if "view" in message] == [1, 2]


async def test_after_any_command_and_undo_every_client_shows_its_true_view(gm):
    async with shared(gm.listing) as table:
        seats = ["Pat", "Pat", "Sam", "spectator"]
        guests = [await table.sit(seat) for seat in seats]

        async def all_agree():
            for seat, guest in zip(seats, guests, strict=True):
                await guest.comes_to_show(true_view(gm.session, seat))

        for line in ["hurt Ada 4", "whisper Pat Psst", "add Wolf", "remove Bo", "invite Sam Orc", "end"]:
            for step in (line, "undo", "redo", "undo"):
                gm.do(step)
                await all_agree()
        gm.do("give Ada rope")
        await all_agree()
        for verb, args in (("pass", {"who": "Ada", "thing": "rope", "to": "Bo"}), ("undo", {}), ("next", {})):
            assert (await guests[0].act(verb, **args))["ok"]
            await all_agree()


async def test_a_seats_view_is_worked_out_once_for_all_its_connections_and_not_for_an_empty_seat(gm):
    async with shared(gm.listing) as table:
        guests = [await table.sit("spectator") for _ in range(5)]
        asked = []
        view = table.hub.session.view
        table.hub.session.view = lambda seat: asked.append(seat) or view(seat)
        gm.do("next")
        for guest in guests:
            await guest.next("view")
        assert asked == ["spectator"]


@pytest.mark.parametrize("fault", [DiskFault("Could not save (/home/gm)."), KeyError("/home/gm")])
async def test_a_fault_on_the_host_tells_the_guest_nothing_of_it_and_play_goes_on(gm, fault, monkeypatch):
    def fail(*_, **__):
        raise fault

    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        with monkeypatch.context() as patch:
            patch.setattr(table.hub.session, "run", fail)
            refused = (await pat.act("next"))["refused"]
        assert refused.startswith("The host's")
        assert "/home" not in refused
        assert len(table.server.status().warnings) == 1
        assert (await pat.act("next"))["ok"]
