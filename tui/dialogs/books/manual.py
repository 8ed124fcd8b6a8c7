"""Shows our own Markdown, and never users' text. Textual's `Markdown` takes half a second to open."""

import re
from functools import partial
from itertools import cycle

from textual.content import Content

from tui.art import parts
from tui.dialogs.reader import Reader
from tui.widgets.paint import KEY, Part, hanging, lines, text, wrapped

_PROSE_WIDTH = 72
_CODE_OR_BOLD = re.compile(r"`(.+?)`|\*\*(.+?)\*\*")


class Manual(Reader):
    """A reader that is no wider than its prose."""


def manual(heading: str, markdown: str) -> Reader:
    """Makes a dialog from headings, paragraphs and lists, with code and bold inside them."""
    return Manual(heading, partial(_paint_markdown, markdown))


def _paint_markdown(markdown: str, width: int) -> Content:
    width = min(width, _PROSE_WIDTH)
    rows: list[Part] = []
    for block in markdown.strip().split("\n\n"):
        if block.startswith("#"):
            rows.append(parts.heading(text((block.lstrip("# "), "bold $accent")), width))
        elif block.startswith("- "):
            for item in block.removeprefix("- ").split("\n- "):
                rows += hanging("· ", _paragraph(item), width)
            rows.append("")
        else:
            rows += [*wrapped(_paragraph(block), width), ""]
    return lines(rows[:-1])


def _paragraph(source: str) -> Content:
    # The split gives plain text, then the pattern's two groups, then plain text again.
    pieces = _CODE_OR_BOLD.split(" ".join(source.split()))
    styles = cycle(["", KEY, "bold"])
    return text(*((piece, style) for piece, style in zip(pieces, styles, strict=False) if piece))
