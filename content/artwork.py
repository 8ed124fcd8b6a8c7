"""The shapes of the files in `content/art/`, each read when it is first wanted."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli
from msgspec import Struct

ArtFile = TypeVar("ArtFile", bound=Struct)


class Letters(Struct, frozen=True):
    """Two sizes of big letter. Each letter is its rows of pixels, with spaces between the rows."""

    large: dict[str, str]
    small: dict[str, str]


class Portraits(Struct, frozen=True):
    """Sprites of heads, and the colours that they may be given, each by name."""

    trim: str
    fixed: dict[str, str]
    robes: dict[str, str]
    hair: dict[str, str]
    skin: dict[str, str]
    people: dict[str, str]
    monsters: dict[str, str]
    kinds: dict[str, list[str]]
    """The words in a kind of foe that call for each head."""


def read_art(name: str, shape: type[ArtFile]) -> ArtFile:
    text = (Path(__file__).parent / "art" / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomli.loads(text), shape)


@cache
def letters() -> Letters:
    return read_art("letters", Letters)


@cache
def portraits() -> Portraits:
    return read_art("portraits", Portraits)
