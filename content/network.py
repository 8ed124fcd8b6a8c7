"""The duel engine's trained weights. Importing this loads numpy, so it is done only when wanted."""

import os
from functools import cache
from importlib.resources import files

# The matrices are small, and more threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from engine.astral.computer.analysis import Analyst
from engine.astral.computer.network import Network
from engine.astral.content import Rules


@cache
def network() -> Network:
    weights = files("content").joinpath("astral", "network.npz")
    with weights.open("rb") as file, np.load(file) as layers:
        return Network([layers[name] for name in layers])


def analyst(rules: Rules) -> Analyst:
    return Analyst(network(), rules)
