"""A character's face: seeded by their name, unless one has been chosen."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from textual.content import Content

from content import artwork
from engine.core.text import folded
from tui.art.colors import SHADOW, WHITE, Rgb, mix, rgb
from tui.art.picture import Picture

PORTRAIT_WIDTH = 12
PORTRAIT_ROWS = 6


class Likeness(NamedTuple):
    """How someone looks, as names from `content/art/portraits.toml`."""

    head: str
    robe: str
    hair: str
    skin: str


@lru_cache(maxsize=1_024)
def likeness_of(name: str, *, monster: bool = False) -> Likeness:
    """Deal a likeness from a name. The same name gives the same likeness on every machine."""
    art = artwork.portraits()
    random = Random(folded(name))

    def pick(choices: dict[str, str]) -> str:
        # Only `random()` is promised to stay the same in later versions of Python.
        return list(choices)[int(random.random() * len(choices))]

    head = pick(art.monsters if monster else art.people)
    return Likeness(head, pick(art.robes), pick(art.hair), pick(art.skin))


def palette(robe: Rgb, hair: Rgb, skin: Rgb, trim: Rgb | None = None) -> dict[str, Rgb]:
    """Work out the colour of every letter that a sprite may use, with its shadows and highlights."""
    art = artwork.portraits()
    trim = trim or rgb(art.trim)
    colors = {letter: rgb(color) for letter, color in art.fixed.items()}
    return colors | {
        "1": mix(robe, SHADOW, 0.58),
        "2": mix(robe, SHADOW, 0.28),
        "3": robe,
        "4": mix(robe, WHITE, 0.35),
        "t": trim,
        "T": mix(trim, SHADOW, 0.4),
        "h": hair,
        "H": mix(hair, rgb("#2a2050"), 0.4),
        "s": skin,
        "S": mix(skin, rgb("#7a3040"), 0.27),
    }


def draw_portrait(picture: Picture, x: int, y: int, likeness: Likeness) -> None:
    art = artwork.portraits()
    colors = palette(
        rgb(art.robes[likeness.robe]), rgb(art.hair[likeness.hair]), rgb(art.skin[likeness.skin])
    )
    heads = art.people | art.monsters
    picture.sprite(x, y, heads[likeness.head], colors)


@lru_cache(maxsize=256)
def portrait(likeness: Likeness, scale: int = 1) -> tuple[Content, ...]:
    """Return a portrait as six lines, fourteen columns wide, on a night tinted by the robe.

    With a `scale`, each pixel is that many wide and high.
    """
    night = mix(rgb("#15131f"), rgb(artwork.portraits().robes[likeness.robe]), 0.14)
    picture = Picture(PORTRAIT_WIDTH + 2, PORTRAIT_ROWS, night)
    draw_portrait(picture, 1, 0, likeness)
    return tuple(picture.enlarged(scale).lines())


@lru_cache(maxsize=256)
def likeness_of_kind(kind: str) -> Likeness:
    """Deal a creature's likeness, with the head that a word of its kind calls for."""
    dealt = likeness_of(kind)
    words = folded(kind).split()
    singulars = {*words, *(word.removesuffix("s") for word in words)}
    for head, kinds in artwork.portraits().kinds.items():
        if singulars.intersection(kinds):
            return dealt._replace(head=head)
    return dealt
