"""The end of a duel: the winner's name in gold, and the loser crumbling or gone."""

from engine.astral.state import Stats
from tui.art.colors import WHITE, mix, rgb
from tui.art.letters import Font, draw_letters, fitting_font
from tui.art.picture import Picture
from tui.astral.stage.captions import ending_cause, ending_title, working
from tui.astral.stage.figures import Figure, body_pixels
from tui.astral.stage.layout import Layout
from tui.astral.stage.scene import Moment, Role, Scene
from tui.astral.stage.scoreboard import GOLD, LABEL, TEXT, largest_font
from tui.astral.stage.wizards import draw_crumbling, draw_pixels, draw_wizard, ghost
from tui.widgets.paint import short

_LETTER_SHADOW = (rgb("#3a2440"),)
_TRIUMPH = rgb("#ff9f6a")
_SILVER = rgb("#d0d6ea")


def draw_fate(
    picture: Picture, layout: Layout, side: int, figure: Figure, role: Role, moment: Moment
) -> None:
    """Draw a wizard as the duel's end leaves them."""
    if role == "wiped out":
        draw_crumbling(picture, layout, side, body_pixels(figure, layout.size), moment.drain)
    elif role == "fled":
        _draw_flight(picture, layout, side, figure, moment.drain)
    else:
        x, y = layout.orb(side, casting=False)
        if role == "wins":
            picture.glow(x, y, layout.pick(17, 7) * (0.3 + 0.7 * moment.drain), _TRIUMPH, 0.35)
        at_peace: Stats = {"armor": 0, "power": 20, "technique": 0, "quickness": 0}
        draw_wizard(picture, layout, side, figure, at_peace, casting=False, cracked=False)
        if role == "wins":
            _draw_star(picture, x, y, round(layout.pick(7, 3) * moment.drain))


def _draw_star(picture: Picture, x: float, y: float, reach: int) -> None:
    picture.glow(x, y, 1 + reach * 0.7, GOLD[0], 0.7)
    for step in range(reach):
        for across, down in ((1, 0), (-1, 0), (0, -1), (0, 1)):
            picture.dot(x + across * step, y + down * step, GOLD[0], 1 - step / reach)


def _draw_flight(picture: Picture, layout: Layout, side: int, figure: Figure, share: float) -> None:
    """Draw a wizard who fades upwards, in a shaft of light."""
    reach = layout.pick(9, 4)
    for offset in range(-reach, reach + 1):
        x, _ = layout.at(side, reach + offset - 1, 0)
        light = 0.3 * share * (1 - abs(offset) / (reach + 1))
        picture.rectangle(round(x), 0, 1, layout.ground, mix(figure.magic, WHITE, 0.5), light)
    risen = round(layout.pick(7, 3) * share)
    fading = ghost(figure, layout, _SILVER, 0, below=-risen)
    if share > 0.4:
        fading = {(across, down): color for (across, down), color in fading.items() if down % 3}
    draw_pixels(picture, layout, side, fading, 1 - 0.5 * share)


def draw_verdict(picture: Picture, layout: Layout, scene: Scene) -> None:
    """Write who won and how, as large as there is room for."""
    assert scene.ended
    room = layout.between + layout.pick(10, 4)
    title = ending_title(scene.ended).upper()
    spaced = " ".join(title)
    row = 1 if layout.rows >= 12 else 0
    picture.write_centered(layout.middle, row, spaced if len(spaced) <= room else title, LABEL)
    row += layout.pick(2, 1) if layout.rows >= 19 else 1

    for words, font in _banner(layout, scene, room):
        row += _draw_banner_line(picture, layout, row, words, font, room)

    if row + 4 <= layout.rows:
        row += 1
    picture.write_centered(layout.middle, row, ending_cause(scene, room - 32), TEXT, bold=True)
    if scene.roll:
        sums = working(scene.roll, named=True)
        if len(sums) > room:
            sums = working(scene.roll, named=False)
        picture.write_centered(layout.middle, row + 1, sums, LABEL)


def _banner(layout: Layout, scene: Scene, room: int) -> list[tuple[str, Font | None]]:
    """List the banner's lines, each with its font, or None for plain text."""
    largest = largest_font(layout)
    winners = [actor.duelist.name for actor in scene.actors if actor.role == "wins"]
    if not winners:
        return [("A draw", fitting_font("A draw", room, largest))]
    name = winners[0]
    font = fitting_font(name, room, largest)
    if layout.is_large:
        return [(name, font), ("wins", Font.LARGE)]
    if one_line := fitting_font(f"{name} wins", room, largest):
        return [(f"{name} wins", one_line)]
    return [(name, font), ("W I N S", None)] if font else [(name, None), ("wins", largest)]


def _draw_banner_line(
    picture: Picture, layout: Layout, row: int, words: str, font: Font | None, room: int
) -> int:
    """Draw one line of the banner, in plain text if it has no font, and return the rows that it took."""
    if font is None:
        picture.write_centered(layout.middle, row, short(words, room), GOLD[1], bold=True)
        return layout.pick(2, 1)
    x = layout.middle - (font.width_of(words) or 0) // 2
    y = 2 * row + layout.pick(0, 1)
    draw_letters(picture, x, y + 1, words, font, _LETTER_SHADOW)
    draw_letters(picture, x, y, words, font, GOLD)
    return font.rows + layout.pick(1, 0)
