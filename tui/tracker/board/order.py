"""How the order of turns looks: its heading, and a row for each character."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from engine.tracker.fight.order import turn_status
from engine.tracker.lasting_words import gist, hinders
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Team
from engine.tracker.time.effects import describe_duration
from engine.tracker.time.stored import Effect
from engine.tracker.views.card import Figure
from tui.art.parts import ACT_HERE, IDLE, LABEL, RULE, SUM, bar, chip, health_color
from tui.tracker.looks import SIDE_COLORS, TURN_SIGNS, name_cell
from tui.widgets.paint import Part, cell, short, text

_ROOMY = 84
_SPACIOUS = 100
_LEAD = 7
"""The columns before a name: the row's number, its mark, its side's bracket and the sign of its turn."""
_POINTS = 7
_RESOURCE = 6
_GAPS = 3
"""The spaces before the bar, the resource and the conditions."""
_LEAST_CHIP = 9


class Columns(NamedTuple):
    """The widths of a row's columns, each with the gap after it. One of no width is left out."""

    name: int
    label: int
    initiative: int
    bar: int
    points: int
    defense: int
    resource: int
    conditions: int


class Chip(NamedTuple):
    words: str
    color: str
    lasts: str = ""


class Gutter(NamedTuple):
    """What a row shows of its place in the order. `bracket` joins the neighbours of one side."""

    number: int
    marked: bool
    is_next: bool
    bracket: str


class _Figures(NamedTuple):
    """What a row shows from its bar on, as a key for the cache."""

    is_out: bool
    fallen_sign: str
    hp: int
    max_hp: int
    temp_hp: int
    defense: int
    resource: Figure | None
    chips: tuple[Chip, ...]


class _Row(NamedTuple):
    """Everything that a row shows, as a key for the cache."""

    gutter: Gutter
    turn_status: str
    initiative: float | None
    name: str
    label: str
    side: Team
    figures: _Figures


def _initiative_width(scene: Scene) -> int:
    """Give the column room for the longest initiative, and for a space after it."""
    numbers = [who.init for who in scene.table.characters.values() if who.init is not None]
    return max([3, *(len(str(number)) for number in numbers)]) + 1


def columns_for(scene: Scene, width: int, longest_name: int) -> Columns:
    if width >= _SPACIOUS:
        most_name, bar_width = 24, 12
    elif width >= _ROOMY:
        most_name, bar_width = 16, 10
    else:
        most_name, bar_width = 14, 6
    name = max(8, min(longest_name, most_name)) + 1
    label = 4
    initiative = _initiative_width(scene) if scene.table.fight else 0
    # Three digits on each side of the stroke need one more column, to keep clear of the bar.
    points = _POINTS + 1 if any(who.max_hp > 99 for who in scene.table.characters.values()) else _POINTS
    defense = 4
    resource = _RESOURCE if scene.game.views.resource_title else 0
    used = _LEAD + name + label + initiative + bar_width + points + defense + resource + _GAPS
    return Columns(name, label, initiative, bar_width, points, defense, resource, max(0, width - used))


def header(scene: Scene, columns: Columns, marked: int) -> Content:
    """Set the title and the columns' names on one hairline."""
    views = scene.game.views
    title = "ORDER" if scene.table.fight else "AT THE TABLE"
    _, defense = views.defense_titles
    conditions = (f"{marked} marked", "bold $primary") if marked else "Conditions"
    return text(
        _on_hairline((title, f"bold {LABEL}"), _LEAD + columns.name),
        _on_hairline("Tag", columns.label),
        _on_hairline("Init", columns.initiative + 1 if columns.initiative else 1),
        _on_hairline("Hit points", columns.bar + columns.points + 1),
        _on_hairline(defense.rjust(3), columns.defense + 1),
        _on_hairline(views.resource_title, columns.resource),
        _on_hairline(conditions, columns.conditions),
    )


@lru_cache(maxsize=32)
def _on_hairline(label: str | tuple[str, str], width: int) -> Content:
    words = text((label, LABEL) if isinstance(label, str) else label)
    if width <= words.cell_length:
        return text(" " * width)
    rule = "─" * (width - words.cell_length - 2)
    return cell(text(words, " ", (rule, RULE)), width)


def bracket(characters: Sequence[Combatant], index: int) -> str:
    side = characters[index].side
    joins_above = index > 0 and characters[index - 1].side == side
    joins_below = index + 1 < len(characters) and characters[index + 1].side == side
    if joins_above:
        return "│" if joins_below else "╰"
    return "╭" if joins_below else "╶"


def row(scene: Scene, who: Combatant, gutter: Gutter, columns: Columns) -> Content:
    views = scene.game.views
    is_down = scene.game.health.is_down(who)
    figures = _Figures(
        is_out=is_down or who.sitting_out,
        fallen_sign=_fallen_sign(scene, who) if is_down else "",
        hp=who.hp,
        max_hp=who.max_hp,
        temp_hp=who.temp_hp,
        defense=views.defense(scene, who),
        resource=views.resource(who),
        chips=tuple(chips_of(scene, who)),
    )
    shown = _Row(
        gutter=gutter,
        turn_status=turn_status(scene.table, who),
        initiative=None if who.side == "neutral" else who.init,
        name=who.name,
        label=who.label,
        side=who.side,
        figures=figures,
    )
    return _paint_row(shown, columns)


def _fallen_sign(scene: Scene, who: Combatant) -> str:
    """Give the log's sign for a death or a fall."""
    # A hero who is only called down can still be healed.
    may_rise = who.side == "party" and "down" in scene.game.views.flags(scene, who)
    return "†" if scene.game.health.is_past_harm(who) and not may_rise else "↓"


