"""Turning packs on and off at a table, and starting an entry of one's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.core import homebrew
from engine.core.commands.grammar import spell
from engine.core.reference import Article
from engine.refusal import Refusal
from engine.words import counted
from saves.library.homebrew import HOUSE_RULES_PACK
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.screens.page import Action, Page
from tui.widgets.paint import short


@dataclass(frozen=True)
class Homebrew:
    page: Page
    session: Session
    send: Callable[[str], None]

    def menu(self) -> Menu[Action]:
        in_use = homebrew.enabled(self.session.table)
        items: list[Item[Action]] = []
        for name in sorted({*self.session.packs.names(), *in_use}):
            if name in in_use:
                items += self._items_for_pack_in_use(name)
            else:
                items.append(Item(f"Use {name}", partial(self._switch, name, on=True), "not in use here"))
        advice = (
            "In the rule book, press ctrl+e. "
            f"Or put a folder of TOML files, such as spells.toml, in {self.session.packs.folder}"
        )
        items.append(Item("Copy and edit an entry…", self.page.action_book, advice))
        return Menu("Homebrew", items)

    def _items_for_pack_in_use(self, name: str) -> list[Item[Action]]:
        items: list[Item[Action]] = []
        faults = self.session.pack_faults.get(name)
        if faults:
            show_faults = partial(self._show_faults, name, faults)
            items.append(Item(f"✗ {name} cannot be read", show_faults, "the table plays by its own copy"))
        files = self.session.table.packs.get(name, {})
        size = counted(sum(len(entries) for entries in files.values()), "entry", "entries")
        items.append(Item(f"Stop using {name}", partial(self._switch, name, on=False), f"in use: {size}"))
        return items

    def _switch(self, name: str, on: bool) -> None:
        line = spell("homebrew", name, on)
        try:
            self.session.validate(line)
        except Refusal as refusal:
            self._show_faults(name, str(refusal))
        else:
            self.send(line)

    def _show_faults(self, name: str, faults: str) -> None:
        self.page.ask(PlainText(f"Faults in {short(name, 40)}", faults))

    def copy_and_edit(self, article: Article) -> None:
        """Opens the editor on a copy of the article's entry, or on the entry itself if it is homebrew."""
        from tui.dialogs.entry_editor import EntryEditor

        packs = self.session.packs
        pack = self._pack_to_edit(article)
        entry = getattr(self.session.content, article.file)[article.key]
        draft = packs.draft(pack, article.file, article.key, entry)
        editor = EntryEditor(packs, pack, article.file, draft, article.key, entry)
        self.page.ask(editor, self._use_saved_pack)

    def _pack_to_edit(self, article: Article) -> str:
        """The last pack in use that has this entry and a folder here, or else the house rules."""
        table = self.session.table
        for name in reversed(homebrew.enabled(table)):
            if article.key in table.packs[name].get(article.file, {}) and name in self.session.packs.names():
                return name
        return HOUSE_RULES_PACK

    def _use_saved_pack(self, name: str) -> None:
        if self.session.packs.read(name) != self.session.table.packs.get(name):
            self.send(spell("homebrew", name))
