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


class FigurePart(Struct, frozen=True):
    """A part of a wizard in both sizes. `top` and `shift` place the large sprite, then the small one."""

    large: str
    small: str
    top: tuple[int, int] = (0, 0)
    shift: tuple[int, int] = (0, 0)


class TraditionArt(Struct, frozen=True):
    """A tradition's colours, and the names of the parts that its wizards may be dealt."""

    magic: str
    trim: str
    headgear: tuple[str, ...]
    staves: tuple[str, ...]
    back: str | None = None


class Wizards(Struct, frozen=True):
    """The parts of wizards' figures, each by name."""

    plain_headgear: dict[str, tuple[str, str]]
    robe_colors: tuple[str, ...]
    traditions: dict[str, TraditionArt]
    face: FigurePart
    robes: dict[str, FigurePart]
    hair: dict[str, FigurePart]
    headgear: dict[str, FigurePart]
    backs: dict[str, FigurePart]
    staves: dict[str, str]


class Cover(Struct, frozen=True):
    """A game's picture in the lobby: two sizes of sprite with their colours, and a plain drawing."""

    large: str
    small: str
    plain: str
    colors: dict[str, str]


class Covers(Struct, frozen=True):
    astral: Cover
    wrm: Cover
    empress: Cover


def read_art(name: str, shape: type[ArtFile]) -> ArtFile:
    text = (Path(__file__).parent / "art" / f"{name}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomli.loads(text), shape)


@cache
def letters() -> Letters:
    return read_art("letters", Letters)


@cache
def portraits() -> Portraits:
    return read_art("portraits", Portraits)


@cache
def wizards() -> Wizards:
    return read_art("wizards", Wizards)


@cache
def covers() -> dict[str, Cover]:
    """Return the lobby's pictures by the id of their game."""
    return msgspec.structs.asdict(read_art("covers", Covers))
