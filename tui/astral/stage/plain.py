"""The stage in ordinary characters, for where pixel art may not be drawn."""

from engine.astral.events import RolledAction, Transformed
from tui.art.letters import thin_numerals
from tui.art.look import Look
from tui.art.picture import Picture
from tui.astral.stage.captions import (
    bare_terms,
    doing,
    ending_cause,
    ending_title,
    outcome_of,
    throws_of,
    working,
)
from tui.astral.stage.figures import plain_figure
from tui.astral.stage.layout import Layout, label_ink
from tui.astral.stage.scene import STAT_COLORS, Actor, Moment, Scene
from tui.astral.stage.scoreboard import shown_total
from tui.widgets.paint import short

PLAIN_ROWS = 8

_TRAILS: dict[RolledAction, str] = {"attack": "/\\", "confuse": "~", "dodge": "= ", "feint": ". "}
_CRUMBLED = ("", "   .   '", " '   .", "   .  ' .", "  . /\\ .", " _./__\\.__")
_SPARKS = "+^"
_FIGURE_WIDTH = 12
_FIGURE_HEIGHT = 6


def plain_stage(layout: Layout, scene: Scene, moment: Moment, look: Look) -> Picture:
    picture = Picture(layout.width, layout.rows)
    top = max(0, layout.rows - PLAIN_ROWS) // 2
    margin = max(2, (layout.width - 84) // 2)
    room = layout.width - 2 * (margin + _FIGURE_WIDTH + 3)
    for side, actor in enumerate(scene.actors):
        x = layout.width - margin - _FIGURE_WIDTH if side else margin
        _write_wizard(picture, x, top, side, actor, moment, look)
        if side == scene.mover and isinstance(scene.move, Transformed) and scene.move.points:
            _write_sparks(picture, x, top, scene.move, moment, look)

    if scene.ended and moment.has_landed:
        rows = _verdict(scene, room)
    elif scene.move:
        rows = _move(scene, moment, room, layout.rows)
    else:
        rows = ["", "", "v", "", scene.caption]
    for below, words in enumerate(rows):
        picture.write_centered(layout.middle, top + below, short(words, room), look.color("foreground"))
    return picture


def _write_wizard(
    picture: Picture, x: int, top: int, side: int, actor: Actor, moment: Moment, look: Look
) -> None:
    drawing = plain_figure(actor.figure, flip=side == 1)
    if moment.has_landed and actor.role == "wiped out":
        drawing = list(_CRUMBLED)
    elif moment.has_landed and actor.role == "fled":
        drawing = ["     :"] * len(drawing)
    elif actor.stats_at(moment)["armor"]:
        for below in range(1, 5):
            shield_x = x - 2 if side else x + _FIGURE_WIDTH + 1
            picture.write(shield_x, top + below, "(" if side else ")", look.color("secondary"))
    for below, line in enumerate(drawing):
        picture.write(x, top + below, line, actor.figure.color(look))
    picture.write(x, top + len(drawing), "‾" * _FIGURE_WIDTH, label_ink(look))
    if moment.has_landed:
        for below, bonus in enumerate(reversed(actor.duelist.stance.bonuses)):
            row = top + len(drawing) + 1 - below
            picture.write_centered(x + _FIGURE_WIDTH // 2, row, bonus, look.color("accent"), bold=True)


def _write_sparks(picture: Picture, x: int, top: int, move: Transformed, moment: Moment, look: Look) -> None:
    """Sparks climb both sides of a wizard who transforms, from one Stat's colour to the other's."""
    for height in range(round(_FIGURE_HEIGHT * moment.flight)):
        stat = move.source if height < _FIGURE_HEIGHT // 2 else move.target
        row = top + _FIGURE_HEIGHT - 1 - height
        for column in (x - 1, x + _FIGURE_WIDTH):
            picture.write(column, row, _SPARKS[height % 2], look.color(STAT_COLORS[stat]), bold=True)


def _move(scene: Scene, moment: Moment, room: int, height: int) -> list[str]:
    assert scene.move
    mover = short(scene.actors[scene.mover].duelist.name, 24)
    rows = [f"turn {scene.move.turn} · {mover} {doing(scene.move)}"]
    rows += _roll(scene, moment, room) if scene.roll else ["", ""]
    if moment.has_landed:
        outcome = outcome_of(scene)
        # On a squeezed stage, the outcome takes the place of the spell's trail.
        del rows[max(height - 1, 0) :]
        rows.append(f"{outcome.large} {outcome.first} {outcome.second}".rstrip())
        rows += [f"{bonus} lapses" for bonus in scene.move.lapsed]
    return rows


def _roll(scene: Scene, moment: Moment, room: int) -> list[str]:
    assert scene.roll
    throws = throws_of(scene)
    half = max(0, room // 2 - 2)
    left, right = (thin_numerals(str(shown_total(throw, side, moment))) for side, throw in enumerate(throws))
    rows = [
        f"{first.plain:>{half}} {sign} {second.plain:<{half}}"
        for first, sign, second in zip(left, " v ", right, strict=True)
    ]
    left_sum, right_sum = (f"[{throw.natural}]{bare_terms(throw)}" for throw in throws)
    rows.append(f"{left_sum:>{half}}   {right_sum:<{half}}" if moment.dice >= 1 else "")

    trail = (_TRAILS[scene.roll.action] * room)[: round((room - 1) * moment.flight)]
    if moment.has_landed:
        trail += "*" if scene.roll.result.success else "|"
    return [*rows, trail[::-1].rjust(room) if scene.mover else trail.ljust(room)]


def _verdict(scene: Scene, room: int) -> list[str]:
    assert scene.ended
    winners = [short(actor.duelist.name, room - 12) for actor in scene.actors if actor.role == "wins"]
    banner = f"★  {winners[0]} wins  ★" if winners else "A draw"
    sums = working(scene.roll, named=False) if scene.roll else ""
    rule = "━" * (room - 8)
    return [ending_title(scene.ended).upper(), rule, banner, rule, "", ending_cause(scene, room - 32), sums]
