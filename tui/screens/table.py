"""A page at an open table. All that it changes, it changes by sending a command."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Generic

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Several, Someone
from engine.core.commands.offer import Offer, line_of
from engine.core.commands.verb import Verb
from engine.core.scope import ContentT
from engine.core.table import TableT
from engine.dice.source import DieWanted, Given
from engine.refusal import Barred, Refusal
from saves.session import Reply, Session
from saves.store.faults import DiskFault
from tui.dialogs.form import Values
from tui.dialogs.menu import Item
from tui.dialogs.real_die import Faces, RealDie
from tui.screens.page import Action, Page
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key, keys_of
from tui.widgets.paint import MUTED, short, text

_COMMANDS_KEPT = 100


class TablePage(Page, Generic[TableT, ContentT]):
    IS_SHEET = False
    HAS_GM = False
    """Whether someone here may overrule refusals and take called totals."""
    BINDINGS = [
        key("ctrl+o", "overrule", "overrule", "Overrule that refusal", shown="^o"),
        key("u,ctrl+z", "send('undo')", "undo", "Undo the last thing done"),
        key("U,shift+u,ctrl+y", "send('redo')", "redo", "Redo it"),
        key("l,slash", "log", about="Read and search the log"),
        key("I,shift+i", "exchange", about="Import and export: characters, monsters, sheets, recaps"),
        key("B,shift+b", "packs", about="Homebrew: your own spells, gear, monsters and more"),
        key("colon", "command", "command", about="Type a command", shown=":"),
    ]

    def __init__(self, session: Session[TableT, ContentT]) -> None:
        super().__init__()
        self.session = session
        self._unsaved, self._overruling = False, ""

    @property
    def table(self) -> TableT:
        return self.session.table

    def place(self) -> str:
        return self.session.game.title

    def heading(self) -> Content:
        return text((short(self.session.listing.name, 30), "bold"), f" · {self.place()}")

    def status(self) -> Content:
        saved = ("✗ last action not saved", "bold $error") if self._unsaved else ("saved", MUTED)
        faulty = (
            self.session.pack_faults.keys()
            & self.table.packs.keys()
            & set(self.session.packs.names() if self.session.pack_faults else ())
        )
        return text(("✗ homebrew: B  " * bool(faulty), "bold $warning"), super().status(), "  ", saved)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        links = self.session.past.links
        steps: dict[object, int] = {("undo",): links.head, ("redo",): links.redo}
        if action == "overrule":
            return bool(self._overruling)
        return bool(steps.get(parameters, True))

    def action_send(self, line: str) -> None:
        self.send(line)

    def send(self, line: str, faces: Faces | None = None) -> None:
        before, self._overruling = self.table, ""
        given = Given(faces or (), "ask" if self.runetable.settings.real_dice else "ask-real")
        with self.refusals():
            try:
                reply = self.session.run(line, given)
            except DieWanted as wanted:
                self.ask(RealDie(wanted, totals=self.HAS_GM), partial(self.send, line))
            except Barred as barred:
                self._overruling = barred.line if self.HAS_GM else ""
                self.show()
                raise
            except DiskFault:
                self._unsaved = True
                self.show()
                raise
            else:
                self._unsaved = False
                self._answered(line, reply, before)

    def _answered(self, line: str, reply: Reply, before: TableT) -> None:
        if reply.events or reply.step:
            self.played(reply, before)
        elif "\n" in reply.text:
            from tui.dialogs.reader import PlainText

            self.ask(PlainText(short(line, 50), reply.text, from_end=line.startswith("log")))
        else:
            self.saying(reply.text)

    def played(self, reply: Reply, before: TableT) -> None:
        self.saying(reply.text)
        self.show()

    def roll(self, dice: str) -> None:
        self.send(spell("roll", dice))

    def fill_in(
        self, name: str, given: Values | None = None, only: Collection[str] = (), title: str = ""
    ) -> None:
        from tui.dialogs.verb_form import verb_form

        verb = self.session.game.verbs[name]
        if verb.arguments:
            self.ask(
                verb_form(self.session, verb, self._filled_in(verb) if given is None else given, only, title),
                self.send,
            )
        else:
            self.send(name)

    def action_form(self, verb: str) -> None:
        self.fill_in(verb)

    def take_up(self, offer: Offer) -> None:

        if offer.asks:
            self.fill_in(offer.verb, offer.given, offer.asks)
        else:
            self.send(line_of(self.session.game.verbs[offer.verb], offer.given))

    def in_hand(self) -> tuple[str, list[str]]:
        """The name of the one selected here, if any, and of all whom a key would act on."""
        return "", []

    def _filled_in(self, verb: Verb) -> Values:
        (one, several), first = self.in_hand(), next(iter(verb.words), None)
        if not (one and first and isinstance(first.kind, Several | Someone)):
            return {}
        return {first.name: several if isinstance(first.kind, Several) else one}

    def menu_items(self) -> list[Item[Action]]:
        # A verb that has a key here is listed again only if its form offers more.
        keyed = {one.action for one in keys_of(self)}
        verbs = [
            verb
            for verb in self.session.game.verbs.values()
            if verb.arguments or f"send('{verb.name}')" not in keyed
        ]
        forms: list[Item[Action]] = [
            Item(verb.title + "…" * bool(verb.arguments), partial(self.fill_in, verb.name), f":{verb.name}")
            for verb in verbs
        ]
        return super().menu_items() + forms

    def action_exchange(self) -> None:
        from tui.screens.exchange import in_and_out

        self.ask(in_and_out(self), lambda action: action())

    def action_packs(self) -> None:
        from tui.screens.homebrew import packs

        with self.refusals():
            self.ask(packs(self), lambda action: action())

    def action_book(self) -> None:
        from tui.dialogs.rule_book import RuleBook
        from tui.screens.homebrew import copy_and_edit

        self.ask(RuleBook(self.session, editable=True), partial(copy_and_edit, self))

    def follow_homebrew(self) -> None:
        before = self.table
        for reply in self.session.follow_homebrew():
            if reply.events:
                self.played(reply, before)
            self.saying(reply.text.replace("\n", " "), "$secondary" if reply.events else "$warning")
            self.query_one("#top", Painted).repaint()

    def action_log(self) -> None:
        from tui.dialogs.log_book import LogBook

        self.ask(LogBook(self.session))

    def action_overrule(self) -> None:
        self.send(self._overruling)

    def action_command(self) -> None:
        from tui.dialogs.command_bar import CommandBar

        history = self.runetable.settings.commands

        def run(line: str) -> None:
            self.send(line)
            # Losing a line of history is not worth a message beside the command's own.
            with suppress(Refusal):
                self.runetable.prefer(
                    commands=(*(one for one in history if one != line), line)[-_COMMANDS_KEPT:]
                )

        self.ask(CommandBar(self.session, history), run)
