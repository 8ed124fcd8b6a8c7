"""Will this kill the party? A fight played out many times, as the numbers come in."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer

from engine.tracker.forecast.tally import Tally, assumptions
from engine.tracker.forecast.trial import MOST_FOES, lineup
from engine.tracker.state import GmTable
from engine.words import counted
from saves.forecast.pool import Forecast
from saves.session import Reply, Session
from tui.dialogs.reader import PlainText
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, apart, cell, filled, lines, short, text
from tui.widgets.rows import Rows

FIGHTS = 1_000
ENOUGH = 20
"""Fewer fights than this are not worth showing."""


class ForecastPage(TablePage[GmTable]):
    HAS_GM = True
    HELP = (
        "The fight is played out by the real rules, from the party's present state, on a copy of the table. "
        "Each chance has its 95% margin, in points. "
        "Changing the number of foes here changes nothing at the table."
    )
    BINDINGS = [
        key(
            "right,plus,equals_sign",
            "more(1)",
            "fewer or more foes",
            "One more of these foes, or one fewer",
            shown="←→",
        ),
        Binding("left,minus", "more(-1)", show=False),
        key("x", "stop", "stop", "Stop, and keep the figures so far"),
        key("m", "longer", "more fights", "Play ten times as many fights"),
        key("t", "tactics", "tactics", "The tactics, and all that is not modelled"),
        key("escape", "back", "back", "Back"),
    ]

    def __init__(
        self, session: Session[GmTable], encounter: str | None, came_from: Callable[[], Page]
    ) -> None:
        super().__init__(session)
        self._encounter, self._came_from, self._fights = encounter, came_from, FIGHTS
        self._counts = lineup(self.table, session.context(), encounter)
        self._forecast: Forecast | None = None
        self._timer: Timer | None = None
        self._tally, self._earlier = Tally(), ""
        self.rows = Rows(
            self._row, empty="There are no foes. Go back and add some, or prepare an encounter.", title="Foes"
        )
        self.rows.add_class("half")

    def place(self) -> str:
        return f"forecast: {short(self._encounter, 30)}" if self._encounter else "forecast"

    def body(self) -> ComposeResult:
        yield Painted(self._headlines, classes="box", title="How it goes")
        with Across(id="board"):
            yield self.rows
            yield Painted(self._risks, id="risks", classes="box", title="Each one's risk")
            yield Painted(self._rounds, id="rounds", classes="box", title="Rounds")
        yield Painted(self._unmodelled, classes="line")

    def on_mount(self) -> None:
        self._start()

    def on_unmount(self) -> None:
        self.action_stop()

    def _start(self) -> None:
        self.action_stop()
        self._forecast, self._tally = None, Tally()
        self.rows.show(len(self._counts))
        self.saying("")
        with self.refusals():
            self._forecast = Forecast(self.session, self._encounter, self._counts, self._fights)
            self._timer = self.set_interval(0.1, self._look)
        self.show()

    def _look(self) -> None:
        assert self._forecast and self._timer
        if not self._forecast.running:
            self._timer.stop()
            self._timer = None
            self.saying(self._forecast.fault)
        self._tally = self._forecast.tally
        self.show()

    def action_stop(self) -> None:
        if self._forecast and self._timer:
            self._forecast.cancel()
            self._timer.stop()
            self._timer, self._tally = None, self._forecast.tally
            self.show()

    @property
    def _playing(self) -> bool:
        return bool(self._timer and self._tally.fights < self._fights)

    def _row(self, index: int, width: int) -> Content:
        kind, count = list(self._counts.items())[index]
        here = any(one.kind == kind for one in self.table.present("foes")) and self._encounter
        return apart(text(kind, (" here" if here else "", MUTED)), (f"‹{count}›", "bold"), width)

    def _headlines(self, width: int) -> Content:
        tally, room = self._tally, max(4, width - 38)
        progress = (
            f"{tally.fights:,} of {self._fights:,} fights…"
            if self._playing
            else f"From {tally.fights:,} fights."
        )
        progress = (
            "Stopped too soon to tell. m starts again."
            if tally.fights < ENOUGH and not self._playing
            else progress
        )
        rows: list[Part] = []
        for (label, count), colour in zip(
            tally.headlines(), ("$success", "$warning", "$error", MUTED), strict=False
        ):
            known = tally.fights >= ENOUGH
            bar = ("▇" * filled(count, tally.fights, room), colour) if known else ""
            rows.append(text(cell(label, 22), cell((tally.chance(count) if known else "", "bold"), 15), bar))
        return lines([*rows, (f"{progress} {self._earlier}", MUTED)])

    def _risks(self, width: int) -> Content:
        tally = self._tally
        if not self._forecast or tally.fights < ENOUGH:
            return text()

        def risk(count: int) -> str:
            return f"{count / tally.fights:.0%} ±{100 * tally.margin(count):.0f}".rjust(9)

        rows = (
            apart(one.name, risk(tally.downed[one.id]) + risk(tally.dead[one.id]), width)
            for one in self._forecast.trial.party
        )
        return lines([apart("", (f"{'down':>9}{'dead':>9}", MUTED), width), *rows])

    def _rounds(self, width: int) -> Content:
        if self._tally.fights < ENOUGH:
            return text()
        bars = self._tally.histogram(20 if self.tall else 9)
        most = max(count for _, count in bars)
        return lines(
            text(
                (f"{label:>5} ", MUTED),
                cell(("▇" * filled(count, most, width - 11), "$primary"), width - 10),
                f"{count / self._tally.fights:4.0%}",
            )
            for label, count in bars
        )

    def _unmodelled(self, width: int) -> Content:
        if not self._forecast:
            return text()
        stated, unmodelled = assumptions(self._forecast.trial)
        if self.tall:
            return lines([(stated, MUTED), (unmodelled, MUTED)])
        rows = text((unmodelled, MUTED)).wrap(max(width, 8))
        return lines([*rows[:2], *[("… and more: t lists it all.", MUTED)] * (len(rows) > 2)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        idle = bool(self._forecast) and not self._playing
        possible = {
            "send": False,
            "stop": self._playing,
            "longer": idle and self._fights < 100 * FIGHTS,
            "tactics": bool(self._forecast),
            "more": bool(self._counts),
        }
        return possible.get(action, super().check_action(action, parameters))

    def action_more(self, by: int) -> None:
        kind = list(self._counts)[self.rows.cursor]
        if self._counts[kind] + by >= 0 and 0 < sum(self._counts.values()) + by <= MOST_FOES:
            if self._tally.fights >= ENOUGH:
                foes = counted(sum(self._counts.values()), "foe")
                self._earlier = f"With {foes}, the party won {self._tally.won / self._tally.fights:.0%}."
            self._counts[kind] += by
            self._fights = FIGHTS
            self._start()

    def action_longer(self) -> None:
        self._fights *= 10 if self._tally.fights == self._fights else 1
        self._start()

    def action_tactics(self) -> None:
        assert self._forecast
        self.ask(PlainText("What the forecast assumes", "\n\n".join(assumptions(self._forecast.trial))))

    def played(self, reply: Reply, before: GmTable) -> None:
        if self.table == before:
            super().played(reply, before)
        else:
            self.go(self._came_from().saying(reply.text))

    def action_back(self) -> None:
        self.go(self._came_from())
