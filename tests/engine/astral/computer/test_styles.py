from collections import Counter

import numpy as np
import pytest

from engine.astral.computer import opponent
from engine.astral.computer.analysis import Move, Worth
from engine.astral.computer.habits import KINDS
from engine.astral.solo import style_of
from tests.engine.astral.computer.test_computer import CONTENT, ENGINE, RULES, position

STYLES = {key: style_of(rival, CONTENT) for key, rival in CONTENT.rivals.items()}


@pytest.fixture(scope="module")
def mixes():
    """Count each rival's moves in the same positions."""
    random = np.random.default_rng(0)
    counts = {key: Counter() for key in STYLES}
    for _ in range(60):
        now = position(*random.integers(20, 60, (2, 4)).tolist(), feint=random.choice([0, 0, 60]))
        worths = ENGINE.worths(now, 1)
        for key, style in STYLES.items():
            chosen = opponent.choose_move(worths, opponent.in_position(style, now, RULES), random)
            counts[key][chosen.move.action] += 1
    return counts


@pytest.mark.parametrize(
    ("rival", "action"),
    [
        ("pell", "attack"),
        ("marrow", "confuse"),
        ("sefa", "dodge"),
        ("vesper", "feint"),
        ("orrin", "transform"),
    ],
)
def test_each_rival_makes_their_own_move_far_more_than_anyone_else(mixes, rival, action):
    others = [mix[action] for key, mix in mixes.items() if key != rival]
    assert mixes[rival][action] >= max(others) + 10


@pytest.mark.parametrize(
    ("rival", "action", "foe"),
    [("marrow", "confuse", (40, 40, 10, 40)), ("sefa", "dodge", (40, 40, 40, 140))],
)
def test_no_rival_is_fond_of_a_futile_move(rival, action, foe):
    likes = opponent.tastes(STYLES[rival], position((40, 40, 40, 40), foe), RULES)
    assert likes[KINDS.index(action), 0] == 0


def test_the_shifter_is_not_content_to_shift_one_point():
    worths = [Worth(Move("transform", points=1), 0.5), Worth(Move("transform", points=30), 0.45)]
    style = STYLES["orrin"].but(overlooks={})
    assert opponent.choose_move(worths, style, np.random.default_rng(0)).move.points == 30
