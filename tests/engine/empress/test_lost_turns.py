"""An effect of so many rounds costs so many turns, though initiative is rolled anew each round."""

from itertools import cycle

import pytest

from tests.player import Player


@pytest.mark.parametrize(
    ("first_round", "later_rounds", "back_in"),
    [((6, 1), (1, 6), 4), ((6, 1), (6, 1), 4), ((1, 6), (6, 1), 5), ((1, 6), (1, 6), 5)],
)
def test_three_rounds_of_stinging_eyes_cost_three_turns(first_round, later_rounds, back_in):
    with Player("empress") as gm:
        gm.do("add Ada hp=9 side=party", "add Orc hp=9", "fight dice={},{}".format(*first_round))
        faces = cycle(later_rounds)
        gm.session.roller = lambda sides: next(faces)
        if gm.table.actor.name == "Orc":
            gm.do("next")
        gm.do("effect Orc stinging-eyes for=3r")
        for _ in range(10):
            if gm.table.actor.name != "Orc":
                gm.do("next")
        assert (gm.table.actor.name, gm.table.fight.round) == ("Orc", back_in)
