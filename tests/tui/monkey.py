"""Sends random keys, clicks and resizes to an app, the host's or a guest's."""

import gc
import os
from collections import Counter
from contextlib import contextmanager

from textual import events

from tui.dialogs.dialog import Dialog
from tui.tracker.preparing.forecast import ForecastPage
from tui.widgets.keybar import keys_of

FIRST = int(os.environ.get("MONKEY_FROM", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("MONKEY_SEEDS", "1")))
EVENTS = int(os.environ.get("MONKEY_EVENTS", "30"))

HOSTILE = ["'[/]", "'[Fire]", "'李雷e\N{COMBINING ACUTE ACCENT}", "'\"", "'-+5", "'99999"]
KEYS = [
    *"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789=+-:?/ !*$[]&%#@.,<>\"",
    *["enter"] * 16, *["escape"] * 6, *["down"] * 8, *["space"] * 3,
    "up", "left", "right", "tab", "backspace", "delete", "shift+tab", "shift+down", "pagedown", "pageup",
    "end", "home", "f2", "f3", "f4", "ctrl+p", "ctrl+o", "ctrl+e", "ctrl+s", "ctrl+z",
    *HOSTILE,
]  # fmt: skip
# A key costs more on a large screen, so those come seldom.
SIZES = [*[(80, 24)] * 8, (81, 36), (100, 30), (140, 45), (140, 45), (200, 60)]


@contextmanager
def _collecting_seldom():
    """Collect garbage as seldom as the app does when the command line starts it."""
    before = gc.get_threshold()
    gc.set_threshold(20_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


async def _send_some_events(app, random):
    """Send a few random events, and return how many."""
    width, height = app.app.size
    if random.random() < 0.15:
        x = random.randrange(width)
        y = random.randrange(height)
        await app.pilot.click(offset=(x, y))
        app.app.post_message(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        return 2
    if random.random() < (0.03 if width == 80 else 0.1):
        await app.pilot.resize_terminal(*random.choice([(30, 9), (2, 2), *SIZES[-6:]]))
        await app.pilot.resize_terminal(*random.choice(SIZES))
        return 2
    # The screen's own keys lead to the other screens sooner than chance would.
    own = [key.shown for key in keys_of(app.app.screen) if key.shown in KEYS]
    keys = [random.choice(own or KEYS), *random.choices(KEYS, k=random.choice([0, 1, 3, 9, 15]))]
    if isinstance(app.app.screen, Dialog) and random.random() < 0.7:
        keys.append(random.choice(["escape", "escape", "enter"]))
    await app.press(*keys)
    return sum(len(key) - 1 if key.startswith("'") else 1 for key in keys)


async def _come_to_rest(app):
    """Settle, and stop any forecast, since its figures go on changing, even under a dialog."""
    await app.settle()
    for screen in app.app.screen_stack:
        if isinstance(screen, ForecastPage):
            screen.action_stop()
            await app.settle()


async def let_loose(app, random, interfere=None):
    """Send `EVENTS` events, and count how many each screen got. `interfere` is awaited between them."""
    visits = Counter()
    with _collecting_seldom():
        while visits.total() < EVENTS:
            visits[type(app.app.screen).__name__] += await _send_some_events(app, random)
            if interfere and random.random() < 0.5:
                await interfere()
            if random.random() < 0.2:
                await _come_to_rest(app)
                shown = app.text
                fresh = await app.redrawn()
                assert shown == fresh, f"The screen was stale:\n{shown}\nDrawn afresh:\n{fresh}"
            del app.app.frames[:-1]
    return dict(visits)
