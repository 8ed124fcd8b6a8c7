"""The players' view. It paints the data of `show players` and never touches the table."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from engine.tracker.state import GmTable
from engine.tracker.time.durations import spelled
from engine.tracker.views.report import rows_of
from saves.session import Session
from tui.screens.watch import WatchPage
from tui.tracker.board import MARKS, health_bar, name_cell
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.log import Log
from tui.widgets.paint import MUTED, Part, cell, lines, text
from tui.widgets.rows import Rows

_COLOURS = {
    "unhurt": "$success",
    "hurt": "$success",
    "bloodied": "$warning",
    "near death": "$error",
    "down": MUTED,
}


class PlayersView(WatchPage[GmTable]):
    def __init__(self, session: Session[GmTable]) -> None:
        super().__init__(session)
        self.add_class("wide")
        self.rows, self._log = Rows(self._row, empty="Nobody is here yet.", title="Order"), Log()
        self.rows.selectable = False
        self._view: dict[str, Any] = {"time": "", "round": 0, "characters": [], "timers": []}
        self._shown: list[dict[str, Any]] = []

    def place(self) -> str:
        return str(self._view["time"]) + (f" · round {self._view['round']}" if self._view["round"] else "")

    def body(self) -> ComposeResult:
        with Across(id="board"):
            yield from (self.rows, Painted(self._party, id="card", classes="box", title="The party"))
        with Across(id="record"):
            yield self._log

    def show(self) -> None:
        view = self.session.game.state(self.session.table, self.session.context(), True)
        # Not even a scroll or a repaint may tell of a secret.
        if view == self._view:
            return
        self._view, self._shown = view, rows_of(view)
        self.rows.entitle("Order" if view["round"] else "At the table")
        self.rows.show(
            len(self._shown), next((n for n, one in enumerate(self._shown) if one["name"] == view["turn"]), 0)
        )
        self._log.show_lines(view["log"])
        super().show()

    def _row(self, index: int, width: int) -> Content:
        one, bar = self._shown[index], 14 if width > 80 else 6
        acting = one["name"] == self._view["turn"]
        health: Part = (one["health"], _COLOURS[one["health"]])
        if "hp" in one:
            temp = f"+{one['temp_hp']}" if one["temp_hp"] else ""
            health = text(health_bar(one["hp"], one["max_hp"], bar), f" {one['hp']}{temp}/{one['max_hp']}")
        style = "bold reverse" if acting else "bold $secondary" if one["side"] == "party" else ""
        details = [*one.get("flags", ()), *["sits out"] * bool(one.get("sitting_out"))]
        details += [effect["name"] for effect in one["effects"]]
        details += one["notes"] if one["side"] == "foes" else []
        name = name_cell(one["name"], style, 24 if width > 80 else 14)
        return text(
            MARKS.get(one["standing"], " "), " ", name, " ", cell(health, bar + 10), ", ".join(details)
        )

    def _party(self, width: int) -> Content:
        rows: list[Part] = [
            (f"{one['text']} in {spelled(one['due'] - self._view['clock'], 2)}", "$accent")
            for one in self._view["timers"]
        ]
        for one in (one for one in self._view["characters"] if one["side"] == "party"):
            details = [
                *(f"{name} {count}" for name, count in one["counters"].items()),
                *(f"{item['name']} x{item['count']}" for item in one["items"] if item["count"] > 1),
                *one["notes"],
            ]
            rows.append(text((one["name"], "bold"), (f" {', '.join(details)}", MUTED)))
        return lines(rows)


def watch_page(session: Session[GmTable]) -> PlayersView:
    return PlayersView(session)
