"""The duels that are under way, as lines and as a menu."""

from textual.content import Content

from engine.astral.ladder.club import next_pairs
from engine.astral.show import duel_summary
from engine.astral.state import Duel, Ladder
from tui.dialogs.menu import Item, Menu
from tui.widgets.paint import KEY, MUTED, Part, cell, lines, text


def running_lines(table: Ladder, width: int, most: int) -> Content:
    """List the duels that stand, and then a club night's next pairs, in at most that many lines."""
    rows: list[Part] = [(f"▶ {duel_summary(duel)}", "bold $accent") for duel in table.duels]
    if table.club and table.is_shared:
        rows += [(f"  Next: {who.name} challenges {rival.name}", MUTED) for who, rival in next_pairs(table)]
    if len(rows) > most:
        more = text((f"  and {len(rows) - most + 1} more  ", MUTED), ("g", KEY), (" lists the duels", MUTED))
        rows = [*rows[: most - 1], more]
    return lines([cell(row, width) for row in rows])


def duels_menu(table: Ladder) -> Menu[str]:
    """Make a menu whose answer is the id of a wizard in the chosen duel."""
    items = [Item(duel.title, duel.challenger.id, _state_of(duel)) for duel in table.duels]
    return Menu("Watch or play which duel?", items)


def _state_of(duel: Duel) -> str:
    step = f"{duel.mover.name} to {duel.awaits}"
    if not duel.has_begun:
        return step
    return f"turn {duel.turn}, {duel.challenger.stance.points} v {duel.rival.stance.points}, {step}"
