"""A table of figures in the rule book. It is called a chart, since a table is where a game is played."""

from typing import NamedTuple, TypeAlias

Cells: TypeAlias = tuple[str, ...]


class Chart(NamedTuple):
    """A titled grid, made from a game's content. `about` says how to read it."""

    title: str
    about: str
    columns: Cells
    rows: tuple[Cells, ...]

    @property
    def widths(self) -> list[int]:
        """The length of the longest cell in each column."""
        return [max(map(len, column)) for column in zip(self.columns, *self.rows, strict=True)]

    def __str__(self) -> str:
        widths = self.widths
        lines = []
        for row in (self.columns, *self.rows):
            cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)


def span(least: int | None, most: int | None) -> str:
    """Word a range of numbers, either end of which may be open."""
    if least is None:
        return "any" if most is None else f"{most} or less"
    if most is None:
        return f"{least} or more"
    return str(least) if least == most else f"{least} to {most}"


def spans_up_to(tops: list[int]) -> list[str]:
    """Word the rows of a chart from the highest number in each. The first and the last are open-ended."""
    starts = [None, *(top + 1 for top in tops[:-1])]
    ends = [*tops[:-1], None]
    return [span(least, most) for least, most in zip(starts, ends, strict=True)]


def with_sign(number: int) -> str:
    return f"{number:+}" if number else "0"
