"""The best of a club night on their pillars, with the champion's name in gold."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from textual.content import Content

from engine.astral.content import AstralContent
from engine.astral.ladder.club import Placing
from engine.astral.state import Ladder
from tui.art.colors import SHADOW, Rgb, mix, rgb
from tui.art.letters import Font, draw_letters, fitting_font
from tui.art.look import Look
from tui.art.parts import ACT_HERE, LABEL, centered
from tui.art.picture import Picture
from tui.astral.stage.figures import Figure, draw_figure, figure_of, plain_figure
from tui.astral.stage.layout import NIGHT, Layout
from tui.astral.stage.scoreboard import GOLD
from tui.astral.stage.sky import backdrop
from tui.widgets.paint import Part, short, text

STEPS = 3

_METALS = (rgb("#f2c55c"), rgb("#c4cbe0"), rgb("#c98a5a"))
_SLOTS = (1, 0, 2)
"""Where each of the best stands, from the left."""
_SPARKS = tuple(NIGHT.color(role) for role in ("accent", "primary", "secondary", "error", "success"))


class Pillar(NamedTuple):
    place: int
    name: str
    figure: Figure


class Honours(NamedTuple):
    """The best few in order, and the words beside them: a title, who has it, and their record."""

    pillars: tuple[Pillar, ...]
    title: str
    champion: str
    record: str


def honours_of(placings: list[Placing], table: Ladder, content: AstralContent) -> Honours:
    pillars = tuple(
        Pillar(place, standing.wizard.name, figure_of(standing.wizard, table, content))
        for place, standing in placings[:STEPS]
    )
    best = [standing for place, standing in placings if place == 1]
    top = best[0]
    if len(best) > 1:
        return Honours(pillars, "The honours are shared", "A tie", f"{len(best)} wizards score {top.score:g}")
    record = f"{top.wins} won, {top.draws} drawn, {top.losses} lost"
    return Honours(pillars, "Champion of the night", top.wizard.name, record)


@lru_cache(maxsize=4)
def podium(honours: Honours, width: int, rows: int, look: Look) -> tuple[Content, ...]:
    if not look.pixels:
        return _plain_podium(honours, width)
    layout = Layout(width, rows)
    picture = backdrop(layout, (), look.dark).copy()
    slot_width = layout.pick(25, 12)
    left = layout.pick(4, 2) + max(0, width - layout.pick(140, 80)) // 4
    words_start = left + STEPS * slot_width
    _draw_sparks(picture, words_start)
    for slot, pillar in zip(_SLOTS, honours.pillars, strict=False):
        _draw_pillar(picture, layout, left + slot * slot_width, slot_width - 1, pillar, flip=slot == 2)
    _draw_words(picture, layout, honours, (words_start + width) // 2, width - words_start - 2)
    return tuple(picture.lines())


def _draw_sparks(picture: Picture, width: int) -> None:
    random = Random(7)
    for number in range(width * picture.rows // 45):
        x = random.random() * width
        y = random.random() ** 2 * picture.height * 0.8
        picture.dot(x, y, _SPARKS[number % len(_SPARKS)], 0.15 + 0.45 * random.random())


def _draw_pillar(picture: Picture, layout: Layout, x: int, width: int, pillar: Pillar, flip: bool) -> None:
    size = layout.size
    metal = _METALS[pillar.place - 1]
    tallest = min((picture.height - size.height) // 2, 8)
    pillar_rows = max(1, tallest - (pillar.place - 1) * max(1, tallest // 4))
    top = picture.height - 2 * pillar_rows
    if pillar.place == 1:
        picture.glow(x + width / 2, top - size.height / 2, size.height * 0.75, metal, 0.4)
    for down in range(2 * pillar_rows):
        picture.rectangle(x, top + down, width, 1, _stone(metal, down))
    draw_figure(picture, x + (width - size.width) // 2, top - size.height, pillar.figure, size, flip=flip)
    label = f"{pillar.place} {short(pillar.name, width - 2)}"
    picture.write_centered(x + width // 2, top // 2 + min(1, pillar_rows - 1), label, SHADOW, bold=True)


def _stone(metal: Rgb, down: int) -> Rgb:
    return mix(metal, SHADOW, 0.1 * (down // 2))


def _draw_words(picture: Picture, layout: Layout, honours: Honours, middle: int, room: int) -> None:
    font = fitting_font(honours.champion, room, Font.HUGE if layout.is_large else Font.LARGE)
    gap = layout.pick(1, 0)
    name_rows = font.rows if font else 1
    row = max(0, (layout.rows - name_rows - 2 - 2 * gap) // 2 - gap)
    title = honours.title.upper()
    spaced = " ".join(title)
    picture.write_centered(middle, row, spaced if len(spaced) <= room else title, NIGHT.color("foreground"))
    row += 1 + gap
    if font:
        x = middle - (font.width_of(honours.champion) or 0) // 2
        draw_letters(picture, x, 2 * row + 1, honours.champion, font, GOLD)
    else:
        picture.write_centered(middle, row, short(honours.champion, room), GOLD[1], bold=True)
    picture.write_centered(
        middle, row + name_rows + gap, honours.record, NIGHT.color("foreground"), bold=True
    )


def _plain_podium(honours: Honours, width: int) -> tuple[Content, ...]:
    champion = f"★  {short(honours.champion, width - 30)}  ★"
    words: list[Part] = [
        "",
        (honours.title.upper(), LABEL),
        "",
        (champion, f"bold {ACT_HERE}"),
        "",
        honours.record,
    ]
    drawing = plain_figure(honours.pillars[0].figure)
    rows = [text(figure, centered(line, width - 30)) for figure, line in zip(drawing, words, strict=True)]
    return text(), *(centered(row, width) for row in rows), text()
