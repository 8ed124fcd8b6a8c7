"""One wizard alone on their rock, as a build makes them look, and the marks of the four Stats."""

from functools import lru_cache

from textual.content import Content

from engine.astral.content import STATS, Stat
from engine.astral.state import Duelist, Stance, Stats, Wizard
from tui.art.colors import rgb
from tui.art.look import Look
from tui.art.parts import centered
from tui.astral.stage.figures import Figure, plain_figure
from tui.astral.stage.layout import Layout
from tui.astral.stage.scene import STAT_COLORS
from tui.astral.stage.sky import backdrop, draw_stars
from tui.astral.stage.wizards import draw_wizard, write_diamonds
from tui.widgets.paint import text

LARGE_WIDTH = 44
SMALL_WIDTH = 20
LARGE_FROM_ROWS = 16

_AURA = rgb("#6f5fb8")
"""Every wizard has the same, so that moving down the ladder draws no new sky."""
_MARKS: dict[Stat, str] = {"armor": ")", "power": "●", "technique": "◆", "quickness": "≡"}


def stat_color(stat: Stat) -> str:
    return f"${STAT_COLORS[stat]}"


def stat_mark(stat: Stat, *, mirrored: bool = False) -> Content:
    mark = _MARKS[stat].replace(")", "(") if mirrored else _MARKS[stat]
    return text((mark, f"bold {stat_color(stat)}"))


def stat_name(stat: Stat, style: str = "") -> Content:
    return text(stat_mark(stat), " ", (stat.title(), style))


def posed(wizard: Wizard, stats: Stats) -> Duelist:
    """Make a duelist of a wizard who is in no duel, to be drawn with these Stats."""
    return Duelist(wizard.id, wizard.name, wizard.rank, wizard.peak, stats, Stance(stats))


def likeness(figure: Figure, stats: Stats, rows: int, look: Look) -> tuple[Content, ...]:
    """Draw a wizard `SMALL_WIDTH` columns wide, or from `LARGE_FROM_ROWS` rows on, `LARGE_WIDTH`."""
    return _likeness(figure, tuple(stats.get(stat, 0) for stat in STATS), rows, look)


@lru_cache(maxsize=32)
def _likeness(figure: Figure, points: tuple[int, ...], rows: int, look: Look) -> tuple[Content, ...]:
    is_large = rows >= LARGE_FROM_ROWS
    width = LARGE_WIDTH if is_large else SMALL_WIDTH
    if not look.pixels:
        drawing = [centered((line, figure.style(look)), width) for line in plain_figure(figure)]
        return (*[text()] * ((rows - len(drawing)) // 2), *drawing)
    # This is the left end of a stage, whose width puts the wizard in the middle of that end.
    layout = Layout(132 if is_large else 80, rows)
    stats = dict(zip(STATS, points, strict=True))
    bare = backdrop(layout, (_AURA,), False)
    picture = bare.copy()
    draw_wizard(picture, layout, 0, figure, stats, casting=False, cracked=False)
    draw_stars(picture, layout, bare)
    write_diamonds(picture, layout, 0, stats["technique"])
    return tuple(picture.cropped(width).lines())
