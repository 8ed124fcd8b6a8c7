"""The host's side of seats, by keys. Whatever listens here is on loopback."""

import socket
from urllib.parse import urlsplit

import aiohttp
import pytest
import segno

from engine.games import TITLES
from engine.refusal import Refusal
from saves.library import settings
from saves.session import Session
from tests.engine.core.seating.conftest import seated
from tests.player import Player, sample_of
from tests.tui.astral.story import ladder_after
from tests.tui.driver import running
from tests.tui.screens.pretend import pretend_to_share, token_of
from tests.tui.serve.guests import connect, new_client, until
from tui.dialogs.books.topics import topic_of
from tui.screens.sharing.panel import SharingPanel
from tui.screens.table import TablePage


def on_loopback(port=0):
    settings.store(settings.Settings(motion=False, share_bind="127.0.0.1", share_port=port, share_ssh_port=0))


@pytest.fixture(autouse=True)
def loopback(home):
    on_loopback()


@pytest.fixture
def pretend(monkeypatch):
    return pretend_to_share(monkeypatch)


@pytest.fixture
def gm():
    with seated("generic") as gm:
        yield gm


async def shown(app, words):
    await until(lambda: words in app.text)


async def copied_link(app):
    await shown(app, "copy link")
    await app.press("c")
    link = urlsplit(app.app.clipboard)
    assert link.hostname == "127.0.0.1"
    return link.port, link.fragment


def modules_on_screen(app, width):
    """Read the dialog's code from the colours of its cells, with 1 for black and 0 for white."""
    darkness = {(0, 0, 0): 1, (255, 255, 255): 0}
    panel = app.app.screen.query_one(SharingPanel)
    rows = []
    for y in range((width + 1) // 2):
        cells = [(glyph, run.style) for run in panel.render_line(y) for glyph in run.text][:width]
        rows.append([darkness[style.bgcolor.triplet] for _, style in cells])
        lower = [style.color if glyph == "▄" else style.bgcolor for glyph, style in cells]
        rows.append([darkness[color.triplet] for color in lower])
    return rows[:width]


async def test_one_key_seats_the_party_and_a_guest_comes_talks_and_goes():
    with Player("generic") as gm:
        gm.do("add Ada hp=9 side=party", "add Bo hp=9 side=party", "add Orc hp=9")
        async with running(gm.session) as app, new_client() as client:
            assert "shared" not in app.text and app.app.hosting is None
            await app.press("&")
            port, token = await copied_link(app)
            assert list(gm.table.seats) == ["Ada", "Bo"]
            guest = await connect(client, port, token)
            await shown(app, "● browser")
            await app.press("escape")
            assert "● shared · 1 here" in app.text
            await guest.act("whisper", name="GM", text="I pocket the [gem]")
            await shown(app, 'Ada whispers to the GM: I pocket the [gem]  (" answers)')
            await guest.ws.close()
            await shown(app, "0 here · 1 lost")
            assert '(" answers)' in app.text
            await app.press("&")
            assert "Ada ✗ link lost" in app.words and "Bo ○ not here" in app.words


async def test_a_new_link_sends_the_old_one_away(gm):
    async with running(gm.session) as app, new_client() as client:
        await app.press("&")
        port, token = await copied_link(app)
        # On a busy machine a ping may come before the goodbye, and be read when it is too late to answer.
        guest = await connect(client, port, token, autoping=False)
        await app.press("r", "y")
        assert not (await guest.next("bye"))["retry"]
        await until(lambda: token not in repr(app.app.hosting.status))
        await app.settle()
        assert token not in app.text
        assert (await connect(client, *await copied_link(app))).view


@pytest.mark.parametrize("keys", [["S"], ["escape", "escape", "y"], ["escape", "q"]], ids=" ".join)
async def test_stopping_leaving_and_quitting_each_close_the_door(gm, keys):
    async def assert_closed():
        async with new_client() as client:
            with pytest.raises(aiohttp.ClientConnectorError):
                await connect(client, port)

    async with running(gm.session) as app:
        await app.press("&")
        port, _ = await copied_link(app)
        if "q" not in keys:
            await app.press(*keys)
            assert "● shared" not in app.text
            await assert_closed()
    await assert_closed()


async def test_a_taken_port_gets_a_sentence(gm):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        on_loopback(taken)
        async with running(gm.session) as app:
            await app.press("&")
            assert f"Port {taken} is taken" in app.text
            port, _ = await copied_link(app)
            assert port != taken


async def test_play_goes_on_when_sharing_cannot_start():
    on_loopback(70_000)
    with Player("generic") as gm:
        gm.do("add Ada hp=9 side=party")
        async with running(gm.session) as app:
            await app.press("&")
            assert "70000 is not a port" in app.text and "try again" in app.text
            await app.press("escape", "-", "'2", "enter")
            assert "● shared" not in app.text
        assert gm.fields("Ada", "hp") == 7 and not gm.table.seats


@pytest.mark.parametrize(
    ("keys", "site", "width"),
    [
        ([], "http://192.168.1.23:8765/", 37),
        (["a", "down", "enter"], "http://100.64.0.7:8765/", 37),
        (["escape", "T", "&"], "http://192.168.1.23:8765/", 37),
        (["a", "'public", "enter", "'https://friday.games.at.the.club.example.org", "enter"], None, 41),
    ],
)
async def test_the_whole_code_is_dark_on_light_on_the_smallest_screen(gm, pretend, keys, site, width):
    link = f"{site or 'https://friday.games.at.the.club.example.org/'}#{token_of('Pat')}"
    async with running(gm.session) as app:
        await app.press("&")
        await app.press(*keys)
        await app.press("c")
        assert app.app.clipboard == link
        code = segno.make_qr(link, error="L")
        assert modules_on_screen(app, width) == [list(row) for row in code.matrix_iter(border=4)]
        await app.press("s")
        assert app.app.clipboard == f"ssh -p 2222 {token_of('Pat')}@{urlsplit(link).hostname}"


async def test_a_bad_public_address_is_refused_in_its_form(gm, pretend):
    async with running(gm.session) as app:
        await app.press("&")
        await app.press("a", "'public", "enter", "'no such/place", "enter")
        assert "cannot be read" in app.text
    assert settings.load().public_address == ""


@pytest.mark.parametrize("game", TITLES)
async def test_every_game_seats_its_players_and_nobody_else(pretend, game):
    with sample_of(game) as gm:
        roster = gm.table.roster()
        players = [who.name for who in roster if getattr(who, "side", "party") == "party"]
        async with running(gm.session) as app:
            await app.press("f5")
            assert "Spectators" in app.text
        assert players and sorted(gm.table.seats) == sorted(players)


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("club Ivo,Jan,Kit", ["Ivo", "Jan", "Kit"]),
        ("challenge Jan Kit technique=40 armor=30", ["Jan", "Kit"]),
    ],
)
async def test_a_long_ladder_seats_only_those_who_are_here(pretend, line, seats):
    with Player("astral") as gm:
        gm.do(*(f"wizard {name}" for name in (*"ABCDEFGH", "Ivo", "Jan", "Kit")), line)
        async with running(gm.session) as app:
            await app.press("&")
            pretend[0].connect()
            await shown(app, token_of(seats[0]))
        assert sorted(gm.table.seats) == seats


