import pytest

from engine.empress.magic.amounts import amount_at, check_amount, range_at, span_at
from engine.refusal import Malformed


@pytest.mark.parametrize(
    ("text", "level", "dice"),
    [
        ("2d6", 5, "2d6"),
        ("2-8", 5, "2d4"),
        ("level", 5, "5"),
        ("1d6 + level", 5, "d6+5"),
        ("1d4 per level", 3, "3d4"),
        ("1D4/Level", 3, "3d4"),
        ("1d4+1 per level", 3, "d4+3"),
        ("(1d4+1) per 2 levels", 5, "d4+d4+2"),
        ("1 per 3 levels", 2, "0"),
        ("-1 per level", 4, "-4"),
        ("d100 - level", 4, "d100-4"),
        ("25 + 2 per level above 3", 2, "25"),
        ("25 + 2 per level above 3", 6, "31"),
        ("1d6 per level, at most 15d6", 20, "15d6"),
        ("7 per level, at most 20", 3, "20"),
    ],
)
def test_an_amount_at_a_level(text, level, dice):
    assert str(amount_at(text, level)) == dice


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3r", "3 rounds"),
        ("1d", "1 day"),
        ("1h 30min", "90 minutes"),
        ("2d6 turns", "2d6 turns"),
        ("1d4+2 turns", "d4+2 turns"),
        ("2 rounds per level", "8 rounds"),
        ("1 round + 1 round per level", "5 rounds"),
        ("6 turns + 1 per level", "10 turns"),
        ("1 turn + 1 round per level", "104 rounds"),
        ("3 hours per level, at most 8h", "8 hours"),
        ("Until Dawn", "until dawn"),
        ("until broken", "until broken"),
        ("concentration", "concentration"),
        ("concentration, up to 1 turn per level", "concentration, up to 4 turns"),
        ("permanent", "permanent"),
    ],
)
def test_a_length_of_time_at_level_4(text, words):
    assert str(span_at(text, 4)) == words


@pytest.mark.parametrize(
    ("text", "words"), [("Touch", "touch"), ("120'", "120 ft"), ("60 + 10 per level", "90 ft")]
)
def test_a_range_at_level_3(text, words):
    assert range_at(text, 3) == words


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (check_amount, "lots per level", "not an amount"),
        (check_amount, "1 per 0 levels", "not an amount"),
        (check_amount, "d6 per level, at most", "not an amount"),
        (span_at, "2d6", "needs a unit"),
        (span_at, "3 ages", "not a unit"),
        (span_at, "0r", "from 1 second"),
        (span_at, "101 years", "to 100 years"),
        (span_at, "soon", "not a length of time"),
        (range_at, "far", "not a range"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(Malformed, match=cause):
        read(text)
