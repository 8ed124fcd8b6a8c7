import pytest

from tests.player import Player


@pytest.fixture
def gm():
    """The GM of a fight in which Pat plays Ada, who is first to act, and Sam plays Bo."""
    with Player("generic") as player:
        player.do("add Ada hp=20 side=party", "add Bo hp=20 side=party", "add Orc hp=20 side=foes")
        player.do("fight", "init Ada 20", "init Bo 15", "init Orc 10")
        while player.session.view("spectator").turn != "Ada":
            player.do("next")
        player.do("invite Pat Ada", "invite Sam Bo")
        yield player
