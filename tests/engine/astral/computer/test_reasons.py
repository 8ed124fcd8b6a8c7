import re

import numpy as np
import pytest

from content.network import analyst
from engine.astral.computer.analysis import Move
from engine.astral.computer.positions import position
from engine.astral.computer.reasons import Owners, why, why_best
from engine.astral.content import STATS
from engine.astral.state import Stance


def stance(*points, **bonuses):
    return Stance(dict(zip(STATS, points, strict=True)), **bonuses)


EVEN = stance(40, 40, 40, 40)


@pytest.fixture
def rules(astral):
    return astral.table.rules


@pytest.mark.parametrize(
    ("mover", "foe", "move", "words"),
    [
        # 60 ahead, a d100 loses or ties in 40 * 41 / 2 of 10,000 ways.
        (stance(40, 100, 40, 40), EVEN, Move("attack"), "Attack hits 92% for about 67 of the 160 points"),
        (stance(9, 9, 9, 9, feint=400), EVEN, Move("attack"), "Feint +400 is sure to take the last 160"),
        (EVEN, stance(200, 1, 1, 1), Move("attack"), "Attack cannot hit."),
        (EVEN, stance(1, 1, 1, 200), Move("dodge"), "Dodge cannot succeed."),
        (EVEN, EVEN, Move("dodge"), "for about +34, cutting their hit chance from 50% to 24%."),
        (EVEN, EVEN, Move("feint"), "for about +67, lifting your"),
        (EVEN, EVEN, Move("confuse"), "10 Technique, cutting their Feint chance from 50% to 40%."),
        (EVEN, stance(40, 40, 10, 40), Move("confuse"), "Confuse works 75%, but does little"),
        (
            stance(40, 40, 60, 40),
            EVEN,
            Move("transform", "technique", "power", 60),
            "Transform 60 Technique to Power, lifting your hit chance from 50% to 92%.",
        ),
        (EVEN, EVEN, Move("transform"), "A pass changes no Stat."),
        (EVEN, EVEN, Move("flee"), "Fleeing gives up the duel"),
    ],
)
def test_each_kind_of_move_has_its_numbers(rules, mover, foe, move, words):
    assert words in why(position(mover, foe), move, rules)


def test_a_transform_that_guards_names_whose_roll_it_cuts(rules):
    now = position(EVEN, stance(40, 100, 40, 40))
    words = why(now, Move("transform", "power", "armor", 40), rules, Owners("Ada's", "Bo's"))
    assert "cutting Bo's" in words


def test_in_any_position_a_lift_goes_up_and_a_cut_goes_down(rules):
    random = np.random.default_rng(0)
    claims = 0
    for _ in range(25):
        now = random.integers(1, 120, (11, 1)).astype(np.float32)
        now[[4, 9, 10]] *= random.random((3, 1)) < 0.3
        worths = analyst(rules).worths(now, depth=1)
        assert "It wins" in why_best(now, worths, rules)
        for worth in worths:
            words = why(now, worth.move, rules)
            assert "nan" not in words
            if claim := re.search(r"(lifting|cutting) .* from [<>]?(\d+)%? to [<>]?(\d+)", words):
                claims += 1
                assert (int(claim[3]) - int(claim[2])) * (1 if claim[1] == "lifting" else -1) >= 0
    assert claims > 100


def test_under_riposte_a_dodge_names_both_of_its_bonuses(rules):
    words = why(position(EVEN, EVEN), Move("dodge"), rules.but(riposte=True))
    assert re.search(r"for about \+34 and \+\d+ next turn, ", words)
