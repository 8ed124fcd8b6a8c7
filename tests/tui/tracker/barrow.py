"""A table for the tests of the map's screens."""

from saves.exchange.adventures import import_adventure
from tests.engine.tracker.maps.samples import BARROW, UNDRAWN
from tests.player import Player


def barrow(folder, drawn=True):
    """A table with Ada and Bo in the hall, which they reached by the door and the stair."""
    player = Player("wrm", "Thursday")
    player.do("add Ada hp=12 side=party", "add Bo hp=9 side=party")
    path = folder / "barrow.md"
    path.write_text(BARROW if drawn else UNDRAWN)
    import_adventure(player.session, path)
    player.do("enter 1", "enter 2", "enter 3")
    return player
