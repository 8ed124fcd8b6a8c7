"""Styled text. Users' words go in as plain strings, which `Content` never parses as markup."""

from collections.abc import Iterable

from textual.content import Content
from textual.style import Style

Part = str | Content | tuple[str, str]
"""Plain text, styled text, or a pair of text and its style."""

MUTED = "$text-muted"
KEY = "bold $primary"


def text(*parts: Part) -> Content:
    """Joins the parts end to end."""
    if len(parts) == 1 and isinstance(parts[0], Content):
        return parts[0]
    # Stripping control codes is half the cost of joining, and there seldom are any.
    joined = Content.assemble(*parts, strip_control_codes=False)
    return joined if joined.plain.isprintable() else Content.assemble(*parts)


def lines(rows: Iterable[Part]) -> Content:
    """Puts each part on a line of its own."""
    return Content("\n").join(text(row) for row in rows)


def cell(part: Part, width: int, right: bool = False) -> Content:
    """Cuts or pads the text to exactly `width` columns."""
    content = text(part)
    if content.cell_length > width:
        content = content.truncate(max(width, 1), ellipsis=True)
    gap = width - content.cell_length
    if gap <= 0:
        return content
    return text(" " * gap, content) if right else content.pad_right(gap)


def short(name: str, width: int = 20) -> str:
    """Cuts a name to at most `width` columns."""
    return Content(name).truncate(width, ellipsis=True).plain


def left_and_right(left: Part, right: Part, width: int) -> Content:
    """Puts one part at each end of a line. If they do not fit, `left` is cut."""
    end = text(right)
    return text(cell(left, width - end.cell_length - 1), " ", end)


def wrapped(content: Content, width: int) -> list[Content]:
    """Breaks the text into rows of at most `width` columns, or of one wide letter if there is less room."""
    width = max(width, 2)
    paragraphs = content.split(allow_blank=True) if "\n" in content.plain else [content]
    rows = []
    for paragraph in paragraphs:
        # Wrapping is slow, so a line that fits is spared it.
        if paragraph.cell_length <= width:
            rows.append(paragraph)
        else:
            rows += paragraph.wrap(width)
    return rows


def first_lines(rows: list[Content], most: int, width: int) -> list[Content]:
    """Keeps at most `most` rows, and shows if there were more."""
    if len(rows) <= most:
        return rows
    if most <= 0:
        return []
    return [*rows[: most - 1], rows[most - 1].rstrip().truncate(width - 2) + " …"]


def hanging(lead: Part, body: Part, width: int) -> list[Content]:
    """Wraps `body`, with `lead` before its first line and a matching indent on the rest."""
    margin = text(lead)
    indent = " " * margin.cell_length
    rows = wrapped(text(body), max(width - len(indent), 8))
    return [text(margin if index == 0 else indent, row.rstrip()) for index, row in enumerate(rows)]


def clickable(part: Part, action: str) -> Content:
    """Makes a click on the text run a Textual action, such as `screen.undo`."""
    return text(part).stylize(Style.from_meta({"@click": action}))


def filled_cells(value: float, most: float, width: int) -> int:
    """How many cells of a bar to fill. Any value above zero fills at least one."""
    if value <= 0:
        return 0
    cells = round(value / max(most, 1) * width)
    return min(width, max(1, cells))
