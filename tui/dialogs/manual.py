"""Our own Markdown, never users' text. Textual's widget for it takes half a second to open."""

import re
from functools import partial

from textual.content import Content

from tui.dialogs.reader import Reader
from tui.widgets.paint import KEY, Part, hanging, lines, text

_MARKED = re.compile(r"`(.+?)`|\*\*(.+?)\*\*")


def _inline(source: str) -> Content:
    parts = _MARKED.split(" ".join(source.split()))
    return text(*((part, ("", KEY, "bold")[n % 3]) for n, part in enumerate(parts) if part))


def _painted(markdown: str, width: int) -> Content:
    rows: list[Part] = []
    for block in markdown.strip().split("\n\n"):
        if block.startswith("#"):
            rows.append((block.lstrip("# "), "bold $primary"))
        elif block.startswith("- "):
            rows += [
                *(row for item in block[2:].split("\n- ") for row in hanging("· ", _inline(item), width)),
                "",
            ]
        else:
            rows += [_inline(block), ""]
    return lines(rows[:-1])


def manual(heading: str, markdown: str) -> Reader:
    return Reader(heading, partial(_painted, markdown))
