"""Random keys, clicks and resizes. Any exception in the app fails the test."""

import os
from random import Random

import pytest

from saves import samples, shelf
from saves.session import Session
from tests.tui.driver import running

KEYS = [
    *"abcdefghijklmnoprstuvwxyzRTMU0123456789=+-:?/ ",
    *["enter"] * 12, *["escape"] * 5, *["down"] * 4, "up", "left", "right", "tab", "backspace",
    "ctrl+p", "end", "home",
    "'[/]", "'[Fire]", "'李雷e\N{COMBINING ACUTE ACCENT}", "'\"", "y",
]  # fmt: skip
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", "1")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("sample", samples.samples(), ids=lambda sample: sample.name)
async def test_the_app_survives_and_every_table_still_opens(sample, seed):
    random = Random(seed)
    session = Session(samples.lay_out(sample), "a test", lambda sides: random.randint(1, sides))
    first, second, *_ = session.table.roster()
    session.run(f'rename "{first.name}" "[Fire] [/]"')
    session.run(f'rename "{second.name}" {"李雷" * 100}')
    async with running(session) as app:
        app.app.action_quit = lambda: None
        for _ in range(12):
            await app.press(*random.choices(KEYS, k=12))
            width, height = app.app.size
            await app.pilot.click(offset=(random.randrange(width), random.randrange(height)))
            if random.random() < 0.3:
                await app.pilot.resize_terminal(*random.choice([(80, 24), (140, 45), (100, 30), (30, 9)]))
    assert [one.fault for one in shelf.tables() if one.fault] == []
