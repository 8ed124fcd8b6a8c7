"""Finds the lobby and each game's pages. They are imported when first shown, for a quick start."""

from importlib import import_module
from typing import Protocol

from saves.session import Session
from tui.screens.page import Page


class View(Protocol):
    """What the module `tui.<game>.view` provides."""

    def first_page(self, session: Session) -> Page: ...

    def watch_page(self, session: Session) -> Page: ...


def view_of(game: str) -> View:
    return import_module(f"tui.{game}.view")


def lobby() -> Page:
    from tui.screens.lobby import Lobby

    return Lobby(start_quick_duel=_start_quick_duel, start_solo_duel=_start_solo_duel)


def _start_quick_duel(page: Page) -> None:
    from tui.astral.starters import quick_duel

    quick_duel(page)


def _start_solo_duel(page: Page) -> None:
    from tui.astral.starters import duel_the_computer

    duel_the_computer(page)
