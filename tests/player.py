"""Plays at a real table on disk, with seeded dice and a fixed date."""

import sys
from datetime import date
from random import Random

import pytest

from engine.refusal import Refusal
from engine.tracker.scene import Scene
from saves.library.samples import samples
from saves.session import Session
from saves.store import tables as shelf

TODAY = date(2026, 3, 5)
PROGRAM = [sys.executable, "-c", "from tui.cli import main; main(prog_name='runetable')"]


class Player:
    def __init__(self, game, name="Test", seed=1):
        self.listing = shelf.create(shelf.free_name(name), game)
        self.random = Random(seed)
        self.session = self._open()

    def _open(self):
        return Session(self.listing, "a test", lambda sides: self.random.randint(1, sides), lambda: TODAY)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()

    def reopen(self):
        self.session.close()
        self.session = self._open()

    @property
    def table(self):
        return self.session.table

    def do(self, *lines):
        """The reply to the last."""
        return [self.session.run(line) for line in lines][-1]

    def refused(self, line):
        """The message. Fails unless the table and its history are as they were."""
        before = self.table, self.session.past.next_number
        with pytest.raises(Refusal) as refusal:
            self.session.run(line)
        assert (self.table, self.session.past.next_number) == before
        return str(refusal.value)

    @property
    def state(self):
        return self.do("show").fields["state"]

    def fields(self, name, *keys):
        (character,) = [one for one in self.state["characters"] if one["name"] == name]
        return tuple(character[key] for key in keys) if len(keys) > 1 else character[keys[0]]

    @property
    def scene(self):
        return Scene(self.table, self.session.context())

    def card(self, who):
        return self.session.game.views.card(self.scene, who)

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
    sample = next(one for one in samples() if one.game == game)
    player = Player(game, sample.name)
    player.do(*filter(None, sample.commands.splitlines()))
    return player
