"""What the pages of Astral Warriors share: which one the table calls for, and takebacks."""

from collections.abc import Callable
from itertools import islice

from content.loader import text_of
from engine.astral.duel import takebacks
from engine.astral.state import Ladder
from engine.core.commands.grammar import spell
from engine.core.history import Entry, narrate
from saves.session import Reply, Session
from tui.dialogs.dialog import Confirm
from tui.dialogs.real_die import Faces
from tui.screens.table import TablePage
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, short, text


def home_page(session: Session[Ladder]) -> "AstralPage":
    from tui.astral.club import ClubPage
    from tui.astral.ladder import LadderPage

    return ClubPage(session) if session.table.club else LadderPage(session)


def page_for(session: Session[Ladder]) -> "AstralPage":
    from tui.astral.arena import ArenaPage
    from tui.astral.challenge import ChallengePage

    if duel := session.table.duel:
        return ArenaPage(session) if duel.turn else ChallengePage(session)
    return home_page(session)


def _phase(table: Ladder) -> object:
    duel = table.duel
    return table.duels_fought, duel and (duel.entry, bool(duel.rival.build), bool(duel.turn))


class AstralPage(TablePage[Ladder]):
    BINDINGS = [
        key("h", "how_to_play", "rules", "How to play Astral Warriors"),
        key("escape", "back", "back", "Back"),
    ]

    def action_back(self) -> None:
        self.go(home_page(self.session))

    def action_how_to_play(self) -> None:
        from tui.dialogs.manual import manual

        self.ask(manual("How to play Astral Warriors", text_of("astral", "how-to-play.md")))

    def show_transcript(self, number: int | None) -> None:
        from tui.dialogs.reader import PlainText

        with self.refusals():
            plain = self.session.run(spell("transcript", *filter(None, [number]))).text
            self.ask(
                PlainText(f"{short(self.session.listing.name, 25)}, duel {number or 'in progress'}", plain)
            )

    def review(self, last: int, came_from: Callable[[], "AstralPage"]) -> None:
        from tui.astral.review import ReviewPage

        with self.refusals():
            self.go(ReviewPage(self.session, last, came_from))

    def latest(self) -> Entry | None:
        return next(self.session.past.standing(), None)

    def send(self, line: str, faces: Faces | None = None) -> None:
        with self.refusals():
            undoing = line.lower().split()[:1] == ["undo"]
            if undoing and takebacks.answered_by_computer(self.table, self.session.past):
                before, _ = self.table, self.session.run("undo")
                while takebacks.answered_by_computer(self.table, self.session.past):
                    self.session.run("undo")
                self.played(self.session.run("undo"), before)
            elif line.lower().split() == ["redo"] and any(one.computer for one in self.table.roster()):
                self._redo_both()
            elif undoing and (question := self._takeback()):
                self.ask(question, lambda _: TablePage.send(self, line))
            else:
                super().send(line, faces)

    def _redo_both(self) -> None:
        before, reply = self.table, self.session.run("redo")
        while self.session.past.links.redo and takebacks.computer_replies(self.table):
            reply = self.session.run("redo")
        self.played(reply, before)

    def _takeback(self) -> Confirm | None:
        entry = self.latest()
        if not (entry and (duel := takebacks.needing_consent(self.table, entry))):
            return None
        question = text(
            (f"{short(duel.foe.name)}, may {short(duel.mover.name)} take this back?\n\n", "bold"),
            narrate(entry.events[:1]),
            ("\n\nThe same move will get the same dice, and the result will count the takeback.", MUTED),
        )
        return Confirm("Takeback", question)

    def played(self, reply: Reply, before: Ladder) -> None:
        if _phase(before) == _phase(self.table) and self.still_fits():
            super().played(reply, before)
        else:
            self.go(self.next_page(before).saying(reply.text if reply.step else ""))

    def still_fits(self) -> bool:
        """Whether what the page is about is still on the table."""
        return True

    def next_page(self, before: Ladder) -> "AstralPage":
        from tui.astral.aftermath import AftermathPage

        if self.table.duels_fought > before.duels_fought:
            (entry,) = islice(self.session.past.landmarks(), 1)
            return AftermathPage(self.session, entry, before.duel)
        return page_for(self.session)
