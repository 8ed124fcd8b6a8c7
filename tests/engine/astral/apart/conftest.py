import pytest

from tests.player import Player

SEATS = {"Ada": "Pat", "Bo": "Sam", "Cy": "Kim", "Di": "Lee"}
NOON = 1_800_000_000


class Members(Player):
    """A ladder of four wizards, each of whom has a seat. Its time stands still until a test moves it."""

    def __init__(self, name="Test"):
        self.now = NOON
        super().__init__("astral", name)
        for wizard, seat in SEATS.items():
            self.do(f"wizard {wizard}", f"invite {seat} {wizard}")

    def _open(self):
        session = super()._open()
        session.now = lambda: self.now
        return session

    def act(self, wizard, *lines):
        return self.do(*lines, seat=SEATS[wizard])

    def barred(self, wizard, line):
        return self.refused(line, seat=SEATS[wizard])

    def begin(self, who, rival, options=""):
        """Start a duel from the seats. The challenger has 40, 40, 40 and 30, and moves first."""
        self.act(who, f"challenge {who} {rival} technique=40 power=40 {options}")
        self.act(rival, "accept armor=40 power=40 technique=30 quickness=40")
        self.act(who, "commit armor=40 quickness=30")

    def duel_of(self, wizard):
        return next((duel for duel in self.table.duels if wizard in duel.title.split()), None)


@pytest.fixture
def members():
    with Members() as player:
        yield player


@pytest.fixture
def two_duels(members):
    """Ada is to move against Bo in the table's own duel, and Cy against Di in one apart."""
    members.begin("Ada", "Bo")
    members.begin("Cy", "Di")
    return members
