"""What the table tells the GM unasked: where they left off, and which key they may want now."""

from collections.abc import Iterable

from engine.core.events import Event
from engine.tracker.events import TrackerEvent
from engine.tracker.roster.belongings import things_of
from engine.tracker.scene import Scene
from engine.tracker.state import FLED, GmTable
from saves.session import Session


def left_off(session: Session) -> str:
    """Say when the table was last played and how it stands. A new table gets nothing."""
    if not session.past.links.head:
        return ""
    table = session.table
    if isinstance(table, GmTable) and table.adventure and not table.progress.visits and not table.fight:
        return "The adventure has not begun. # shows you its opening, and G starts it."
    journal = session.past.journal
    last_played = journal.record(journal.count).at[:16].replace("T", " at ")
    return f"You left off on {last_played}. {session.game.summary(session.table)}."


def reminder(scene: Scene, before: GmTable, events: Iterable[Event]) -> str:
    """Name the key that a command's outcome calls for, if there is one."""
    table = scene.table
    foes = table.present("foes")
    fallen = [foe for foe in foes if scene.game.health.is_down(foe)]
    if table.fight and foes and len(fallen) == len(foes):
        has_any_fled = any(who.waits_at == FLED for who in table.roster())
        return f"Every foe is down{' or has fled' if has_any_fled else ''}. F ends the fight."
    if table.fight and not foes and any(foe.id in table.characters for foe in before.present("foes")):
        return "No foe is left in the fight. F ends it."
    if before.fight and not table.fight and fallen:
        if any(thing.count for foe in fallen for thing in things_of(foe)):
            return "P awards the party, L loots the fallen, and X clears them away."
        return "P awards the party, g gives treasure, and X clears away the fallen."
    if table.fight and not before.fight and fallen:
        return "X clears away the fallen."
    for event in events:
        if isinstance(event, TrackerEvent) and event.result and event.whom and event.who and event.who.hidden:
            return f"{event.who} is still hidden from the players. v reveals the selected row."
    return ""