@pytest.mark.parametrize(
    ("lines", "keys"),
    [(9, []), (9, ["c", "enter"]), (9, ["p"]), (9, ["p", "enter"]), (10, []), (14, []), (14, ["x", "y"])],
    ids=["ladder", "club", "past", "replay", "challenge", "arena", "aftermath"],
)
async def test_the_key_shares_from_every_page_of_a_ladder(pretend, lines, keys):
    with ladder_after("plain", lines) as gm:
        async with running(gm.session) as app:
            await app.press(*keys)
            await app.press("&", "escape")
            assert "● shared" in app.text


async def test_a_host_who_shares_their_own_duel_asks_and_answers_the_guest(pretend):
    with Player("astral") as gm:
        gm.do("wizard Ann", "wizard Ben", "challenge Ann Ben technique=55 armor=30")
        gm.do("accept armor=40 power=45 technique=35 quickness=30", "commit power=40 quickness=25")
        async with running(gm.session) as app:
            await app.press("&", "escape")
            pretend[0].connect(Ben=("web",))
            await app.press("=")
            assert gm.table.duel.proposal.by == gm.table.duel.challenger.id
            with Session(gm.session.listing, "a guest") as guest:
                guest.run("refuse", seat="Ben")
                guest.run("draw", seat="Ben")
            await shown(app, "y agree")
            await app.press("y")
        assert gm.table.duel is None and gm.table.duels_fought == 1


async def test_where_to_listen_is_remembered_and_guests_are_not_cut_off_unasked(gm, pretend):
    async with running(gm.session) as app:
        await app.press("&")
        await app.press("a", "'every network", "enter")
        assert pretend[0].options.bind == settings.load().share_bind == "0.0.0.0"
        pretend[0].connect(Pat=("ssh",))
        await app.press("a", "'alone", "enter", "n")
        assert pretend[0].options.bind == "0.0.0.0" and "Pat ● ssh" in app.words
        await app.press("a", "'alone", "enter", "y")
        assert pretend[0].options.bind == settings.load().share_bind == "127.0.0.1"


