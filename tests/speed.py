"""What makes every test faster. `pyproject.toml` loads this ahead of the plugins that import Textual."""

import gc
import os

import pytest

# A test may import numpy before content.network can set this, and on a busy machine its threads crawl.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Each key waits for a frame, and sixty a second would leave the processor idle between them.
os.environ.setdefault("TEXTUAL_FPS", "500")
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
