"""What stands under the stage: the line of tale, and both wizards' Stats as bars."""

from typing import NamedTuple

from textual.color import Color
from textual.content import Content

from engine.astral.content import STATS, Stat
from engine.astral.tale import Beat
from tui.art.colors import mix, rgb
from tui.art.look import Look
from tui.art.parts import ACT_HERE, LABEL, STORY, SUM, beside, centered, chip, signed, whole_percent
from tui.astral.likeness import stat_color, stat_mark
from tui.astral.stage.scene import STAT_COLORS, Actor, Moment, Scene
from tui.widgets.paint import Part, cell, filled_cells, left_and_right, short, text, wrapped

WIDE = 110
"""From this many columns on, the chance to win has room between the wizards."""

_OLD_STORY = f"italic {SUM}"
_ROOMY_SIDE = 48
_SHADES = 4
_PAGE = rgb("#15131f")


class Outlook(NamedTuple):
    """The coach's view of a duel. Each is the left wizard's chance to win, if it is known."""

    now: float | None = None
    a_turn_ago: float | None = None


def tale_lines(scene: Scene, moment: Moment, width: int) -> list[Content]:
    """Return the tale of the last move and what is said after it, as exactly two lines."""
    rows = []
    if scene.tale and moment.has_landed:
        rows = wrapped(text((scene.tale.line, STORY)), width)
        if scene.tale.speeches:
            rows.append(_spoken(scene.tale, width))
    before = scene.tale_before
    if before and len(rows) < 2:
        rows.insert(0, _spoken(before, width) if before.speeches else cell((before.line, _OLD_STORY), width))
    return [centered(row.rstrip(), width) for row in [*rows, text(), text()][:2]]


def _spoken(beat: Beat, width: int) -> Content:
    """Return what both wizards say if that fits a line, and else what the first says."""
    speeches = [text((f"{short(speech.name)}: ", SUM), f"“{speech.words}”") for speech in beat.speeches]
    both = Content("   ").join(speeches)
    return both if both.cell_length <= width else speeches[0]


def duel_panels(
    scene: Scene,
    moment: Moment,
    width: int,
    look: Look,
    outlook: Outlook | None = None,
    doing: str = "to move",
) -> list[Content]:
    """Return five lines with both wizards' Stats on one scale. `doing` is what the mover's chip says."""
    middle = 0
    if width >= WIDE:
        middle = 36 if outlook else 12
    half = min((width - middle - 2) // 2, 64)
    middle = width - 2 * half
    duelists = [actor.duelist for actor in scene.actors]
    full_bar = max(max(*duelist.stats.values(), *duelist.build.values()) for duelist in duelists)

    sides = []
    for side, actor in enumerate(scene.actors):
        rows = [_name_row(actor, moment, half, look, doing, mirrored=side == 1)]
        rows += [_stat_row(actor, stat, moment, full_bar, half, look, mirrored=side == 1) for stat in STATS]
        sides.append(rows)
    between = _chance_rows(scene, outlook, middle, look) if outlook and width >= WIDE else []
    return beside((sides[0], half), (between, middle), (sides[1], half), gap=0)


def _row(near: list[Part], far: Part, width: int, mirrored: bool) -> Content:
    """Lay parts out from the screen's edge inwards, with `far` at the inner end."""
    if not mirrored:
        return left_and_right(text(*near), far, width) if far else cell(text(*near), width)
    start = text(far)
    return text(start, cell(text(*reversed(near)), width - start.cell_length, right=True))


def _name_row(actor: Actor, moment: Moment, width: int, look: Look, doing: str, mirrored: bool) -> Content:
    duelist = actor.duelist
    role = actor.role if moment.has_landed else "waiting"
    facts: list[Part] = [" ", (f"Rank {duelist.rank}", SUM)]
    if role == "to move":
        facts += [" ", chip(f"▶ {doing}", ACT_HERE, solid=True)]
    elif role == "wins":
        facts += [" ", chip("★ wins", ACT_HERE, solid=True)]
    elif role != "waiting":
        facts += [" ", chip(role, "$error" if role != "draw" else "$secondary")]

    points = sum(actor.stats_at(moment).values())
    endings = [text((str(points), LABEL), (" left", SUM))]
    if width >= _ROOMY_SIDE:
        endings.insert(0, text((str(points), LABEL), (f" of {sum(duelist.build.values())} left", SUM)))
    spare = width - text(*facts).cell_length
    least = min(text(duelist.name).cell_length, 16)
    far = next((ending for ending in endings if ending.cell_length + 2 + least <= spare), text())
    room = spare - far.cell_length - 2 if far else spare
    name = (short(duelist.name, max(room, 6)), f"bold {actor.figure.style(look)}")
    return _row([name, *facts], far, width, mirrored)


def _stat_row(
    actor: Actor, stat: Stat, moment: Moment, full_bar: int, width: int, look: Look, mirrored: bool
) -> Content:
    points = actor.stats_at(moment)[stat]
    change = actor.changes.get(stat, 0) if moment.has_landed else 0
    digits = max(2, len(str(full_bar)))
    bar_width = width - 15 - 2 * digits
    solid = filled_cells(points, full_bar, bar_width)
    before = actor.duelist.stats[stat] - min(change, 0)
    hollow = max(0, filled_cells(before, full_bar, bar_width) - solid) if change < 0 else 0
    trace = max(0, filled_cells(actor.duelist.build[stat], full_bar, bar_width) - solid - hollow)
    parts: list[Part] = [
        stat_mark(stat, mirrored=mirrored),
        " ",
        cell((stat.title(), LABEL), 9, right=mirrored),
        " ",
        cell((str(points), f"bold {stat_color(stat)}" if points else SUM), digits, right=True),
        " ",
        *_shaded_squares(solid, stat, look),
        ("□" * hollow, "$error"),
        ("·" * trace, SUM),
    ]
    if change:
        parts += [" ", (signed(change), "bold $error" if change < 0 else "bold $success")]
    return _row(parts, "", width, mirrored)


def _shaded_squares(count: int, stat: Stat, look: Look) -> list[Part]:
    """Return a bar's squares in runs that brighten towards its tip."""
    if not (look.pixels and look.dark):
        return [("■" * count, stat_color(stat))]
    color = look.color(STAT_COLORS[stat])
    runs: list[Part] = []
    for shade in range(_SHADES):
        length = count * (shade + 1) // _SHADES - count * shade // _SHADES
        runs.append(("■" * length, Color(*mix(color, _PAGE, 0.12 * (_SHADES - 1 - shade))).hex))
    return runs


def _chance_rows(scene: Scene, outlook: Outlook, width: int, look: Look) -> list[Content]:
    rows = [text(), centered(("chance to win", SUM), width)]
    if outlook.now is None:
        return [*rows, centered(("…", SUM), width)]
    left, right = scene.actors
    length = min(width - 14, 30)
    share = round(outlook.now * (length - 1))
    tug = text(
        cell((whole_percent(outlook.now), "bold"), 4, right=True),
        " ",
        ("━" * share, left.figure.style(look)),
        "┃",
        ("━" * (length - 1 - share), right.figure.style(look)),
        " ",
        cell((whole_percent(1 - outlook.now), "bold"), 4),
    )
    rows.append(centered(tug, width))
    if outlook.a_turn_ago is not None:
        earlier = f"{short(left.duelist.name, 12)} had {whole_percent(outlook.a_turn_ago)} a turn ago"
        rows.append(centered((earlier, SUM), width))
    return rows
