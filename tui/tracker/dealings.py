"""What follows the key for people: the book of those met, then what to do with the one chosen."""

from collections.abc import Callable

from engine.core.commands.offer import Offer
from engine.tracker.hooks import GameCombatant
from engine.tracker.roster.people import Person
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.tracker.board.board import Board
from tui.tracker.people_book import OpenSheet, PeopleBook, dealings_menu


def open_people(
    page: TablePage[GmTable, TrackerContent], board: Board[GameCombatant], sheet_page: Callable[[str], Page]
) -> None:
    def deal_with(choice: Person | Offer) -> None:
        if isinstance(choice, Offer):
            page.accept_offer(choice)
            return
        board.select_next(choice.who.id)
        page.show()
        page.ask(dealings_menu(Scene(page.table, page.session.context()), choice), carry_out)

    def carry_out(choice: Offer | OpenSheet) -> None:
        if isinstance(choice, Offer):
            page.accept_offer(choice)
        else:
            page.switch_to(sheet_page(choice.character_id))

    selected_name, _ = page.selected_names()
    page.ask(PeopleBook(Scene(page.table, page.session.context()), selected_name), deal_with)
