"""Tonight's standings, and who duels next."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.club import Standing, next_pair, standings, unmet
from engine.astral.state import Ladder
from engine.core.commands.grammar import spell
from engine.words import counted, listed
from saves.session import Session
from tui.astral.ladder import LadderPage
from tui.astral.page import AstralPage, page_for
from tui.dialogs.menu import Ticks
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, lines, short, text
from tui.widgets.rows import Rows


class ClubPage(AstralPage):
    HELP = (
        "Everyone here duels everyone else once. The next pair is those who have played least "
        "and waited longest. A win scores 1 and a draw a half. "
        "Any duel between two who are here counts, suggested or not."
    )
    BINDINGS = [
        key("enter", "duel", "duel", "Start the next duel"),
        key("w", "who", "who is here", "Change who is here"),
        key("x", "send('end-club')", "end the night", "End the club night"),
        key("escape", "back", "ladder", "Go to the ladder; the night goes on"),
    ]

    def __init__(self, session: Session[Ladder]) -> None:
        super().__init__(session)
        self.rows = Rows(self._row, _header, title="Tonight's standings")
        self._standings: list[tuple[int, Standing]] = []
        self._unmet: list[tuple[str, str]] = []
        self._next = Content()
        self._shown = self.table

    def place(self) -> str:
        return "club night"

    def body(self) -> ComposeResult:
        yield Painted(lambda width: self._next, id="actions", classes="box", title="Next")
        yield self.rows

    def still_fits(self) -> bool:
        return self.table.club is not None

    def show(self) -> None:
        self._shown = table = self.table
        assert table.club
        self._standings, self._unmet = standings(table), unmet(table.club)
        if table.duel:
            headline = self.session.game.summary(table)
        elif pair := next_pair(table):
            headline = f"{short(pair[0].name, 30)} challenges {short(pair[1].name, 30)}"
        else:
            best = listed(short(row.wizard.name) for place, row in self._standings if place == 1)
            headline = f"Everyone has met. Best tonight: {best}"
        progress = f"{counted(len(table.club.meetings), 'duel')} fought, {len(self._unmet)} to go"
        self._next = lines([(headline, "bold $accent"), (progress, MUTED)])
        self.rows.show(len(self._standings))
        super().show()

    def _row(self, index: int, width: int) -> Content:
        place, row = self._standings[index]
        wizard, table = row.wizard, self._shown
        rivals = [
            table.characters[one].name
            for pair in self._unmet
            if wizard.id in pair
            for one in pair
            if one != wizard.id
        ]
        here = table.club is not None and wizard.id in table.club.present
        numbers = f"{row.score:>6g}{row.wins:>5}{row.draws:>7}{row.losses:>6}  "
        waiting = ", ".join(rivals) if here else "(gone home)"
        return text(
            cell((str(place), MUTED), 4), cell((wizard.name, "bold"), width // 4), numbers, (waiting, MUTED)
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (
            bool(self._unmet or self.table.duel)
            if action == "duel"
            else super().check_action(action, parameters)
        )

    def action_duel(self) -> None:
        from tui.astral.challenge import ChallengePage, Pairing

        if self.table.duel:
            self.go(page_for(self.session))
        elif pair := next_pair(self.table):
            self.go(ChallengePage(self.session, Pairing(pair[0].id, pair[1].id)))

    def action_who(self) -> None:
        assert self.table.club
        names = [one.name for one in self.table.by_rank()]
        here = [self.table.characters[one].name for one in self.table.club.present]
        self.ask(
            Ticks("Who is here tonight?", names, here, least=2),
            lambda present: self.send(spell("club", present)),
        )

    def action_back(self) -> None:
        self.go(LadderPage(self.session))


def _header(width: int) -> Content:
    return text(f"{'#':<4}{'Wizard':<{width // 4}} Score  Won  Drawn  Lost  Yet to meet")
