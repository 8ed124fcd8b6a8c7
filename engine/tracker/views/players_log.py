"""The log as players may read it, for their screen and their recap."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.core.events import Event, NoteChanged, Unreadable
from engine.core.history import Entry, Past
from engine.core.reuse import Reuse
from engine.core.seating.events import Said
from engine.tracker.events import TableNote, TrackerEvent
from engine.tracker.state import GmTable


class _Withdrawals:
    """The notes that have been edited, hidden or deleted, as learned by reading the log backwards."""

    def __init__(self) -> None:
        self._on_table: set[int] = set()
        self._on_cards: Counter[tuple[str, int | str]] = Counter()
        self._past_damage = False

    def read(self, entry: Entry, event: Event) -> bool:
        """Take in the next event back, and say whether it holds a note that was later withdrawn."""
        if isinstance(event, Unreadable):
            self._past_damage = True
        if self._past_damage:
            # The damaged entries may have withdrawn any note from before them.
            on_a_card = isinstance(event, TrackerEvent) and event.what == "note"
            return on_a_card or isinstance(event, TableNote | NoteChanged)
        if isinstance(event, TableNote):
            return entry.number in self._on_table
        if isinstance(event, NoteChanged):
            withdrawn = event.number in self._on_table
            self._on_table.add(event.number)
            return withdrawn
        if isinstance(event, TrackerEvent) and event.who and not event.secret:
            if event.what == "note gone":
                self._on_cards[event.who.id, event.facts["text"]] += 1
            elif event.what == "note" and self._on_cards[event.who.id, event.facts["text"]]:
                self._on_cards[event.who.id, event.facts["text"]] -= 1
                return True
        return False


def entries(table: GmTable, past: Past) -> Iterator[tuple[Entry, list[str]]]:
    """Yield the entries that stand, newest first, each with the lines that players may read of it."""
    for entry, events in public_events(table, past):
        yield entry, lines_of(events)


def public_events(table: GmTable, past: Past) -> Iterator[tuple[Entry, list[Event]]]:
    """Yield the entries that stand, newest first, each with the events that are not kept from players."""
    return public_among(past.standing(), table)


def worded_entries(past: Past, reuse: Reuse) -> Iterator[Entry]:
    """Yield the entries that stand, newest first, but for those that can bear on no player's log.

    Most turns pass without a word, so a screenful of lines may lie hundreds of entries deep. What stands
    before an entry never changes, so each run of wordless ones is read once and leapt over from then on.
    """
    oldest_of_run = reuse.memory("wordless runs", past, dict[int, int])
    rest = past.standing()
    newest = 0
    while entry := next(rest, None):
        if not all(map(_is_wordless, entry.events)):
            newest = 0
            yield entry
            continue
        newest = newest or entry.number
        oldest = oldest_of_run.pop(entry.number, entry.number)
        oldest_of_run[newest] = oldest
        if oldest != entry.number:
            rest = past.standing(oldest)
            next(rest)


def _is_wordless(event: Event) -> bool:
    if not isinstance(event, TrackerEvent) or event.what in ("note", "note gone"):
        return False
    # A player reads what their own character did while hidden.
    return not (event.for_players() or (event.who and event.who.hidden))


def public_among(newest_first: Iterable[Entry], table: GmTable) -> Iterator[tuple[Entry, list[Event]]]:
    hidden = set(table.unseen) | {who.id for who in table.characters.values() if who.hidden}
    withdrawals = _Withdrawals()
    for entry in newest_first:
        # Even under a veil, a note is withdrawn at once.
        backwards = [event for event in reversed(entry.events) if not withdrawals.read(entry, event)]
        if table.veil and entry.number > table.veil.entry:
            # Talk goes on, since its stopping would betray the hidden turn.
            if talk := entry.of_kind(Said):
                yield entry, list(talk)
            continue
        public = [event for event in reversed(backwards) if not event.secret and not event.about() & hidden]
        yield entry, public


def lines_of(events: list[Event]) -> list[str]:
    """Word public events for players."""
    lines = []
    # Where a game says just how someone is down, the plain "is down" adds nothing.
    redundant = set()
    status_lines = set()
    for event in events:
        line = event.for_players()
        if not line:
            continue
        lines.append(line)
        if isinstance(event, TrackerEvent) and "status" in event.facts:
            redundant.add(f"{event.who} is down.")
            status_lines.add(line)
    return [line for line in lines if line in status_lines or line not in redundant]
