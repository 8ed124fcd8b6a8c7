"""The application: preferences, and which page is showing."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.binding import Binding
from textual.filter import ANSIToTruecolor, LineFilter

from saves.library import settings
from saves.session import Session
from saves.store.listing import Listing
from tui.screen import cramped
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.themes import DARK, LIGHT
from tui.typeahead import TypeAheadApp
from tui.views import view_of

_STEPS = ("u", "U", "shift+u", "ctrl+z", "ctrl+y")


class Runetable(TypeAheadApp):
    TITLE = "Runetable"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", show=False), Binding("f3", "book", show=False, priority=True)]

    def __init__(self, session: Session | None = None, watching: bool = False) -> None:
        super().__init__()
        self.session, self._watching = session, watching
        self.settings = settings.load()
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if self.settings.theme == LIGHT.name else DARK.name
        self.animation_level = "none"

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our themes have no ANSI colours to convert.
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]

    def on_mount(self) -> None:
        self.push_screen(self._first_page())

    def on_unmount(self) -> None:
        if self.session:
            self.session.close()

    def _first_page(self) -> Page:
        if self.session and self._watching:
            return view_of(self.session.game.id).watch_page(self.session)
        if self.session:
            page = view_of(self.session.game.id).first_page(self.session)
            return page.saying(self.session.warning) if self.session.warning else page
        from tui.screens.lobby import Lobby

        return Lobby()

    def sit_at(self, listing: Listing) -> Session:
        if self.session:
            self.session.close()
        self.session, session = None, Session(listing, "the Runetable app")
        session.claim()
        self.session = session
        return session

    def open_table(self, listing: Listing) -> None:
        self.sit_at(listing)
        self.switch_screen(self._first_page())

    def leave_table(self) -> None:
        if self.session:
            self.session.close()
        self.session = None
        self.switch_screen(self._first_page())

    def action_book(self) -> None:
        from tui.dialogs.rule_book import RuleBook

        if isinstance(self.screen, TablePage):
            self.screen.action_book()
        elif not (self._watching or isinstance(self.screen, RuleBook)):
            self.push_screen(RuleBook(self.session))

    async def on_event(self, event: events.Event) -> None:
        # Under the cover, a key would act unseen.
        if isinstance(event, events.Key | events.Paste) and cramped(self.size):
            if getattr(event, "key", "") in ("q", "ctrl+c"):
                self.exit()
        else:
            await super().on_event(event)

    def before_key(self, key: str) -> None:
        # Looking when a key comes, and not on a timer, leaves an idle app asleep.
        if (
            self.session
            and self.session.table.packs
            and isinstance(self.screen, TablePage)
            and key not in _STEPS
        ):
            self.screen.follow_homebrew()

    def on_app_focus(self) -> None:
        self.before_key("")

    def prefer(self, **changes: Any) -> None:
        """Takes effect at once. Refuses only if it cannot be remembered."""
        self.settings = replace(self.settings, **changes)
        if "theme" in changes:
            self.theme = self.settings.theme
        settings.store(self.settings)
