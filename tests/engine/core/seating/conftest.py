import pytest

from tests.player import Player

HEROES = {
    "generic": "add {} hp=10 side=party",
    "wrm": "pc {} warrior=4 rogue=3 mage=3 skills=swords,daggers,bows talent=sailor",
    "empress": "pc {} class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=7 hp=10",
}


def seated(game):
    """Pat plays Ada and Sam plays Bo. Post is a foe with 99 hit points, and Spy is hidden."""
    gm = Player(game)
    gm.do(HEROES[game].format("Ada"), HEROES[game].format("Bo"), "add Post hp=99", "add Spy hidden=yes")
    gm.do("invite Pat Ada", "invite Sam Bo")
    return gm


@pytest.fixture(params=HEROES)
def each(request):
    with seated(request.param) as gm:
        yield gm


@pytest.fixture
def gm():
    """A generic table, where an attack needs a 10 and does a d6."""
    with seated("generic") as gm:
        gm.do("set Post defense=10", "set Ada attack=0 damage=d6 save=0")
        yield gm


@pytest.fixture
def fight(gm):
    """The order is Ada, Spy, Bo and Post."""
    gm.do("init Ada 9", "init Spy 7", "init Bo 5", "init Post 3", "fight")
    return gm


@pytest.fixture
def empress():
    with seated("empress") as gm:
        yield gm


@pytest.fixture
def wrm():
    with seated("wrm") as gm:
        yield gm
