"""The arena as the page shows it: the app's own stage, with no words on it."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from content import artwork
from engine.astral.content import STATS
from engine.astral.events import RolledAction
from engine.astral.state import Stats
from engine.refusal import Unknown
from tui.art.picture import Picture
from tui.astral.stage.effects import Spell, draw_spell
from tui.astral.stage.figures import Figure, figure_among
from tui.astral.stage.layout import Layout
from tui.astral.stage.occasion import draw_fate
from tui.astral.stage.scene import STILL, Role
from tui.astral.stage.sky import backdrop
from tui.astral.stage.wizards import draw_wizard

_LAYOUT = Layout(width=120, rows=30)
_SPELLS: dict[str, RolledAction] = {action: action for action in get_args(RolledAction)}

_Points = Annotated[str, Meta(pattern=r"^\d{1,7}(,\d{1,7}){3}$")]
"""A wizard's four Stats, in their usual order."""

Founders: TypeAlias = tuple[tuple[str, str], ...]
"""The names and traditions of the first wizards to join a ladder, in order."""


class Arena(Struct):
    """Two wizards, and the last move, which the one on side `mover` made. Side 0 is the left."""

    left: str
    left_tradition: str
    right: str
    right_tradition: str
    left_stats: _Points = "0,0,0,0"
    right_stats: _Points = "0,0,0,0"
    action: str = ""
    mover: Literal[0, 1] = 0
    success: bool = False
    turn: int = 0
    over: bool = False
    winner: Literal[0, 1] | None = None


def paint(arena: Arena, founders: Founders) -> Picture:
    figures = [
        figure(arena.left, arena.left_tradition, founders),
        figure(arena.right, arena.right_tradition, founders),
    ]
    picture = backdrop(_LAYOUT, tuple(wizard.robe_color for wizard in figures), False).copy()
    spell = None
    if not arena.over and arena.action in _SPELLS:
        spell = Spell(_SPELLS[arena.action], arena.mover, figures[arena.mover], arena.turn)
    for side, points in enumerate((arena.left_stats, arena.right_stats)):
        stats: Stats = dict(zip(STATS, map(int, points.split(",")), strict=True))
        if arena.over:
            draw_fate(picture, _LAYOUT, side, figures[side], _fate(arena, side, stats), STILL)
            continue
        casting = spell is not None and side == spell.mover and spell.action != "dodge"
        cracked = arena.action == "attack" and arena.success and side != arena.mover
        draw_wizard(picture, _LAYOUT, side, figures[side], stats, casting=casting, cracked=cracked)
    if spell:
        draw_spell(picture, _LAYOUT, spell, STILL, hits=arena.success)
    return picture


def figure(name: str, tradition: str, founders: Founders) -> Figure:
    """Deal the figure that the app would."""
    art = artwork.wizards()
    founders = founders[: len(art.robe_colors)]
    if not {tradition, *(theirs for _, theirs in founders)} <= set(art.traditions):
        raise Unknown("There is no such tradition.")
    return figure_among(name, tradition, founders)


def _fate(arena: Arena, side: int, stats: Stats) -> Role:
    if arena.winner is None:
        return "draw"
    if arena.winner == side:
        return "wins"
    return "fled" if any(stats.values()) else "wiped out"
