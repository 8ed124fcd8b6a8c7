from datetime import datetime

import pytest

from saves.library import settings
from tests.tui.driver import matches_snapshot
from tui.app import Runetable
from tui.screens.page import Page


class StoppedClock(datetime):
    @classmethod
    def now(cls, tz=None):
        return cls(2026, 3, 5, 20, 30)


@pytest.fixture
def picture(snap_compare, monkeypatch):
    monkeypatch.setattr("saves.change.datetime", StoppedClock)
    monkeypatch.setattr(Page, "last_dice", "")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    settings.store(settings.Settings(motion=False))

    def compare(session, keys, size, watching=False):
        return matches_snapshot(
            snap_compare, Runetable(session, watching), size, lambda app: app.press(*keys)
        )

    return compare
