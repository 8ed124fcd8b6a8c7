"""What follows the keys for notes, recaps and the end of an evening."""

from functools import partial

from engine.core.commands.offer import Offer
from engine.tracker.memory.evening import Evening, tonights_entries
from engine.tracker.memory.recaps import recap_of, recaps
from engine.tracker.roster.notes import all_notes
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from saves.exchange.recaps import hours_played
from tui.screens.table import TablePage
from tui.tracker.memory.recap_dialogs import EveningDialog, RecapReader

GmPage = TablePage[GmTable, TrackerContent]


def open_notes(page: GmPage) -> None:
    # These two bring in Textual's text area, which the recap on opening a table has no need of.
    from tui.tracker.memory.note_book import NoteBook
    from tui.tracker.memory.note_editor import Draft, NoteEditor

    def save(draft: Draft) -> None:
        number = page.session.past.next_number
        page.send(draft.command())
        if page.session.past.next_number == number:
            page.ask(NoteEditor(page.session, draft, page.notice.removeprefix("✗ ")), save)

    def follow(choice: Offer | Draft) -> None:
        if isinstance(choice, Draft):
            page.ask(NoteEditor(page.session, choice), save)
        else:
            page.accept_offer(choice)

    page.ask(NoteBook(all_notes(page.table, page.session.past), page.table.memory), follow)


def open_recaps(page: GmPage) -> None:
    newest_first = recaps(page.table, page.session.past)
    if newest := next(newest_first, None):
        page.ask(RecapReader(newest, newest_first))
    else:
        page.show_notice("There is no recap yet. Press . to end an evening and write one.")


def end_evening(page: GmPage, given: tuple[str, ...] = ()) -> None:
    """Offer the awards, and come back to them after each, until the evening is ended."""
    scene = Scene(page.table, page.session.context())
    if next(tonights_entries(scene), None) is None:
        page.show_notice("Nothing has happened this evening yet. Press < to read earlier ones.")
        return
    tonight = Evening(scene)

    def come_back(title: str, number: int, showing: GmPage) -> None:
        # An award that has a page of its own comes back to a new page.
        if showing.notice.startswith("✗"):
            return
        was_given = page.session.past.next_number > number
        end_evening(showing, (*given, title) if was_given else given)

    def follow(offer: Offer) -> None:
        if offer.verb == "end-evening":
            page.accept_offer(offer)
        else:
            page.after_dialogs = partial(come_back, offer.title, page.session.past.next_number)
            page.give_award(offer)

    awards = tonight.awards(hours_played(page.session))
    page.ask(EveningDialog(recap_of(tonight.ended(), {}), awards, given), follow)
