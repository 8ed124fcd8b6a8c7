"""What each action looks like, as it crosses the stage and once it has landed or failed."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import NamedTuple

from engine.astral.events import RolledAction, Transformed
from tui.art.colors import WHITE, Rgb, mix
from tui.art.picture import Picture
from tui.astral.stage.figures import Figure
from tui.astral.stage.layout import NIGHT, Layout, Point
from tui.astral.stage.scene import STAT_COLORS, Moment, Scene
from tui.astral.stage.wizards import SHIELD, draw_crumbling, draw_pixels, ghost

_WIDE_BEAM = (0.75, 0.22, 0.11, 0.05)
_THIN_BEAM = (0.25,)
"""How brightly a beam shines at each pixel's distance from its core."""


class Spell(NamedTuple):
    """A rolled action of the wizard on side `mover`. Its `turn` shapes a bolt."""

    action: RolledAction
    mover: int
    figure: Figure
    turn: int

    @property
    def foe(self) -> int:
        return 1 - self.mover


def draw_spell(picture: Picture, layout: Layout, spell: Spell, moment: Moment, *, hits: bool) -> None:
    _EFFECTS[spell.action](picture, layout, spell, moment, hits)


def draw_effect(picture: Picture, layout: Layout, scene: Scene, moment: Moment) -> None:
    if not moment.flight:
        return
    if scene.roll:
        figure = scene.actors[scene.mover].figure
        spell = Spell(scene.roll.action, scene.mover, figure, scene.roll.turn)
        draw_spell(picture, layout, spell, moment, hits=scene.roll.result.success)
    elif isinstance(scene.move, Transformed) and scene.move.points:
        _transform(picture, layout, scene.mover, scene.move, moment)


def _course(layout: Layout, start: Point, end: Point) -> list[Point]:
    """List a point in each column from `start` to `end`, on a course that dips under the sums."""
    lane = layout.shield(0)[1] + layout.pick(0, 1)
    steps = max(round(abs(end[0] - start[0])), 1)
    course = []
    for step in range(steps + 1):
        y = lane + (start[1] - lane) * max(0, 1 - step / 9) + (end[1] - lane) * max(0, 1 - (steps - step) / 9)
        course.append((start[0] + (end[0] - start[0]) * step / steps, y))
    return course


def _so_far(course: list[Point], share: float) -> list[Point]:
    return course[: round(len(course) * share)]


def _jagged(course: list[Point], height: float, seed: int) -> list[Point]:
    random = Random(seed)
    corners = [(0, 0.0)]
    while corners[-1][0] < len(course) - 12:
        swing = height * (0.5 + 0.5 * random.random()) * (-1) ** len(corners)
        corners.append((corners[-1][0] + 5 + int(3 * random.random()), swing))
    corners.append((len(course), 0.0))
    return [
        (course[step][0], course[step][1] + before + (after - before) * (step - first) / (last - first))
        for (first, before), (last, after) in pairwise(corners)
        for step in range(first, last)
    ]


def _beam(picture: Picture, course: list[Point], color: Rgb, halo: tuple[float, ...], core: Rgb) -> None:
    for x, y in course:
        row = round(y)
        for distance, opacity in enumerate(halo, 1):
            picture.dot(x, row - distance, color, opacity)
            picture.dot(x, row + distance, color, opacity)
        picture.dot(x, row, core)


def _scatter(picture: Picture, center: Point, reach: float, color: Rgb, count: int) -> None:
    random = Random(count)
    for index in range(count):
        angle = math.tau * (index + random.random()) / count
        distance = reach * (0.55 + 0.45 * random.random())
        x = center[0] + distance * math.cos(angle)
        picture.dot(x, center[1] + distance * math.sin(angle), color, 0.5 + 0.5 * random.random())


def _attack(picture: Picture, layout: Layout, spell: Spell, moment: Moment, hits: bool) -> None:
    """A bolt, which bursts on the foe's shield or glances off it."""
    color = spell.figure.magic
    x, y = layout.shield(spell.foe)
    course = _course(layout, layout.orb(spell.mover, casting=True), (x, y))
    bolt = _so_far(_jagged(course, layout.pick(26, 13) / 10, spell.turn), moment.flight)
    if moment.has_landed and not hits:
        _beam(picture, bolt, color, (), mix(color, (40, 28, 76), 0.35))
        picture.glow(x, y, layout.pick(7, 3), SHIELD, 0.8)
        reach = layout.pick(11, 4) * moment.drain
        back = 1 if spell.mover else -1
        for slope in (0.5, 1.1):
            picture.line((x, y), (x + back * reach * slope, y + reach), color, 0.5)
        return
    _beam(picture, bolt, color, _WIDE_BEAM if layout.is_large else _THIN_BEAM, mix(color, WHITE, 0.8))
    if moment.has_landed:
        reach = layout.pick(8, 4) * (0.6 + 0.4 * moment.drain)
        picture.glow(x, y, reach, mix(color, WHITE, 0.3), 0.75)
        for across, down in ((-1, -1), (-1, 1), (1, -1), (1, 1), (0, -1), (0, 1)):
            ray = (x + across * reach * 0.45, y + down * reach * 0.45)
            picture.line((x, y), ray, mix(color, WHITE, 0.7), 0.8)
        picture.disc(x, y, reach / 5, WHITE)
        _scatter(picture, (x, y), reach * 1.5, SHIELD, layout.pick(9, 4))


