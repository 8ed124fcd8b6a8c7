"""The story so far, set as the page of a book."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from engine.core.story_view import Beat
from tui.art.parts import ACT_HERE, LABEL, SUM, heading
from tui.widgets.paint import KEY, clickable, hanging, text, wrapped

MEASURE = 76
"""The longest line of prose."""


class Leaf(NamedTuple):
    """The story as lines, of which those from `fresh` on have yet to be read."""

    lines: list[Content]
    fresh: int

    @property
    def unread(self) -> int:
        return len(self.lines) - self.fresh


def _beat_lines(beat: Beat, width: int, is_old: bool) -> list[Content]:
    match beat.kind:
        case "place":
            return [heading(text((f"◆ {beat.text}", SUM if is_old else f"bold {ACT_HERE}")), width)]
        case "choice":
            return hanging(("› ", SUM if is_old else KEY), (beat.text, SUM if is_old else "bold"), width)
        case "outcome":
            return hanging("  ", (beat.text, SUM if is_old else LABEL), width)
        case "passage":
            return wrapped(text((beat.text, SUM if is_old else "$text-story")), width)


def leaf_of(beats: Sequence[Beat], width: int) -> Leaf:
    """Set the beats, with all before the latest step dimmed."""
    first_fresh = next((place for place, beat in enumerate(beats) if beat.fresh), 0)
    lines: list[Content] = []
    fresh = 0
    for place, beat in enumerate(beats):
        follows_on = beat.kind == "outcome" and beats[place - 1].kind in ("choice", "outcome")
        if place and not follows_on and beats[place - 1].kind != "place":
            lines.append(text())
        if place == first_fresh:
            fresh = len(lines)
        lines += _beat_lines(beat, min(width, MEASURE), is_old=place < first_fresh)
    return Leaf(lines, fresh)


class Window(NamedTuple):
    """The lines in view, how far they are from where reading starts, and whether more follow."""

    lines: list[Content]
    scrolled: int
    has_more: bool


def window_on(leaf: Leaf, rows: int, scrolled: int) -> Window:
    """Show what is unread from its top, or the end of the story if all that fits."""
    rows = max(rows, 2)
    last_top = max(len(leaf.lines) - rows, 0)
    start = min(leaf.fresh, last_top)
    top = max(0, min(start + scrolled, last_top))
    lines = leaf.lines[top : top + rows]
    if top < last_top:
        more = text(("▼ ", ACT_HERE), ("space", KEY), (" reads on", LABEL))
        lines[-1] = clickable(more, "screen.page(1)")
    return Window(lines, top - start, top < last_top)
