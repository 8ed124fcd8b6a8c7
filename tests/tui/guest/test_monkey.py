"""Random keys, clicks and resizes at a guest's app, while others play on. Any fault fails the test."""

from contextlib import suppress
from random import Random

import pytest

from engine.refusal import Refusal
from tests.player import sample_of
from tests.tui.guest.seated import seated
from tests.tui.monkey import EVENTS, SEEDS, let_loose
from tests.tui.solo.gate import Gate

OTHERS = ["next", "undo", "attack", "flee", "decline", "fight", "add Rat hp=3 side=foes", "say Hello"]
OTHERS += ["approve Pat", "end", "whisper Pat [/]"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["astral", "generic", "wrm", "empress", "solo"])
async def test_no_keys_break_a_guests_app(game, seed, caplog):
    random = Random(f"{game} {seed}")
    with Gate() if game == "solo" else sample_of(game) as gm:
        # One guest in three has no character yet, and may make one.
        played = [] if seed % 3 == 2 else gm.table.roster()[:2]
        gm.do("invite Pat " + ",".join(f'"{who.name}"' for who in played))
        # The GM's undos must not reach back to the invitation.
        gm.do(*["say Welcome"] * (5 + EVENTS // 20))
        # A die that always showed one face would tie WRM's initiative for ever.
        async with seated(gm, "Pat", roll=lambda sides: random.randint(1, sides)) as pat:

            async def interfere():
                with suppress(Refusal):
                    await pat.others(random.choice(OTHERS))

            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(pat.app, "exit", lambda *_, **__: None)
                visits = await let_loose(pat, random, interfere)
            await pat.press(*["escape"] * 4, "s", *"Bye", "enter")
            assert b"Bye" in pat.sent[-1]
    print(game, visits)
    assert not caplog.records
