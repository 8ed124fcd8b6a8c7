import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice.expression import parse
from engine.dice.rolling import roll
from engine.refusal import Malformed


def rolled(text, *faces):
    left = list(faces)
    result = roll(parse(text), lambda sides: left.pop(0))
    assert not left
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [17], 17),
        ("3D6", [1, 2, 6], 9),
        ("d%", [100], 100),
        ("2d6 - 1", [3, 4], 6),
        ("d20+-2", [3], 1),
        ("d8-d4", [2, 4], -2),
        ("4d6kh3", [1, 4, 5, 6], 15),
        ("2d20kl1", [18, 3], 3),
        ("2d6!", [6, 6, 2, 3], 17),
        ("2d6!kh1", [6, 1, 5], 7),
        ("1d6/2", [5], 2),
        ("(d4-4)/2", [1], -2),
        ("2+3*d6", [2], 8),
        ("-(d4+1)", [2], -3),
        ("2d6 − 1", [1, 1], 1),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, *faces).total == total


def test_the_working_shows_every_face():
    assert (
        str(rolled("4d6kh3 - d6! + 2", 1, 4, 5, 6, 6, 2)) == "4d6kh3 [1 dropped, 4, 5, 6] - d6! [6+2] + 2 = 9"
    )
    assert str(rolled("10-(d4+1)", 2)) == "10 - (d4 [2] + 1) = 7"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("2d6+x", '"x" is neither'),
        ("d6 6", "out of place"),
        ("d6+", "ends too soon"),
        ("(d6", "not closed"),
        ("d1!", "never stop"),
        ("d0", "from 1 to"),
        ("0d6", "at least one die"),
        ("2d6kh3", "keep from 1 to 2"),
        ("d6/0", "above 0"),
        ("d6/d6", "above 0"),
        ("d٦", "neither"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d1000001", "1,000,000 sides"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("9999999*9999999", "total"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse(text)


@given(st.text("0123456789d%!khl+-*/() ", max_size=14))
def test_any_text_is_refused_or_rolls_a_whole_number(text):
    with contextlib.suppress(Malformed):
        assert isinstance(roll(parse(text), lambda sides: 1).total, int)
