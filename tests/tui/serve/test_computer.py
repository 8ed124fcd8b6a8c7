"""A table that is served with no GM, at which the hub plays the computer's turns."""

import asyncio

import pytest

from saves import autopilot
from tests.player import Player
from tests.tui.serve.guests import shared, true_view


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(autopilot, "BEAT", 0)


async def comes_to(gm, condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
            gm.session.catch_up()


async def test_a_seat_fights_the_computers_foes():
    with Player("generic") as gm:
        gm.do("add Ada hp=40 side=party init=9", "add Orc x2 attack=2 damage=1 init=1", "invite Pat Ada")
        gm.do("control foes computer", "fight")
        async with shared(gm.listing) as table:
            pat = await table.sit("Pat")
            assert (await pat.act("next")).get("ok")
            await comes_to(gm, lambda: gm.table.fight.round == 2)
            await pat.comes_to_show(true_view(gm.session, "Pat"))
        assert pat.view["my_turn"]
        moves = [entry.command.split()[0] for entry in gm.session.past.standing() if entry.by_computer]
        assert moves == ["next", "attack"] * 2


async def test_a_seat_challenges_a_computer_rival():
    with Player("astral") as gm:
        gm.do("wizard Ada", "wizard Bo", "seat Bo novice", "invite Pat Ada")
        async with shared(gm.listing) as table:
            pat = await table.sit("Pat")
            ack = await pat.act("challenge", who="Ada", rival="Bo", technique="40", power="40")
            assert ack.get("ok"), ack
            await comes_to(gm, lambda: gm.table.duel and gm.table.duel.awaits == "commit")
            await pat.comes_to_show(true_view(gm.session, "Pat"))
        assert "commit" in [action["verb"] for action in pat.view["actions"]]
