"""Keeps an adventure's text and progress as they are while an earlier roll is amended."""

from collections.abc import Sequence

from engine.core.amending import RecentEntry
from engine.core.context import Playable
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.editions import carried, match_places
from engine.tracker.adventure.events import AdventureTakenUp, HookRun, PassageRead, PlaceEntered
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.solo.events import ChoiceTaken
from engine.tracker.state import GmTable, SameCombatant

_READING_THE_TEXT = (HookRun, PassageRead, PlaceEntered, TableRolled, ChoiceTaken)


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


def with_story_of(
    table: GmTable[SameCombatant], now: GmTable[SameCombatant], game: Playable
) -> GmTable[SameCombatant]:
    """Give an amended table the text and the marks of the table as it is `now`, as no edit is run again.

    Only in a story with choices can a roll change the marks, and there they are carried over the edit.
    """
    progress = now.progress
    if table.adventure and now.adventure and (now.solo or parsed(now.adventure, game).is_solo):
        if table.adventure == now.adventure:
            return table
        old, new = parsed(table.adventure, game), parsed(now.adventure, game)
        progress = carried(table.progress, old, new, match_places(old, new))
    if table.adventure != now.adventure:
        # The edit may have renamed the places where people wait.
        away = [who for who in now.roster() if who.waits_at and who.id in table.characters]
        table = table.put(*(table.characters[who.id].but(waits_at=who.waits_at) for who in away))
    return table.but(adventure=now.adventure, progress=progress, row_hooks=now.row_hooks)
