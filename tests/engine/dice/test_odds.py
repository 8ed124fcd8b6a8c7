from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from engine.dice.expression import parse
from engine.dice.histogram import bars, report
from engine.dice.odds import spread_of
from engine.dice.rolling import roll
from engine.refusal import Malformed
from engine.words import percent


def odds(text):
    return spread_of(parse(text))


class Wanted(Exception):
    pass


def enumerated(text, most_dice=99):
    """Follow every way that a roll can go. Return each total's chance, and that of the ways too long."""
    chances = Counter()
    unknown = Fraction(0)
    paths = [((), Fraction(1))]
    expression = parse(text)
    while paths:
        faces, chance = paths.pop()
        left = list(faces)

        def face(sides, left=left):
            if not left:
                raise Wanted(sides)
            return left.pop(0)

        try:
            chances[roll(expression, face).total] += chance
        except Wanted as wanted:
            (sides,) = wanted.args
            if len(faces) == most_dice:
                unknown += chance
            else:
                paths += [((*faces, n), chance / sides) for n in range(1, sides + 1)]
    return chances, unknown


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        ("d8-d4", d(8) - d(4)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("7d10kl4", d(10).lowest(7, 4)),
        ("2d20kh1-2d20kl1", d(20).highest(2) - d(20).lowest(2)),
        ("(2d6-7)/2", (2 @ d(6) - 7) // 2),
        ("d6*d4", d(6) * d(4)),
        ("12d12", 12 @ d(12)),
    ],
)
def test_equal_to_icepool(text, die):
    assert odds(text).mean == die.mean()
    for total in range(die.min_outcome() - 1, die.max_outcome() + 2):
        assert odds(text).at_least(total) == die.probability(">=", total)


def test_explosions_equal_icepool_within_its_depth():
    die = 2 @ d(6).explode(depth=8) + d(4)
    assert [odds("2d6!+d4").at_least(n) for n in range(45)] == [die.probability(">=", n) for n in range(45)]


atoms = st.sampled_from(["d2", "d3", "2d3", "3d2kh2", "3d3kl1", "2", "d1", "-d4"])
signs = st.sampled_from("+-*")


@given(st.tuples(atoms, signs, atoms, st.sampled_from(["", "/2", "/3"]), signs, atoms))
def test_equal_to_brute_force(parts):
    text = "({}{}{}){}{}{}".format(*parts)
    chances, _ = enumerated(text)
    assert odds(text).mean == sum(total * chance for total, chance in chances.items())
    for target in range(min(chances) - 1, max(chances) + 2):
        assert odds(text).at_least(target) == sum(
            chance for total, chance in chances.items() if total >= target
        )


@pytest.mark.parametrize(
    "text", ["d6!-d4!", "2d3!-d4!+1", "d4!/3+d3!/2", "2*d4!-3*d3!", "(d3!-d4!)/5", "5-d6!", "2d6kh1!-2d4kl1!"]
)
def test_explosions_lie_within_what_brute_force_leaves_open(text):
    chances, unknown = enumerated(text, most_dice=20)
    assert unknown < 1e-6
    for target in range(-12, 13):
        known = sum(chance for total, chance in chances.items() if total >= target)
        assert known <= odds(text).at_least(target) <= known + unknown


def test_opposed_explosions_are_exact():
    # A tie has chance 5/36 + 1/36 of a tie again, which is 1/7. The rest splits evenly.
    assert odds("d6!-d6!").at_least(1) == Fraction(3, 7)
    assert odds("d6!").mean == Fraction(21, 5)


@pytest.mark.parametrize("text", ["100d100", "200d100", "1000d6", "20d100kh10", "100d6!"])
def test_the_documented_sizes_have_odds(text):
    assert 0.4 < odds(text).at_least(round(odds(text).mean)) < 0.6


@pytest.mark.parametrize(
    "text", ["1000d1000", "d1000000", "100d100kh50", "d1000*d1000*d1000", "99d6!kh50", "d6!*d6", "500d6!"]
)
def test_what_would_stall_is_refused(text):
    with pytest.raises(Malformed, match="rolled"):
        report(text, None)


def test_a_far_target_for_exploding_dice_is_refused():
    with pytest.raises(Malformed):
        odds("d6!").at_least(10**9)


@pytest.mark.parametrize("text", ["7", "2d6", "d6*10", "100d100", "d6!", "-d6!", "d6!-d6!", "d2!*0"])
def test_a_histogram_accounts_for_every_roll(text):
    shown = bars(odds(text), 14)
    assert len(shown) <= 14
    assert sum(bar.chance for bar in shown) == 1


def test_a_histogram_states_its_endless_tail():
    assert bars(odds("d6!"), 30)[-1][:2] == ("24 or more", Fraction(1, 6**4))


def test_a_rounded_chance_is_never_a_false_certainty():
    chances = [0, Fraction(1, 10**6), Fraction(99, 200), Fraction(9999, 10**4), 1 - Fraction(1, 10**6), 1]
    assert [percent(Fraction(chance)) for chance in chances] == [
        "0%",
        "<0.01%",
        "49.5%",
        "99.99%",
        ">99.99%",
        "100%",
    ]
