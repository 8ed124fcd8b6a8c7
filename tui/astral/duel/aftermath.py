"""A duel's result: the victory, the chance over the duel, each Rank change explained, and what next."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engine.astral.events import DuelEnded
from engine.astral.ladder.pairings import Pairing, next_at_club, next_rival, pairing_of
from engine.astral.ladder.past_duels import entries_of
from engine.astral.ladder.rated import person_in
from engine.astral.state import Duel
from engine.core.history import Entry
from tui.art.look import look_of
from tui.art.parts import centered
from tui.astral.duel.report import NextStep, report
from tui.astral.page import CAREER_KEY, PRACTICE_KEY, AstralPage, Pages
from tui.astral.stage.view import DuelView, Remainder
from tui.astral.thinking import ThinkingPage
from tui.widgets.keybar import key
from tui.widgets.paint import short, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.course import TurnChance


class AftermathPage(ThinkingPage):
    FOLLOWS_DUEL = True
    HELP = "The duel is over and saved. Each wizard's Rank change is listed with its reasons."
    BINDINGS = [
        key("enter", "take_step", "do it", "Do what the arrows have chosen"),
        key("right", "point(1)", about="Choose what to do next", shown="←→"),
        Binding("left", "point(-1)", show=False),
        key("enter", "next_pair", "next pair", "The club night's next pair"),
        key("m", "rematch", "rematch", "Rematch, with the other wizard as challenger"),
        key("n", "next_rival", "next rival", "Challenge the computer's next rival up the ladder"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("p", "replay", "replay", "Replay this duel move by move"),
        key("s", "share", "as text", "Show this duel as text, to copy or save"),
        PRACTICE_KEY,
        CAREER_KEY,
        key("escape,enter", "standings", "standings", "Go on to the club night's standings"),
        key("escape,enter", "back", "ladder", "Go on to the ladder"),
    ]

    def __init__(self, pages: Pages, last: Entry, before: Duel | None) -> None:
        super().__init__(pages)
        self._last = last
        self._has_news = before is not None
        (self._ended,) = last.of_kind(DuelEnded)
        self._entries: list[Entry] = []
        self._chances: list[TurnChance] = []
        self._is_solo = self.session.listing.IS_STORED and bool(person_in(self._ended.duel, self.table))
        self._career_news = text()
        self._pointed_at: int | None = None
        """The next step that the arrows have chosen. Until they do, Enter goes on as the key bar says."""
        self._view = DuelView(self.session)
        self._report = Remainder(self._paint_report)
        self._view.followers.append(self._report)
        self._view.stage.add_class("-victory")
        self.add_class("wide")

    @property
    def computer(self) -> None:
        """A live duel waits while an old one's end is shown."""

    @property
    def subject(self) -> Duel:
        return self._ended.duel

    @property
    def _side(self) -> int:
        """The side whose chance is charted: a lone person's, or else the winner's or the challenger's."""
        person = person_in(self._ended.duel, self.table)
        charted = person.id if person else self._ended.winner
        return 1 if charted == self._ended.duel.rival.id else 0

    def place(self) -> str:
        return f"duel {self._ended.number} · aftermath"

    def body(self) -> ComposeResult:
        yield self._view.stage
        yield self._view.tale
        yield self._report

    def show(self) -> None:
        duel = self._ended.duel
        # The result is shown even if damage to an older part of the history refuses the rest.
        with self.showing_refusals():
            self._entries = self._entries or entries_of(duel, self.session.past, self._last.number)
        self._view.show(duel, self._entries or [self._last], self._ended, is_news=self._has_news)
        self._has_news = False
        if self._entries and not self._chances:
            self._chart()
        if self._entries and self._is_solo and not self._career_news:
            with self.showing_refusals():
                self._ask_career()
        super().show()

    def on_key(self) -> None:
        self._view.stage.skip()

    def _chart(self) -> None:
        wizard_id = self._ended.duel.duelists[self._side].id

        def judge(analyst: "Analyst") -> "list[TurnChance]":
            from engine.astral.computer.course import course_of

            return course_of(analyst, self._entries, wizard_id)

        def show_chart(chances: "list[TurnChance]") -> None:
            self._chances = chances
            self._report.repaint()

        # The engine would take the processor from the motion, so it starts after that.
        self.think("review", judge, show_chart, wait_first=self._view.stage.seconds_left)

    def _ask_career(self) -> None:
        from saves.career.recording import duel_id

        record_id = duel_id(self.session, self._entries)
        if fault := self.session.career.fault:
            self.show_fault(fault)
            return

        def read(analyst: "Analyst") -> Content:
            from tui.astral.career.news import career_news

            return career_news(analyst, record_id, self._entries)

        def show_news(news: Content) -> None:
            self._career_news = news
            self._report.repaint()

        # It does not wait for the motion, since the accuracy must be saved even if the page is left at once.
        self.think("career", read, show_news)

    def _paint_report(self, size: Size) -> list[Content]:
        scene = self._view.stage.scene
        if scene is None or not self._view.stage.moment.has_landed:
            return []
        steps = self._next_steps()
        if self._chosen is not None:
            steps[self._chosen] = steps[self._chosen]._replace(is_chosen=True)
        news = [centered(self._career_news, size.width)] if self._is_solo else []
        rest = Size(size.width, size.height - len(news))
        return [*news, *report(scene, self._side, self._chances, steps, rest, look_of(self))]

    @property
    def _chosen(self) -> int | None:
        """The place of the step that Enter takes, if it takes any."""
        if self._pointed_at is not None:
            return self._pointed_at % len(self._next_steps())
        return 0 if next_at_club(self.table) else None

    def action_point(self, by: int) -> None:
        steps = self._next_steps()
        if self._chosen is None:
            self._pointed_at = 0 if by > 0 else len(steps) - 1
        else:
            self._pointed_at = (self._chosen + by) % len(steps)
        step = steps[self._pointed_at]
        self._report.repaint()
        super().show()
        # A small screen has no room for the tiles.
        self.show_notice(f"▶ {step.title}: {step.about}")

    async def action_take_step(self) -> None:
        if self._chosen is not None:
            await self.run_action(self._next_steps()[self._chosen].action)

    def _next_steps(self) -> list[NextStep]:
        table = self.table
        steps = []
        if pair := next_at_club(table):
            names = (table.characters[wizard_id].name for wizard_id in (pair.challenger, pair.rival))
            steps.append(NextStep("enter", "next_pair", "Next pair", " challenges ".join(map(short, names))))
        if pair := next_rival(table, self._ended):
            rival = table.characters[pair.rival]
            steps.append(
                NextStep("n", "next_rival", "Next rival", f"{short(rival.name)}, of Rank {rival.rank}")
            )
        if pairing_of(self._ended.duel).is_on(table):
            first, second = pairing_of(self._ended.duel).wizards(table)
            magic = f"{second.magic} points v {first.magic}"
            steps.append(NextStep("m", "rematch", "Rematch", f"{short(second.name, 14)} challenges, {magic}"))
        return [
            *steps,
            NextStep("v", "review", "Review", "Each move beside the best, and what it cost"),
            NextStep("p", "replay", "Replay", "Watch the duel again, at your own pace"),
            NextStep("s", "share", "As text", "Copy or save the duel as text"),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "take_step":
            return self._pointed_at is not None
        if action == "standings":
            return self.table.club is not None
        if action == "back":
            return self.table.club is None
        if action == "career":
            return self._is_solo
        if action == "rematch":
            return pairing_of(self._ended.duel).is_on(self.table)
        if action == "next_rival":
            return next_rival(self.table, self._ended) is not None
        if action == "next_pair":
            return next_at_club(self.table) is not None
        return super().check_action(action, parameters)

    def _challenge(self, pairing: Pairing | None) -> None:
        if pairing:
            self.switch_to(self.pages.challenge(pairing))

    def action_next_rival(self) -> None:
        self._challenge(next_rival(self.table, self._ended))

    def action_next_pair(self) -> None:
        self._challenge(next_at_club(self.table))

    def action_standings(self) -> None:
        self.action_back()

    def action_rematch(self) -> None:
        self.switch_to(self.pages.challenge(pairing_of(self._ended.duel).swapped(), at_once=True))

    def _this_page(self) -> AstralPage:
        return self.pages.aftermath(self._last)

    def action_career(self) -> None:
        self.open_career(self._this_page)

    def action_replay(self) -> None:
        self.open_replay(self._last.number, self._this_page)

    def action_review(self) -> None:
        self.open_review(self._last.number, self._this_page)

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)
