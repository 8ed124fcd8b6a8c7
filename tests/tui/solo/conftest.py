import pytest

from saves import autopilot
from tests.tui.solo.gate import Gate
from tui import others


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(autopilot, "BEAT", 0)
    monkeypatch.setattr(others, "REACTION_TIME", 0)


@pytest.fixture
def gate():
    with Gate() as player:
        yield player
