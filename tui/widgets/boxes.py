"""Widgets and containers that spare Textual some work, by saying what they never do."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget


def blank_lines(widget: Widget, crop: Region) -> list[Strip]:
    """Fill a `BLANK` widget. Textual would skip the colour filters, and it would not match its neighbours."""
    strip = Strip.blank(crop.width, widget.visual_style.rich_style)
    for line_filter in widget.get_line_filters():
        strip = strip.apply_filter(line_filter, widget.background_colors[1])
    return [strip] * crop.height


class Unscrolled(Widget):
    """A widget with no scroll bar of Textual's, which would lay the screen out twice for each new size."""

    virtual_size = var(Size(), init=False)


class Frame(Vertical, Unscrolled):
    """A container that may have a border."""


class Across(Horizontal, Unscrolled):
    BLANK = True

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)


class Down(Vertical, Unscrolled):
    BLANK = True

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)
