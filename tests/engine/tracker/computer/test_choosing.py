import pytest

from engine.tracker.computer.choosing import next_command
from tests.player import sample_of


@pytest.mark.parametrize("game", ["generic", "wrm", "empress"])
def test_the_computer_plays_a_fight_out_with_lines_that_are_accepted(game):
    with sample_of(game) as gm:
        gm.do("add Brute x2 hp=9")
        if not gm.table.fight:
            gm.do("fight")
        verbs = set()
        for _ in range(60):
            line = next_command(gm.scene)
            gm.do(line)
            verbs.add(line.split()[0])
        assert {"attack", "next"} <= verbs
