"""The dialog that shares the table, and shows each seat its way in."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.moment import Moment
from saves.session import Session
from tui.art.parts import heading
from tui.dialogs.dialog import Confirm, Dialog
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import Reader
from tui.dialogs.verb_form import verb_form
from tui.host import Preferences
from tui.hosting import Hosting
from tui.screens.page import Action, AnswerT, Page
from tui.screens.sharing.panel import SharingPanel
from tui.screens.sharing.places import first_to_seat, invitation_for, unseated
from tui.serve.addresses import EVERYWHERE, read_public
from tui.widgets.keybar import key, keys_of
from tui.widgets.paint import KEY, cell, hanging, lines, short, text

_BINDS = {
    EVERYWHERE: ("Listen on every network", "for phones on the Wi-Fi"),
    "127.0.0.1": ("Listen on this machine alone", "for a tunnel or a proxy"),
}
_ON_A_PLAYER = ("characters", "real_dice", "waits", "remove")
_ABOUT_PUBLIC = (
    "The name by which distant friends reach this machine, through a tailnet, a tunnel or a server. "
    "It goes in every invitation. Leave it empty for none."
)
_AFRESH = (
    "This cuts everyone off. Browsers come back by themselves if their address still works, "
    "and ssh must be run again. Go on?"
)
_PRIVACY = (
    "Whoever has a link has its seat. Links use plain HTTP, which others on the same network can read. "
    "The ssh line is encrypted. Links last from one evening to the next, until you renew them."
)


class SharingDialog(Dialog[None]):
    BINDINGS = [
        key("down,tab", "move(1)", "seat", shown="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("pageup", "move(-10)", show=False),
        key("enter", "start"),
        key("enter", "seat"),
        key("c", "copy_link", about="Copy the link, for a phone or any browser"),
        key("s", "copy_ssh", about="Copy the ssh line, for a terminal"),
        key("n", "new_player", "new player", "Give a seat to a player, who may make their own character"),
        key("e", "seat_everyone", about="Give a seat to each character who has none"),
        key("p", "characters", about="Choose the characters that this seat plays"),
        key("d", "real_dice", about="Let this seat type the faces of real dice, or not"),
        key("w", "waits", about="Have this seat's acts wait for your yes, or count at once"),
        key("r", "renew", about="Revoke this link, and make a new one"),
        key("x,delete", "remove", about="Take this seat away"),
        key("a", "address", "address", "Use another address, set a public one, or choose where to listen"),
        key("S,shift+s", "stop", "stop sharing", "Stop sharing"),
        key("escape,ampersand,f5", "cancel", "close", "Close this, and go on sharing"),
        key("question_mark,f1", "help", "help", shown="?"),
    ]

    def __init__(self, page: Page, session: Session, hosting: Hosting) -> None:
        super().__init__(f"Share {short(session.listing.name, 50)}")
        self._page = page
        self._session = session
        self._hosting = hosting
        self._panel = SharingPanel(session, hosting)

    def body(self) -> ComposeResult:
        yield self._panel

    def on_mount(self) -> None:
        if not self._hosting.is_on:
            self.action_start()

    def table_changed(self) -> None:
        self._panel.read_table()
        self.repaint()

    def repaint(self) -> None:
        self._panel.repaint()
        super().repaint()

    def refuse(self, fault: str | Refusal) -> None:
        # The code leaves no room for the usual row at the foot.
        self._tell(f"✗ {fault}" if fault else "", "$error")

    def _tell(self, message: str, style: str = "$success") -> None:
        self._panel.message = text((message, style))
        self.table_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        link, ssh = self._panel.ways_in()
        if action == "start":
            return not self._hosting.is_on
        if action == "stop":
            return self._hosting.is_on
        if action == "seat":
            return self._panel.place.seat is None
        if action in ("copy_link", "renew"):
            return bool(link)
        if action == "copy_ssh":
            return bool(ssh)
        if action == "waits" and not self._session.table.has_gm:
            return False
        if action in _ON_A_PLAYER:
            return self._panel.place.player is not None
        return super().check_action(action, parameters)

    def _ask(self, dialog: Dialog[AnswerT], then: Callable[[AnswerT], object]) -> None:
        def answered(answer: AnswerT | None) -> None:
            if answer is not None:
                then(answer)

        self.app.push_screen(dialog, answered)

    def _send(self, line: str) -> None:
        """Run a command here, since the page beneath may be waiting to give way to another."""
        before = Moment(self._session)
        try:
            self._session.run(line, attended=True)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        others = self._page.runetable.others
        if others and not others.unshown:
            self._page.keep_up(before)
        self._tell("")

    # Starting and stopping.

    def action_start(self) -> None:
        self._tell("")
        self._page.runetable.start_sharing(then=self._seat_the_party)

    def _seat_the_party(self) -> None:
        if self.is_attached and (characters := first_to_seat(self._session.table)):
            self._seat(characters)
            self._panel.select_first_player()
            self.repaint()

    def action_stop(self) -> None:
        if self._hosting.has_guests:
            question = "Everyone is sent away. Their links will work again when you next share. Stop?"
            self._ask(Confirm("Stop sharing", question), lambda _: self.call_later(self._stop))
        else:
            self._stop()

    def _stop(self) -> None:
        self._page.runetable.stop_sharing()
        self._page.show_notice("The table is no longer shared.")
        self.close(None)

    # Links.

    def action_move(self, by: int) -> None:
        self.action_select(self._panel.cursor + by)

    def action_select(self, index: int) -> None:
        self._panel.cursor = max(0, min(index, len(self._panel.places) - 1))
        self._tell("")

    def action_copy_link(self) -> None:
        link, _ = self._panel.ways_in()
        self._copy(link, "link")

    def action_copy_ssh(self) -> None:
        _, ssh = self._panel.ways_in()
        self._copy(ssh, "ssh line")

    def _copy(self, line: str, what: str) -> None:
        self.app.copy_to_clipboard(line)
        self._tell(f"✓ The {what} is on the clipboard, if your terminal allows that.")

    def action_renew(self) -> None:
        def renew(seat: str, _: bool) -> None:
            self._hosting.renew(seat)
            self._tell("✓ The old link no longer works.")

        if seat := self._panel.place.seat:
            question = "The present link stops working, and whoever is using it is sent away. Make a new one?"
            title = f"New link for {short(self._panel.place.name)}"
            self._ask(Confirm(title, question), partial(renew, seat.name))

    def action_address(self) -> None:
        addresses = self._hosting.status.addresses if self._hosting.status else ()
        items: list[Item[Action]] = [
            Item(address.host, partial(self._hosting.choose, address), address.reach) for address in addresses
        ]
        items.append(Item("Set a public address…", self._ask_public_address, "for distant friends"))
        for bind, (label, note) in _BINDS.items():
            if bind != self._page.runetable.settings.share_bind:
                items.append(Item(label, partial(self._share_afresh, share_bind=bind), note))

        def carry_out(action: Action) -> None:
            action()
            self._tell("")

        self._ask(Menu("Where guests find the table", items), carry_out)

    def _ask_public_address(self) -> None:
        def checked(values: Values) -> str:
            address: str = values["address"].strip()
            if address:
                read_public(address)
            return address

        now = self._page.runetable.settings.public_address
        field = Field("address", "Public address", now, hint="table.example.org")
        self._ask(Form("Public address", [field], checked, _ABOUT_PUBLIC), self._set_public_address)

    def _set_public_address(self, address: str) -> None:
        # The web door answers only to the names that it was opened with.
        if address != self._page.runetable.settings.public_address:
            self._share_afresh(public_address=address)

    def _share_afresh(self, **changes: Unpack[Preferences]) -> None:
        """Change settings that are read when sharing starts, after asking if that would cut anyone off."""
        app = self._page.runetable

        def start() -> None:
            try:
                app.prefer(**changes)
            except Refusal as refusal:
                self.call_later(self.refuse, refusal)
            app.start_sharing(then=self._seat_the_party)

        if self._hosting.has_guests:
            self._ask(Confirm("Share afresh", _AFRESH), lambda _: start())
        else:
            start()

    # Seats.

    def action_seat(self) -> None:
        self._send(invitation_for(self._session.table, self._panel.place.name))

    def action_seat_everyone(self) -> None:
        self._seat(unseated(self._session.table))

    def _seat(self, characters: list[str]) -> None:
        for name in characters:
            self._send(invitation_for(self._session.table, name))

    def action_new_player(self) -> None:
        def invite(line: str) -> None:
            before = self._session.table.seats
            self._send(line)
            for name in self._session.table.seats.keys() - before.keys():
                self._panel.select(name)
            self.repaint()

        place = self._panel.place
        given = {} if place.seat else {"who": [place.name]}
        self._ask(verb_form(self._session, self._session.game.verbs["invite"], given), invite)

    def action_characters(self) -> None:
        if seat := self._panel.place.player:
            given = {"name": seat.name, "who": [who.name for who in self._session.table.held_by(seat)]}
            invite = self._session.game.verbs["invite"]
            title = f"{short(seat.name)} plays"
            self._ask(verb_form(self._session, invite, given, ("who",), title), self._send)

    def action_real_dice(self) -> None:
        if seat := self._panel.place.player:
            self._send(spell("grant", seat.name, **{"real-dice": not seat.real_dice}))

    def action_waits(self) -> None:
        if seat := self._panel.place.player:
            self._send(spell("grant", seat.name, waits=not seat.waits))

    def action_remove(self) -> None:
        if seat := self._panel.place.player:
            line = spell("uninvite", seat.name)
            question = "Its link stops working for good. The characters stay at the table. Take it away?"
            self._ask(Confirm(f"{short(seat.name)}'s seat", question), lambda _: self._send(line))

    def action_help(self) -> None:
        self.app.push_screen(Reader("Sharing", self._paint_help))

    def _paint_help(self, width: int) -> Content:
        rows = []
        if status := self._hosting.status:
            rows.append(heading("IF NOBODY ARRIVES", width))
            for sentence in (*status.warnings, *status.likely_causes()):
                rows += hanging("· ", sentence, width)
            rows.append(text())
        rows += [heading("PRIVACY", width), *hanging("", _PRIVACY, width), text(), heading("KEYS", width)]
        for entry in keys_of(self):
            if entry.about:
                rows += hanging(text(cell((entry.shown, KEY), 4, right=True), "  "), entry.about, width)
        return lines(rows)
