"""What the hub and the web door turn away."""

import asyncio
import json
import socket
import struct
import zlib

import aiohttp
import pytest
from msgspec.structs import replace

from content import artwork
from tests.tui.serve.guests import LOOPBACK, PATIENCE, shared, true_view, until
from tui.serve import web
from tui.serve.limits import Limits
from tui.serve.protocol import Hello, encode


@pytest.mark.parametrize("token", ["", "a" * 16, "Pat", "ünïcode"])
async def test_a_bad_token_gets_a_sentence_and_nothing_else(gm, token):
    async with shared(gm.listing) as table:
        stranger = await table.connect()
        await stranger.ws.send_json({"hello": token})
        while await stranger.read() is not None:
            pass
        assert [message for message in stranger.heard if message] == [
            {"bye": "This invitation is not valid. Ask the host for a new one.", "retry": False}
        ]
        assert (await (await table.sit("Pat")).act("next"))["ok"]


async def test_nothing_is_done_before_a_hello_and_a_seat_cannot_be_swapped(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        stranger = await table.connect()
        await stranger.ws.send_json(pat.message("next"))
        await pat.ws.send_json({"hello": table.hub.tokens["Sam"]})
        for guest in (stranger, pat):
            assert "hello first, and only once" in (await guest.next("bye"))["bye"]
    assert not gm.session.catch_up()


@pytest.mark.parametrize(
    ("seat", "verb", "args"),
    [
        ("spectator", "say", {"text": "Boo"}),
        ("Sam", "next", {}),
        ("Pat", "hurt", {"who": "Orc", "amount": 20}),
        ("Pat", "invite", {"name": "Me", "who": ["Orc"]}),
        ("Pat", "attack", {"who": "Bo", "target": "Orc"}),
        ("Pat", "attack", {"who": "Ada", "target": "Orc", "mod": 20}),
        ("Pat", "attack", {"who": "Ada", "target": "Orc", "dice": ["20", "*"]}),
        ("Pat", "attack", {"who": "Ada", "target": "Orc", "force": True}),
        ("Pat", "attack", {"who": "Ada", "target": "Orc", "luck": "yes"}),
        ("Pat", "attack", {"who": "Ada Orc"}),
        ("Pat", "roll d20", {}),
        ("Pat", "say", {"text": "one\nhurt Orc 20"}),
    ],
)
async def test_each_act_is_authorised_and_is_a_verb_with_its_own_arguments(gm, seat, verb, args):
    async with shared(gm.listing) as table:
        ack = await (await table.sit(seat)).act(verb, **args)
        assert set(ack) == {"ack", "refused"}
        assert not table.server.status().warnings
    assert not gm.session.catch_up()


async def test_a_seat_with_real_dice_sends_their_faces_and_text_stays_text(gm):
    gm.do("grant Pat real-dice=yes")
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        assert "777" in (await pat.act("roll", expr="d1000", dice="777", total=""))["text"]
        words = 'I am 6" tall, <b>and</b> force=yes'
        assert words in (await pat.act("say", text=words))["text"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"next", "cannot be read"),
        (b"[]", "cannot be read"),
        (b'{"hello": "\xff"}', "cannot be read"),
        (b'{"line": "next"}', "unknown field `line`"),
        (b'{"id": "1", "epoch": "", "rev": "1", "verb": "next"}', "rev"),
        (b'{"a":' + b"[" * 8_000 + b"]" * 8_000 + b"}", "cannot be read"),
        (b" " * 16_383 + b"{}", "at most 16,384 bytes"),
    ],
    ids=range(7),
)
async def test_a_message_outside_the_protocol_ends_the_connection_with_its_cause(gm, data, cause):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        await pat.ws.send_bytes(data)
        assert cause in (await pat.next("bye"))["bye"]


