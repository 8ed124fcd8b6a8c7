"""A ladder: the seat's challenges, a club night, the standings, the duels under way, and the results."""

from textual.app import ComposeResult
from textual.content import Content

from engine.core.seat_view import Action, Duelling, Rung, SeatView
from tui.art.letters import Font
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, bar, heading
from tui.guest.panes.action_list import ActionList
from tui.guest.panes.pane import Pane, Reading
from tui.screen import TALL
from tui.tracker.players.banner import Headline, banner_of
from tui.widgets.canvas import Painted
from tui.widgets.paint import cell, lines, text

_WIDE = 110


def _rung_lines(title: str, rungs: tuple[Rung, ...], width: int) -> list[Content]:
    names = min(max(text(rung.name).cell_length for rung in rungs), 18)
    top = max(rung.rank for rung in rungs)
    rows = [heading(title, width, "Rank · Magic Points")]
    for rung in rungs:
        rank = text(cell((str(rung.rank), "bold"), 4, right=True))
        if width >= _WIDE:
            rank = text(rank, " ", bar(rung.rank, top, 20, "$primary"))
        row = text(
            cell((str(rung.place), SUM), 3, right=True),
            "  ",
            cell((rung.name, f"bold {ACT_HERE}" if rung.mine else "$foreground"), names),
            rank,
            cell((str(rung.magic), "$primary"), 5, right=True),
            (f"  {rung.record}  ", LABEL),
            (rung.doing, "$secondary"),
        )
        rows.append(cell(row, width))
    return [*rows, text()]


def _listed(title: str, items: list[str], width: int) -> list[Content]:
    if not items:
        return []
    return [heading(title, width), *(cell(f"  {item}", width) for item in items), text()]


def ladder_lines(duelling: Duelling, width: int) -> list[Content]:
    rows = _rung_lines("CLUB NIGHT", duelling.club, width) if duelling.club else []
    rows += _listed("NEXT TO DUEL", list(duelling.pairings), width)
    if duelling.ladder:
        rows += _rung_lines("LADDER", duelling.ladder, width)
    running = [f"{bout.title} · {bout.status}" for bout in duelling.bouts if bout.phase != "over"]
    rows += _listed("UNDER WAY", running, width)
    rows += _listed("RESULTS", list(duelling.results), width)
    return rows or [text(("Nobody is on the ladder yet.", LABEL))]


class LadderPane(Pane):
    TITLE = "Ladder"

    def __init__(self, view: SeatView) -> None:
        super().__init__(view)
        self._actions = ActionList()
        self._actions.display = bool(view.seat)
        self._reading = Reading(lambda width: ladder_lines(self.view.duel or Duelling(), width))

    def compose(self) -> ComposeResult:
        yield Painted(self._paint_banner)
        yield self._actions
        yield self._reading

    def _paint_banner(self, width: int) -> Content:
        ladder = self.view.duel.ladder if self.view.duel else ()
        own = next((rung for rung in ladder if rung.mine), None)
        headline = Headline("THE LADDER", self.view.game)
        if own:
            headline = Headline(f"NUMBER {own.place} · RANK {own.rank}", own.name)
        font = Font.LARGE if self.app.size.height >= TALL else Font.SMALL
        return lines(banner_of(headline, None, "", width, font, look_of(self)))

    def repaint(self) -> None:
        self._actions.show_actions(self.view)
        self._actions.styles.height = max(1, self._actions.count)
        super().repaint()

    def chosen(self) -> Action | None:
        return self._actions.chosen

    def move(self, by: int) -> None:
        if self.view.actions:
            self._actions.action_move(by)
        else:
            self._reading.move(by)

    def turn_page(self, by: int) -> None:
        self._reading.move(by * max(self._reading.room - 1, 1))
