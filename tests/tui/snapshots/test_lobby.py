"""Pictures of what comes before a table."""

import os
from datetime import datetime

import pytest

from tests.tui.astral.story import ladder_after
from tests.tui.snapshots.sizes import SIZES


@SIZES
@pytest.mark.parametrize("keys", [[], ["enter"], ["f2"]], ids=["lobby", "quick-duel", "about"])
def test_first_run(picture, keys, size):
    assert picture(None, keys, size)


@SIZES
def test_lobby(picture, size):
    for day, (names, lines) in enumerate([("plain", 9), ("odd", 14)]):
        with ladder_after(names, lines) as player:
            os.utime(player.session.past.journal.path, (0, datetime(2020, 3, 5 + day, 12).timestamp()))
    assert picture(None, [], size)


def test_too_small(picture):
    assert picture(None, [], (60, 15))
