"""What stands under a victory: the chance over the duel, each Rank change, and what can be done next."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size

from engine.astral.content import STATS
from engine.astral.events import DuelEnded, RankChange
from engine.words import counted
from tui.art.letters import Font, big_letters, thin_numerals
from tui.art.look import Look, Role
from tui.art.parts import ACT_HERE, IDLE, LABEL, SUM, beside, centered, heading, key_cap, signed, tile
from tui.astral.duel.chart import chance_chart
from tui.astral.likeness import stat_color, stat_mark
from tui.astral.panels import WIDE
from tui.astral.stage.scene import Actor, Scene
from tui.widgets.paint import Part, cell, clickable, hanging, left_and_right, short, text, wrapped

if TYPE_CHECKING:
    from engine.astral.computer.course import TurnChance

_LEAST_CHART_ROWS = 3
"""A heading and two rows. One row alone would show no shape."""
_FAIR_CHART_ROWS = 4
"""A heading, and a row each for a high, an even and a low chance."""


class NextStep(NamedTuple):
    key: str
    action: str
    title: str
    about: str
    is_chosen: bool = False
    """Whether Enter takes this step."""


def report(
    scene: Scene, side: int, course: "Sequence[TurnChance]", steps: Sequence[NextStep], size: Size, look: Look
) -> list[Content]:
    """Fill `size` with the report of a finished duel. `course` is the chance of the wizard on `side`."""
    assert scene.ended
    width, height = size
    facts = [centered(row, width) for row in _facts(scene.ended, width)]
    charted = scene.actors[side]
    actors = (charted, scene.actors[1 - side])

    if width >= WIDE + 14:
        rank_width = min(width * 6 // 13, 72)
        first, second = (_large_rank(actor, scene.ended, rank_width, look) for actor in actors)
        ranks = [heading("RANK", rank_width), *first, text(), *second]
        spare = height - len(facts) - len(ranks)
        if spare >= 0:
            ahead = _what_next(steps, width) if spare >= 6 else []
            rows = height - len(facts) - len(ahead)
            gap = [text()] if rows - len(ranks) >= 2 else []
            rows -= 2 * len(gap)
            chart_width = width - rank_width - 4
            chart = _chart(charted, course, chart_width, rows, look)
            return [*facts, *gap, *beside((chart, chart_width), (ranks, rank_width), gap=4), *gap, *ahead]

    ranks = _small_ranks(scene, width, look, with_stats=True)
    if height - len(facts) - len(ranks) < _FAIR_CHART_ROWS:
        # The line of Stats left gives way, if the chart gains by it.
        shorter = _small_ranks(scene, width, look, with_stats=False)
        if len(shorter) < len(ranks) and height - len(facts) - len(shorter) >= _LEAST_CHART_ROWS:
            ranks = shorter
    rows = height - len(facts) - len(ranks)
    ahead = _what_next(steps, width) if rows >= 14 and width >= WIDE else []
    return [*facts, *ranks, *_chart(charted, course, width, rows - len(ahead), look), *ahead]


def _facts(ended: DuelEnded, width: int) -> list[Content]:
    kind = "ranked" if ended.duel.ranked else "unranked"
    headline = text((f"★ {ended.headline()}", f"bold {ACT_HERE}"))
    facts = text((f"{counted(ended.duel.turn, 'turn')}, {kind}. {ended.takebacks_line()}", SUM))
    if headline.cell_length + 2 + facts.cell_length <= width:
        return [text(headline, "  ", facts)]
    return [*wrapped(headline, width), *wrapped(facts, width)]


def _chart(actor: Actor, course: "Sequence[TurnChance]", width: int, rows: int, look: Look) -> list[Content]:
    if rows < _LEAST_CHART_ROWS:
        return []
    title = heading(f"{short(actor.duelist.name).upper()}'S CHANCE TO WIN", width, "after each turn")
    if not course:
        return [title, text(("Working it out…", SUM)), *[text()] * (rows - 2)]
    # A small chart does without its last line, which numbers the turns.
    height = rows if rows <= _FAIR_CHART_ROWS else rows - 1
    return [title, *chance_chart(course, width, height, actor.figure.robe_color, look)][:rows]


def _change_of(actor: Actor, ended: DuelEnded) -> RankChange | None:
    return next((change for change in ended.changes if change.id == actor.duelist.id), None)


def trend_of(change: RankChange | None) -> tuple[str, Role]:
    gain = change.after - change.before if change else 0
    if gain > 0:
        return f"▲ {gain}", "success"
    return (f"▼ {-gain}", "error") if gain < 0 else ("", "foreground")


def _reasons(actor: Actor, ended: DuelEnded, width: int) -> list[Content]:
    change = _change_of(actor, ended)
    if change is None:
        return [text(("A draw changes no Rank" if ended.duel.ranked else "The duel was unranked", LABEL))]
    rows = []
    for reason in change.reasons:
        style = "bold $error" if reason.value < 0 else "bold $success"
        rows += hanging((f"{signed(reason.value)} ", style), (reason.name, LABEL), width)
    magic: Part = f"still {change.magic}"
    if change.magic != change.magic_before:
        magic = text(f"{change.magic_before} → ", (str(change.magic), "bold"))
    return [*rows, text(f"Peak {change.peak}, Magic Points ", magic)]


def _stats_left(actor: Actor, width: int) -> list[Content]:
    """Say which points a wizard ended with, if any."""
    stats = actor.duelist.stats
    if not any(stats.values()):
        return []
    named: list[Part] = [("Left:", SUM)]
    marked: list[Part] = [("Stats left:", SUM)]
    for stat in STATS:
        points = (str(stats[stat]), stat_color(stat))
        named += [(f" {stat.title()} ", SUM), points]
        marked += [" ", stat_mark(stat), " ", points]
    return [text(*named) if text(*named).cell_length <= width else text(*marked)]


def _large_rank(actor: Actor, ended: DuelEnded, width: int, look: Look) -> list[Content]:
    change = _change_of(actor, ended)
    trend, role = trend_of(change)
    rank = str(change.after if change else actor.duelist.rank)
    if look.pixels:
        numerals = big_letters(rank, Font.SMALL, look.shading(role))
    else:
        numerals = thin_numerals(rank, f"bold ${role}")
    before = f"{change.before} → " if change else ""
    name = (actor.duelist.name, f"bold {actor.figure.style(look)}")
    figure = [
        text((before if row == 1 else " " * len(before), LABEL), line) for row, line in enumerate(numerals)
    ]
    figure_width = max(16, figure[0].cell_length, min(cell_len(actor.duelist.name) + 5, width // 3))
    words_width = width - figure_width - 2
    words = [*_reasons(actor, ended, words_width), *_stats_left(actor, words_width)]
    title = left_and_right(name, (trend, f"bold ${role}"), figure_width)
    return beside(([title, *figure], figure_width), (words, words_width))


def _small_rank(actor: Actor, ended: DuelEnded, width: int, look: Look) -> list[Content]:
    change = _change_of(actor, ended)
    trend, role = trend_of(change)
    rank = f"Rank {change.before} → {change.after}" if change else f"Rank {actor.duelist.rank}"
    name = (actor.duelist.name, f"bold {actor.figure.style(look)}")
    title = left_and_right(name, text((rank, "bold"), " ", (trend, f"bold ${role}"), " "), width)
    return [title, *_reasons(actor, ended, width)]


def _small_ranks(scene: Scene, width: int, look: Look, *, with_stats: bool) -> list[Content]:
    assert scene.ended
    half = (width - 2) // 2
    columns = []
    for actor in scene.actors:
        rows = _small_rank(actor, scene.ended, half, look)
        if with_stats:
            rows += _stats_left(actor, half)
        columns.append((rows, half))
    return beside(*columns)


def _what_next(steps: Sequence[NextStep], width: int) -> list[Content]:
    tiles = []
    for index, step in enumerate(steps):
        tile_width = width * (index + 1) // len(steps) - width * index // len(steps)
        # Gold marks what Enter does, as it does in the arena.
        title = text(key_cap(step.key, chosen=step.is_chosen), " ", (step.title, "bold"))
        about = [*wrapped(text((step.about, LABEL)), tile_width - 4), text()]
        if len(about) > 3:
            about[1] = cell(text(about[1].rstrip(), " ", about[2]), tile_width - 4)
        rows = tile([title, *about[:2]], tile_width, border=ACT_HERE if step.is_chosen else IDLE)
        tiles.append([clickable(row, f"screen.{step.action}") for row in rows])
    return [
        heading("WHAT NEXT", width, "←→ and enter choose"),
        *(text(*row) for row in zip(*tiles, strict=True)),
    ]
