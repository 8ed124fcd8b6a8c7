import pytest

from tests.player import Player


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    monkeypatch.setattr("tui.guest.page.DOUBLE_PRESS_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture
def gm():
    """A fight in which Pat plays Ada, who is first to act, and Sam plays Bo."""
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party", "add Bo hp=20 side=party", "add Orc hp=20 side=foes")
        player.do("fight", "init Ada 20", "init Bo 15", "init Orc 10")
        while player.table.actor.name != "Ada":
            player.do("next")
        player.do("invite Pat Ada", "invite Sam Bo")
        yield player


@pytest.fixture
def ladder(astral):
    astral.do("wizard Ada", "wizard Bo", "invite Pat Ada", "invite Sam Bo")
    return astral