async def test_seats_are_given_changed_and_taken_away(gm, pretend):
    gm.do("add Sam hp=5 side=party")
    async with running(gm.session) as app:
        await app.press("&", "d", "down", "w", "down", "enter")
        seats = gm.table.seats
        assert (seats["Pat"].real_dice, seats["Pat"].waits, seats["Sam"].waits) == (True, False, True)
        assert [who.name for who in gm.table.held_by(seats["Sam"])] == ["Bo"]
        assert [who.name for who in gm.table.held_by(seats["Player 2"])] == ["Sam"]
        await app.press("n", "'Lee", "enter")
        assert "› Lee" in app.text and "Will make a character" in app.text
        await app.press("x", "y")
        assert "Lee" not in gm.table.seats


async def test_the_host_is_told_why_nobody_may_have_come(gm, pretend, monkeypatch):
    monkeypatch.setattr("tui.hosting.LONELY_SECONDS", 0)
    async with running(gm.session) as app:
        await app.press("&")
        await shown(app, "Nobody has arrived.")
        assert "mobile data" in app.text
        await app.press("?")
        assert "firewall may be blocking ports 8765 and 2222" in app.text
        pretend[0].connect(Pat=("ssh",))
        await app.press("escape")
        assert "Nobody has arrived." not in app.text and "Pat ● ssh" in app.words


async def test_a_stray_key_does_not_send_the_guests_away(gm, pretend):
    async with running(gm.session) as app:
        await app.press("&")
        pretend[0].connect(Pat=("web",))
        await app.press("S", "n", "escape", "escape", "n", "q", "n")
        assert "● shared · 1 here" in app.text
        await app.press("&", "S", "y")
        assert "no longer shared" in app.text and "● shared" not in app.text


async def test_the_answer_to_a_whisper_goes_to_the_whisperer(gm):
    async with running(gm.session) as app:
        with Session(gm.session.listing, "a guest") as guest:
            guest.run("say Hello", seat="Pat")
            await shown(app, 'Pat says: Hello  (" answers)')
            guest.run("whisper GM Is it locked?", seat="Sam")
        await shown(app, "Is it locked?  ·  Pat says: Hello")
        await app.press('"', "enter", "'It's not, dc=5", "enter")
    assert next(gm.session.past.standing()).events[0].words() == "The GM whispers to Sam: It's not, dc=5"


@pytest.mark.parametrize(
    ("keys", "is_made"), [(["'approve", "enter"], True), (["'say no", "enter", "enter"], False)]
)
async def test_a_waiting_wizard_is_approved_or_rejected(keys, is_made):
    with Player("astral") as gm:
        gm.do("wizard Ada", "invite Lee", "grant Lee waits=yes")
        async with running(gm.session) as app:
            with Session(gm.session.listing, "a guest") as guest:
                guest.run("wizard Zed", seat="Lee")
            await shown(app, "Lee waits for the GM's yes to: wizard Zed")
            await app.press('"', *keys)
        assert not gm.table.seats["Lee"].waiting
        assert ("Zed" in [who.name for who in gm.table.roster()]) == is_made


@pytest.mark.parametrize(
    ("game", "roll", "command"),
    [
        ("generic", "sav", "save {} dc=12"),
        ("wrm", "rogue", "check {} rogue dl=12"),
        ("empress", "mind save", "save {} mind dc=12"),
    ],
)
async def test_the_marked_are_asked_for_a_roll(game, roll, command):
    with seated(game) as gm:
        async with running(gm.session) as app:
            await app.press("*", "%", f"'{roll}", "enter", "'12", "enter")
        asked = {name: [roll.command for roll in seat.asked] for name, seat in gm.table.seats.items()}
        assert asked == {"Pat": [command.format("Ada")], "Sam": [command.format("Bo")]}


@pytest.mark.parametrize("game", TITLES)
def test_the_verbs_of_seats_have_their_own_topic_and_no_verb_has_none(game):
    with Player(game) as gm:
        topics = {verb.name: topic_of(verb.name) for verb in gm.session.game.verbs.values()}
    assert {topics[name] for name in ("invite", "grant", "whisper", "approve")} == {"Players' seats"}
    assert [name for name, topic in topics.items() if topic == "On this screen"] == []


async def test_news_that_comes_while_the_app_closes_is_dropped(gm, monkeypatch):
    told = []

    def tell_late(page):
        page.app.show_sharing("Pat is here, by browser.")
        page.app.table_unreadable(Refusal("The folder has gone."))
        told.append(page.notice)

    monkeypatch.setattr(TablePage, "on_unmount", tell_late, raising=False)
    async with running(gm.session) as app:
        notice = app.app.screen.notice
    assert told == [notice]
