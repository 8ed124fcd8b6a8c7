"""Styled text. Users' words go in as plain strings, which `Content` never parses as markup."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style

Part = str | Content | tuple[str, str]

MUTED = "$text-muted"
KEY = "bold $accent"


def text(*parts: Part) -> Content:
    return Content.assemble(*parts)


def lines(rows: Iterable[Part]) -> Content:
    return Content("\n").join(text(row) for row in rows)


def cell(part: Part, width: int, right: bool = False) -> Content:
    """Exactly `width` columns."""
    content = text(part).truncate(max(width, 1), ellipsis=True)
    gap = width - content.cell_length
    return content.pad_left(gap) if right else content.pad_right(gap)


def short(name: str, width: int = 20) -> str:
    return Content(name).truncate(width, ellipsis=True).plain


def apart(left: Part, right: Part, width: int) -> Content:
    end = text(right)
    return text(cell(left, width - end.cell_length - 1), " ", end)


def wrapped(content: Content, width: int) -> list[Content]:
    """Wrapping is slow, so a line that fits is spared it."""
    rows = content.split(allow_blank=True) if "\n" in content.plain else [content]
    return [part for row in rows for part in ([row] if row.cell_length <= width else row.wrap(width))]


def hanging(lead: Part, body: Part, width: int) -> list[Content]:
    """`body` wrapped, with `lead` before its first line and a matching indent on the rest."""
    first = text(lead)
    rows = wrapped(text(body), max(width - first.cell_length, 8))
    return [text(" " * first.cell_length if n else first, row.rstrip()) for n, row in enumerate(rows)]


def clickable(part: Part, action: str) -> Content:
    return text(part).stylize(Style.from_meta({"@click": action}))


def filled(value: float, most: float, width: int) -> int:
    """Cells of a bar. Anything above nothing shows."""
    return min(width, max(value > 0, round(value / max(most, 1) * width)))