def _confuse(picture: Picture, layout: Layout, spell: Spell, moment: Moment, hits: bool) -> None:
    """Two twining strands, which wind round the foe's head or come apart on the way."""
    colors = NIGHT.color("primary"), spell.figure.magic
    course = _course(layout, layout.orb(spell.mover, casting=True), layout.shield(spell.foe))
    fails = moment.has_landed and not hits
    for step, (x, y) in enumerate(_so_far(course, moment.flight)):
        swing = layout.pick(28, 13) / 10 * math.sin(step / 3) * min(1, step / 8)
        opacity = max(0, 1 - 1.2 * moment.drain * step / len(course)) if fails else 1
        for color, offset in zip(colors, (swing, -swing), strict=True):
            picture.dot(x, y + offset + 1, color, 0.3 * opacity)
            picture.dot(x, y + offset, mix(color, WHITE, 0.3), opacity)
    if moment.has_landed and hits:
        x, y = layout.head(spell.foe)
        radius = layout.pick(11, 5)
        picture.glow(x, y, radius, colors[0], 0.45)
        for step in range(round(90 * moment.drain)):
            angle = step / 7
            distance = radius * (1 - step / 170)
            spot = (
                x + distance * math.cos(angle),
                y - step / 90 * radius / 2 + distance * math.sin(angle) / 3,
            )
            picture.dot(*spot, mix(colors[0], WHITE, 0.4), 0.9 if math.sin(angle) > 0 else 0.35)


def _dodge(picture: Picture, layout: Layout, spell: Spell, moment: Moment, hits: bool) -> None:
    """Afterimages and a rush of wind, or else one image that falls apart."""
    color = NIGHT.color("success")
    figure = spell.figure
    stride = layout.pick(13, 8)
    if moment.has_landed and not hits:
        image = ghost(figure, layout, color, stride)
        draw_pixels(picture, layout, spell.mover, dict(list(image.items())[::3]), 0.45)
        return
    for number, opacity in ((2, 0.22), (1, 0.45)):
        image = ghost(figure, layout, color, round(stride * number * moment.flight))
        draw_pixels(picture, layout, spell.mover, image, opacity)
    course = _course(layout, layout.shield(spell.mover), layout.shield(spell.foe))
    for gust, offset in enumerate((-2, 0, 2) if layout.is_large else (-1, 1)):
        for step, (x, y) in enumerate(_so_far(course, moment.flight)):
            strength = (step + 7 * gust) % 19 / 19
            if strength > 0.3:
                picture.dot(x, y + offset, color, 0.7 * strength * (1 - 0.7 * step / len(course)))


def _feint(picture: Picture, layout: Layout, spell: Spell, moment: Moment, hits: bool) -> None:
    """A phantom of the mover, which reaches the foe or is seen through and crumbles."""
    color = NIGHT.color("primary")
    figure = spell.figure
    journey = layout.width - 2 * layout.inset - layout.pick(43, 24)
    ahead = round(journey * moment.flight)
    phantom = ghost(figure, layout, color, ahead, below=round(layout.pick(7, 2) * moment.flight))
    end = layout.at(spell.mover, ahead, layout.pick(22, 10))
    fails = moment.has_landed and not hits
    if moment.flight > 0.4:
        trail = _course(layout, layout.orb(spell.mover, casting=True), end)
        for step, (x, y) in list(enumerate(trail))[::3]:
            bob = layout.pick(2, 1) * math.sin(step / 5)
            picture.dot(x, y + bob, color, 0.3 if fails else 0.4 + 0.6 * step / len(trail))
    if fails:
        faint = {place: mix(shade, (33, 24, 66), 0.6) for place, shade in phantom.items()}
        draw_crumbling(picture, layout, spell.mover, faint, 1.8 * moment.drain)
    else:
        draw_pixels(picture, layout, spell.mover, phantom, 0.65)


def _transform(picture: Picture, layout: Layout, side: int, move: Transformed, moment: Moment) -> None:
    """A helix that climbs the wizard, and turns from one Stat's colour to the other's."""
    source = NIGHT.color(STAT_COLORS[move.source])
    target = NIGHT.color(STAT_COLORS[move.target])
    size = layout.size
    center = layout.pick(9, 4)
    picture.glow(*layout.at(side, center, size.height / 2), size.height * 0.6, target, 0.3 * moment.drain)
    steps = 8 * size.height
    for step in range(round(steps * (moment.flight + moment.drain) / 2)):
        share = step / steps
        angle = share * math.tau * layout.pick(3, 2)
        across = center + size.width * 0.62 * math.cos(angle)
        down = size.height * (0.95 - 0.9 * share) + layout.pick(2, 1) * math.sin(angle)
        is_in_front = math.sin(angle) > 0
        picture.dot(*layout.at(side, across, down), mix(source, target, share), 0.8 if is_in_front else 0.12)


_EFFECTS: dict[RolledAction, Callable[[Picture, Layout, Spell, Moment, bool], None]] = {
    "attack": _attack,
    "confuse": _confuse,
    "dodge": _dodge,
    "feint": _feint,
}
