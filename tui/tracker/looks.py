"""How a character looks as a row in the order of turns, and on a card."""

from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from engine.tracker.fight.order import turn_status
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.time.effects import describe_duration
from tui.widgets.paint import MUTED, Part, cell, filled_cells, lines, short, text

TURN_SIGNS: dict[str, Part] = {
    "acting": ("▶", "bold $accent"),
    "acted": ("✓", MUTED),
    "delaying": ("…", "bold $warning"),
    "waiting": ("-", MUTED),
}
PARTY_STYLE = "bold $secondary"

_WIDE = 80
_NARROW = 55
_POINTS_WIDTH = 7


class Columns(NamedTuple):
    """The widths of the name and of the health bar, in a row of the board."""

    name: int
    bar: int


class _Row(NamedTuple):
    """Everything that a row shows, as a key for the cache."""

    number: int
    marked: bool
    turn_status: str
    initiative: int | None
    name: str
    name_style: str
    label: str
    hp: int
    max_hp: int
    points: str
    flags: str
    effects: str
    columns: Columns


def health_bar(hp: int, max_hp: int, width: int) -> Content:
    if 2 * hp > max_hp:
        colour = "$success"
    elif 4 * hp > max_hp:
        colour = "$warning"
    else:
        colour = "$error"
    solid = filled_cells(hp, max_hp, width)
    return text(("▇" * solid, colour), ("·" * (width - solid), MUTED))


def name_cell(name: str, style: str, width: int) -> Content:
    """Fit a name to a column. A long name keeps its last word if that is a copy's number or letter."""
    stem, _, last_word = name.rpartition(" ")
    if stem and len(last_word) < 4:
        name = f"{short(stem, width - len(last_word) - 1)} {last_word}"
    return cell((name, style), width)


def _columns(width: int, longest_name: int) -> Columns:
    if width > _WIDE:
        return Columns(name=24, bar=14)
    if width > _NARROW:
        return Columns(name=16, bar=6)
    return Columns(name=max(6, min(longest_name, 13)), bar=4)


def header(width: int, longest_name: int) -> Content:
    columns = _columns(width, longest_name)
    return text(" # Init ", "Name".ljust(columns.name + 1), "Tag ", "HP".ljust(columns.bar + 8), "Effects")


def row(scene: Scene, who: Combatant, number: int, marked: bool, width: int, longest_name: int) -> Content:
    effects = [
        f"{effect.name} {describe_duration(scene.table, effect, brief=True)}" for effect in who.all_effects()
    ]
    shown = _Row(
        number=number,
        marked=marked,
        turn_status=turn_status(scene.table, who),
        initiative=who.init,
        name=who.name,
        name_style=_name_style(scene, who),
        label=who.label,
        hp=who.hp,
        max_hp=who.max_hp,
        points=_points(who),
        flags=" ".join(_flags(scene, who, width)),
        effects=", ".join(effect.strip() for effect in effects),
        columns=_columns(width, longest_name),
    )
    return _paint_row(shown)


def _name_style(scene: Scene, who: Combatant) -> str:
    if scene.game.health.is_down(who) or who.sitting_out:
        return MUTED
    return PARTY_STYLE if who.side == "party" else ""


def _points(who: Combatant) -> str:
    points = f"{who.hp}+{who.temp_hp}" if who.temp_hp else f"{who.hp}/{who.max_hp}"
    return points if len(points) < _POINTS_WIDTH else str(who.hp)


def _flags(scene: Scene, who: Combatant, width: int) -> list[str]:
    flags = list(scene.game.views.flags(scene, who))
    if who.hidden:
        flags.append("hid" if who.effects and width <= _NARROW else "hidden")
    if who.sitting_out:
        flags.append("sits out")
    return flags


# A turn changes few rows, so the rest come from the cache.
@lru_cache(maxsize=256)
def _paint_row(row: _Row) -> Content:
    name_style = row.name_style
    if row.turn_status == "acting":
        name_style += " underline"
    initiative = "" if row.initiative is None else str(row.initiative)
    return text(
        (f"{row.number:>2}", MUTED),
        ("●", "bold $primary") if row.marked else " ",
        TURN_SIGNS.get(row.turn_status, " "),
        cell(initiative, 3, right=True),
        " ",
        name_cell(row.name, name_style, row.columns.name),
        " ",
        cell((row.label, MUTED), 4),
        health_bar(row.hp, row.max_hp, row.columns.bar),
        cell(row.points, _POINTS_WIDTH, right=True),
        " ",
        (f"{row.flags} " if row.flags else "", "italic $warning"),
        row.effects,
    )


def card(scene: Scene, who: Combatant, width: int) -> Content:
    points = f" {who.hp}/{who.max_hp}"
    if who.temp_hp:
        points += f" +{who.temp_hp}"
    bar_width = max(4, min(30, width - len(points)))
    rows: list[Part] = [text(health_bar(who.hp, who.max_hp, bar_width), (points, "bold"))]
    rows += scene.game.views.card(scene, who)
    for effect in who.all_effects():
        time_left = describe_duration(scene.table, effect, brief=True)
        rows.append(text((effect.name, "$accent"), (f" {time_left}", MUTED)))
    things = belongings.things_of(who)
    if things:
        rows.append((", ".join(belongings.describe_thing(thing) for thing in things), MUTED))
    for note in who.notes:
        rows.append((f"Secret: {note.text}" if note.secret else note.text, "italic"))
    return lines(rows)
