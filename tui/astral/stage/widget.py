"""The stage as a widget, which plays each move's motion once."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from time import monotonic
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.art.colors import Rgb
from tui.art.look import Look, look_of
from tui.art.picture import Cell, Picture
from tui.astral.stage.effects import draw_effect
from tui.astral.stage.layout import NIGHT, Layout
from tui.astral.stage.occasion import draw_fate, draw_verdict
from tui.astral.stage.plain import plain_stage
from tui.astral.stage.scene import STILL, Moment, Scene
from tui.astral.stage.scoreboard import draw_scoreboard
from tui.astral.stage.sky import backdrop, draw_stars
from tui.astral.stage.wizards import draw_wizard, write_diamonds
from tui.drawing import DrawingApp

FRAME = 1 / 25


class Timing(NamedTuple):
    """The seconds that each part of a motion takes."""

    dice: float
    flight: float
    drain: float

    def moment_at(self, seconds: float) -> Moment:
        shares = []
        for length in self:
            shares.append(1.0 if seconds >= length else max(0.0, seconds / length) if length else 0.0)
            seconds -= length
        return Moment(*shares)


def timing_of(scene: Scene) -> Timing:
    if scene.ended:
        return Timing(0.3, 0.2, 0.4) if scene.roll else Timing(0, 0, 0.6)
    return Timing(0.3, 0.2, 0.25) if scene.roll else Timing(0, 0.2, 0.25)


def paint_stage(layout: Layout, scene: Scene, moment: Moment, look: Look) -> Picture:
    if not look.pixels:
        return plain_stage(layout, scene, moment, look)
    bare = backdrop(layout, tuple(actor.figure.robe_color for actor in scene.actors), look.dark)
    picture = bare.copy()
    if scene.ended and moment.has_landed:
        for side, actor in enumerate(scene.actors):
            draw_fate(picture, layout, side, actor.figure, actor.role, moment)
        draw_verdict(picture, layout, scene)
        draw_stars(picture, layout, bare)
        return picture

    action = scene.roll.action if scene.roll else None
    for side, actor in enumerate(scene.actors):
        casting = side == scene.mover and action in ("attack", "confuse", "feint")
        cracked = action == "attack" and moment.has_landed and bool(actor.changes)
        draw_wizard(
            picture, layout, side, actor.figure, actor.stats_at(moment), casting=casting, cracked=cracked
        )
    draw_effect(picture, layout, scene, moment)
    draw_scoreboard(picture, layout, scene, moment)
    draw_stars(picture, layout, bare)
    for side, actor in enumerate(scene.actors):
        write_diamonds(picture, layout, side, actor.stats_at(moment)["technique"])
        if moment.has_landed:
            _write_bonuses(picture, layout, side, actor.duelist.stance.bonuses)
    return picture


def _write_bonuses(picture: Picture, layout: Layout, side: int, bonuses: list[str]) -> None:
    """Write the bonuses that are waiting on the wizard's rock."""
    x, _ = layout.at(side, layout.pick(9, 4), 0)
    row = min(layout.rows - 1, layout.ground // 2 + layout.pick(2, 1))
    for above, bonus in enumerate(bonuses):
        words = f"{bonus} waiting" if layout.is_large else bonus
        picture.write_centered(round(x), row - above, words, NIGHT.color("accent"), bold=True)


@lru_cache(maxsize=4_096)
def _color(rgb: Rgb) -> Color:
    return Color.from_rgb(*rgb)


@lru_cache(maxsize=8_192)
def _style(ink: Rgb | None, paper: Rgb | None, bold: bool, page: Style) -> Style:
    color = _color(ink) if ink else page.color
    bgcolor = _color(paper) if paper else page.bgcolor
    return Style(color=color, bgcolor=bgcolor, bold=True) if bold else Style.from_color(color, bgcolor)


@lru_cache(maxsize=256)
def _strip(cells: tuple[Cell, ...], page: Style, width: int) -> Strip:
    segments = [
        Segment(cell.glyph * len(list(run)), _style(cell.ink, cell.paper, cell.bold, page))
        for cell, run in groupby(cells)
    ]
    return Strip(segments, width)


class Stage(Widget):
    """Shows a scene. It makes its own strips, since `Content` is too slow for thousands of colours a frame.

    The stage takes all the height that it may, and leaves a sibling of `1fr` the rest.
    """

    ALLOW_SELECT = False
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Stage { height: 1000fr; max-height: 36vh; }
    .-tall Stage { max-height: 49vh; }
    .-tall Stage.-victory { max-height: 45vh; }
    Stage.-plain { max-height: 8; }
    .-tall Stage.-plain, .-tall Stage.-plain.-victory { max-height: 10; }
    """

    def __init__(self, on_frame: Callable[[], object]) -> None:
        """`on_frame` is called at each step of a motion, to repaint whatever else follows the `moment`."""
        super().__init__()
        self.auto_links = False
        self.scene: Scene | None = None
        self.moment = STILL
        self._on_frame = on_frame
        self._motion_ends = 0.0
        self._rows: list[tuple[Cell, ...]] = []
        self._painted_for: tuple[Layout, Look] | None = None

    @property
    def seconds_left(self) -> float:
        """How long the motion has still to run."""
        return 0 if self.moment == STILL else max(0, self._motion_ends - monotonic())

    def show(self, scene: Scene, *, is_news: bool = False) -> None:
        """Show a scene. If its move `is_news`, and motion is on, the move is played out."""
        assert isinstance(self.app, DrawingApp)
        self.set_class(not look_of(self).pixels, "-plain")
        if scene != self.scene or is_news:
            self.workers.cancel_group(self, "motion")
            self.scene = scene
            self.moment = STILL
            if is_news and self.app.wants_motion:
                self._start_motion(timing_of(scene))
        self._repaint()

    def skip(self) -> bool:
        """Go to the last frame of the motion, and say whether there was any to skip."""
        if self.moment == STILL:
            return False
        self.workers.cancel_group(self, "motion")
        self._go_to(STILL)
        return True

    def _start_motion(self, timing: Timing) -> None:
        began = monotonic()
        self._motion_ends = began + sum(timing)
        self.moment = timing.moment_at(0)

        async def play() -> None:
            # Frames follow the clock, so a slow terminal drops some and is not kept waiting.
            while self.moment != STILL:
                await asyncio.sleep(FRAME)
                self._go_to(timing.moment_at(monotonic() - began))

        # Hand over the function, since a coroutine warns if it is cancelled before it begins.
        start: Callable[[], object] = play
        self.run_worker(start, group="motion")

    def _go_to(self, moment: Moment) -> None:
        self.moment = moment
        if self.is_attached:
            self._repaint()
            self._on_frame()

    def _setting(self) -> tuple[Layout, Look]:
        return Layout(*self.size), look_of(self)

    def _paint(self) -> None:
        layout, look = self._painted_for = self._setting()
        if self.scene:
            picture = paint_stage(layout, self.scene, self.moment, look)
        else:
            picture = Picture(layout.width, layout.rows)
        self._rows = [tuple(picture.cells(row)) for row in range(picture.rows)]

    def _repaint(self) -> None:
        if self._painted_for != self._setting():
            self._painted_for = None
            self.refresh()
            return
        before = self._rows
        self._paint()
        changed = [Region(0, y, self.size.width, 1) for y, row in enumerate(self._rows) if row != before[y]]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_for != self._setting():
            self._paint()
        # These are looked up once here, and not for each line.
        self._page_style = self.visual_style.rich_style
        self._width = self.size.width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= len(self._rows):
            return Strip.blank(self._width, self._page_style)
        return _strip(self._rows[y], self._page_style, self._width)
