"""A duel's result, with every Rank change explained."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.events import DuelEnded, RankChange
from engine.astral.ladder.chronicle import entries_of
from engine.astral.ladder.club import next_pair
from engine.astral.state import Duel, Duelist, Ladder
from engine.core.history import Entry
from engine.words import counted
from saves.session import Session
from tui.astral.challenge import ChallengePage, Pairing
from tui.astral.page import AstralPage
from tui.astral.panels import DuelPanels, ending_roles, turn_mark
from tui.astral.replay import ReplayPage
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

    def __init__(self, session: Session[Ladder], last: Entry, before: Duel | None = None) -> None:
        super().__init__(session)
        self._last, self._before = last, before
        (self._ended,) = last.of_kind(DuelEnded)
        self._panels, self._log = DuelPanels(), Log(turn_mark, classes="tall-only")

    def place(self) -> str:
        return f"duel {self._ended.number} · aftermath"

    def body(self) -> ComposeResult:
        yield self._panels
        yield Painted(self._result, id="result", classes="line")
        with Across(classes="pair"):
            for one in self._ended.duel.duelists:
                yield self._ranks(one)
        yield self._log

    def on_mount(self) -> None:
        self._panels.show(
            self._ended.duel, self._before, ending_roles(self._ended), self.runetable.settings.motion
        )
        with self.refusals():
            self._log.show(entries_of(self._ended.duel, self.session.past, self._last.number))

    def _result(self, width: int) -> Content:
        ended = self._ended
        kind = "ranked" if ended.duel.ranked else "unranked"
        facts = f"{counted(ended.duel.turn, 'turn')}, {kind}. {ended.takebacks_line()}"
        blow = [event.words() for event in self._last.events if event is not ended]
        return lines([*blow, (f"★ {ended.headline()}", "bold $accent"), (facts, MUTED)])

    def _ranks(self, duelist: Duelist) -> Painted:
        change = next((one for one in self._ended.changes if one.id == duelist.id), None)
        why = "a draw changes no Rank" if self._ended.duel.ranked else "the duel was unranked"
        unchanged = text((f"Rank {duelist.rank}", "bold"), f", as {why}")
        return Painted(
            lambda width: _explained(change, width) if change else unchanged,
            classes="box half",
            title=duelist.name,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "rematch":
            return all(one.id in self.table.characters for one in self._ended.duel.duelists)
        if action == "next_rival":
            return self._climb() is not None
        if action == "next_pair":
            return self.table.club is not None and next_pair(self.table) is not None
        return super().check_action(action, parameters)

    def _climb(self) -> Pairing | None:
        """After a person's win over the computer: them, and its weakest wizard that they have yet to beat."""
        winner = self.table.characters.get(self._ended.winner or "")
        fought = [one.id for one in self._ended.duel.duelists]
        rivals = [one for one in reversed(self.table.by_rank()) if one.computer]
        if not winner or winner.computer or not any(one.id in fought for one in rivals):
            return None
        unbeaten = (one for one in rivals if one.id not in fought and one.id not in winner.beaten)
        return next((Pairing(winner.id, one.id) for one in unbeaten), None)

    def action_next_rival(self) -> None:
        self.go(ChallengePage(self.session, self._climb()))

    def action_rematch(self) -> None:
        duel = self._ended.duel
        self.go(
            ChallengePage(self.session, Pairing(duel.rival.id, duel.challenger.id, duel.ranked), at_once=True)
        )

    def action_next_pair(self) -> None:
        if pair := next_pair(self.table):
            self.go(ChallengePage(self.session, Pairing(pair[0].id, pair[1].id)))

    def action_replay(self) -> None:
        with self.refusals():
            self.go(
                ReplayPage(self.session, self._last.number, lambda: AftermathPage(self.session, self._last))
            )

    def action_review(self) -> None:
        self.review(self._last.number, lambda: AftermathPage(self.session, self._last))

    def action_share(self) -> None:
        self.show_transcript(self._ended.number)


def _explained(change: RankChange, width: int) -> Content:
    rows: list[Part] = [(f"Rank {change.before} → {change.after}", "bold")]
    for term in change.reasons:
        rows += hanging(
            (f"{term.value:+} ", "bold $error" if term.value < 0 else "bold $success"), term.name, width
        )
    magic = (
        f"{change.magic_before} → {change.magic}"
        if change.magic != change.magic_before
        else f"still {change.magic}"
    )
    return lines([*rows, (f"Peak {change.peak}, Magic Points {magic}", MUTED)])
