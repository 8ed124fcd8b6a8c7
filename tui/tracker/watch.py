"""The players' view. It paints the data of `show players` and never touches the table."""

from textual.app import ComposeResult
from textual.content import Content

from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.tracker.time.durations import format_duration
from engine.tracker.views import players
from engine.tracker.views.report import rows_of
from engine.tracker.views.shapes import CharacterView, PlayerView
from saves.session import Session
from tui.screens.watch import WatchPage
from tui.tracker.looks import PARTY_STYLE, TURN_SIGNS, health_bar, name_cell
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.log import Log
from tui.widgets.paint import MUTED, Part, cell, lines, text
from tui.widgets.rows import Rows

_HEALTH_COLOURS = {
    "unhurt": "$success",
    "hurt": "$success",
    "bloodied": "$warning",
    "near death": "$error",
    "down": MUTED,
}


def _health(who: CharacterView, bar_width: int) -> Part:
    """Draw a bar for those whose hit points the players know, and a word for the rest."""
    if "hp" not in who:
        return who["health"], _HEALTH_COLOURS[who["health"]]
    temp_hp = f"+{who['temp_hp']}" if who["temp_hp"] else ""
    return text(health_bar(who["hp"], who["max_hp"], bar_width), f" {who['hp']}{temp_hp}/{who['max_hp']}")


def _details(who: CharacterView) -> str:
    details = list(who.get("flags", ()))
    if who.get("sitting_out"):
        details.append("sits out")
    details += [effect["name"] for effect in who["effects"]]
    if who["side"] == "foes":
        details += who["notes"]
    return ", ".join(details)


def _supplies_and_notes(who: CharacterView) -> str:
    counters = [f"{name} {count}" for name, count in who["counters"].items()]
    items = [f"{item['name']} x{item['count']}" for item in who["items"] if item["count"] > 1]
    return ", ".join([*counters, *items, *who["notes"]])


class PlayersPage(WatchPage[GmTable, TrackerContent]):
    def __init__(self, session: Session[GmTable, TrackerContent]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.rows = Rows(self._paint_row, empty="Nobody is here yet.", title="Order")
        self.rows.selectable = False
        self._entries = Log()
        self._view = PlayerView(
            clock=0, time="", round=0, turn=None, order=[], characters=[], timers=[], log=[]
        )
        self._characters: list[CharacterView] = []

    def place(self) -> str:
        if self._view["round"]:
            return f"{self._view['time']} · round {self._view['round']}"
        return self._view["time"]

    def body(self) -> ComposeResult:
        with Across(id="board"):
            yield self.rows
            yield Painted(self._paint_party, id="card", classes="box", title="The party")
        with Across(id="record"):
            yield self._entries

    def show(self) -> None:
        view = players.view(Scene(self.session.table, self.session.context()))
        # Not even a scroll or a repaint may tell of a secret.
        if view == self._view:
            return
        self._view = view
        self._characters = rows_of(view)
        rows_by_name = {who["name"]: row for row, who in enumerate(self._characters)}
        acting_row = rows_by_name.get(view["turn"] or "", 0)
        self.rows.set_title("Order" if view["round"] else "At the table")
        self.rows.show(len(self._characters), acting_row)
        self._entries.show_lines(view["log"])
        super().show()

    def _name_style(self, who: CharacterView) -> str:
        if who["name"] == self._view["turn"]:
            return "bold reverse"
        return PARTY_STYLE if who["side"] == "party" else ""

    def _paint_row(self, index: int, width: int) -> Content:
        who = self._characters[index]
        name_width = 24 if width > 80 else 14
        bar_width = 14 if width > 80 else 6
        return text(
            TURN_SIGNS.get(who["standing"], " "),
            " ",
            name_cell(who["name"], self._name_style(who), name_width),
            " ",
            cell(_health(who, bar_width), bar_width + 10),
            _details(who),
        )

    def _paint_party(self, width: int) -> Content:
        rows: list[Part] = []
        for timer in self._view["timers"]:
            time_left = format_duration(timer["due"] - self._view["clock"], 2)
            rows.append((f"{timer['text']} in {time_left}", "$accent"))
        for who in self._view["characters"]:
            if who["side"] == "party":
                rows.append(text((who["name"], "bold"), (f" {_supplies_and_notes(who)}", MUTED)))
        return lines(rows)


def watch_page(session: Session[GmTable, TrackerContent]) -> PlayersPage:
    return PlayersPage(session)
