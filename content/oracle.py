"""Reads the oracle's numbers. They are no part of a game's content, which tables and homebrew copy."""

from functools import cache

from content.loader import read, read_content_file
from engine.core.oracle import Oracle


@cache
def read_oracle() -> Oracle:
    oracle: Oracle = read(read_content_file("oracle.toml"), Oracle, "oracle.toml")
    return oracle
