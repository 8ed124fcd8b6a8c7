import pytest

from engine.dice.expression import bounds, parse
from engine.dice.printed import dice_for_range, read_amount, read_damage, read_hit_points
from engine.dice.rolling import roll
from engine.refusal import Malformed


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        ("1-6", "d6"),
        ("1–6", "d6"),
        ("1 to 3", "d3"),
        ("2-8", "2d4"),
        ("2-7", "d6+1"),
        ("2-6", "2d3"),
        ("3-9", "2d4+1"),
        ("3-18", "3d6"),
        ("4-14", "2d6+2"),
        ("0-3", "d4-1"),
        ("1-8 + 2", "d8+2"),
        ("7 (2d6)", "2d6"),
        ("2d6 + 1 (8)", "2d6 + 1"),
        ("5 (2-8)", "2d4"),
    ],
)
def test_damage_is_read_as_books_print_it(printed, dice):
    reading = read_damage(printed)
    assert reading.dice == dice
    assert reading.remark.endswith(f"is read as {dice}.")


@pytest.mark.parametrize("text", ["12-3", "17/2", "1-6d4", "10-2d6", "d6-1", "2*(3)", "d6+(2)", "-3"])
def test_an_amount_that_is_no_range_stays_arithmetic(text):
    assert read_amount(text) == (text, "")


def test_the_dice_of_every_range_have_its_ends():
    for least in range(40):
        for most in range(least + 1, 130):
            assert bounds(parse(dice_for_range(least, most))) == (least, most)


@pytest.mark.parametrize(
    ("printed", "dice"), [("45/45", "45"), ("22 (5d8)", "22"), ("5d8+5 (27)", "27"), ("2-16", "2d8")]
)
def test_hit_points_are_read_as_books_print_them(printed, dice):
    assert read_hit_points(printed) == (dice, f'"{printed}" is read as {dice}.')


def test_a_sum_that_is_kept_is_worked_out_aloud():
    assert read_hit_points("3+1").remark == '"3+1" is read as arithmetic, which makes 4.'


@pytest.mark.parametrize("text", ["1-4/1-4/2-8", "d8/19-20", "1-6*10"])
def test_what_is_not_one_amount_is_refused(text):
    with pytest.raises(Malformed, match="as one amount"):
        read_damage(text)


@pytest.mark.parametrize(("text", "why"), [("30/45", "30 of 45"), ("1000001", "at most"), ("0", "at least")])
def test_hit_points_that_cannot_be_used_are_refused(text, why):
    with pytest.raises(Malformed, match=why):
        read_hit_points(text)


def test_a_negative_dividend_is_bracketed_so_that_the_working_is_true():
    assert str(roll(parse("3+-12/5"), min)) == "3 + (-12) / 5 = 0"
    assert str(parse("3+-12/5")) == "3+(-12)/5"
