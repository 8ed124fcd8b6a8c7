from fractions import Fraction

import pytest

from engine.tracker.random_tables.faults import faults_of, row_chances
from engine.tracker.random_tables.reading import dice_of, make_table


def table_of(dice, *labels):
    return make_table("T", [dice, "Result"], [(n, [label, label]) for n, label in enumerate(labels, 2)], 1)


def chances(dice, *labels, mod=0):
    return [str(chance) for chance in row_chances(table_of(dice, *labels), mod).values()]


def faults(dice, *labels):
    return [(fault.line, fault.text) for fault in faults_of(table_of(dice, *labels))]


@pytest.mark.parametrize(
    "label",
    ["1-4", "1–4", "1 — 4", "1−4", "1‑4", "1--4", "1..4", "1 to 4", "01-04", "**1-4**", "'1-4", '="1-4"',
     "1, 2, 3 or 4", "4 or less", "≤4", "<5", "4-", "１～４", "1\u00a0-\u00a04"],
)  # fmt: skip
def test_a_range_is_read_however_it_is_written(label):
    assert chances("d6", label, "5+") == ["2/3", "1/3"]
    assert faults("d6", label, "5+") == []


@pytest.mark.parametrize(
    ("header", "dice"),
    [("1D6", "d6"), ("**2d6**", "2d6"), ("Roll (d%)", "d100"), ("`dice: d8`", "d8"), ("d6 roll", "d6"),
     ("d00", "d100"), ("2d6 + Mind", "2d6"), ("d8+d12", "d8+d12"),
     ("Roll", None), ("Damage", None), ("6", None)],
)  # fmt: skip
def test_which_headers_are_dice(header, dice):
    assert dice_of(header) == dice


def test_zeros_are_the_top_face_of_percentile_dice_and_of_a_d10():
    assert chances("d100", "01-95", "96-00") == ["19/20", "1/20"]
    assert table_of("d%", "01-99", "00").row_for(100).label == "00"
    assert table_of("d100", "00-49", "50-99").row_for(100).label == "00-49"
    assert chances("d10", "1-8", "9-0") == ["4/5", "1/5"]


def test_a_d66_is_a_die_for_each_digit_unless_it_counts_from_one():
    assert chances("d66", "11-26", "31-65", "66") == ["1/3", "23/36", "1/36"]
    assert faults("d66", "11-26", "31-65", "66") == []
    assert chances("d66", "1-22", "23-66") == ["1/3", "2/3"]


def test_chances_follow_the_curve_and_any_modifier():
    assert chances("2d6", "2-6", "7", "8-12") == ["5/12", "1/6", "5/12"]
    assert chances("d6", "1-3", "4-5", "6", mod=2) == ["1/6", "1/3", "1/2"]
    assert chances("d6", "1-3", "4-5", "6", mod=-2) == ["5/6", "1/6", "0"]
    assert row_chances(table_of("d6!", "1-5", "7+")).popitem()[1] == Fraction(1, 6)


@pytest.mark.parametrize(
    "date", ["4-Jan", "Jan-04", "01. Apr", "1/4/2026", "2026-01-04", "04.01.26", "46026", "1/4"]
)
def test_a_range_that_became_a_date_is_named_as_that(date):
    ((line, text),) = faults("d6", date, "5-6")
    assert line == 2
    assert "looks like a date" in text


def test_gaps_overlaps_and_rows_out_of_reach_come_with_their_lines():
    assert faults("d10", "1-2", "5-7", "7-9", "11") == [
        (2, "T has a gap: no row covers 3 to 4."),
        (4, "T has a gap: no row covers 10."),
        (4, "T has an overlap: the rows 5-7 and 7-9 both cover 7."),
        (5, "T has a row that d10 cannot reach: 11."),
    ]
    assert "runs backwards" in faults("d6", "6-1")[0][1]


def test_columns_side_by_side_are_one_table_and_other_columns_join_the_result():
    halves = make_table(
        "T", ["d4", "A", "d4", "A"], [(2, ["1", "a", "3", "c"]), (3, ["2", "b", "4", "d"])], 1
    )
    assert [halves.row_for(total).text for total in (1, 2, 3, 4)] == ["a", "b", "c", "d"]
    wide = make_table("T", ["d1", "Who", "Mood"], [(2, ["1", "A monk", "cross"])], 1)
    assert wide.rows[0].text == "A monk · Mood: cross"
