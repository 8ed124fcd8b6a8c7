"""What the terminal and the theme allow: pixel art or plain figures, shaded letters or flat."""

from typing import Literal

from msgspec import Struct
from textual.content import Content
from textual.dom import DOMNode

from tui.art.colors import WHITE, Rgb, mix, rgb
from tui.art.letters import Font, big_letters, fitting_font
from tui.art.portraits import Likeness, portrait
from tui.drawing import DrawingApp
from tui.themes import DARK, LIGHT
from tui.widgets.paint import cell

Role = Literal["foreground", "primary", "secondary", "accent", "success", "warning", "error"]

_PLAIN_FACE = (
    "",
    "    ╭────╮",
    "    │ •• │",
    "    ╰╮  ╭╯",
    "  ╭──┘  └──╮",
    "  ╰────────╯",
)


class Look(Struct, frozen=True):
    """How to draw just now. It is hashable, so a costly picture can be cached by it."""

    pixels: bool
    """Whether pixel art may be drawn. If not, plain figures and text stand in for it."""
    dark: bool

    def color(self, role: Role) -> Rgb:
        theme = DARK if self.dark else LIGHT
        return rgb(getattr(theme, role))

    def shading(self, role: Role) -> tuple[Rgb, ...]:
        """Return the colours of big letters from top to bottom. On a light page they are flat."""
        color = self.color(role)
        return (mix(color, WHITE, 0.85), color) if self.dark else (color,)

    def large_words(self, words: str, width: int, role: Role, largest: Font = Font.LARGE) -> list[Content]:
        """Spell words as large as fits in `width`, down to one line of bold text."""
        font = fitting_font(words, width, largest) if self.pixels else None
        if font is None:
            return [cell((words, f"bold ${role}"), width)]
        return big_letters(words, font, self.shading(role))

    def portrait(self, likeness: Likeness, scale: int = 1) -> list[Content]:
        """Return a portrait, or a plain figure, as six lines of fourteen columns. Only a portrait scales."""
        if self.pixels:
            return list(portrait(likeness, scale))
        return [cell(line, 14) for line in _PLAIN_FACE]


def look_of(node: DOMNode) -> Look:
    """Find how a widget or screen may draw."""
    app = node.app
    assert isinstance(app, DrawingApp)
    enough_colors = app.console.color_system in ("256", "truecolor") and not app.no_color
    return Look(pixels=enough_colors and app.wants_pictures, dark=app.current_theme.dark)
