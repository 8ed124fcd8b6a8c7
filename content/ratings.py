"""The computer's measured ratings, which homebrew cannot change."""

from functools import cache

import msgspec
import tomli

from content.loader import read_content_file
from engine.astral.ladder.rated import Anchors


@cache
def anchors() -> Anchors:
    return msgspec.convert(tomli.loads(read_content_file("astral", "ratings.toml")), Anchors)
