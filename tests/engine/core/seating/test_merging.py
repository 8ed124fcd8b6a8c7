"""A secret act's stored changes, made to a table without the act that a seat has undone."""

from engine.core.seat import Seat
from engine.core.seating.merging import merged
from engine.core.table import Table


def with_pat(**fields):
    return Table(seats={"Pat": Seat("Pat", **fields)})


def test_changes_to_different_fields_do_not_clash():
    assert merged(with_pat(waits=True), with_pat(waits=True, requests=2), with_pat()) == (
        with_pat(requests=2),
        False,
    )


def test_in_a_clash_the_later_value_stands():
    assert merged(with_pat(requests=1), with_pat(requests=2), with_pat()) == (with_pat(requests=2), True)


def test_a_list_gains_and_loses_only_what_the_change_added_and_removed():
    tables = (with_pat(grants=tuple(grants)) for grants in ("abc", "bcd", "ab"))
    assert merged(*tables) == (with_pat(grants=("b", "d")), True)


def test_a_change_to_something_that_is_gone_is_left_out():
    assert merged(with_pat(), with_pat(waits=True), Table()) == (Table(), True)
