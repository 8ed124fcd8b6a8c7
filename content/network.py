"""The duel engine's trained weights. Importing this loads numpy, so it is done only when wanted."""

import os
from functools import cache
from importlib.resources import files

# The matrices are small, and more threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from engine.astral.computer.analysis import Analyst
from engine.astral.computer.network import Network
from engine.astral.computer.positions import Array
from engine.astral.content import Rules


def network_file(rules: Rules) -> str:
    """Name the file in `content/astral/` whose network was trained for these optional rules."""
    if rules.riposte:
        return "network-riposte.npz"
    if not rules.feint_chains:
        return "network-no-chains.npz"
    return "network.npz"


def layers_in(file_name: str) -> list[Array]:
    weights = files("content").joinpath("astral", file_name)
    with weights.open("rb") as file, np.load(file) as layers:
        return [layers[name] for name in layers]


@cache
def network(file_name: str = "network.npz") -> Network:
    return Network(layers_in(file_name))


def analyst(rules: Rules) -> Analyst:
    return Analyst(network(network_file(rules)), rules)
