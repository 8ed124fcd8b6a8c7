"""A page at a table that others may be changing. It keeps up, and acts only on what its user saw."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, Generic

from engine.core.commands.parser import verb_of
from engine.core.events import Event
from engine.core.scope import ContentT
from engine.core.seating.events import Requested, Said, Whispered
from engine.core.table import TableT
from engine.dice.source import Given
from engine.refusal import Refusal
from saves.moment import Moment, describe_record
from saves.session import Session
from tui.dialogs.dialog import Confirm, Dialog
from tui.others import Others
from tui.screens.page import AnswerT, Page
from tui.widgets.keybar import keys_of
from tui.widgets.paint import short

_NEWS_WIDTH = 120
_NEWS_WIDTH_IN_A_BAR = 34
_MOST_HEARD = 3


class Outdated(Exception):
    """A command would do something other than its sender has in mind, since others have acted."""

    def __init__(self, line: str, news: str, entry_to_undo: int = 0) -> None:
        self.line = line
        self.news = short(news, _NEWS_WIDTH)
        self.entry_to_undo = entry_to_undo


class SharedPage(Page, Generic[TableT, ContentT]):
    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__()
        self.session = session
        self._answering: Moment | None = None
        """While a dialog's answer is acted on, the table as it was when the first of its questions came."""
        self._deciding: Moment | None = None
        self._open_questions = 0
        self._heard: list[str] = []
        """What the players last said, newest first."""

    @property
    def table(self) -> TableT:
        return self.session.table

    @property
    def others(self) -> Others:
        assert self.runetable.others
        return self.runetable.others

    # What a page fills in. An override names its own table's type, as for `TablePage.played`.

    def followed(self, before: Any) -> None:
        """Called once others have changed the table from `before`. The cursor and any choices must stay."""
        self.show()

    def is_overtaken(self, before: Any) -> bool:
        """Say whether what others have done since `before` calls for another page."""
        return False

    def next_page(self, before: Any) -> Page:
        """Make the page that follows this one, once it is overtaken."""
        raise NotImplementedError

    def sends_answer(self, then: object) -> bool:
        """Say whether `then` sends a dialog's answer as a command."""
        raise NotImplementedError

    def begin_deciding(self) -> None:
        """Have the page's commands checked against the table as it is now, as a dialog's are."""
        self._deciding = Moment(self.session)

    # Keeping up.

    def keep_up(self, before: Moment) -> bool:
        if not self.is_overtaken(before.table):
            # Should the page refuse to be shown, it is not asked to again and again.
            with self.showing_refusals():
                self.followed(before.table)
                self._show_talk(before)
            return True
        if self._open_questions or not self.is_active:
            return False
        self.switch_to(self.next_page(before.table).show_notice(short(before.news(), _NEWS_WIDTH)))
        return True

    def _show_talk(self, before: Moment) -> None:
        """Make a notice of what players have said since `before`, and of acts that no hint line offers."""
        if not self.table.seats:
            return
        entries = takewhile(lambda entry: entry.number >= before.next_number, self.session.past.standing())
        kinds: tuple[type[Event], ...] = (Said, Whispered)
        if not any(entry.action == "hint" for entry in keys_of(self)):
            kinds += (Requested,)
        heard = [
            event for entry in entries if entry.seat for event in entry.events if isinstance(event, kinds)
        ]
        if not heard:
            return
        # What has not been answered yet stays, behind what is new.
        if self.notice != self._talk_notice():
            self._heard = []
        self._heard = [*(event.words() for event in heard), *self._heard][:_MOST_HEARD]
        self.show_notice(self._talk_notice(), "bold $accent")

    def _talk_notice(self) -> str:
        return f'{"  ·  ".join(self._heard)}  (" answers)'

    # Acting on what was seen.

    @contextmanager
    def acting_as_seen(self, line: str, faces: Given) -> Iterator[None]:
        """Keep other writers out while a command runs, or raise `Outdated` if they have got in first."""
        verb = verb_of(line, self.table, self.session.context())
        if verb.only_looks:
            yield
            return
        with self.session.writing():
            seen = self._answering or self._deciding or self.others.seen()
            head = self.session.past.links.head
            if verb.name == "undo" and head in self.others.entries:
                raise Outdated(line, describe_record(self.session.past, head), entry_to_undo=head)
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
            command = short(outdated.line, _NEWS_WIDTH)
            question = f"Meanwhile: {outdated.news}\n\nGo ahead with :{command} all the same?"
        else:
            self.runetable.show_others()
            self.others.mark_seen()
            # Keeping up may have brought another page.
            page = self.app.screen if isinstance(self.app.screen, Page) else self
            page.show_notice(f"✗ Not done, since someone else acted first: {outdated.news}", "$error")
            return

        def go_ahead(_: bool) -> None:
            self.others.entries.discard(outdated.entry_to_undo)
            send_again()

        self._ask_at(Moment(self.session), Confirm(heading, question), go_ahead)

    def ask(self, dialog: Dialog[AnswerT], then: Callable[[AnswerT], object] | None = None) -> None:
        if self.is_active:
            self._ask_at(self._answering or self._deciding or self.others.on_screen(), dialog, then)

    def _ask_at(
        self, seen: Moment, dialog: Dialog[AnswerT], then: Callable[[AnswerT], object] | None
    ) -> None:
        """Open a dialog whose answer is meant for the table `seen`."""

        def objection(line: AnswerT) -> str:
            nonlocal seen
            try:
                self.session.catch_up()
                if not seen.is_outdated_for(str(line), Given()):
                    return ""
                news = short(seen.news(), _NEWS_WIDTH_IN_A_BAR)
            except Refusal as refusal:
                return str(refusal)
            seen = Moment(self.session)
            return f"Meanwhile: {news} Enter again goes ahead."

        def answered(answer: AnswerT | None) -> None:
            self._open_questions -= 1
            if answer is not None and then:
                self._answering = seen
                with self.showing_refusals():
                    then(answer)
                self._answering = None
            self.runetable.show_others()

        if not self.is_active:
            return
        if self.sends_answer(then) and dialog.IS_TYPED_INTO:
            dialog.objection = objection
        self._open_questions += 1
        self.show_notice("")
        self.app.push_screen(dialog, answered)
