"""How characters look in the order of turns, and on a card."""

from functools import lru_cache
from typing import Any

from textual.content import Content

from engine.core.context import Context
from engine.tracker.fight.order import standing
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.effects import lasting
from tui.widgets.paint import MUTED, Part, cell, filled, lines, short, text

MARKS: dict[str, Part] = {
    "acting": ("▶", "bold $accent"),
    "acted": ("✓", MUTED),
    "delaying": ("…", "bold $warning"),
    "waiting": ("-", MUTED),
}


def health_bar(hp: int, most: int, width: int) -> Content:
    solid = filled(hp, most, width)
    colour = "$success" if 2 * hp > most else "$warning" if 4 * hp > most else "$error"
    return text(("▇" * solid, colour), ("·" * (width - solid), MUTED))


def name_cell(name: str, style: str, width: int) -> Content:
    """A long name keeps its last word if that is a copy's number or letter."""
    stem, _, last = name.rpartition(" ")
    return cell(
        (f"{short(stem, width - len(last) - 1)} {last}" if stem and len(last) < 4 else name, style), width
    )


def _columns(width: int, longest: int) -> tuple[int, int]:
    """The room for a name and for a bar. In a narrow list, names take no more than they need."""
    return (24, 14) if width > 80 else (16, 6) if width > 55 else (max(6, min(longest, 13)), 4)


def header(width: int, longest: int) -> Content:
    name, bar = _columns(width, longest)
    return text(f"{'#':>2}{'Init':>5} {'Name':<{name + 1}}{'Tag':<4}{'HP':<{bar + 8}}Effects")


def row(
    table: GmTable, who: Combatant, number: int, marked: bool, scene: Scene, width: int, longest: int
) -> Content:
    state = standing(table, who)
    flags = (
        scene.game.views.flags(scene, who)
        + ["hid" if who.effects and width < 56 else "hidden"] * who.hidden
        + ["sits out"] * who.sitting_out
    )
    effects = [f"{one.name} {lasting(table, one, brief=True)}".strip() for one in who.all_effects()]
    style = (
        MUTED
        if scene.game.health.is_down(who) or who.sitting_out
        else "bold $secondary"
        if who.side == "party"
        else ""
    )
    points = f"{who.hp}+{who.temp_hp}" if who.temp_hp else f"{who.hp}/{who.max_hp}"
    points = points if len(points) < 7 else str(who.hp)
    health = who.hp, who.max_hp, points
    return _row(
        number,
        marked,
        state,
        who.init,
        who.name,
        style,
        who.label,
        health,
        " ".join(flags),
        ", ".join(effects),
        _columns(width, longest),
    )


@lru_cache(maxsize=256)
def _row(
    number: int, marked: bool, state: str, init: int | None, name: str, style: str, label: str,
    health: tuple[int, int, str], flags: str, effects: str, columns: tuple[int, int],
) -> Content:  # fmt: skip
    """Kept, since a turn changes few rows."""
    (name_width, bar), (hp, most, points) = columns, health
    return text(
        (f"{number:>2}", MUTED), ("●", "bold $primary") if marked else " ", MARKS.get(state, " "),
        cell("" if init is None else str(init), 3, right=True), " ",
        name_cell(name, style + " underline" * (state == "acting"), name_width), " ",
        cell((label, MUTED), 4),
        health_bar(hp, most, bar), cell(points, 7, right=True), " ",
        (flags + " " * bool(flags), "italic $warning"), effects,
    )  # fmt: skip


def card(table: GmTable, ctx: Context, who: Any, width: int) -> Content:
    temp = f" +{who.temp_hp}" if who.temp_hp else ""
    points = f" {who.hp}/{who.max_hp}{temp}"
    rows: list[Part] = [
        text(health_bar(who.hp, who.max_hp, max(4, min(30, width - len(points)))), (points, "bold"))
    ]
    scene = Scene(table, ctx)
    rows += scene.game.views.card(scene, who)
    rows += [
        text((one.name, "$accent"), (f" {lasting(table, one, brief=True)}", MUTED))
        for one in who.all_effects()
    ]
    if things := belongings.things_of(who):
        rows.append((", ".join(map(belongings.in_words, things)), MUTED))
    rows += [(f"{'Secret: ' * note.secret}{note.text}", "italic") for note in who.notes]
    return lines(rows)
