"""A page at an open table. All that it changes, it changes by sending a command."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from textual.content import Content

from engine.core.commands.kinds import Several, Someone
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Verb
from engine.core.scope import ContentT
from engine.core.table import Table, TableT
from engine.tracker.state import GmTable
from saves.moment import Moment
from saves.session import Reply, Session
from tui.screens.as_seen import NEWS_WIDTH
from tui.screens.guest_news import QUIET_INVITE_KEY, GuestNews
from tui.screens.page import Action, Page
from tui.screens.sending import SendingPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, short, text

if TYPE_CHECKING:
    from tui.dialogs.menu import Item

LEAVING_A_FIGHT = "Press esc again for the lobby. The fight will wait."
_TOP_LINE_SPACING = 10
_LEAST_COMMAND_WIDTH = 8


class TablePage(SendingPage[TableT, ContentT]):
    IS_SHEET = False
    """Whether the page is about one character, whose export then comes first in the menu."""
    WANTED_SOON = (*Page.WANTED_SOON, "tui.dialogs.real_die")
    BINDINGS = [
        key("ctrl+o", "overrule", "overrule", "Overrule that refusal", shown="^o"),
        key("u,ctrl+z", "send('undo')", "undo", "Undo the last thing done"),
        key("U,shift+u,ctrl+y", "send('redo')", "redo", "Redo it"),
        key("l,slash", "log", about="Read and search the log"),
        key("I,shift+i", "exchange", about="Import and export: characters, monsters, sheets, recaps"),
        key("B,shift+b", "packs", about="Homebrew: your own spells, gear, monsters and more"),
        QUIET_INVITE_KEY,
        key("quotation_mark", "talk", about="Whisper to a player, talk to all, or answer an act", shown='"'),
        key("colon", "command", about="Type a command", shown=":"),
    ]

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__(session)
        self._guests = GuestNews(self, session)

    # What a page fills in.

    def place(self) -> str:
        """The words after the table's name in the heading."""
        return self.session.game.title

    def selected_names(self) -> tuple[str, list[str]]:
        """The name of the selected character, if any, and the names of all whom a key would act on."""
        return "", []

    def followed(self, before: Any) -> None:
        """Called once others have changed the table from `before`. The cursor and any choices must stay."""
        self.show()

    def is_overtaken(self, before: Any) -> bool:
        """Say whether what others have done since `before` calls for another page."""
        return False

    def next_page(self, before: Any) -> Page:
        """Make the page that follows this one, once it is overtaken."""
        raise NotImplementedError

    # The frame.

    def heading(self) -> Content:
        return text((short(self.session.listing.name, 30), "bold"), (f" · {self.place()}", MUTED))

    def status(self) -> Content:
        parts: list[Part] = []
        if self._has_faulty_homebrew():
            parts.append(("✗ homebrew: B  ", "bold $warning"))
        parts += [super().status(), "  ", self._guests.status()]
        if not self.session.listing.IS_STORED:
            parts.append(("practice", MUTED))
        elif self._unsaved:
            parts.append(("✗ last action not saved", "bold $error"))
        else:
            parts.append(("✓ saved", MUTED))
        state = text(*parts)
        return text(self._command_beside(state), state)

    def show_sharing(self, news: str) -> None:
        self.query_one("#top", Painted).repaint()
        self._guests.show_news(news)

    def keep_up(self, before: Moment) -> bool:
        if not self.is_overtaken(before.table):
            # Should the page refuse to be shown, it is not asked to again and again.
            with self.showing_refusals():
                self.followed(before.table)
                self._guests.show_talk(before)
            return True
        if self.as_seen.open_questions or not self.is_active:
            return False
        self.switch_to(self.next_page(before.table).show_notice(short(before.news(), NEWS_WIDTH)))
        return True

    def _command_beside(self, state: Content) -> Part:
        """The last command, in whatever room the heading and the rest of the status leave."""
        room = self.size.width - self.heading().cell_length - state.cell_length - _TOP_LINE_SPACING
        # A practice table takes no typed commands, so it has none to teach.
        if not self._last_command or room < _LEAST_COMMAND_WIDTH or not self.session.listing.IS_STORED:
            return ""
        return (f"{short(f':{self._last_command}', room)}  ", "$text-sum")

    def _has_faulty_homebrew(self) -> bool:
        faulty = self.session.pack_faults.keys() & self.table.packs.keys()
        # A pack whose folder is missing is no fault: the table may have come from elsewhere.
        return any(name in self.session.packs.names() for name in faulty)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("exchange", "packs", "share_table", "command"):
            return self.session.listing.IS_STORED
        if action == "overrule":
            return bool(self._overruling)
        if action in ("talk", "ask_for_roll"):
            return bool(self.table.seats)
        if parameters == ("undo",):
            return bool(self.session.past.links.head)
        if parameters == ("redo",):
            return bool(self.session.past.links.redo)
        return True

    def menu_items(self) -> "list[Item[Action]]":
        from tui.screens.menus import verb_items

        items = super().menu_items()
        if self.session.listing.IS_STORED:
            items += verb_items(self, self.session.game.verbs.values(), self.open_form)
        return items

    # Forms and offers.

    def open_form(
        self,
        name: str,
        given: Mapping[str, object] | None = None,
        only: Collection[str] = (),
        title: str = "",
    ) -> None:
        """Opens the form of the verb `name`, and sends the result. A verb with no arguments goes at once.

        The form starts with `given`, or else with whoever is selected. With `only`, it asks for just those.
        """
        from tui.dialogs.verb_form import verb_form

        verb = self.session.game.verbs[name]
        if not verb.arguments:
            self.send(name)
            return
        if given is None:
            given = self.likeliest_arguments(verb)
        self.ask(verb_form(self.session, verb, given, only, title), self.send)

    def likeliest_arguments(self, verb: Verb) -> dict[str, object]:
        """What a verb's form starts with: whoever is selected or marked, if it is about someone."""
        selected, targets = self.selected_names()
        if not selected or not verb.words:
            return {}
        first = verb.words[0]
        if isinstance(first.kind, Several):
            return {first.name: targets}
        if isinstance(first.kind, Someone):
            return {first.name: selected}
        return {}

    def give_award(self, offer: Offer) -> None:
        """Ask about one of the evening's awards. A game may have a dialog of its own for it."""
        self.open_form(offer.verb, offer.given, offer.asks, offer.title)

    def accept_offer(self, offer: Offer) -> None:
        """Sends an offer, after asking for whatever it leaves open."""
        if offer.asks:
            self.open_form(offer.verb, offer.given, offer.asks)
        else:
            self.send(offer.line(self.session.game.verbs))

    # Edited files.

    def follow_homebrew(self) -> None:
        """Takes up any edits to the homebrew files that this table uses."""
        before = self.table
        for reply in self.session.follow_homebrew():
            self.show_edit(reply, before)

    def follow_adventure(self) -> None:
        """Takes up any edit to the file of this table's adventure."""
        before = self.table
        if not isinstance(before, GmTable) or before.adventure is None:
            return
        from saves.exchange import adventures

        if reply := adventures.follow(self.session):
            self.show_edit(reply, before)

    def show_edit(self, reply: Reply, before: Table) -> None:
        if reply.events:
            self.played(reply, before)
        self.show_notice(reply.text.replace("\n", " "), "$secondary" if reply.events else "$warning")
        self.query_one("#top", Painted).repaint()

    # The keys of every table. Dialogs are imported as they are opened, for a quick start.

    def action_send(self, line: str) -> None:
        self.send(line)

    def action_form(self, verb: str) -> None:
        self.open_form(verb)

    def action_overrule(self) -> None:
        self.send(self._overruling)

    def action_exchange(self) -> None:
        from tui.screens.exchange import Exchange

        selected, _ = self.selected_names()
        exchange = Exchange(self, self.session, selected, self.played)
        self.offer_actions(exchange.menu(sheets_first=self.IS_SHEET))

    def action_packs(self) -> None:
        from tui.screens.homebrew import Homebrew

        with self.showing_refusals():
            self.offer_actions(Homebrew(self, self.session, self.send).menu())

    def action_share_table(self) -> None:
        from tui.screens.sharing.dialog import SharingDialog

        self.ask(SharingDialog(self, self.session, self.runetable.host_table()))

    def action_talk(self) -> None:
        from tui.screens.sharing.talk import talk_menu, words_prompt

        def ask_words(talk: Offer) -> None:
            self.ask(words_prompt(self.session, talk), self.send)

        def accept(offer: Offer) -> None:
            if offer.verb == "reject":
                self.open_form(offer.verb, offer.given, ("because",), offer.title)
            else:
                self.accept_offer(offer)

        selected, _ = self.selected_names()
        self.offer_actions(talk_menu(self.session, selected, ask_words, accept))

    def action_book(self) -> None:
        from tui.dialogs.books.rule_book import RuleBook
        from tui.screens.homebrew import Homebrew

        homebrew = Homebrew(self, self.session, self.send)
        self.ask(RuleBook(self.session, editable=self.session.listing.IS_STORED), homebrew.copy_and_edit)

    def action_log(self) -> None:
        from tui.dialogs.books.log_book import LogBook

        self.ask(LogBook(self.session))

    def action_command(self) -> None:
        from tui.dialogs.command_bar import CommandBar

        self.ask(CommandBar(self.session, self.runetable.settings.commands), self._send_and_remember)
