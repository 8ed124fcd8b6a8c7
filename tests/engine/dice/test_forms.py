"""Dice as other tables write them."""

import pytest

from engine.dice.expression import bounds, parse
from engine.dice.first_release import is_later_form
from engine.dice.syntax.pasted import take_apart
from engine.dice.wording import in_words
from engine.refusal import Malformed
from tests.engine.dice.test_expression import rolled


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6k3", [6, 1, 4, 3], 13),
        ("4d6dh1", [6, 1, 4, 3], 8),
        ("2d6ro<3", [2, 1, 5], 6),
        ("2d6r<3", [2, 1, 3, 5], 8),
        ("d10r1r2", [1, 2, 7], 7),
        ("3d6min2max5", [1, 6, 3], 10),
        ("5d10>8", [8, 7, 10, 1, 9], 2),
        ("5d10<8", [8, 7, 10, 1, 9], 2),
        ("2d10!cs>=8", [10, 9, 3], 2),
        ("2d6!!cs>=8", [6, 2, 5], 1),
        ("2d6r1!>4", [1, 5, 1, 2, 3], 10),
        ("d6!max4", [6, 5], 8),
        ("2d6kh1!>4", [5, 2, 6, 1], 12),
        ("{d8!,d6!}kh1", [7, 6, 3], 9),
        ("{d8,d6,d4}dl1", [1, 6, 3], 9),
        ("(1d4)d6", [2, 3, 5], 8),
        ("(d4-1)d6", [1], 0),
        ("(d4+1)d6dl1", [2, 1, 5, 4], 9),
        ("(d4)d6kh2", [1, 5], 5),
        ("ceil(d6/2)", [3], 2),
        ("floor(d6/2+d6/2)", [3, 3], 3),
        ("ceil(-d6/2)", [3], -1),
        ("4dF", [1, 2, 3, 3], 1),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize(
    "spellings",
    [
        ("4d6kh3", "4d6k3", "4d6d1", "4d6dl1", "4D6DL"),
        ("2d6!kh1", "2d6!!kh1", "2d6xk1"),
        ("d6!", "d6x", "d6e6", "d6!6", "d6!=6"),
        ("d6r1", "d6rr1", "d6r=1", "d6r"),
        ("d6min2max5", "d6ma5mi2"),
        ("5d10>=8", "5d10cs>=8", "5d10≥8"),
        ("5d10<>8", "5d10cs!=8"),
        ("d100!", "d%x"),
        ("d20>=15", "d20 >= 15"),
        ("3d6*10", "3d6x10", "3d6 x 10", "3d6X10", "(3d6)x10"),
        ("d10*10", "1d10 x 10"),
        ("d6-1", "d6—1", "d6 ― 1", "d6‑1"),
        ("2d6+1", "/r 2d6+1", "/roll 2d6 [fire] + 1 # a [big] d20", "[[2d6[fire]+1]]", "[[/r 2d6+1 # ow]]"),
    ],
)
def test_spellings_of_one_roll(spellings):
    assert {str(parse(text)) for text in spellings} == {spellings[0]}
    assert [is_later_form(text) for text in spellings[1:]] == [True] * (len(spellings) - 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d10x10", r"1d10\*10 to multiply by 10, or 1d10e10 to explode on 10"),
        ("2 x 1d6", r"2\*d6 to multiply, or d6 alone and roll it 2 times"),
        ("2d6 >= 8", "2d6cs>=8 to count the dice that pass, or 2d6 alone"),
        ("d6r<7", "never stop"),
        ("d2r1r2", "never stop"),
        ("d6!>0", "never stop"),
        ("d6r<6!", "never stop"),
        ("d1000000r<1000000", "hardly stop"),
        ("1000d100!>1", "hardly stop"),
        ("(d1000+1)d6", "1,000 dice"),
        ("(d4!)d6", "cannot explode"),
        ("(d4-2)d6", "could be -1"),
        ("(d4)d6dl1", "drop all"),
        ("4d6d4", "drop fewer than 4"),
        ("{4d6}kh3", "commas"),
        ("{" * 11 + "1" + "}" * 11, "10 deep"),
        ("d6min5max2", "above its max"),
        ("d6min9999999999999", "total"),
        ("4dF!", "do not explode"),
        ("d20+5>=15", "straight after dice"),
        ("2d6 fire", "after a #"),
        ("/gmroll d20", "neither"),
        ("d6 [\x1b[2J]", "control characters|out of place"),
        ("d6 # \x1b[2J", "control characters"),
        ("# only words", "no dice"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d6d1", "4 dice of 6 sides, keeping the highest 3"),
        ("2d6ro<3-1", "2 dice of 6 sides, rerolling less than 3 once, minus 1"),
        ("5d10>=8", "5 dice of 10 sides, counting each that shows 8 or more"),
        ("2d6!>4", "2 dice of 6 sides, rolling again on more than 4 and adding it to that die"),
        ("3d6x10", "3 dice of 6 sides times 10"),
        ("(1d4)d6", "1 die of 4 sides, and then that many dice of 6 sides"),
    ],
)
def test_words(text, words):
    assert in_words(parse(text)) == words


def test_the_working_shows_what_became_of_each_face():
    assert rolled("3d6r1min3kh2", 1, 2, 6, 4).working == "3d6r1min3kh2 [1 rerolled to 2 as 3 dropped, 6, 4]"


def test_several_labels_say_what_they_are_on():
    assert take_apart("2d6 [Fire] + d4[cold] # Ow").note == "2d6 Fire, d4 cold; Ow"


@pytest.mark.parametrize(
    ("text", "ends"),
    [("4dF", (-4, 4)), ("2d6r<3", (6, 12)), ("5d10>=8", (0, 5)), ("(d4)d6", (1, 24)), ("{d8,d4}kl1", (1, 4))],
)
def test_bounds(text, ends):
    assert bounds(parse(text)) == ends
