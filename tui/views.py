"""Finds the lobby and each game's pages. They are imported when first shown, for a quick start."""

from collections.abc import Callable
from importlib import import_module
from typing import Protocol

from saves.session import Session
from saves.store.listing import Listing
from tui.host import Host, LearningStart
from tui.screens.glimpse import Glimpse
from tui.screens.page import Page


class View(Protocol):
    """What the module `tui.<game>.view` provides."""

    def first_page(self, session: Session) -> Page: ...

    def watch_page(self, session: Session) -> Page: ...


def view_of(game: str) -> View:
    return import_module(f"tui.{game}.view")


def lobby() -> Page:
    from tui.screens.lobby import Lobby

    return Lobby(start_quick_duel=_start_quick_duel, start_solo_duel=_start_solo_duel, glimpse=_glimpse)


def learning_page(host: Host, start: LearningStart) -> Page:
    from tui.astral.learn.view import first_page

    return first_page(host, start)


def career(back_to: Callable[[], Page]) -> Page:
    from tui.astral.career.page import CareerPage

    return CareerPage(back_to)


def _glimpse(listing: Listing) -> list[Glimpse]:
    """Read who is at a table. The session is only a reader, so it takes no lock and writes nothing."""
    if listing.game == "astral":
        from tui.astral.glimpse import glimpse_wizards

        return glimpse_wizards(Session(listing, "the lobby"))
    from tui.tracker.glimpse import glimpse_party

    return glimpse_party(Session(listing, "the lobby"))


def _start_quick_duel(page: Page) -> None:
    from tui.astral.starters import quick_duel

    quick_duel(page)


def _start_solo_duel(page: Page) -> None:
    from tui.astral.starters import duel_the_computer

    duel_the_computer(page)
