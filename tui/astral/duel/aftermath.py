"""A duel's result, with every Rank change explained."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded, RankChange
from engine.astral.ladder.pairings import Pairing, next_at_club, next_rival, pairing_of
from engine.astral.ladder.past_duels import entries_of
from engine.astral.state import Duel, Duelist
from engine.core.history import Entry
from engine.words import counted
from tui.astral.page import AstralPage, Pages
from tui.astral.panels import DuelPanels, turn_mark
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import Log
from tui.widgets.paint import MUTED, Part, hanging, lines, text


class AftermathPage(AstralPage):
    HELP = "The duel is over and saved. Each wizard's Rank change is listed with its reasons."
    BINDINGS = [
        key("enter", "next_pair", "next pair", "The club night's next pair"),
        key("m", "rematch", "rematch", "Rematch, with the other wizard as challenger"),
        key("n", "next_rival", "next rival", "Challenge the computer's next rival up the ladder"),
        key("v", "review", "review", "Review: the winning chance, and luck told from skill"),
        key("p", "replay", "replay", "Replay this duel move by move"),
        key("s", "share", "share", "Share: this duel as text, to copy or save"),
        key("escape,enter", "back", "ladder", "Go on to the ladder or the club night"),
    ]

    def __init__(self, pages: Pages, last: Entry, before: Duel | None) -> None:
        super().__init__(pages)
        self._last = last
        self._before = before
        (self._ended,) = last.of_kind(DuelEnded)
        self._panels = DuelPanels()
        self._log = Log(turn_mark, classes="tall-only")

    def place(self) -> str:
        return f"duel {self._ended.number} · aftermath"

    def body(self) -> ComposeResult:
        yield self._panels
        yield Painted(self._result, id="result", classes="line")
        with Across(classes="pair"):
            for duelist in self._ended.duel.duelists:
                yield self._rank_box(duelist)
        yield self._log

    def on_mount(self) -> None:
        self._panels.show(self._ended.duel, self._before, self._ended, self.runetable.settings.motion)
        with self.showing_refusals():
            self._log.show(entries_of(self._ended.duel, self.session.past, self._last.number))

    def _result(self, width: int) -> Content:
        ended = self._ended
        kind = "ranked" if ended.duel.ranked else "unranked"
        facts = f"{counted(ended.duel.turn, 'turn')}, {kind}. {ended.takebacks_line()}"
        last_move = [event.words() for event in self._last.events if event is not ended]
        return lines([*last_move, (f"★ {ended.headline()}", "bold $accent"), (facts, MUTED)])

    def _rank_box(self, duelist: Duelist) -> Painted:
        def paint(width: int) -> Content:
            for change in self._ended.changes:
                if change.id == duelist.id:
                    return _explain(change, width)
            why = "a draw changes no Rank" if self._ended.duel.ranked else "the duel was unranked"
            return text((f"Rank {duelist.rank}", "bold"), f", as {why}")

        return Painted(paint, classes="box half", title=duelist.name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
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

    def action_rematch(self) -> None:
        self.switch_to(self.pages.challenge(pairing_of(self._ended.duel).swapped(), at_once=True))

    def _this_page(self) -> AstralPage:
        return self.pages.aftermath(self._last)

    def action_replay(self) -> None:
        self.open_replay(self._last.number, self._this_page)

    def action_review(self) -> None:
        self.open_review(self._last.number, self._this_page)

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)


def _explain(change: RankChange, width: int) -> Content:
    rows: list[Part] = [(f"Rank {change.before} → {change.after}", "bold")]
    for reason in change.reasons:
        style = "bold $error" if reason.value < 0 else "bold $success"
        rows += hanging((f"{reason.value:+} ", style), reason.name, width)
    if change.magic == change.magic_before:
        magic = f"still {change.magic}"
    else:
        magic = f"{change.magic_before} → {change.magic}"
    rows.append((f"Peak {change.peak}, Magic Points {magic}", MUTED))
    return lines(rows)
