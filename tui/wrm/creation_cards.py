"""The cards and tables of chances that explain an attribute, a race or a skill."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from engine.wrm.content import Attribute, Race, Talent
from tui.art.letters import Font, thin_numerals
from tui.art.look import Look, Role
from tui.art.parts import ACT_HERE, IDLE, LABEL, STORY, beside
from tui.tracker.choosing.odds import column_titles, meter_row, odds_row
from tui.tracker.choosing.options import Odds, Room
from tui.widgets.paint import Part, cell, clickable, text, wrapped

COLORS: dict[Attribute, Role] = {"warrior": "error", "rogue": "success", "mage": "primary"}

_WIDE = 90
"""From this width on, an attribute's card has a large numeral and a dial."""
_DIAL_WIDTH = 23
_LABEL_WIDTH = 10
_WIDEST_COLUMN = 22
_CARD_FRAME = 4


class AttributeFacts(NamedTuple):
    attribute: Attribute
    level: int
    highest: int
    about: str
    unskilled: Sequence[Odds]
    skilled: Sequence[Odds]
    has_dial: bool = True


def _lead(width: int) -> int:
    """Return the columns that stand before the chances, inside a card of this width."""
    return _DIAL_WIDTH + _LABEL_WIDTH if width >= _WIDE else _LABEL_WIDTH


def _column(width: int, count: int) -> int:
    return min(_WIDEST_COLUMN, (width - _lead(width)) // max(count, 1))


def attributes_header(spent: int, levels: int, difficulties: Mapping[str, int], width: int) -> Content:
    """Show the levels spent, and name the difficulty over each column of the cards."""
    inside = width - _CARD_FRAME
    gap = " " if inside >= _WIDE else ""
    pips = text(f"●{gap}" * min(spent, levels), (f"○{gap}" * (levels - spent), LABEL))
    titles = column_titles(list(difficulties.items()), _column(inside, len(difficulties)))
    return text(cell(pips, _lead(inside) + 2), titles)


def _dial(facts: AttributeFacts, room: Room) -> Content:
    color = f"${COLORS[facts.attribute]}"
    arrow = ACT_HERE if room.selected else IDLE
    pips = text(("■ " * facts.level, color), ("· " * (facts.highest - facts.level), IDLE))
    if not facts.has_dial:
        return pips
    return text(
        clickable(("◀ ", arrow), "screen.change(-1)"), pips, clickable(("▶", arrow), "screen.change(1)")
    )


def _numeral(facts: AttributeFacts, look: Look, rows: int) -> list[Content]:
    role = COLORS[facts.attribute]
    if rows < Font.LARGE.rows:
        return [text((str(facts.level), f"bold ${role}"))]
    if look.pixels:
        return look.large_words(str(facts.level), 5, role)
    return thin_numerals(str(facts.level), f"${role}")


def attribute_card(facts: AttributeFacts, room: Room) -> list[Part]:
    column = _column(room.width, len(facts.skilled))
    has_meters = room.rows >= 5
    table: list[Part] = []
    for label, row in (("no skill", facts.unskilled), ("skilled", facts.skilled)):
        shown = row if room.selected else [Odds(odds.now) for odds in row]
        table.append(text(cell((label, LABEL), _LABEL_WIDTH), odds_row(shown, column)))
        if has_meters:
            table.append(text(" " * _LABEL_WIDTH, meter_row(row, column, f"${COLORS[facts.attribute]}")))
    if room.width >= _WIDE:
        numeral = _numeral(facts, room.look, len(table))
        dial = [""] * ((len(numeral) - 1) // 2) + [_dial(facts, room)]
        rest = room.width - _DIAL_WIDTH
        table = [*beside((numeral, 7), (dial, _DIAL_WIDTH - 7), (table, rest), gap=0)]
    if room.rows > len(table) + 1:
        table.append("")
    return [*table, (facts.about, LABEL)]


def race_card(race: Race, talents: Sequence[Talent], room: Room) -> list[Part]:
    """Give a line to each talent of a race, and with room to spare, to what the race is like."""
    rows: list[Part] = [text((f"{talent.name:<21}", "bold"), (talent.about, LABEL)) for talent in talents]
    if len(rows) < room.rows:
        return [(race.about, STORY), *rows]
    if len(rows) == room.rows:
        return rows
    return [(race.about, STORY), *wrapped(text(", ".join(talent.name for talent in talents)), room.width)]


def chance_table(difficulties: Mapping[str, int], row: Sequence[Odds], width: int) -> list[Part]:
    column = min(_WIDEST_COLUMN, width // max(len(row), 1))
    titles = column_titles(list(difficulties.items()), column)
    return [titles, odds_row(row, column), meter_row(row, column, "$primary")]