async def test_a_huge_message_is_not_read(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        await pat.ws.send_str(" " * 40_000)
        while await pat.read() is not None:
            pass
        assert pat.ws.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        await until(lambda: not table.hub.connections())


@pytest.mark.parametrize("with_pings", [False, True])
async def test_a_flooding_guest_is_dropped_and_the_others_play_on(gm, with_pings):
    async with shared(gm.listing, Limits(burst=10, rate=0.5)) as table:
        pat = await table.sit("Pat")
        sam = await table.sit("Sam")
        for _ in range(50):
            await (sam.ws.ping() if with_pings else sam.ws.send_json({}))
        await until(lambda: not table.server.status().seats[1].connected)
        assert (await pat.act("next"))["ok"]
        if not with_pings:
            assert "too many messages" in (await sam.next("bye"))["bye"]


async def test_a_guest_who_lags_is_sent_only_the_latest_view(gm):
    async with shared(gm.listing) as table:
        lagging = table.hub.join("ssh")
        table.hub.receive(lagging, encode(Hello(table.hub.tokens["Sam"])))
        sam = await table.sit("Sam")
        for word in ("one", "two", "three"):
            await sam.act("say", text=word)
        assert json.loads(await anext(lagging.outgoing())) == sam.update


async def test_a_guest_who_stops_reading_is_dropped_and_stalls_nobody(gm):
    async with shared(gm.listing, Limits(backlog=8, burst=100_000)) as table:
        sam = await table.sit("Sam")
        pat = await table.sit("Pat")
        long = sam.message("whisper", name="GM", text="la " * 1_300)
        async with asyncio.timeout(PATIENCE):
            # Each resend is answered in full, until every buffer on the way is full.
            while table.server.status().seats[1].connected:
                await sam.ws.send_json(long)
                await asyncio.sleep(0)
        assert (await pat.act("next"))["ok"]
        assert pat.view == true_view(gm.session, "Pat")


async def test_connections_are_limited_and_spectators_cannot_crowd_out_a_player(gm):
    async with shared(gm.listing, Limits(spectators=2, for_a_seat=2)) as table:
        watchers = [await table.sit("spectator") for _ in range(2)]
        third = await table.connect()
        await third.ws.send_json({"hello": table.hub.tokens["spectator"]})
        assert "no room" in (await third.next("bye"))["bye"]
        oldest, _, newest = [await table.sit("Pat") for _ in range(3)]
        assert "too many other places" in (await oldest.next("bye"))["bye"]
        assert (await newest.act("next"))["ok"]
        await watchers[0].next("view")


async def test_strangers_give_way_to_newcomers_and_cannot_linger(gm):
    async with shared(gm.listing, Limits(strangers=2, heartbeat=0.1, silence=1)) as table:
        first, second = [await table.connect() for _ in range(2)]
        await table.sit("Pat")
        assert "no room" in (await first.next("bye"))["bye"]
        assert "heard nothing" in (await second.next("bye"))["bye"]


@pytest.mark.parametrize("limits", [Limits(silence=0.2), Limits(strangers=1, silence=2 * PATIENCE)])
async def test_a_caller_that_asks_for_nothing_is_hung_up_on(gm, limits):
    async with shared(gm.listing, limits) as table:
        reader, first = await asyncio.open_connection("127.0.0.1", table.server.port)
        _, second = await asyncio.open_connection("127.0.0.1", table.server.port)
        assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
        first.close()
        second.close()


async def test_what_is_not_http_leaves_no_traceback_on_the_host(gm, caplog, capfd):
    async with shared(gm.listing) as table:
        reader, writer = await asyncio.open_connection("127.0.0.1", table.server.port)
        writer.write(b"not a request\r\n\r\n")
        assert b" 400 " in await reader.readline()
        writer.close()
    assert (caplog.text, capfd.readouterr().err) == ("", "")


@pytest.fixture
def page(tmp_path, monkeypatch):
    folder = tmp_path / "page"
    folder.mkdir()
    (folder / "index.html").write_text("<p>The page")
    (folder / "table.js").write_text("start()")
    (folder / "notes.txt").write_text("Not for guests")
    (tmp_path / "outside.html").write_text("Not for guests")
    monkeypatch.setattr(web, "PAGE", folder)


async def test_the_page_is_served_under_a_strict_policy_and_no_other_file_is(gm, page):
    async with shared(gm.listing) as table:
        async with table.get("/") as response:
            assert await response.text() == "<p>The page"
            policy = response.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
            assert "unsafe" not in policy
            assert response.headers["Connection"] == "close"
        async with table.get("/table.js") as response:
            assert response.content_type == "text/javascript"
        for path in ("/notes.txt", "/..%2Foutside.html", "/outside.html"):
            async with table.get(path) as response:
                assert response.status == 404


async def test_only_this_machines_names_are_answered(gm, page):
    statuses = {
        "localhost:9": 200,
        "[::1]:9": 200,
        "192.168.1.23:8765": 200,
        f"{socket.gethostname()}:8765": 200,
        "Table.Example.org": 200,
        "other.example.org": 403,
        "127.0.0.1.example.org": 403,
        "other.example.org@localhost": 403,
        "localhost:x": 403,
    }
    async with shared(gm.listing, options=replace(LOOPBACK, public_address="table.example.org")) as table:
        for host, status in statuses.items():
            async with table.get("/", headers={"Host": host}) as response:
                assert (host, response.status) == (host, status)


async def test_only_the_tables_own_page_may_open_a_socket(gm):
    options = replace(LOOPBACK, public_address="https://table.example.org")
    async with shared(gm.listing, options=options) as table:
        for origin in ("http://other.example.org", "null", "http://127.0.0.1:9"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await table.connect(origin=origin)
        for origin in (f"http://127.0.0.1:{table.server.port}", "https://table.example.org"):
            assert (await table.sit("Pat", origin=origin)).view["seat"] == "Pat"


def pixels_of(png):
    width, height = struct.unpack(">II", png[16:24])
    rows = zlib.decompress(png[png.index(b"IDAT") + 4 : -16])
    assert len(rows) == height * (1 + 4 * width)
    return width, height, rows


async def test_portraits_and_figures_are_drawn_from_their_names(gm):
    robe, color = next(iter(artwork.portraits().robes.items()))
    tradition = next(iter(artwork.wizards().traditions))
    async with shared(gm.listing) as table:
        async with table.get(f"/art/face.png?seed=Ada&creature=false&head=&robe={robe}") as response:
            width, height, rows = pixels_of(await response.read())
        assert (width, height) == (12, 12)
        assert bytes.fromhex(f"{color[1:]}ff") in rows
        async with table.get(f"/art/figure.png?name=Ada&tradition={tradition}") as response:
            assert pixels_of(await response.read())[:2] == (32, 30)
        for path in ("face.png", "face.png?seed=A&creature=7", "figure.png?name=A&tradition=B", "map.png"):
            async with table.get(f"/art/{path}") as response:
                assert response.status == 404
