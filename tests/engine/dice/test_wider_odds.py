"""The odds of kept, rerolled, counted and exploding dice, against icepool and against the roller."""

import os
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from icepool import Die, Pool, d, highest, lowest

from engine.dice.expression import bounds, can_explode, parse
from engine.dice.histogram import bars
from engine.dice.rolling import roll
from engine.dice.spread import NoOdds
from engine.dice.wording import in_words
from engine.refusal import Malformed
from tests.engine.dice.test_odds import enumerated, odds

CASES = int(os.environ.get("FUZZ_CASES", "1500"))
FATE = Die([-1, 0, 1])


def burst(die, faces=None):
    return die.explode(faces, depth=24)


def test_the_stated_chances():
    assert odds("2d10>=8").at_least(1) == Fraction(51, 100)
    # Neither die reaches 9 with chance 7/8 * 8/9.
    assert odds("{d8!,d6!}kh1").at_least(9) == Fraction(2, 9)
    assert odds("d6!>4").mean == Fraction(21, 4)


FINITE = {
    "4d6d1": lambda: d(6).highest(4, 3),
    "4d6dh1": lambda: d(6).lowest(4, 3),
    "4dF+2": lambda: 4 @ FATE + 2,
    "4dFkh2": lambda: FATE.highest(4, 2),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "4d6r1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "4d6ro1kl2": lambda: d(6).reroll([1], depth=1).lowest(4, 2),
    "3d6min2max5": lambda: 3 @ d(6).clip(2, 5),
    "5d10>=8": lambda: 5 @ d(10).map(lambda face: int(face >= 8)),
    "5d10<3": lambda: 5 @ d(10).map(lambda face: int(face < 3)),
    "(1d4)d6": lambda: d(4) @ d(6),
    "(d4-1)dF": lambda: (d(4) - 1) @ FATE,
    "ceil(3d6/4)": lambda: (3 @ d(6) + 3) // 4,
    "floor(d6/2+d4/3)": lambda: (3 * d(6) + 2 * d(4)) // 6,
    "{d8,2d4,d6}kh2": lambda: Pool([d(8), 2 @ d(4), d(6)]).highest(2).sum(),
    "{d20,d12+3}kl1": lambda: lowest(d(20), d(12) + 3),
}
ENDLESS = {
    "2d6!kh1": lambda: burst(d(6)).highest(2),
    "3d6!!kl1": lambda: burst(d(6)).lowest(3),
    "4d6!kh3": lambda: burst(d(6)).highest(4, 3),
    "4d4!kl2": lambda: burst(d(4)).lowest(4, 2),
    "{d8!,d6!}kh1": lambda: highest(burst(d(8)), burst(d(6))),
    "{d12!+1,d6!,7}kh1": lambda: highest(burst(d(12)) + 1, burst(d(6)), 7),
    "{d8!,d6}kl1": lambda: lowest(burst(d(8)), d(6)),
    "2d6!>4": lambda: 2 @ burst(d(6), [5, 6]),
    "2d6!>4kh1": lambda: burst(d(6), [5, 6]).highest(2),
    "d6e1": lambda: burst(d(6), [1]),
    "d6ro1!": lambda: burst(d(6).reroll([1], depth=1)),
    "3d6r1!kh2": lambda: burst(d(6).reroll([1], depth="inf")).highest(3, 2),
    "ceil(d6!>4/3)": lambda: (burst(d(6), [5, 6]) + 2) // 3,
    "(d3)d6!": lambda: d(3) @ burst(d(6)),
    "3d6!!cs>=8": lambda: 3 @ burst(d(6)).map(lambda total: int(total >= 8)),
    "3d10!cs>=8": lambda: (
        3 @ Die([0] * 7 + [1, 1, 2]).explode([2], depth=24).map(lambda sum_: (sum_ + 1) // 2)
    ),
}
OPPOSED = {
    "d6!>4-d6!>4": lambda: burst(d(6), [5, 6]) - burst(d(6), [5, 6]),
    "{d8!,d6!}kh1-d4!": lambda: highest(burst(d(8)), burst(d(6))) - burst(d(4)),
    "(d4!-d6!>4)/2": lambda: (burst(d(4)) - burst(d(6), [5, 6])) // 2,
}


@pytest.mark.parametrize("text", FINITE)
def test_equal_to_icepool(text):
    die = FINITE[text]()
    assert odds(text).mean == die.mean()
    for total in range(die.min_outcome() - 1, die.max_outcome() + 2):
        assert odds(text).at_least(total) == die.probability(">=", total)


@pytest.mark.parametrize("text", ENDLESS)
def test_explosions_equal_icepool_within_its_depth(text):
    die = ENDLESS[text]()
    assert [odds(text).at_least(n) for n in range(24)] == [die.probability(">=", n) for n in range(24)]
    assert abs(odds(text).mean - die.mean()) < 1e-8
    assert sum(bar.chance for bar in bars(odds(text), 16)) == 1


@pytest.mark.parametrize("text", OPPOSED)
def test_opposed_explosions_are_as_near_to_icepool_as_its_depth_allows(text):
    die = OPPOSED[text]()
    for total in range(-20, 20):
        assert abs(odds(text).at_least(total) - die.probability(">=", total)) < 1e-10


@pytest.mark.parametrize(
    "text",
    [
        "1000d100r1",
        "d1000000r1",
        "(d999)d99",
        "(3d6)d99999kl1",
        "{d999!,d998!}kh1",
        "9d20!>9kh1",
        "d999!>500",
        "d6!>4/999999",
    ],
)
def test_what_would_stall_is_refused(text):
    with pytest.raises(NoOdds):
        bars(odds(text), 16)


def any_dice(random, depth=0):
    """Make up a small expression, which is usually well formed."""
    shape = random.choice(["{0}"] * 5 + ["{0}+{1}", "{0}-{1}", "{0}*2", "ceil({0}/2)", "{{{0},{1}}}kh1"])
    if depth == 0:
        return shape.format(any_dice(random, 1), any_dice(random, 1))
    modifiers = ["r1", "ro<3", "min2", "max2", "!", "!!", "!>2", "e1", "kh1", "kl2", "d1", ">=2", "cs=3"]
    dice = random.choice(["", "", "2", "2", "3", "(d2)"]) + random.choice(["d3", "d4", "dF"])
    return dice + "".join(random.sample(modifiers, random.choice([0, 1, 2, 2, 3])))


def test_the_odds_are_those_of_the_roller():
    random = Random(1)
    compared = 0
    for _ in range(CASES // 10):
        text = any_dice(random)
        with suppress(Malformed):
            spread = odds(text)
            chances, unknown = enumerated(text, most_dice=5)
            for target in range(-6, 14):
                known = sum(chance for total, chance in chances.items() if total >= target)
                assert known <= spread.at_least(target) <= known + unknown, text
            compared += 1
    assert compared > CASES / 50


def test_mangled_dice_are_refused_or_hold_together():
    scraps = [*"0123d%!()[]{},#x<>=+-*/ fker", "[[", "]]", "/r ", "cs", "min", "ceil(", "—", "9" * 9, "\x1b"]
    random = Random(2)
    understood = 0
    for _ in range(CASES):
        text = any_dice(random)
        for _ in range(random.choice([0, 1, 1, 3])):
            place = random.randint(0, len(text))
            text = text[:place] + random.choice(scraps) + text[place + random.choice([0, 0, 1]) :]
        try:
            dice = parse(text)
        except Malformed:
            continue
        understood += 1
        assert in_words(dice)
        seed = random.random()
        total, again = (roll(tree, seeded(seed)).total for tree in (dice, parse(str(dice))))
        assert total == again, text
        least, most = bounds(dice)
        assert can_explode(dice) or least <= total <= most, text
    assert understood > CASES / 10


def seeded(seed):
    random = Random(seed)
    return lambda sides: random.randint(1, sides)
