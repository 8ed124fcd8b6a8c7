import gc
import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from tests.player import Player

# A test may import numpy before content.network can set this, and on a busy machine its threads crawl.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Each key waits for a frame, and sixty a second would leave the processor idle between them.
os.environ.setdefault("TEXTUAL_FPS", "500")

RULE_TESTS = [Path(__file__).parent / "engine", Path(__file__).parent / "scenarios"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "25")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    # Drawing makes many small objects, and collecting after each few hundred slows every test of a screen.
    gc.set_threshold(200_000, 5, 10)


def pytest_collection_finish():
    """The modules and the tests themselves last to the end, so the collector need not look at them again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_disk():
    """Only a cut in the power could tell a real `fsync` from this, which still fails on a closed file."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)
        yield


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory, monkeypatch):
    """Give each test a home folder of its own, which is made only when something is written there.

    The rule tests play in memory, so most of them never make it.
    """
    if any(request.path.is_relative_to(folder) for folder in RULE_TESTS):
        monkeypatch.setattr(Player, "in_memory", True)
        folder = tmp_path_factory.getbasetemp() / uuid4().hex
    else:
        folder = request.getfixturevalue("tmp_path") / "home"
    monkeypatch.setenv("RUNETABLE_HOME", str(folder))
    for name in ("NO_COLOR", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def astral():
    with Player("astral") as player:
        yield player
