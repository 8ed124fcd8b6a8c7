"""Finds the pages of a game. They are imported when first shown."""

from importlib import import_module
from typing import Protocol

from saves.session import Session
from tui.screens.page import Page


class View(Protocol):
    def first_page(self, session: Session) -> Page: ...

    def watch_page(self, session: Session) -> Page: ...


def view_of(game: str) -> View:
    return import_module(f"tui.{game}.view")
