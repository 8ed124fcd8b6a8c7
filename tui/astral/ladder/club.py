"""A club night: who duels next and tonight's standings, and the honours when it is over."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.club import next_pair
from engine.astral.ladder.pairings import next_at_club
from engine.astral.state import Ladder, Wizard
from engine.core.commands.grammar import spell
from engine.words import counted, listed
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, beside, centered, heading
from tui.astral.ladder.podium import honours_of, podium
from tui.astral.ladder.standings import Standings
from tui.astral.likeness import posed
from tui.astral.page import DUELS_KEY, AstralPage, Pages
from tui.astral.running import running_lines
from tui.astral.stage.figures import FigureSize, figure_lines, figure_of
from tui.astral.stage.scene import facing_scene
from tui.astral.stage.widget import Stage
from tui.dialogs.menu import Ticks
from tui.screens.guest_news import INVITE_KEY
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import lines, short, text
from tui.widgets.rows import Rows

_FIGURE_WIDTH = 14
_ROWS_FOR_COMPANY = 16
_KEY_TO_MARKS = "The crosstable reads along a row: W won, D drawn, L lost, and a dot for not met."


class _NightPage(AstralPage):
    """The standings of the night that is on at `night_table`. A podium tops them once it `has_honours`."""

    DEFAULT_CSS = """
    _NightPage #night-standings { width: 4.6fr; }
    _NightPage Rows { margin: 0 2 0 0; }
    _NightPage.-roomy Stage { max-height: 50vh; }
    """

    def __init__(self, pages: Pages, night_table: Ladder) -> None:
        super().__init__(pages)
        self.add_class("wide")
        self.standings = Standings(night_table)
        self.rows = Rows(
            lambda index, width: self.standings.row(index, width), lambda width: self.standings.header(width)
        )

    @property
    def has_honours(self) -> bool:
        return True

    def headline(self) -> str:
        return f"Best tonight: {listed(short(wizard.name) for wizard in self._best())}"

    def progress(self) -> str:
        return f"{counted(len(self.standings.night.meetings), 'duel')} fought"

    def body(self) -> ComposeResult:
        yield Painted(self._paint_podium)
        yield Painted(self._paint_headline, classes="margins")
        with Across():
            with Down(id="night-standings"):
                yield Painted(lambda width: heading("STANDINGS", width, self.progress()), classes="margins")
                yield self.rows
                yield Painted(self._paint_company, classes="margins")
            yield Painted(lambda width: lines(self.standings.duels(width)), classes="aside")

    def show(self) -> None:
        self.rows.show(len(self.standings.placings))
        super().show()

    def _best(self) -> list[Wizard]:
        return [standing.wizard for place, standing in self.standings.placings if place == 1]

    def _paint_headline(self, width: int) -> Content:
        headline = centered((self.headline(), f"bold {ACT_HERE}"), width)
        return lines(["", headline, ""] if self.tall else [headline])

    def _paint_company(self, width: int) -> Content:
        """Line up everyone's figure, if the standings leave room for all of them."""
        wizards = [standing.wizard for _, standing in self.standings.placings]
        spare_rows = self.app.size.height // 2 - len(wizards)
        if not self.roomy or spare_rows < _ROWS_FOR_COMPANY or len(wizards) * (_FIGURE_WIDTH + 1) > width + 1:
            return text()
        columns = []
        for wizard in wizards:
            figure = figure_of(wizard, self.table, self.session.content)
            picture = figure_lines(figure, FigureSize.SMALL, look_of(self))
            columns.append(([*picture, centered(wizard.name, _FIGURE_WIDTH)], _FIGURE_WIDTH))
        return lines([*beside(*columns, gap=1), ""])

    def _paint_podium(self, width: int) -> Content:
        if not self.has_honours:
            return text()
        honours = honours_of(self.standings.placings, self.table, self.session.content)
        rows = self.app.size.height // 2 if self.roomy else 9
        return lines(podium(honours, width, rows, look_of(self)))

    def action_back(self) -> None:
        self.switch_to(self.pages.ladder())


class ClubPage(_NightPage):
    HELP = (
        "Everyone here duels everyone else once. The next pair is those who have played least "
        "and waited longest. A win scores 1 and a draw a half. "
        f"Any duel between two who are here counts, suggested or not. {_KEY_TO_MARKS}"
    )
    BINDINGS = [
        key("enter", "duel", "duel", "Start the next duel"),
        DUELS_KEY,
        key("w", "who", "who is here", "Change who is here"),
        key("x", "send('end-club')", "end the night", "End the club night"),
        key("escape", "back", "ladder", "Go to the ladder; the night goes on"),
        INVITE_KEY,
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages, pages.session.table)
        self._stage = Stage(on_frame=self.repaint_all)
        self._under_way = Painted(self._paint_running, classes="margins")
        self._pair: tuple[Wizard, Wizard] | None = self._pair_on_stage()

    def place(self) -> str:
        return "club night"

    def body(self) -> ComposeResult:
        yield self._stage
        yield from super().body()
        yield self._under_way

    def _paint_running(self, width: int) -> Content:
        return running_lines(self.table, width, most=6 if self.tall else 3)

    def still_fits(self) -> bool:
        return self.table.club is not None

    @property
    def has_honours(self) -> bool:
        return self._pair is None

    def _pair_on_stage(self) -> tuple[Wizard, Wizard] | None:
        duel = next(iter(self.table.duels), None)
        if duel:
            return self.table.characters[duel.challenger.id], self.table.characters[duel.rival.id]
        return next_pair(self.table)

    def show(self) -> None:
        self.standings = Standings(self.table)
        self._pair = self._pair_on_stage()
        self._under_way.display = self.table.is_shared
        self._stage.display = self._pair is not None
        if self._pair:
            left, right = (posed(wizard, wizard.last_build) for wizard in self._pair)
            caption = "under way" if self.table.duels else "next to duel"
            self._stage.show(facing_scene((left, right), self.table, self.session.content, caption))
        super().show()

    def headline(self) -> str:
        if self.table.duels:
            return self.session.game.summary(self.table)
        if self._pair:
            challenger, rival = self._pair
            return f"{short(challenger.name, 30)} challenges {short(rival.name, 30)}"
        return f"Everyone has met. {super().headline()}"

    def progress(self) -> str:
        return f"{super().progress()}, {len(self.standings.unmet)} to go"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "duel":
            return self._pair is not None
        return super().check_action(action, parameters)

    def action_duel(self) -> None:
        if self.table.duels:
            self.switch_to(self.pages.duel_of(self.table.duels[0].challenger.id))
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


class ClubEndedPage(_NightPage):
    HELP = f"The night's final standings, which the log keeps too. {_KEY_TO_MARKS}"
    BINDINGS = [key("enter,escape", "back", "ladder", "Go to the ladder")]

    def place(self) -> str:
        return "the night is over"

    def still_fits(self) -> bool:
        return self.table.club is None
