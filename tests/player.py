"""Plays at a table through a real `Session`, with seeded dice and a fixed date."""

import sys
from datetime import date
from random import Random

import pytest

from engine.refusal import Refusal
from engine.tracker.scene import Scene
from saves.library.samples import samples
from saves.session import Session
from saves.store import tables
from tests import memory

TODAY = date(2026, 3, 5)
PROGRAM = [sys.executable, "-m", "tui"]


class Player:
    in_memory = False
    """Whether a new table has no folder until it is reopened. `conftest.py` sets this for the rule tests."""

    def __init__(self, game, name="Test", seed=1):
        if self.in_memory:
            self.listing = memory.create(name, game)
        else:
            self.listing = tables.create(tables.free_name(name), game)
        self.random = Random(seed)
        self.session = self._open()

    def _open(self):
        return Session(self.listing, "a test", lambda sides: self.random.randint(1, sides), lambda: TODAY)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()

    def reopen(self):
        """Read the table back from real files. One in memory is written out first, and stays on disk."""
        self.session.close()
        if isinstance(self.listing, memory.MemoryListing):
            self.listing = self.listing.write_to_disk()
        self.session = self._open()

    @property
    def table(self):
        return self.session.table

    def do(self, *lines, seat=None):
        """Run each line, as the GM or from a seat, and return the reply to the last."""
        replies = [self.session.run(line, seat=seat) for line in lines]
        return replies[-1]

    def refused(self, line, seat=None):
        """Return the message that refuses a line. The table and its history must be as they were."""
        before = self.table, self.session.past.next_number
        with pytest.raises(Refusal) as refusal:
            self.session.run(line, seat=seat)
        assert (self.table, self.session.past.next_number) == before
        return str(refusal.value)

    @property
    def state(self):
        return self.do("show").fields["state"]

    def fields(self, name, *keys):
        """Return one of a character's fields in `show`, or a tuple of several."""
        (character,) = [who for who in self.state["characters"] if who["name"] == name]
        if len(keys) == 1:
            return character[keys[0]]
        return tuple(character[key] for key in keys)

    @property
    def scene(self):
        return Scene(self.table, self.session.context())

    def card(self, who):
        """Return someone's card, after working out all its odds, so that a fault in any of them shows."""
        scene = self.scene
        card = scene.game.views.card(scene, who)
        standing = [other for other in self.table.roster() if not scene.game.health.is_down(other)]
        foes = [other for other in standing if other.side != who.side]
        for move in card.moves:
            if move.odds and not move.barred and who in standing:
                for foe in foes[:2]:
                    assert all(chance is None or 0 <= chance <= 1 for chance in move.odds(foe))
        return card

    def sheet(self, who):
        return self.session.game.views.sheet(self.scene, who)

    def hints(self):
        return self.session.game.views.hints(self.scene)

    def hinted_lines(self):
        return [hint.line(self.session.game.verbs) for hint in self.hints()]

    def chance(self, line):
        return self.do(f"odds {line}").fields["chance"]

    def duel(self, ada=(40, 40, 40, 30), bo=(40, 40, 30, 40), options=""):
        """Ada challenges Bo. Stats are Armor, Power, Technique, Quickness, and need not be legal."""
        if not self.table.characters:
            self.do("wizard Ada", "wizard Bo")
        self.do(
            f"challenge Ada Bo technique={ada[2]} power={ada[1]} force=yes {options}",
            f"accept armor={bo[0]} power={bo[1]} technique={bo[2]} quickness={bo[3]} force=yes",
            f"commit armor={ada[0]} quickness={ada[3]} force=yes",
        )

    def stats(self, name):
        return self.fields(name, "armor", "power", "technique", "quickness")


def sample_of(game):
    sample = next(sample for sample in samples() if sample.game == game)
    player = Player(game, sample.name)
    lines = [line for line in sample.commands.splitlines() if line]
    player.do(*lines)
    return player
