import pytest

from tests.player import Player


def pc_line(name="Ada", levels=(4, 3, 3), skills="swords,daggers,bows", talent="sailor", more=""):
    warrior, rogue, mage = levels
    return f"pc {name} warrior={warrior} rogue={rogue} mage={mage} skills={skills} talent={talent} {more}"


class Gm(Player):
    def pc(self, *names, **choices):
        """Make a character. By default she is Ada, 4/3/3, with 10 hit points, Defense 7 and no perks."""
        return self.do(pc_line(*names, **choices))

    def total(self, line):
        return self.do(line).fields["total"]

    def passes(self, line):
        return self.do(line).fields["success"]

    def loss(self, name, *lines):
        before = self.fields(name, "hp")
        self.do(*lines)
        return before - self.fields(name, "hp")


@pytest.fixture
def wrm():
    with Gm("wrm") as player:
        yield player


@pytest.fixture
def yard(wrm):
    """Post is a foe with 99 hit points and Defense 8, who hits for a d6."""
    wrm.do("add Post hp=99 defense=8 attack=9 damage=d6")
    return wrm
