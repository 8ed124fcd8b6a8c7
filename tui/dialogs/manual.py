"""Shows our own Markdown, and never users' text. Textual's `Markdown` takes half a second to open."""

import re
from functools import partial
from itertools import cycle

from textual.content import Content

from tui.dialogs.reader import Reader
from tui.widgets.paint import KEY, Part, hanging, lines, text

_CODE_OR_BOLD = re.compile(r"`(.+?)`|\*\*(.+?)\*\*")


def manual(heading: str, markdown: str) -> Reader:
    """Makes a dialog from headings, paragraphs and lists, with code and bold inside them."""
    return Reader(heading, partial(_paint_markdown, markdown))


def _paint_markdown(markdown: str, width: int) -> Content:
    rows: list[Part] = []
    for block in markdown.strip().split("\n\n"):
        if block.startswith("#"):
            rows.append((block.lstrip("# "), "bold $primary"))
        elif block.startswith("- "):
            for item in block.removeprefix("- ").split("\n- "):
                rows += hanging("· ", _paragraph(item), width)
            rows.append("")
        else:
            rows += [_paragraph(block), ""]
    return lines(rows[:-1])


def _paragraph(source: str) -> Content:
    # The split gives plain text, then the pattern's two groups, then plain text again.
    pieces = _CODE_OR_BOLD.split(" ".join(source.split()))
    styles = cycle(["", KEY, "bold"])
    return text(*((piece, style) for piece, style in zip(pieces, styles, strict=False) if piece))
