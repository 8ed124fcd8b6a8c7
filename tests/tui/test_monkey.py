"""Random keys, clicks and resizes. An exception fails the test, and so does a stale screen."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from textual import events

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.library import samples, settings
from saves.session import Session
from saves.store import tables
from tests.tui.driver import running
from tests.tui.screens.pretend import pretend_to_share
from tui.dialogs.dialog import Dialog
from tui.tracker.preparing.forecast import ForecastPage
from tui.widgets.keybar import keys_of

HOSTILE = ["'[/]", "'[Fire]", "'李雷e\N{COMBINING ACUTE ACCENT}", "'\"", "'-+5", "'99999"]
KEYS = [
    *"abcdefghijklmnopqrstuvwxyzABCEFHIJLNOPRSTUWXYZ0123456789=+-:?/ !*$[]&%",
    *["enter"] * 16, *["escape"] * 6, *["down"] * 8, *["space"] * 3,
    "up", "left", "right", "tab", "backspace",
    "shift+tab", "shift+down", "pagedown", "end", "home", "f2", "f3", "ctrl+p", "ctrl+o", "ctrl+e", "ctrl+s",
    *HOSTILE,
]  # fmt: skip
# The ways to screens that chance seldom finds.
OPENINGS = {
    "Friday Ladder": [[], ["escape", "p", "v"], ["escape", "p", "enter"]],
    "Duel in progress": [[], ["t"], ["x", "y"], ["o", "y"]],
    "The Sunken Vault": [[], ["b", "'ogre", "ctrl+e"], ["escape", "escape"]],
    "The Cold Barrow": [[], ["N"], ["N", "s"], ["3", "c"]],
    "The Weeping Pass": [[], ["N"], ["N", "s"], [":", "'xp party 60", "enter", "3", "A"]],
}
SIZES = [(80, 24), (140, 45), (100, 30), (81, 36), (200, 60)]
FIRST = int(os.environ.get("MONKEY_FROM", "0"))
SEEDS = int(os.environ.get("MONKEY_SEEDS", "1"))
EVENTS = int(os.environ.get("MONKEY_EVENTS", "120"))


async def send_some_events(app, random):
    """Sends a few random events, and returns how many."""
    if random.random() < 0.15:
        width, height = app.app.size
        x = random.randrange(width)
        y = random.randrange(height)
        await app.pilot.click(offset=(x, y))
        app.app.post_message(events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False))
        return 2
    if random.random() < 0.03:
        await app.pilot.resize_terminal(*random.choice([(30, 9), (2, 2), *SIZES]))
        await app.pilot.resize_terminal(*random.choice(SIZES))
        return 2
    # The screen's own keys lead to the other screens sooner than chance would.
    own = [key.shown for key in keys_of(app.app.screen) if key.shown in KEYS]
    keys = [random.choice(own or KEYS), *random.choices(KEYS, k=random.choice([0, 1, 3, 9]))]
    if isinstance(app.app.screen, Dialog):
        keys.append(random.choice(["escape", "escape", "enter"]))
    await app.press(*keys)
    return len(keys)


def interfere(other, random):
    """Plays a command as another program, often one that pulls something from under the screen."""
    other.catch_up()
    offers = [offer for offer in other.game.offers(other.table, other.context()) if not offer.asks]
    lines = ["undo", "undo", "redo", "next", "end", "fight", "flee", "add Imp hp=3"]
    lines += [offer.line(other.game.verbs) for offer in random.sample(offers, min(4, len(offers)))]
    for who in random.sample(other.table.roster(), min(1, len(other.table.characters))):
        lines += [spell("remove", who.name), spell("hurt", who.name, 9), spell("rename", who.name, "Renamed")]
    with suppress(Refusal):
        other.run(random.choice(lines))


@pytest.mark.parametrize("is_shared", [False, True], ids=["alone", "shared"])
@pytest.mark.parametrize("seed", range(FIRST, FIRST + SEEDS))
@pytest.mark.parametrize("sample", samples.samples(), ids=lambda sample: sample.name)
async def test_the_app_survives_and_every_table_still_opens(sample, seed, is_shared, monkeypatch, tmp_path):
    settings.store(settings.Settings(motion=False))
    pretend_to_share(monkeypatch)
    monkeypatch.chdir(tmp_path)
    random = Random(seed)
    visits = Counter()
    session = Session(samples.create_sample_table(sample), "a test", lambda sides: random.randint(1, sides))
    first, second, *_ = session.table.roster()
    session.run(f'rename "{first.name}" "[Fire] [/]"')
    session.run(f'rename "{second.name}" {"李雷" * 100}')
    if sample.game != "astral" and not session.table.fight and seed % 2 == 1:
        session.run(f'start "{next(iter(session.table.encounters))}"')
    other = Session(session.listing, "another", lambda sides: random.randint(1, sides))
    async with running(session, watching=seed % 10 == 9) as app:
        with monkeypatch.context() as patch:
            patch.setattr(app.app, "exit", lambda: None)
            await app.press(*random.choice(OPENINGS.get(sample.name, [[]])))
            while visits.total() < EVENTS:
                visits[type(app.app.screen).__name__] += await send_some_events(app, random)
                if is_shared and random.random() < 0.5:
                    interfere(other, random)
                    # Left to itself, the app would hear of this at a time that no seed repeats.
                    session.catch_up()
                if random.random() < 0.2 and not isinstance(app.app.screen, ForecastPage):
                    await app.settle()
                    assert app.text == await app.redrawn()
    other.close()
    print(dict(visits))
    for listing in tables.tables():
        Session(listing, "a test")
