import pytest

from tests.engine.tracker.adventure.samples import MILL, take_up


@pytest.fixture
def mill(gm):
    """Ada and Bo, at 20 hit points each, in the cellar of the mill."""
    gm.do("add Ada hp=20 side=party", "add Bo hp=20 side=party")
    take_up(gm, MILL)
    gm.do("enter 1")
    return gm
