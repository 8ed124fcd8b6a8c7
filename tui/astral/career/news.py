"""What one duel did to the career, as a line of its aftermath."""

from typing import TYPE_CHECKING

from textual.content import Content

from engine.core.history import Entry
from saves.career.recording import judge
from saves.career.standing import standing_of
from tui.art.parts import LABEL, SUM, whole_percent
from tui.astral.career.parts import trend
from tui.widgets.paint import text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst


def career_news(analyst: "Analyst", duel_id: str, entries: list[Entry]) -> Content:
    """Judge the duel's accuracy if that is still to do, and word its effect. It is empty if it had none."""
    bouts = standing_of(judge(analyst, duel_id, entries)).bouts
    bout = next((bout for bout in bouts if bout.record.id == duel_id), None)
    if bout is None:
        return text()
    accuracy = text()
    if bout.record.accuracy is not None:
        accuracy = text(("   Accuracy ", LABEL), (whole_percent(bout.record.accuracy), "bold $secondary"))
    if bout.why_unrated:
        return text((f"Not rated: {bout.why_unrated}.", LABEL), accuracy)
    rating = text((f"Rating {bout.before.value} → ", LABEL), (str(bout.after.value), "bold"))
    return text(rating, (f" ± {bout.after.margin}  ", SUM), trend(bout.change), accuracy)
