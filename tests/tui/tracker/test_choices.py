import pytest

from tests.engine.tracker.solo.conftest import GATE, table_with
from tests.tui.driver import running


@pytest.fixture
def gm():
    with table_with(GATE, solo=False) as player:
        player.do("enter 1")
        yield player


def last_command(gm):
    return next(gm.session.past.standing()).command


async def test_the_gm_sees_the_choices_with_their_branches_and_takes_one(gm):
    async with running(gm.session, (140, 45)) as app:
        for words in ("CHOICES", "1 Raise smoke Ada 75%", "Go through to The Yard locked", "Success:"):
            assert words in app.words
        await app.press("|")
        assert "Ada 75%, Bo 50%" in app.words
        await app.press("enter", "down", "enter")
        assert last_command(gm) == "pick 1 who=Bo"
        await app.press("#")
        assert "✓ If not past-dogs: raise smoke" in app.words


async def test_one_key_opens_the_oracle(gm):
    async with running(gm.session) as app:
        await app.press("~", *"unl", "enter")
        assert last_command(gm) == "oracle unlikely"
        assert "30% for a yes" in app.words
