"""How a page sends a command, asks for any real dice, and shows the reply or the refusal."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from engine.core.commands.grammar import spell
from engine.core.scope import ContentT
from engine.core.table import Table, TableT
from engine.dice.source import DieWanted, Faces, Given
from engine.refusal import Barred, Refusal
from saves.session import Reply, Session
from saves.store.faults import DiskFault
from tui.screens.as_seen import AsSeen, Outdated
from tui.screens.fallen_dice import FallenDice
from tui.screens.page import AnswerT, Page
from tui.widgets.paint import short

if TYPE_CHECKING:
    from saves.autopilot import Autopilot, Plan
    from tui.dialogs.dialog import Dialog

_COMMANDS_KEPT = 100


class SendingPage(Page, Generic[TableT, ContentT]):
    """The base of `TablePage`, which adds the heading, the forms and the keys."""

    HAS_GM = False
    """Whether someone here may overrule refusals and take called totals."""

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__()
        self.session = session
        self.as_seen = AsSeen(self, session, self._sends_answer)
        self._unsaved = False
        self._fallen = FallenDice()
        self._last_command = ""
        """What the last key or form became, for the status line."""
        self._overruling = ""
        """The command that would overrule the refusal that is showing, if it can be overruled."""

    @property
    def table(self) -> TableT:
        return self.session.table

    def played(self, reply: Reply, before: Any) -> None:
        """Called once a command, an undo or a redo has changed the table from `before`.

        An override names its own table's type. It cannot be `TableT` here, which is covariant.
        """
        self.show_notice(" ".join(reply.remarks) or reply.text)
        self.show()

    def ask(self, dialog: "Dialog[AnswerT]", then: Callable[[AnswerT], object] | None = None) -> None:
        self.as_seen.ask(dialog, then)

    def send(self, line: str, faces: Faces | None = None) -> None:
        """Runs a command, and shows its reply or refusal. `faces` are the real dice given so far."""
        before = self.table
        self._overruling = ""
        faces = self._fallen.resumed(before, line, faces or [])
        given = self._given(faces)
        with self.showing_refusals():
            try:
                with self.as_seen.acting(line, given):
                    before = self.table
                    reply = self.run_command(line, given)
            except Outdated as outdated:
                self.as_seen.explain_outdated(outdated, partial(self.send, line, faces))
            except DieWanted as wanted:
                self._ask_for_die(wanted, partial(self.send, line))
            except Barred as barred:
                if self.HAS_GM:
                    self._overruling = barred.line
                self.show()
                raise
            except DiskFault as fault:
                self.not_saved(fault, before)
            else:
                self._unsaved = False
                if reply.events or reply.step:
                    self._last_command = line
                self._present_reply(line, reply, before)

    def send_move(self, pilot: "Autopilot", plan: "Plan", faces: Faces | None = None) -> None:
        """Makes a move of the computer's, unless another writer has been first."""
        before = self.table
        with self.showing_refusals():
            try:
                reply = pilot.play(plan, self._given(self._fallen.resumed(before, plan.line, faces or [])))
            except DieWanted as wanted:
                self._ask_for_die(wanted, partial(self.send_move, pilot, plan))
            except DiskFault as fault:
                self.not_saved(fault, before)
            except Refusal:
                self.show()
                raise
            else:
                if reply:
                    self._unsaved = False
                    self._overruling = ""
                    self._last_command = plan.line
                    self.played(reply, before)

    def _given(self, faces: Faces) -> Given:
        return Given(faces, "ask" if self.runetable.settings.real_dice else "ask-real")

    def _ask_for_die(self, wanted: DieWanted, then: Callable[[Faces], object]) -> None:
        from tui.dialogs.real_die import RealDie, is_foes_die

        earlier = self._fallen.keep(wanted)
        # In a duel, Enter on a die that is asked for again still has the program roll it.
        is_foes = self.HAS_GM and is_foes_die(self.table, wanted)
        dialog = RealDie(wanted, self.HAS_GM, earlier if self.HAS_GM else None, is_foes)
        self.ask(dialog, partial(dialog.hand_on, self.send, then))

    def _sends_answer(self, then: object) -> bool:
        return then in (self.send, self._send_and_remember)

    def run_command(self, line: str, given: Given) -> Reply:
        """Runs what one command from this page comes to."""
        return self.session.run(line, given, attended=True)

    def not_saved(self, fault: DiskFault, before: Any) -> None:
        """Called when the disk has failed a command that was sent to the table `before`."""
        self._unsaved = True
        self.show()
        self.show_fault(fault)

    def _present_reply(self, line: str, reply: Reply, before: Table) -> None:
        if reply.events or reply.step:
            self.played(reply, before)
        elif "\n" in reply.text:
            from tui.dialogs.reader import PlainText

            self.ask(PlainText(short(line, 50), reply.text, from_end=line.startswith("log")))
        else:
            self.show_notice(reply.text)

    def roll(self, dice: str) -> None:
        self.send(spell("roll", dice))

    def _send_and_remember(self, line: str) -> None:
        self.send(line)
        history = [earlier for earlier in self.runetable.settings.commands if earlier != line]
        history.append(line)
        # Losing a line of history is not worth a message beside the command's own.
        with suppress(Refusal):
            self.runetable.prefer(commands=tuple(history[-_COMMANDS_KEPT:]))
