import pytest

from saves.session import Session
from tests.engine.astral.apart.conftest import Members
from tests.tui.driver import running


@pytest.fixture
def club():
    """Ada and Bo duel from their seats. So does Di, against Cy, who is the host's and is to move."""
    with Members() as members:
        members.begin("Ada", "Bo")
        members.begin("Cy", "Di", "clock=1m")
        members.do("uninvite Kim")
        yield members


@pytest.fixture
def host(club):
    with Session(club.listing, "the host", now=lambda: club.now) as session:
        yield session


async def caught_up(app, session):
    session.catch_up()
    await app.settle()
    app.pilot.app.others.mark_seen()


async def test_the_ladder_lists_the_duels_and_any_can_be_played(club, host):
    async with running(host) as app:
        await app.press("escape")
        assert "Ada against Bo, turn 1" in app.text and "Cy against Di, turn 1" in app.text
        await app.press("g", "down", "enter")
        assert "Cy's turn" in app.text and "Cy has until" in app.text
        await app.press("d")
        assert "Di's turn" in app.text
        assert "·" not in [line.strip() for line in app.text.splitlines()]
    assert [duel.turn for duel in host.table.duels] == [1, 2]


async def test_the_arena_stays_with_its_duel_while_another_ends(club, host):
    async with running(host) as app:
        await app.press("g", "down", "enter", "d")
        club.act("Ada", "flee")
        await caught_up(app, host)
        assert "Di's turn" in app.text
        club.act("Di", "flee")
        await caught_up(app, host)
        assert "Cy wins: Di flees" in app.text


async def test_the_host_asks_a_seat_and_answers_one(club, host):
    async with running(host) as app:
        await app.press("g", "down", "enter", "d", "u")
        assert "Cy asks Di for a takeback" in app.text
        club.act("Di", "agree")
        await caught_up(app, host)
        assert "turn 1" in app.text
        await app.press("o")
        assert "Cy asks Di for the coach" in app.text and "Coach:" not in app.text
        club.act("Di", "refuse", "draw")
        await caught_up(app, host)
        await app.press("y")
        assert "Cy and Di agree to a draw" in app.text


async def test_undo_in_one_duel_never_reaches_another(club, host):
    club.do("uninvite Lee", "dodge duel=Cy")
    club.act("Ada", "dodge")
    host.catch_up()
    async with running(host) as app:
        await app.press("g", "down", "enter", "u")
        assert "Di, may Cy take back" in app.text
        await app.press("y")
    assert [duel.turn for duel in host.table.duels] == [2, 1]


async def test_the_host_claims_a_win_on_time(club, host):
    async with running(host) as app:
        await app.press("g", "down", "enter", "d", "w")
        assert "Di still has 1 minute" in app.text
        club.now += 60
        await app.press("w")
        assert "Di runs out of time" in app.text


async def test_the_host_starts_a_duel_beside_the_seats(club, host):
    club.do("draw duel=Cy", "uninvite Lee")
    host.catch_up()
    async with running(host) as app:
        await app.press("escape", "down", "down", "enter", "enter", "enter", "enter")
        assert "turn 1" in app.text and "Ada" not in app.text
    assert [(duel.title, duel.turn) for duel in host.table.duels] == [
        ("Ada against Bo", 1),
        ("Cy against Di", 1),
    ]


async def test_the_spectators_window_goes_from_duel_to_duel(club, host):
    async with running(host, watching=True) as app:
        assert "Ada" in app.text and "Cy" not in app.text
        await app.press("g")
        assert "Cy" in app.text and "Ada" not in app.text
