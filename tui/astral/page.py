"""What the pages of Astral Warriors share: going from one to another, and undo and redo."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from textual import events

from content.loader import read_content_file
from engine.astral.content import AstralContent
from engine.astral.duel import consent
from engine.astral.ladder.pairings import Pairing, pairing_of
from engine.astral.state import Awaited, Duel, Ladder
from engine.core.commands.grammar import spell
from engine.core.commands.parser import verb_of
from engine.core.history import Entry, narrate
from engine.dice.source import Given
from saves.session import Reply, Session
from saves.store.faults import DiskFault
from tui.dialogs.dialog import Confirm
from tui.dialogs.real_die import Faces
from tui.screens.table import TablePage
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, short, text

AstralSession: TypeAlias = Session[Ladder, AstralContent]
MakePage: TypeAlias = Callable[[], "AstralPage"]

ROOMY_WIDTH = 130


class Pages(ABC):
    """Makes the pages of one table, so that they can lead to each other without importing each other."""

    def __init__(self, session: AstralSession) -> None:
        self.session = session

    def home(self) -> "AstralPage":
        """Make the page for between duels."""
        return self.club() if self.session.table.club else self.ladder()

    def current(self) -> "AstralPage":
        """Make the page that the table calls for now."""
        duel = self.session.table.duel
        if duel is None:
            return self.home()
        return self.arena() if duel.has_begun else self.challenge(pairing_of(duel))

    @abstractmethod
    def ladder(self) -> "AstralPage": ...

    @abstractmethod
    def club(self) -> "AstralPage": ...

    @abstractmethod
    def club_ended(self, before: Ladder) -> "AstralPage":
        """`before` is the table as it was while the night was still on."""

    @abstractmethod
    def challenge(self, pairing: Pairing, at_once: bool = False) -> "AstralPage":
        """With `at_once`, a computer that is the challenger announces without waiting for a key."""

    @abstractmethod
    def arena(self) -> "AstralPage": ...

    @abstractmethod
    def aftermath(self, last: Entry, before: Duel | None = None) -> "AstralPage":
        """`last` is the entry that ended the duel, and `before` the duel before its last move."""

    @abstractmethod
    def past_duels(self, cursor: int = 0) -> "AstralPage": ...

    @abstractmethod
    def replay(self, last_entry: int, back_to: MakePage) -> "AstralPage": ...

    @abstractmethod
    def review(self, last_entry: int, back_to: MakePage) -> "AstralPage": ...


class _Phase(NamedTuple):
    """Where play stands. A command that changes this calls for another page."""

    duels_fought: int
    challenge_entry: int | None = None
    awaits: Awaited | None = None


def _phase(table: Ladder) -> _Phase:
    if table.duel is None:
        return _Phase(table.duels_fought)
    return _Phase(table.duels_fought, table.duel.entry, table.duel.awaits)


class AstralPage(TablePage[Ladder, AstralContent]):
    FOLLOWS_DUEL = False
    """Whether the page gives way when others take the duel to its next stage."""
    DEFAULT_CSS = """
    AstralPage .margins { padding: 0 2; }
    AstralPage .aside { display: none; width: 2fr; height: 100%; padding: 0 2; }
    AstralPage.-roomy .aside { display: block; }
    """
    BINDINGS = [
        key("h", "how_to_play", "rules", "How to play Astral Warriors"),
        key("escape", "back", "back", "Back"),
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages.session)
        self.pages = pages
        self._window = self.app.size
        self.set_class(self.roomy, "-roomy")

    @property
    def roomy(self) -> bool:
        """Whether there is room for large figures and a side panel."""
        return self.tall and self.app.size.width >= ROOMY_WIDTH

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._window:
            self._window = event.size
            self.set_class(self.roomy, "-roomy")
            self.repaint_all()

    def repaint_all(self) -> None:
        """Paint the page again, without reading the table afresh as a page's own `show` does."""
        super().show()

    def is_offered(self, verb: str) -> bool:
        """Say whether the engine lists this verb among what can be done now."""
        offers = self.session.game.offers(self.table, self.session.context())
        return any(offer.verb == verb for offer in offers)

    def send(self, line: str, faces: Faces | None = None) -> None:
        send_as_is = super().send
        with self.showing_refusals():
            takeback = self._takeback_in(line)
            if takeback:
                self.ask(_takeback_question(takeback), lambda _: send_as_is(line))
            else:
                send_as_is(line, faces)

    def _takeback_in(self, line: str) -> consent.Takeback | None:
        """Return the takeback that a command would be, if the opponent must agree to it."""
        if verb_of(line, self.table, self.session.context()).name != "undo":
            return None
        self.session.validate(line)
        return consent.takeback_to_agree(self.table, self.session.past)

    def run_command(self, line: str, given: Given) -> Reply:
        """Run a command. An undo or a redo of a person's step takes in the computer's replies to it."""
        reach = consent.undo_reach(self.table, self.session.past)
        reply = super().run_command(line, given)
        if reply.step == "undo":
            for _ in range(reach - 1):
                reply = self.session.run("undo")
        elif reply.step == "redo":
            while self.session.past.links.redo and consent.redo_goes_on(self.table):
                reply = self.session.run("redo")
        return reply

    def not_saved(self, fault: DiskFault, before: Ladder) -> None:
        if _phase(before) == _phase(self.table):
            super().not_saved(fault, before)
        else:
            # The first steps of a longer undo or redo were saved, and call for another page.
            page = self.next_page(before)
            page._unsaved = True
            self.switch_to(page.show_notice(f"✗ {fault}", "$error"))

    def played(self, reply: Reply, before: Ladder) -> None:
        if _phase(before) == _phase(self.table) and self.still_fits():
            super().played(reply, before)
        else:
            notice = reply.text if reply.step else " ".join(reply.remarks)
            self.switch_to(self.next_page(before).show_notice(notice))

    def is_overtaken(self, before: Ladder) -> bool:
        if self.FOLLOWS_DUEL and _phase(before) != _phase(self.table):
            return True
        # A page about finished duels cannot outlast the undoing of one.
        return self.table.duels_fought < before.duels_fought or not self.still_fits()

    def still_fits(self) -> bool:
        """Say whether what the page is about is still on the table."""
        return True

    def next_page(self, before: Ladder) -> "AstralPage":
        """Make the page that follows this one, after a command that changed the table from `before`."""
        if self.table.duels_fought > before.duels_fought:
            ending = next(self.session.past.landmarks())
            return self.pages.aftermath(ending, before.duel)
        night_has_ended = before.club and before.club.meetings and self.table.club is None
        if night_has_ended and self.table.duel is None:
            return self.pages.club_ended(before)
        return self.pages.current()

    def show_transcript(self, number: int | None) -> None:
        """Show a finished duel as text, or with no number the live one."""
        from tui.astral.past.share import ShareDialog

        def text_from(verb: str) -> str:
            return self.session.run(spell(verb, number) if number else verb).text

        title = f"{short(self.session.listing.name, 25)}, duel {number or 'in progress'}"
        with self.showing_refusals():
            self.ask(ShareDialog(title, text_from("tale"), text_from("transcript")))

    def open_replay(self, last_entry: int, back_to: MakePage) -> None:
        with self.showing_refusals():
            self.switch_to(self.pages.replay(last_entry, back_to))

    def open_review(self, last_entry: int, back_to: MakePage) -> None:
        with self.showing_refusals():
            self.switch_to(self.pages.review(last_entry, back_to))

    def action_back(self) -> None:
        self.switch_to(self.pages.home())

    def action_how_to_play(self) -> None:
        from tui.dialogs.books.manual import manual

        self.ask(manual("How to play Astral Warriors", read_content_file("astral", "how-to-play.md")))


def _takeback_question(takeback: consent.Takeback) -> Confirm:
    question = text(
        (f"{short(takeback.opponent.name)}, may {short(takeback.mover.name)} take this back?\n\n", "bold"),
        narrate(takeback.entry.events[:1]),
        ("\n\nThe same move will get the same dice, and the result will count the takeback.", MUTED),
    )
    return Confirm("Takeback", question)
