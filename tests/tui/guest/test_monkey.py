"""Random keys at a guest's app, while others play on. Any fault in the app fails the test."""

from contextlib import suppress
from random import Random

import pytest

from engine.refusal import Refusal
from tests.player import sample_of
from tests.tui.guest.seated import seated

KEYS = [
    *["enter"] * 8,
    *["down", "escape"] * 4,
    *("up", "left", "right", "tab", "space", "pagedown", "backspace"),
    *"12345msruynvadtxp?T[",
]
OTHERS = ["next", "undo", "attack", "flee", "decline", "fight", "add Rat hp=3 side=foes", "say Hello"]
ROUNDS = 12


@pytest.mark.parametrize("game", ["astral", "generic", "wrm", "empress"])
async def test_no_keys_break_the_app(game, caplog):
    random = Random(1)
    with sample_of(game) as gm:
        names = ",".join(f'"{who.name}"' for who in gm.table.roster()[:2])
        gm.do(f"invite Pat {names}")
        # The GM's undos must not reach back to the invitation.
        gm.do(*["say Welcome"] * ROUNDS)
        async with seated(gm, "Pat") as pat:
            for _ in range(ROUNDS):
                await pat.press(*random.choices(KEYS, k=8))
                with suppress(Refusal):
                    await pat.others(random.choice(OTHERS))
            await pat.press(*["escape"] * 4, "s", *"Bye", "enter")
            assert b"Bye" in pat.sent[-1]
    assert not caplog.records
