"""What the lobby shows of someone at a table that is not open."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content

from tui.art.look import Look


class Glimpse(NamedTuple):
    name: str
    picture: Callable[[Look], Sequence[Content]]
    """Draws them as six lines of fourteen columns."""
    points: tuple[int, int] | None
    """What they have left and the most that they can have, such as of hit points."""
    words: Sequence[str]
    """A few words on how they are, such as their conditions."""
