import os
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from tests.player import Player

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
