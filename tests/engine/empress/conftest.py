import pytest

from tests.player import Player


class Gm(Player):
    """A GM at an Empress table, with shorthands for what the rule tests do most."""

    def pc(self, name="Ada", class_name="warrior", more="", **scores):
        """Make a character with scores of 10, Luck 7, 10 hit points, and no mark that changes a number."""
        values = {"toughness": 10, "dexterity": 10, "mind": 10, "spirit": 10, "luck": 7, "hp": 10} | scores
        if class_name == "mystic" and "mark=" not in more and "dice=" not in more:
            more += " mark=white-hair"
        options = " ".join(f"{key}={value}" for key, value in values.items() if value is not None)
        return self.do(f"pc {name} class={class_name} {options} {more}")

    def total(self, line):
        return self.do(line).fields["total"]

    def passes(self, line):
        return self.do(line).fields["success"]

    def loss(self, name, *lines, of="hp"):
        """Play some commands, and return how far one of a character's numbers fell."""
        before = self.fields(name, of)
        self.do(*lines)
        return before - self.fields(name, of)

    def rolls_next(self, face):
        """Have every die that the program rolls itself show this face."""
        self.session.roller = lambda sides: face

    def effects(self, name):
        return [effect["name"] for effect in self.fields(name, "effects")]


@pytest.fixture
def gm():
    with Gm("empress") as player:
        yield player


@pytest.fixture
def yard(gm):
    """Post is a foe with 99 hit points and Hit Class 12, who attacks at +0 for a d6."""
    gm.do("add Post hp=99")
    return gm
