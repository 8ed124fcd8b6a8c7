"""What the screen for play shows, and who is selected or marked on it."""

from functools import lru_cache
from itertools import islice
from time import monotonic
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.history import Entry
from engine.tracker.events import TrackerEvent
from engine.tracker.fight.order import in_order
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable
from engine.tracker.time.durations import ROUND
from engine.tracker.time.verbs import agenda
from saves.session import Reply, Session
from tui.screens.table import TablePage
from tui.tracker import board
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.log import MOST, Log
from tui.widgets.paint import MUTED, cell, hanging, lines, short, text
from tui.widgets.rows import Rows

_DIGIT_PAUSE = 1.0
_LOG_REACH = 100


def _only_a_turn(entry: Entry) -> bool:
    return all(isinstance(event, TrackerEvent) and event.what == "turn" for event in entry.events)


@lru_cache(maxsize=64)
def _bulleted(due: str, width: int) -> list[Content]:
    return hanging(("· ", MUTED), due, width)


class BoardPage(TablePage[GmTable]):
    FIRST_HERO = "N adds a hero to the party, and"
    BINDINGS = [
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
    ]

    def __init__(self, session: Session[GmTable], selected: str = "") -> None:
        super().__init__(session)
        self.add_class("wide")
        empty = (
            f"Nobody is here yet. {self.FIRST_HERO} I imports one. n adds foes, and p prepares an encounter."
        )
        self.rows, self._log = (
            Rows(self._row, lambda width: board.header(width, self._names), empty, "Order"),
            Log(),
        )
        self._card = Painted(self._paint_card, id="card", classes="box")
        self.shown: list[Any] = []
        self._names = 0
        self.marked: set[str] = set()
        self._wanted = selected or (self.table.actor.id if self.table.actor else "")
        self._agenda: list[str] = []
        self._game = Scene(session.table, session.context()).game
        self._digits = (0, 0.0)

    def place(self) -> str:
        fight = self.table.fight
        return self.table.time + (f" · round {fight.round}" if fight else "")

    def body(self) -> ComposeResult:
        with Across(id="board"):
            yield from (self.rows, self._card)
        with Across(id="record"):
            yield self._log
            yield Painted(self._paint_agenda, id="agenda", classes="box tall-only", title="Due")
        yield Painted(self._paint_next_due, classes="line short-only")

    @property
    def selected(self) -> Any:
        return self.shown[self.rows.cursor] if self.shown else None

    @property
    def targets(self) -> list[Any]:
        return [one for one in self.shown if one.id in self.marked] or self.shown[self.rows.cursor :][:1]

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.targets]

    def show(self) -> None:
        table = self.table
        wanted, self._wanted = self._wanted or (self.selected and self.selected.id), ""
        self.shown = in_order(table) + [one for one in table.roster() if one.sitting_out]
        self._names = max((len(one.name) for one in self.shown), default=0)
        self.marked &= table.characters.keys()
        place = next((n for n, one in enumerate(self.shown) if one.id == wanted), None)
        self.rows.show(len(self.shown), place, ahead=True)
        self._agenda = agenda(table, self.session.context())
        told = (one for one in islice(self.session.past.standing(), _LOG_REACH) if not _only_a_turn(one))
        self._log.show(list(islice(told, MOST // 2))[::-1])
        self._show_selection()
        super().show()

    def _show_selection(self) -> None:
        title = "Order" if self.table.fight else "At the table"
        self.rows.entitle(f"{title} · {len(self.marked)} marked" if self.marked else title)
        who = self.selected
        self._card.entitle(text(short(who.name, 16), (f" · {who.side}", "not bold")) if who else "")

    def on_rows_moved(self) -> None:
        self._show_selection()
        self._card.repaint()

    def played(self, reply: Reply, before: GmTable) -> None:
        self._digits = (0, 0.0)
        actor, arrived = self.table.actor, self.table.characters.keys() - before.characters.keys()
        if actor and (before.actor is None or actor.id != before.actor.id):
            self._wanted = actor.id
        elif arrived:
            self._wanted = min(arrived, key=int)
        elif before.fight and not self.table.fight:
            self._wanted = next((one.id for one in self.table.present("party")), "")
        if not reply.step and before.characters != self.table.characters:
            self.marked.clear()
        self.saying(reply.text.replace("\n", " ") if reply.step else self._reminder(reply, before))
        self.show()
        if (
            not reply.step
            and not self.tall
            and len(reply.text) > 240
            and before.clock + ROUND < self.table.clock
        ):
            self.read(reply.text)

    def _reminder(self, reply: Reply, before: GmTable) -> str:
        happened = [event for event in reply.events if isinstance(event, TrackerEvent)]
        foes = self.table.present("foes")
        if self.table.fight and foes and all(map(self._game.health.is_down, foes)):
            return "Every foe is down. F ends the fight."
        if before.fight and not self.table.fight and any(map(self._game.health.is_down, foes)):
            return "L loots the fallen, X clears them away, and P awards the party."
        for event in happened:
            if event.result and event.whom and event.who and event.who.hidden:
                return f"{event.who} is still hidden from the players. v reveals the selected row."
        return ""

    def read(self, report: str) -> None:
        from tui.dialogs.reader import PlainText

        self.ask(PlainText("While time passed", report))

    def _row(self, index: int, width: int) -> Content:
        who = self.shown[index]
        return board.row(
            self.table,
            who,
            index + 1,
            who.id in self.marked,
            Scene(self.table, self.session.context()),
            width,
            self._names,
        )

    def _paint_card(self, width: int) -> Content:
        return (
            board.card(self.table, self.session.context(), self.selected, width) if self.selected else text()
        )

    def _paint_agenda(self, width: int) -> Content:
        rows = [row for due in self._agenda[:12] for row in _bulleted(due, width)]
        return lines(rows or [("Nothing. W sets a timer.", MUTED)])

    def _paint_next_due(self, width: int) -> Content:
        due = " · ".join(self._agenda[:4]) or ("nothing; W sets a timer", MUTED)
        return cell(text(("Due: ", "bold $accent"), due), width)

    def action_digit(self, digit: int) -> None:
        number, at = self._digits
        longer = number * 10 + digit
        number = longer if monotonic() - at < _DIGIT_PAUSE and longer <= len(self.shown) else digit
        self._digits = number, monotonic()
        if 0 < number <= len(self.shown):
            self.rows.action_move(number - 1 - self.rows.cursor)

    def _mark(self, ids: set[str]) -> None:
        self.marked = self.marked - ids if ids <= self.marked else self.marked | ids
        self._digits = (0, 0.0)
        self.rows.repaint()
        self._show_selection()

    def action_mark(self) -> None:
        self._mark({self.selected.id})

    def action_mark_side(self) -> None:
        self._mark(
            {
                one.id
                for one in self.table.present(self.selected.side)
                if not self._game.health.is_down(one) or one.side == "party"
            }
        )
