import asyncio
import threading

import pytest

from engine.astral.computer import review
from tests.tui.driver import key_event, running

MOVES = ("attack dice=1,100", "transform power quickness 30", "attack dice=1,100", "flee")


@pytest.fixture
def may_judge(monkeypatch):
    """The review thinks until this event is set."""
    event = threading.Event()
    swings = review.swings

    def wait_and_judge(*arguments):
        assert event.wait(60)
        return swings(*arguments)

    monkeypatch.setattr(review, "swings", wait_and_judge)
    yield event
    event.set()


@pytest.fixture
def fought(astral):
    astral.duel()
    astral.do(*MOVES)
    return astral


async def type_ahead(app, *keys):
    """Press keys without waiting for the review."""
    for key in keys:
        app.app.post_message(key_event(key))
    while app.app.message_queue_size:
        await asyncio.sleep(0)
    await app.app.typed.join()


async def test_keys_typed_while_the_review_thinks_take_effect_in_order(fought, may_judge):
    async with running(fought.session) as app:
        await type_ahead(app, "p", "v", "end", "up", "up", "enter", "t")
        assert "Thinking…" in app.text
        may_judge.set()
        await app.settle()
        await app.settle()
        assert "unranked duel · turn 2" in app.text and "transforms" in app.text


async def test_escape_leaves_a_review_that_is_thinking_and_drops_the_keys_that_wait(fought, may_judge):
    async with running(fought.session) as app:
        await type_ahead(app, "p", "v", "enter", "escape")
        assert "PAST DUELS" in app.text
        may_judge.set()
        await app.settle()
        assert "PAST DUELS" in app.text and fought.session.table.duel is None


async def test_a_review_still_comes_if_the_table_changes_while_it_thinks(fought, may_judge):
    async with running(fought.session) as app:
        await type_ahead(app, "p", "v", ":", *"wizard", "space", *"Cy", "enter")
        may_judge.set()
        await app.settle()
        assert "costliest" in app.text and "Thinking…" not in app.text
