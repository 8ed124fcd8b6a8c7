"""The first pages of Astral Warriors."""

from engine.astral.state import Ladder
from saves.session import Session
from tui.astral.page import page_for
from tui.screens.page import Page


def first_page(session: Session[Ladder]) -> Page:
    return page_for(session)


def watch_page(session: Session[Ladder]) -> Page:
    from tui.astral.watch import Spectators

    return Spectators(session)
