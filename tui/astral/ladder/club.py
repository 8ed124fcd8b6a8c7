"""Tonight's standings, and who duels next."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.club import Placing, next_pair, standings, yet_to_meet
from engine.astral.ladder.pairings import next_at_club
from engine.astral.state import Wizard
from engine.core.commands.grammar import spell
from engine.words import counted, listed
from tui.astral.page import AstralPage, Pages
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

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.rows = Rows(self._row, _header, title="Tonight's standings")
        self._standings: list[Placing] = []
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
        night = self.table.club
        assert night
        self._shown = self.table
        self._standings = standings(self.table)
        self._unmet = yet_to_meet(night)
        progress = f"{counted(len(night.meetings), 'duel')} fought, {len(self._unmet)} to go"
        self._next = lines([(self._headline(), "bold $accent"), (progress, MUTED)])
        self.rows.show(len(self._standings))
        super().show()

    def _headline(self) -> str:
        if self.table.duel:
            return self.session.game.summary(self.table)
        pair = next_pair(self.table)
        if pair:
            challenger, rival = pair
            return f"{short(challenger.name, 30)} challenges {short(rival.name, 30)}"
        best = listed(short(standing.wizard.name) for place, standing in self._standings if place == 1)
        return f"Everyone has met. Best tonight: {best}"

    def _row(self, index: int, width: int) -> Content:
        place, standing = self._standings[index]
        return text(
            cell((str(place), MUTED), 4),
            cell((standing.wizard.name, "bold"), width // 4),
            f"{standing.score:>6g}{standing.wins:>5}{standing.draws:>7}{standing.losses:>6}  ",
            (self._rivals_left(standing.wizard), MUTED),
        )

    def _rivals_left(self, wizard: Wizard) -> str:
        night = self._shown.club
        if night is None or wizard.id not in night.present:
            return "(gone home)"
        rival_ids = []
        for first, second in self._unmet:
            if first == wizard.id:
                rival_ids.append(second)
            elif second == wizard.id:
                rival_ids.append(first)
        return ", ".join(self._shown.characters[rival_id].name for rival_id in rival_ids)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "duel":
            return bool(self._unmet or self.table.duel)
        return super().check_action(action, parameters)

    def action_duel(self) -> None:
        if self.table.duel:
            self.switch_to(self.pages.current())
            return
        pairing = next_at_club(self.table)
        if pairing:
            self.switch_to(self.pages.challenge(pairing))

    def action_who(self) -> None:
        assert self.table.club
        names = [wizard.name for wizard in self.table.by_rank()]
        here = [self.table.characters[wizard_id].name for wizard_id in self.table.club.present]
        self.ask(
            Ticks("Who is here tonight?", names, here, least=2),
            lambda present: self.send(spell("club", present)),
        )

    def action_back(self) -> None:
        self.switch_to(self.pages.ladder())


def _header(width: int) -> Content:
    return text("#".ljust(4), "Wizard".ljust(width // 4), " Score  Won  Drawn  Lost  Yet to meet")
