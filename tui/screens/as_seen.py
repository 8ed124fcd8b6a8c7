"""Has a page act only on what its user saw, at a table that others may be changing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.core.commands.parser import verb_of
from engine.dice.source import Given
from engine.refusal import Refusal
from saves.moment import Moment, describe_record
from saves.session import Session
from tui.others import Others
from tui.screens.page import AnswerT, Page
from tui.widgets.paint import short

if TYPE_CHECKING:
    from tui.dialogs.dialog import Dialog

NEWS_WIDTH = 120
_NEWS_WIDTH_IN_A_BAR = 34


class Outdated(Exception):
    """A command would do something other than its sender has in mind, since others have acted."""

    def __init__(self, line: str, news: str, entry_to_undo: int = 0) -> None:
        self.line = line
        self.news = short(news, NEWS_WIDTH)
        self.entry_to_undo = entry_to_undo


class AsSeen:
    """Checks a page's commands and dialogs. `sends_answer` says whether a callback sends a command."""

    def __init__(self, page: Page, session: Session, sends_answer: Callable[[object], bool]) -> None:
        self._page = page
        self._session = session
        self._sends_answer = sends_answer
        self._answering: Moment | None = None
        """While a dialog's answer is acted on, the table as it was when the first of its questions came."""
        self._deciding: Moment | None = None
        self.open_questions = 0

    @property
    def others(self) -> Others:
        assert self._page.runetable.others
        return self._page.runetable.others

    def begin_deciding(self) -> None:
        """Have the page's commands checked against the table as it is now, as a dialog's are."""
        self._deciding = Moment(self._session)

    @contextmanager
    def acting(self, line: str, faces: Given) -> Iterator[None]:
        """Keep other writers out while a command runs, or raise `Outdated` if they have got in first."""
        verb = verb_of(line, self._session.table, self._session.context())
        if verb.only_looks:
            yield
            return
        with self._session.writing():
            seen = self._answering or self._deciding or self.others.seen()
            head = self._session.past.links.head
            is_others = (
                head in self.others.entries and not self._session.past.journal.record(head).by_computer
            )
            if verb.name == "undo" and is_others:
                raise Outdated(line, describe_record(self._session.past, head), entry_to_undo=head)
            if seen.is_outdated_for(line, faces):
                raise Outdated(line, seen.news())
            yield
        # A dialog that the command itself brings up starts from the table that it leaves.
        self._answering = None
        if self._deciding:
            self.begin_deciding()

    def explain_outdated(self, outdated: Outdated, send_again: Callable[[], object]) -> None:
        """Refuse a mere key. Where more has gone into the command, or it is an undo, ask instead."""
        if outdated.entry_to_undo:
            heading = "Undo"
            question = f"Someone else did the last thing:\n\n{outdated.news}\n\nUndo it?"
        elif self._answering or self._deciding:
            heading = "The table has changed"
            command = short(outdated.line, NEWS_WIDTH)
            question = f"Meanwhile: {outdated.news}\n\nGo ahead with :{command} all the same?"
        else:
            self._page.runetable.show_others()
            self.others.mark_seen()
            # Keeping up may have brought another page.
            screen = self._page.app.screen
            page = screen if isinstance(screen, Page) else self._page
            page.show_notice(f"✗ Not done, since someone else acted first: {outdated.news}", "$error")
            return

        from tui.dialogs.dialog import Confirm

        def go_ahead(_: bool) -> None:
            self.others.entries.discard(outdated.entry_to_undo)
            send_again()

        self._ask_at(Moment(self._session), Confirm(heading, question), go_ahead)

    def ask(self, dialog: "Dialog[AnswerT]", then: Callable[[AnswerT], object] | None) -> None:
        if self._page.is_active:
            self._ask_at(self._answering or self._deciding or self.others.on_screen(), dialog, then)

    def _ask_at(
        self, seen: Moment, dialog: "Dialog[AnswerT]", then: Callable[[AnswerT], object] | None
    ) -> None:
        """Open a dialog whose answer is meant for the table `seen`."""

        def objection(line: AnswerT) -> str:
            nonlocal seen
            try:
                self._session.catch_up()
                if not seen.is_outdated_for(str(line), Given()):
                    return ""
                news = short(seen.news(), _NEWS_WIDTH_IN_A_BAR)
            except Refusal as refusal:
                return str(refusal)
            seen = Moment(self._session)
            return f"Meanwhile: {news} Enter again goes ahead."

        def answered(answer: AnswerT | None) -> None:
            self.open_questions -= 1
            if answer is not None and then:
                self._answering = seen
                with self._page.showing_refusals():
                    then(answer)
                self._answering = None
            self._page.runetable.show_others()

        if not self._page.is_active:
            return
        if self._sends_answer(then) and dialog.IS_TYPED_INTO:
            dialog.objection = objection
        self.open_questions += 1
        self._page.show_notice("")
        self._page.app.push_screen(dialog, answered)
