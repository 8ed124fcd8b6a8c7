"""The middle of the stage: the dice, the two totals in big digits, and what came of them."""

from random import Random

from rich.cells import cell_len

from engine.astral.duel.actions import ROLLED
from engine.core.check import Throw
from tui.art.colors import WHITE, Rgb, mix, rgb
from tui.art.letters import Font, draw_letters, fitting_font
from tui.art.picture import Picture
from tui.astral.stage.captions import bare_terms, doing, outcome_of, throws_of
from tui.astral.stage.layout import NIGHT, Layout, label_ink
from tui.astral.stage.scene import STAT_COLORS, Moment, Scene
from tui.widgets.paint import short

TEXT = NIGHT.color("foreground")
LABEL = label_ink(NIGHT)
GOLD = (rgb("#fff6d6"), NIGHT.color("accent"), rgb("#d98f35"))

_BEATEN = (rgb("#a9b4d6"), rgb("#5b6f9c"))
_SKY = rgb("#17122e")
_HUGE_FROM_ROWS = 27
_TUMBLES = 6


def shown_total(throw: Throw, side: int, moment: Moment) -> int:
    """Return the number that stands for a throw: a tumbling die, which then counts up to the total."""
    if moment.dice < 1:
        tumble = Random(f"{side} {throw.total} {int(moment.dice * _TUMBLES)}")
        return 10 + int(90 * tumble.random())
    return round(throw.natural + (throw.total - throw.natural) * moment.flight)


def draw_scoreboard(picture: Picture, layout: Layout, scene: Scene, moment: Moment) -> None:
    if scene.move is None:
        _draw_opening(picture, layout, scene)
        return
    row = 0
    if layout.rows >= 10 or not scene.roll:
        row = 1 if layout.rows >= 19 or not scene.roll else 0
        mover = short(scene.actors[scene.mover].duelist.name, 24)
        deed = f"{mover} {doing(scene.move)}"
        write_runs(picture, layout.middle, row, (f"turn {scene.move.turn} · ", LABEL), (deed, TEXT))
        row += 1
    if scene.roll:
        _draw_totals(picture, layout, scene, moment, row)
    if moment.has_landed:
        _draw_outcome(picture, layout, scene)


def write_runs(picture: Picture, middle: int, row: int, *runs: tuple[str, Rgb]) -> None:
    """Centre a line of several colours. All but labels are bold."""
    x = middle - sum(cell_len(words) for words, _ in runs) // 2
    for words, color in runs:
        picture.write(x, row, words, color, bold=color != LABEL)
        x += cell_len(words)


def largest_font(layout: Layout) -> Font:
    if not layout.is_large:
        return Font.LARGE if layout.rows >= 12 else Font.SMALL
    return Font.HUGE if layout.rows >= _HUGE_FROM_ROWS else Font.LARGE


def _draw_opening(picture: Picture, layout: Layout, scene: Scene) -> None:
    font = largest_font(layout)
    row = max(0, (layout.top + layout.size.height // 2 - font.height) // 2 - 1)
    draw_letters(picture, layout.middle - (font.width_of("VS") or 0) // 2, 2 * row + 1, "VS", font, GOLD)
    caption = short(scene.caption, layout.between)
    picture.write_centered(layout.middle, row + font.rows + 1, caption, TEXT, bold=True)


def _draw_totals(picture: Picture, layout: Layout, scene: Scene, moment: Moment, row: int) -> None:
    assert scene.roll
    throws = throws_of(scene)
    gap = layout.pick(5, 3)
    longest = max((str(throw.total) for throw in throws), key=len)
    font = fitting_font("0" * len(longest), layout.between // 2 - gap + 3, largest_font(layout)) or Font.SMALL
    contest = ROLLED[scene.roll.action]
    winner = scene.mover if scene.roll.result.success else scene.foe
    # The totals start apart, and meet as the spell crosses.
    apart = round(layout.pick(4, 3) * (1 - moment.flight))

    picture.write(layout.middle, row + font.rows // 2, "v", LABEL)
    for side, throw in enumerate(throws):
        stat = contest.mover if side == scene.mover else contest.foe
        is_beaten = moment.has_landed and side != winner
        colors = _BEATEN if is_beaten else (WHITE, NIGHT.color(STAT_COLORS[stat]))
        digits = str(shown_total(throw, side, moment))
        x = _beside_middle(layout, side, gap + apart, font.width_of(digits) or 0)
        draw_letters(picture, x, 2 * row + 1, digits, font, colors)
        if moment.dice >= 1:
            _write_terms(picture, layout, side, throw, row + font.rows + layout.pick(1, 0))


def _beside_middle(layout: Layout, side: int, gap: int, width: int) -> int:
    return layout.middle + gap if side else layout.middle - gap - width + 1


def _write_terms(picture: Picture, layout: Layout, side: int, throw: Throw, row: int) -> None:
    die = f"[{throw.natural}]"
    terms = [f" {term}" for term in throw.terms] if layout.is_large else [bare_terms(throw)]
    x = _beside_middle(layout, side, layout.pick(5, 3), len(die) + max(map(len, terms)))
    picture.write(x, row, die, TEXT, bold=True)
    for below, term in enumerate(terms):
        # A phantom or a bolt may pass behind the words.
        picture.rectangle(x + len(die), 2 * (row + below), len(term), 2, _SKY, 0.6)
        picture.write(x + len(die), row + below, term, LABEL)


def _draw_outcome(picture: Picture, layout: Layout, scene: Scene) -> None:
    assert scene.move
    outcome = outcome_of(scene)
    color = NIGHT.color(outcome.color)
    if scene.roll and not layout.is_large:
        action = (f"{scene.roll.action.title()}: ", LABEL)
        words = f" {outcome.first} {outcome.second}".rstrip()
        row = min(layout.rows - 1, layout.ground // 2 + 1)
        write_runs(picture, layout.middle, row, action, (outcome.large, color), (words, TEXT))
        return

    if scene.roll:
        font = Font.LARGE if layout.rows >= _HUGE_FROM_ROWS else Font.SMALL
        row = (layout.ground - 3) // 2
    else:
        font = largest_font(layout)
        row = max(2, (layout.top + layout.size.height // 2 - font.height // 2) // 2)
    width = font.width_of(outcome.large) or 0
    x = layout.middle - (width + 3 + max(cell_len(outcome.first), cell_len(outcome.second))) // 2
    draw_letters(picture, x, 2 * row, outcome.large, font, (mix(color, WHITE, 0.6), color))
    words_row = row + (font.rows - 2) // 2
    picture.write(x + width + 3, words_row, outcome.first, TEXT)
    picture.write(x + width + 3, words_row + 1, outcome.second, TEXT, bold=True)
    for below, bonus in enumerate(scene.move.lapsed):
        lapse = f"{short(bonus, layout.between - 7)} lapses"
        picture.write_centered(layout.middle, row + font.rows + below, lapse, LABEL)
