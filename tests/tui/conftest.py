import pytest

from tui.astral import thinking
from tui.astral.stage import widget

HASTE = 10


@pytest.fixture(autouse=True)
def hurried_duels(monkeypatch):
    """A duel's motion runs its whole course, but faster, and the computer moves as soon as it has chosen."""
    timing_of = widget.timing_of
    monkeypatch.setattr(
        widget, "timing_of", lambda scene: widget.Timing(*(seconds / HASTE for seconds in timing_of(scene)))
    )
    monkeypatch.setattr(thinking, "BEAT", 0)
