"""What the GM's table and the players' screen draw alike."""

from textual.content import Content

from engine.tracker.state import Team
from tui.widgets.paint import MUTED, Part, cell, short

TURN_SIGNS: dict[str, Part] = {
    "acting": ("▶", "bold $accent"),
    "acted": ("✓", MUTED),
    "delaying": ("…", "bold $warning"),
    "waiting": ("-", MUTED),
}
SIDE_COLORS: dict[Team, str] = {"party": "$secondary", "foes": "$error", "neutral": "$success"}


def name_cell(name: str, style: str, width: int) -> Content:
    """Fit a name to a column. A long name keeps its last word if that is a copy's number or letter."""
    stem, _, last_word = name.rpartition(" ")
    if stem and len(last_word) < 4:
        name = f"{short(stem, width - len(last_word) - 1)} {last_word}"
    return cell((name, style), width)
