"""Will this kill the party? A fight played out many times, as the numbers come in."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer

from engine.tracker.adventure.fights import table_for_forecast
from engine.tracker.adventure.parsed import Place
from engine.tracker.forecast.tally import Tally, assumptions
from engine.tracker.forecast.trial import MAX_FOES, lineup
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from engine.words import counted
from saves.forecast.pool import Forecast
from saves.session import Reply, Session
from tui.art.letters import Font
from tui.art.look import look_of
from tui.art.parts import heading, whole_percent
from tui.dialogs.reader import PlainText
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.tracker.preparing import forecast_figures as figures
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, left_and_right, lines, short, text
from tui.widgets.rows import Rows

FIGHTS = 1_000
ENOUGH = 20
"""Fewer fights than this are not worth showing."""


class ForecastPage(TablePage[GmTable, TrackerContent]):
    HAS_GM = True
    HELP = (
        "The fight is played out by the real rules, from the party's present state, on a copy of the table. "
        "Each chance has its 95% margin, in points. "
        "Changing the number of foes here changes nothing at the table."
    )
    BINDINGS = [
        key(
            "right,plus,equals_sign",
            "change_foes(1)",
            "fewer or more foes",
            "One more of these foes, or one fewer",
            shown="←→",
        ),
        Binding("left,minus", "change_foes(-1)", show=False),
        key("x", "stop", "stop", "Stop, and keep the figures so far"),
        key("m", "more_fights", "more fights", "Play ten times as many fights"),
        key("t", "tactics", "tactics", "The tactics, and all that is not modelled"),
        key("escape", "back", "back", "Back"),
    ]

    def __init__(
        self,
        session: Session[GmTable, TrackerContent],
        encounter: str | None,
        way_back: Callable[[], Page],
        place: Place | None = None,
    ) -> None:
        """With no `encounter`, the foes are those at the table. With a `place`, they are its own."""
        super().__init__(session)
        self._place_name = place.name if place else None
        self._staged = self.table
        if place:
            self._staged, encounter = table_for_forecast(Scene(self.table, session.context()), place)
        self._encounter = encounter
        self._way_back = way_back
        self._fights_wanted = FIGHTS
        self._foe_counts = lineup(self._staged, session.context(), encounter)
        self._forecast: Forecast | None = None
        self._poller: Timer | None = None
        self._tally = Tally()
        self._earlier_result = ""
        when_empty = "There are no foes. Go back and add some, or prepare an encounter."
        self.rows = Rows(self._paint_row, lambda width: heading("FOES", width), when_empty)
        self._risks = Painted(self._paint_risks, id="risks")

    def place(self) -> str:
        return f"forecast: {short(self._encounter, 30)}" if self._encounter else "forecast"

    def body(self) -> ComposeResult:
        yield Painted(self._paint_headlines, id="headlines")
        with Across(id="board"):
            yield self._risks
            yield self.rows
            yield Painted(self._paint_rounds, id="rounds")
        yield Painted(self._paint_assumptions, classes="line")

    def on_mount(self) -> None:
        self._start()

    def on_unmount(self) -> None:
        self.action_stop()

    def _start(self) -> None:
        self.action_stop()
        self._forecast = None
        self._tally = Tally()
        self.rows.show(len(self._foe_counts))
        self.show_notice("")
        with self.showing_refusals():
            self._forecast = Forecast(
                self.session, self._encounter, self._foe_counts, self._fights_wanted, place=self._place_name
            )
            self._poller = self.set_interval(0.1, self._poll)
        self.show()

    def _poll(self) -> None:
        assert self._forecast and self._poller
        if not self._forecast.running:
            self._poller.stop()
            self._poller = None
            self.show_notice(self._forecast.fault)
        self._tally = self._forecast.tally
        self.show()

    @property
    def _is_playing(self) -> bool:
        return self._poller is not None and self._tally.fights < self._fights_wanted

    @property
    def _has_enough(self) -> bool:
        return self._tally.fights >= ENOUGH

    def _paint_row(self, index: int, width: int) -> Content:
        kind, count = list(self._foe_counts.items())[index]
        at_the_table = any(foe.kind == kind for foe in self._staged.present("foes"))
        note = " here" if self._encounter and at_the_table else ""
        return left_and_right(text(kind, (note, MUTED)), (f"◀ {count} ▶", "bold"), width)

    def _progress(self) -> str:
        if self._is_playing:
            return f"{self._tally.fights:,} of {self._fights_wanted:,} fights…"
        if self._has_enough:
            return f"From {self._tally.fights:,} fights."
        return "Stopped too soon to tell. m starts again."

    def _paint_headlines(self, width: int) -> Content:
        tally = self._tally
        look = look_of(self)
        rows: list[Part] = []
        if self.tall and look.pixels:
            # The rows are kept while there is no verdict, so that the page does not jump.
            rows += figures.large_verdict(tally, look, width) if self._has_enough else [""] * Font.LARGE.rows
        if self._has_enough:
            rows += [heading(figures.verdict_chip(tally), width), *figures.headlines(tally, width)]
        else:
            rows += [heading("HOW IT GOES", width), *(label for label, _ in tally.headlines())]
        rows.append((f"{self._progress()} {self._earlier_result}", MUTED))
        return lines(rows)

    def _room_under_heading(self, width: int) -> Size:
        return Size(width, self._risks.size.height - 1)

    def _paint_risks(self, width: int) -> Content:
        rows: list[Part] = [heading("EACH ONE'S RISK", width)]
        if self._forecast and self._has_enough:
            party = self._forecast.trial.party
            rows += figures.risks(self._tally, party, look_of(self), self._room_under_heading(width))
        return lines(rows)

    def _paint_rounds(self, width: int) -> Content:
        rows: list[Part] = [heading("ROUNDS", width)]
        if self._has_enough:
            rows += figures.rounds(self._tally, self._room_under_heading(width))
        return lines(rows)

    def _paint_assumptions(self, width: int) -> Content:
        if not self._forecast:
            return text()
        tactics, unmodelled = assumptions(self._forecast.trial)
        if self.tall:
            return lines([(tactics, MUTED), (unmodelled, MUTED)])
        rows = text((unmodelled, MUTED)).wrap(max(width, 8))
        if len(rows) > 2:
            return lines([*rows[:2], ("… and more: t lists it all.", MUTED)])
        return lines(rows)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "send":
                return False
            case "stop":
                return self._is_playing
            case "more_fights":
                is_idle = self._forecast is not None and not self._is_playing
                return is_idle and self._fights_wanted < 100 * FIGHTS
            case "tactics":
                return self._forecast is not None
            case "change_foes":
                return bool(self._foe_counts)
        return super().check_action(action, parameters)

    def action_stop(self) -> None:
        if self._forecast and self._poller:
            self._forecast.cancel()
            self._poller.stop()
            self._poller = None
            self._tally = self._forecast.tally
            self.show()

    def action_change_foes(self, by: int) -> None:
        kind = list(self._foe_counts)[self.rows.cursor]
        foes = sum(self._foe_counts.values())
        if self._foe_counts[kind] + by < 0 or not 0 < foes + by <= MAX_FOES:
            return
        if self._has_enough:
            won = whole_percent(self._tally.won / self._tally.fights)
            self._earlier_result = f"With {counted(foes, 'foe')}, the party won {won}."
        self._foe_counts[kind] += by
        self._fights_wanted = FIGHTS
        self._start()

    def action_more_fights(self) -> None:
        # A run that was stopped short is played again at the same length.
        if self._tally.fights == self._fights_wanted:
            self._fights_wanted *= 10
        self._start()

    def action_tactics(self) -> None:
        assert self._forecast
        self.ask(PlainText("What the forecast assumes", "\n\n".join(assumptions(self._forecast.trial))))

    def played(self, reply: Reply, before: GmTable) -> None:
        if self.table == before:
            super().played(reply, before)
        else:
            self.switch_to(self._way_back().show_notice(reply.text))

    def followed(self, before: GmTable) -> None:
        if self.table != before:
            self.show_notice("The table has changed since this forecast began.", "$warning")

    def action_back(self) -> None:
        self.switch_to(self._way_back())
