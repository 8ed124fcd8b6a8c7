"""The application: its look, its first page, and the keys that work everywhere.

Dialogs are imported as they are wanted, since the first frame has none.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual import events
from textual.actions import SkipAction
from textual.app import App
from textual.binding import Binding
from textual.widgets import Input

from engine.refusal import Refusal
from saves.library import settings
from saves.session import Session
from tui.host import Host, LearningStart
from tui.screen import any_unsaved_work, too_small
from tui.screens.page import Page
from tui.screens.table import TablePage
from tui.themes import DARK, LIGHT
from tui.views import career, learning_page, lobby, view_of

if TYPE_CHECKING:
    from tui.dialogs.dialog import Dialog

_UNDO_AND_REDO_KEYS = ("u", "U", "shift+u", "ctrl+z", "ctrl+y")
_QUIT_KEYS = ("q", "ctrl+c", "ctrl+q")
_QUIT_WITH_WORK = "What you were making is not saved. Quit, and throw it away?"
_QUIT_WITH_GUESTS = "Players are connected, and quitting sends them away. Quit?"
_LEAVE_SHARED = "The table is shared, and leaving it stops that. Leave?"


class Runetable(Host):
    TITLE = "Runetable"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    # Only a binding with priority reaches past a dialog.
    BINDINGS = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("f3", "book", show=False, priority=True),
    ]

    def __init__(self, session: Session | None = None, watching: bool = False) -> None:
        super().__init__(session)
        self._watching = watching
        self._just_opened: Page | None = None
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        theme = LIGHT if self.settings.theme == LIGHT.name else DARK
        # Assigning the theme would have every style parsed a second time before the first frame.
        self.set_reactive(App.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.set_class(self.console.color_system in ("standard", "windows"), "-sixteen-colors")

    def first_page(self) -> Page:
        if self.session is None:
            return lobby().show_notice(settings.warning())
        view = view_of(self.session.game.id)
        if self._watching:
            return view.watch_page(self.session)
        page = view.first_page(self.session)
        if warning := self.session.warning or settings.warning():
            page.show_notice(warning)
        self._just_opened = page
        return page

    def action_book(self) -> None:
        from tui.dialogs.books.rule_book import RuleBook

        if isinstance(self.screen, TablePage):
            self.screen.action_book()
        elif not self._watching and not isinstance(self.screen, RuleBook):
            self.push_screen(RuleBook(self.session))

    def action_career(self) -> None:
        if page := self._page():
            page.switch_to(career(back_to=self.first_page))

    async def action_quit(self) -> None:
        """Quits, but asks first if that would lose work or guests. Quitting again answers yes."""
        from tui.dialogs.dialog import Confirm, ConfirmQuit

        has_asked = isinstance(self.screen, Confirm) and self.screen.IS_ABOUT_QUITTING
        if any_unsaved_work(self.screen_stack) and not has_asked:
            self.push_screen(ConfirmQuit(_QUIT_WITH_WORK), self._quit_if_agreed)
        elif self.hosting and self.hosting.players_here and not has_asked:
            self.push_screen(ConfirmQuit(_QUIT_WITH_GUESTS), self._quit_if_agreed)
        else:
            self.exit()

    def _quit_if_agreed(self, agreed: bool | None) -> None:
        if agreed:
            self.exit()

    def leave_table(self) -> None:
        """Goes to the lobby, but asks first if one Escape too many would send the guests away."""
        self._leave(super().leave_table)

    def learn(self, start: LearningStart) -> None:
        self._leave(lambda: self.switch_screen(learning_page(self, start)))

    def _leave(self, leave: Callable[[], object]) -> None:
        from tui.dialogs.dialog import Confirm

        page = self._page()
        if page and self.hosting and self.hosting.is_on:
            page.ask(Confirm("Leave the table", _LEAVE_SHARED), lambda _: leave())
        else:
            leave()

    async def action_interrupt(self) -> None:
        if self._has_text_to_copy():
            # The key goes on to Textual's own binding, which copies.
            raise SkipAction
        await self.action_quit()

    def _has_text_to_copy(self) -> bool:
        field = self.focused
        if isinstance(field, Input):
            # A field selects all of its text merely by getting the focus.
            return field.selected_text not in ("", field.value)
        # The other kind of field is a TextArea, which is too slow to import for this.
        return bool(getattr(field, "selected_text", "") or self.screen.get_selected_text())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and too_small(self.size, self.screen_stack):
            # The screen is covered, so any other key would act unseen.
            if isinstance(event, events.Key) and event.key in _QUIT_KEYS:
                await self.action_quit()
            return
        await super().on_event(event)

    def prepare(self) -> None:
        from tui.dialogs.dialog import add_dialog_styles

        add_dialog_styles(self.stylesheet)
        if self._just_opened:
            self._just_opened.greet()
            self._just_opened = None
        if self.session and not self._watching:
            self.session.game.load_verbs()
            self.session.claim()
        if page := self._page():
            for module in page.WANTED_SOON:
                import_module(module)
        self.follow_table()

    def _page(self) -> Page | None:
        """Return the page that is showing, perhaps beneath dialogs."""
        # News of guests and other writers can still come while the app closes and takes its pages apart.
        if not self.is_running:
            return None
        return next((screen for screen in reversed(self.screen_stack) if isinstance(screen, Page)), None)

    def _dialogs(self) -> "list[Dialog[Any]]":
        from tui.dialogs.dialog import Dialog

        return [screen for screen in self.screen_stack if isinstance(screen, Dialog)]

    def table_read(self) -> None:
        if page := self._page():
            page.forget_unreadable()
        self.show_others()

    def table_unreadable(self, refusal: Refusal) -> None:
        if page := self._page():
            page.show_unreadable(refusal)

    def show_others(self) -> None:
        page = self._page()
        before = self.others.unshown if self.others else None
        if not (self.others and before and page and page.is_mounted):
            return
        with page.showing_refusals():
            if page.keep_up(before):
                self.others.mark_shown()
        for dialog in self._dialogs():
            dialog.table_changed()

    def show_sharing(self, news: str) -> None:
        page = self._page()
        if not (isinstance(page, TablePage) and page.is_mounted):
            return
        page.show_sharing(news)
        for dialog in self._dialogs():
            dialog.repaint()

    def before_key(self, key: str) -> None:
        self.show_others()
        self._just_opened = None
        # Taking up an edit makes an entry, which would be undone instead of the one that the user means.
        if key not in _UNDO_AND_REDO_KEYS:
            self._follow_edits()

    def on_app_focus(self) -> None:
        self._follow_edits()

    def _follow_edits(self) -> None:
        """Looks for edited homebrew and adventures. Doing so at a key, not on a timer, lets the app sleep."""
        if self.session and self.session.table.packs and isinstance(self.screen, TablePage):
            self.screen.follow_homebrew()
        if isinstance(self.screen, TablePage):
            self.screen.follow_adventure()
