"""Where things stand on a stage of a given size, and the inks of its words."""

from typing import NamedTuple, TypeAlias

from tui.art.colors import Rgb, mix, rgb
from tui.art.look import Look
from tui.astral.stage.figures import FigureSize

Point: TypeAlias = tuple[float, float]

NIGHT = Look(pixels=True, dark=True)
"""Pictures keep their night in the light theme too, so what is written on them takes these colours."""

_LARGE_FROM_WIDTH = 104
_LARGE_FROM_ROWS = 16


def label_ink(look: Look) -> Rgb:
    return mix(look.color("foreground"), rgb("#6e6696"), 0.5)


class Layout(NamedTuple):
    """A stage of `width` pixels by `rows` terminal rows. Side 0 is the left wizard's, and 1 the right's."""

    width: int
    rows: int

    @property
    def is_large(self) -> bool:
        return self.width >= _LARGE_FROM_WIDTH and self.rows >= _LARGE_FROM_ROWS

    @property
    def size(self) -> FigureSize:
        return FigureSize.LARGE if self.is_large else FigureSize.SMALL

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def ground(self) -> int:
        """The pixel row of the rocks' tops."""
        spare = 2 * self.rows - self.size.height
        return 2 * self.rows - max(2, min(spare * 3 // 4, 16 if self.is_large else 3 + spare // 6))

    @property
    def top(self) -> int:
        """The pixel row at which the figures start."""
        return self.ground - self.size.height

    @property
    def inset(self) -> int:
        """The columns behind each figure."""
        return max(6, (self.width - 92) // 4) if self.is_large else max(4, (self.width - 64) // 4)

    @property
    def between(self) -> int:
        """The columns that are clear between the two wizards' shields."""
        return self.width - 2 * (self.inset + self.pick(31, 16))

    def pick(self, large: int, small: int) -> int:
        """Choose the measure that suits the size of the figures."""
        return large if self.is_large else small

    def at(self, side: int, across: float, down: float) -> Point:
        """Find a point of a wizard's own sprite, where `across` grows towards the foe."""
        x = self.inset + across
        return (self.width - 1 - x if side else x), self.top + down

    def orb(self, side: int, *, casting: bool) -> Point:
        if not self.is_large:
            return self.at(side, 11, 7)
        return self.at(side, 24, 11) if casting else self.at(side, 20, 4)

    def shield(self, side: int) -> Point:
        """Find where a spell meets a wizard's shield."""
        return self.at(side, self.pick(30, 14), self.pick(20, 9))

    def head(self, side: int) -> Point:
        return self.at(side, self.pick(9, 4), self.pick(9, 3))
