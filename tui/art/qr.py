"""A QR code in half blocks, which make its modules square."""

from functools import lru_cache
from itertools import zip_longest

import segno
from textual.content import Content

from tui.widgets.paint import text

_QUIET_ZONE = 4
# By whether the upper and the lower module are dark. A background fills a cell, where a glyph may leave gaps.
_CELLS = {
    (False, False): (" ", "#000000 on #ffffff"),
    (False, True): ("▄", "#000000 on #ffffff"),
    (True, False): ("▄", "#ffffff on #000000"),
    (True, True): (" ", "#ffffff on #000000"),
}


@lru_cache(maxsize=16)
def qr_code(link: str) -> tuple[Content, ...]:
    """Draw the smallest code that holds a link, with its quiet zone. It is dark on light in any theme."""
    modules = list(segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE))
    rows = []
    for upper, lower in zip_longest(modules[::2], modules[1::2], fillvalue=()):
        pairs = zip_longest(upper, lower, fillvalue=0)
        rows.append(text(*(_CELLS[bool(top), bool(bottom)] for top, bottom in pairs)).simplify())
    return tuple(rows)
