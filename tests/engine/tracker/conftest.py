import pytest

from tests.player import Player


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.fixture
def trio(gm):
    """Ada, Bo and Orc in that order, in round 1, with Ada acting."""
    gm.do(
        "add Ada hp=20 init=9 side=party",
        "add Bo hp=20 init=6 side=party",
        "add Orc hp=20 init=3 temper=plain",
        "fight",
    )
    return gm
