"""What the GM's table and the players' screen draw alike."""

from textual.content import Content

from engine.tracker.state import Team
from tui.widgets.paint import MUTED, Part, cell, filled_cells, short, text

TURN_SIGNS: dict[str, Part] = {
    "acting": ("▶", "bold $accent"),
    "acted": ("✓", MUTED),
    "delaying": ("…", "bold $warning"),
    "waiting": ("-", MUTED),
}
SIDE_COLORS: dict[Team, str] = {"party": "$secondary", "foes": "$error", "neutral": "$success"}
PARTY_STYLE = "bold $secondary"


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
