"""What lies below the board: the log of what has happened, and the agenda of what is due."""

from functools import lru_cache
from itertools import islice

from textual.content import Content

from engine.core.history import Entry
from engine.tracker.events import TrackerEvent
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time.verbs import agenda
from saves.session import Session
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.log import ENTRIES_KEPT, Log
from tui.widgets.paint import MUTED, cell, hanging, lines, text

_ENTRIES_READ = 100
_ENTRIES_SHOWN = ENTRIES_KEPT // 2


def _only_passes_the_turn(entry: Entry) -> bool:
    return all(isinstance(event, TrackerEvent) and event.what == "turn" for event in entry.events)


@lru_cache(maxsize=64)
def _bulleted(due: str, width: int) -> list[Content]:
    return hanging(("· ", MUTED), due, width)


class Record(Across):
    """The log beside the agenda. A short screen has `due_line`, which its page places, for the agenda."""

    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        self._entries = Log()
        agenda_box = Painted(self._paint_agenda, id="agenda", classes="box tall-only", title="Due")
        super().__init__(self._entries, agenda_box, id="record")
        self.due_line = Painted(self._paint_due_line, classes="line short-only")
        self._session = session
        self._agenda: list[str] = []

    def show(self) -> None:
        self._agenda = agenda(self._session.table, self._session.context())
        latest = islice(self._session.past.standing(), _ENTRIES_READ)
        worth_showing = (entry for entry in latest if not _only_passes_the_turn(entry))
        newest_first = list(islice(worth_showing, _ENTRIES_SHOWN))
        self._entries.show(newest_first[::-1])

    def _paint_agenda(self, width: int) -> Content:
        if not self._agenda:
            return text(("Nothing. W sets a timer.", MUTED))
        return lines(row for due in self._agenda[:12] for row in _bulleted(due, width))

    def _paint_due_line(self, width: int) -> Content:
        due = " · ".join(self._agenda[:4]) or ("nothing; W sets a timer", MUTED)
        return cell(text(("Due: ", "bold $accent"), due), width)