def chips_of(scene: Scene, who: Combatant) -> list[Chip]:
    """List how someone is, the gravest first, and then their effects."""
    return [*state_chips(scene, who), *(_chip_in_row(scene, effect) for effect in who.all_effects())]


def _chip_in_row(scene: Scene, effect: Effect) -> Chip:
    """Put the gist of what an effect does beside its time, so that both go first when room is short."""
    shown = effect_chip(scene, effect)
    does = gist(effect.does) if effect.does else ""
    if not does or does == effect.name:
        return shown
    return shown._replace(lasts=f"({does}) {shown.lasts}".strip())


def state_chips(scene: Scene, who: Combatant) -> list[Chip]:
    color = "$error" if scene.game.health.is_down(who) else "$warning"
    flags = scene.game.views.flags(scene, who)
    # They share a chip, since a game may have several of a few letters each.
    chips = [Chip(" ".join(flags), color)] if flags else []
    if who.side == "neutral":
        chips.append(Chip("neutral", SIDE_COLORS["neutral"]))
    if who.travels and who.side != "party":
        chips.append(Chip("travels", "$primary"))
    if who.hidden:
        chips.append(Chip("hidden", "$primary"))
    if scene.table.is_computer(who):
        chips.append(Chip("auto", "$primary"))
    if who.sitting_out:
        chips.append(Chip("sits out", "$primary"))
    return chips


def effect_chip(scene: Scene, effect: Effect) -> Chip:
    lasts = describe_duration(scene.table, effect, brief=True)
    return Chip(effect.name, "$secondary" if _looks_helpful(effect) else "$warning", lasts)


def _looks_helpful(effect: Effect) -> bool:
    if effect.does and hinders(effect.does):
        return False
    if effect.pulse:
        return bool(effect.pulse.heals)
    if effect.edges or effect.dice:
        is_penalty = any(dice.startswith("-") for dice in effect.dice.values())
        return not is_penalty and "disadvantage" not in effect.edges.values()
    if effect.mods:
        return min(effect.mods.values()) >= 0
    return bool(effect.marks or effect.does)


def chip_with_time(shown: Chip) -> Content:
    return chip(f"{shown.words} {shown.lasts}".strip(), shown.color)


def _fitted_chips(chips: Sequence[Chip], width: int) -> Content:
    """Fit chips to a row. Their times go first, and then the last of them are counted in place of shown."""
    gap = Content(" ")
    whole = gap.join(chip_with_time(shown) for shown in chips)
    if whole.cell_length <= width:
        return whole
    for count in range(len(chips), 0, -1):
        more = f" +{len(chips) - count}" if count < len(chips) else ""
        line = text(gap.join(chip(shown.words, shown.color) for shown in chips[:count]), (more, "bold"))
        if line.cell_length <= width:
            return line
    first = chips[0]
    return text(
        chip(short(first.words, max(_LEAST_CHIP, width - len(more)) - 2), first.color), (more, "bold")
    )


# A turn changes few rows, so the rest come from the cache.
@lru_cache(maxsize=256)
def _paint_row(row: _Row, columns: Columns) -> Content:
    gutter = row.gutter
    initiative = "" if row.initiative is None else str(row.initiative)
    return text(
        (f"{gutter.number:>2}", SUM),
        ("●", "bold $primary") if gutter.marked else " ",
        (gutter.bracket, SIDE_COLORS[row.side]),
        " " if gutter.number < 100 else "",
        _turn_sign(row),
        " ",
        name_cell(row.name, _name_style(row), columns.name - 1),
        " ",
        cell((row.label, SUM), columns.label),
        cell((f"{initiative} ", LABEL), columns.initiative, right=True) if columns.initiative else "",
        " ",
        _paint_figures(row.figures, columns),
    )


# In the rows that a turn does change, these seldom do.
@lru_cache(maxsize=256)
def _paint_figures(figures: _Figures, columns: Columns) -> Content:
    return text(
        bar(figures.hp, figures.max_hp, columns.bar, health_color(figures.hp, figures.max_hp)),
        _points(figures, columns.points),
        cell((str(figures.defense), SUM if figures.is_out else ""), columns.defense, right=True),
        _resource(figures.resource) if columns.resource else "",
        " ",
        _fitted_chips(figures.chips, columns.conditions),
    )


def _turn_sign(row: _Row) -> Part:
    if row.turn_status != "acting" and row.gutter.is_next:
        return "▷", ACT_HERE
    if row.turn_status != "acting" and row.figures.fallen_sign:
        return row.figures.fallen_sign, SUM
    return TURN_SIGNS.get(row.turn_status, " ")


def _name_style(row: _Row) -> str:
    if row.turn_status == "acting":
        return f"bold {ACT_HERE}"
    if row.figures.is_out:
        return SUM
    return "bold" if row.side == "party" else ""


def _points(figures: _Figures, width: int) -> Content:
    is_low = 4 * figures.hp <= figures.max_hp
    now = (str(figures.hp).rjust(width - len("/100")), "bold $error" if is_low else "bold")
    rest = (f"+{figures.temp_hp}", "$secondary") if figures.temp_hp else (f"/{figures.max_hp}", SUM)
    points = text(now, rest)
    if points.cell_length > width:
        return cell(now, width, right=True)
    return cell(points, width)


def _resource(resource: Figure | None) -> Content:
    if resource is None:
        return cell(("   ·", IDLE), _RESOURCE + 1)
    figures = text((f"{resource.value:>4}", "bold $primary"), (f"/{resource.most}", SUM))
    if figures.cell_length > _RESOURCE + 1:
        return cell((str(resource.value), "bold $primary"), _RESOURCE + 1, right=True)
    return cell(figures, _RESOURCE + 1)
