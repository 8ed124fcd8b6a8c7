"""The live duel."""

from itertools import islice, takewhile
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from engine.astral.duel.actions import ROLLED
from engine.astral.duel.consent import must_agree_to_draw
from engine.astral.duel.prospects import cost_of_losing
from engine.astral.events import Moved
from engine.astral.offers import DRAW, FLEE
from engine.astral.state import Duel, Duelist, Ladder
from engine.core.commands.grammar import spell
from saves.session import Reply
from tui.astral.duel.action_list import ActionList
from tui.astral.page import Pages
from tui.astral.panels import DuelPanels, turn_mark
from tui.astral.thinking import ThinkingPage
from tui.dialogs.dialog import Confirm
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import ENTRIES_KEPT, Log
from tui.widgets.paint import short

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst, Worth


class ArenaPage(ThinkingPage):
    HELP = (
        "The wizard marked ▶ chooses one of six actions. Each line gives the exact chance, "
        "the two sums that are rolled, and what a success does on average. "
        "Dots in a bar are points lost since the duel began."
    )
    BINDINGS = [
        key("a", "send('attack')", about="Attack: Power against Armor"),
        key("c", "send('confuse')", about="Confuse: wear down their Technique"),
        key("d", "send('dodge')", about="Dodge: a bonus on their next turn"),
        key("f", "send('feint')", about="Feint: a double bonus on your next turn"),
        key("t", "transform", about="Transform: move points between your Stats"),
        key("x", "flee", about="Flee: concede the duel"),
        key("o", "coach", "coach", "Coach on or off: the winning chance, and each move's worth"),
        key("enter", "best", "coach's move", "Make the move that the coach advises"),
        key("space", "hold_computer", "pause", "Hold the computer's move"),
        key("space", "release_computer", "go on", "Let the computer move"),
        key("equals_sign", "draw", "draw", "Offer a draw", shown="="),
        key("R,shift+r", "real_dice", "real dice", "Real dice on or off"),
        key("s", "share", about="Share: this duel as text, to copy or save"),
        key("escape", "back", "ladder", "Go to the ladder; the duel waits"),
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.duel = self.table.live_duel()
        """The duel as last shown, since the page may be painted once more after it is over."""
        self._before_last_move: Duel | None = None
        self._action_list = ActionList(self.table)
        self._panels = DuelPanels()
        self._actions = Painted(lambda width: self._action_list.paint(width), id="actions", classes="box")
        self._log = Log(turn_mark)

    def place(self) -> str:
        kind = "ranked" if self.duel.ranked else "unranked"
        return f"{kind} duel · turn {self.duel.turn}"

    def body(self) -> ComposeResult:
        yield self._panels
        yield self._actions
        yield self._log

    def show(self) -> None:
        duel = self.table.live_duel()
        changed = duel != self.duel
        self.duel = duel
        self._panels.show(duel, self._before_last_move, motion=changed and self.runetable.settings.motion)
        self._actions.set_title(self._turn_title())

        worths = () if changed else self._action_list.worths
        self._action_list = ActionList(self.table)
        self._action_list.worths = worths
        if duel.coach and not worths:
            self._ask_coach(duel)

        recent = islice(self.session.past.standing(), ENTRIES_KEPT)
        newest_first = list(takewhile(lambda entry: entry.number >= duel.entry, recent))
        self._log.show(newest_first[::-1])
        super().show()

    def _turn_title(self) -> str:
        title = f"{short(self.duel.mover.name, 40)}'s turn"
        if not self.computer:
            return title
        return f"{title} · waiting for space" if self.paused else f"{title} · thinking…"

    def _ask_coach(self, duel: Duel) -> None:
        def judge(analyst: "Analyst") -> "list[Worth]":
            from engine.astral.computer.positions import position_of

            return analyst.worths(position_of(duel))

        def show_advice(worths: "list[Worth]") -> None:
            self._action_list.worths = worths
            self.repaint_all()

        self.think("coach", judge, show_advice)

    def played(self, reply: Reply, before: Ladder) -> None:
        was_move = any(isinstance(event, Moved) for event in reply.events)
        self._before_last_move = before.duel if was_move else None
        super().played(reply, before)
        if not reply.step:
            # The log shows the reply already.
            self.show_notice("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hold_computer":
            return self.computer is not None and not self.paused
        if action == "release_computer":
            return self.computer is not None and self.paused
        is_roll = action == "send" and parameters[0] in ROLLED
        if self.computer and (is_roll or action in ("transform", "flee", "best")):
            return False
        if action == "best":
            return bool(self._action_list.worths)
        return super().check_action(action, parameters)

    def action_coach(self) -> None:
        if self.duel.ranked and not self.duel.coached:
            warning = "This duel is ranked, and its result will be marked as coached. Go on?"
            self.ask(Confirm("Coach", warning), lambda _: self.send("coach"))
        else:
            self.send(spell("coach", not self.duel.coach))

    def action_best(self) -> None:
        self.accept_offer(self._action_list.worths[0].move.offer)

    def action_flee(self) -> None:
        change = cost_of_losing(self.table, "fled")
        if change is None:
            self.accept_offer(FLEE)
            return
        # In a ranked duel, only the opponent could take a slip of the finger back.
        heading = f"{short(self.duel.mover.name)}, flee and lose the duel?"
        self.ask(Confirm(heading, str(change)), lambda _: self.accept_offer(FLEE))

    def action_transform(self) -> None:
        from tui.astral.duel.transform import TransformDialog

        self.ask(TransformDialog(self.table), self.accept_offer)

    def action_draw(self) -> None:
        asked = must_agree_to_draw(self.table)[0]
        if self.table.is_computer(asked.id):
            self._offer_draw_to_computer()
        else:
            question = f"{short(asked.name)}, do you agree to a draw? No Rank changes (a house rule)."
            self.ask(Confirm("Draw", question), lambda _: self.accept_offer(DRAW))

    def _offer_draw_to_computer(self) -> None:
        table = self.table

        def consider(analyst: "Analyst") -> Duelist | None:
            from engine.astral.computer import opponent

            return opponent.who_refuses_draw(analyst, table)

        def answered(refuser: Duelist | None) -> None:
            if refuser:
                self.show_notice(f"{refuser.name} is ahead, and plays on.")
            else:
                self.accept_offer(DRAW)

        self.think("draw", consider, answered)

    def action_share(self) -> None:
        self.show_transcript(None)

    def action_back(self) -> None:
        self.switch_to(self.pages.ladder())
