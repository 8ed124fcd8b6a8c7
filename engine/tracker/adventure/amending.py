"""Keeps an adventure's text and progress as they are while an earlier roll is amended."""

from collections.abc import Sequence

from engine.core.amending import RecentEntry
from engine.tracker.adventure.events import AdventureTakenUp, HookRun, PassageRead, PlaceEntered
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.state import GmTable, SameCombatant

_READING_THE_TEXT = (HookRun, PassageRead, PlaceEntered, TableRolled)


def without_late_edits(entries: Sequence[RecentEntry]) -> list[RecentEntry]:
    """Leave out the edits of the adventure that no later command has read.

    The rest then run again on the text that they had. Any other edit stays, and is refused as an import.
    """
    kept: list[RecentEntry] = []
    is_read = False
    for entry in reversed(entries):
        is_edit = any(isinstance(event, AdventureTakenUp) and event.edited for event in entry.events)
        if is_read or not is_edit:
            kept.append(entry)
        is_read = is_read or any(entry.has(kind) for kind in _READING_THE_TEXT)
    return kept[::-1]


def with_story_of(table: GmTable[SameCombatant], now: GmTable[SameCombatant]) -> GmTable[SameCombatant]:
    """Give an amended table the text, the marks and the waiting hooks of the table as it is `now`.

    No roll changes them, but an edit is not run again.
    """
    if table.adventure != now.adventure:
        # The edit may have renamed the places where people wait.
        away = [who for who in now.roster() if who.waits_at and who.id in table.characters]
        table = table.put(*(table.characters[who.id].but(waits_at=who.waits_at) for who in away))
    return table.but(adventure=now.adventure, progress=now.progress, row_hooks=now.row_hooks)
