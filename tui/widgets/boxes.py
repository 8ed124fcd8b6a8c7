"""Textual's containers, marked as having no border or text, so that it need not style each of their lines."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


def blank_lines(widget: Widget, crop: Region) -> list[Strip]:
    """Fill a `BLANK` widget. Textual would skip the colour filters, and it would not match its neighbours."""
    strip = Strip.blank(crop.width, widget.visual_style.rich_style)
    for line_filter in widget.get_line_filters():
        strip = strip.apply_filter(line_filter, widget.background_colors[1])
    return [strip] * crop.height


class Across(Horizontal):
    BLANK = True

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)


class Down(Vertical):
    BLANK = True

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop)
