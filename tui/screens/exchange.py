"""The menu that brings things to a table and takes them away."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, Literal, TypeAlias

from msgspec.structs import replace

from content.checking import printable
from engine.core.table import Character, SameTable
from engine.core.text import name_from
from engine.refusal import Refusal
from engine.tracker.state import Combatant, GmTable
from saves.exchange import adventures, bundle, documents
from saves.exchange.importing import (
    CHARACTER_FILE,
    NameTaken,
    Source,
    import_source,
    is_adventure,
    read_source,
)
from saves.exchange.previews import Preview
from saves.session import Reply, Session
from saves.store.disk import save_export
from tui.dialogs.busy import Busy
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.screens.files import MenuTakingFiles, choose_file
from tui.screens.import_preview import MANY_CREATURES, Choice, ImportPreview
from tui.screens.page import Action, Page
from tui.widgets.paint import short

_IMPORT_SUFFIXES = (".csv", ".toml", ".tsv", ".json", ".md")
_KINDS = "CSV, TOML, JSON or Obsidian"
_LONG_FILE_BYTES = 30_000
_TIME_TO_DRAW = 0.15
_Reading: TypeAlias = Preview | Source | Refusal | Literal["adventure"]
_SHEET_FORMATS = {
    "toml": "a file for another table",
    "html": "a sheet to print",
    "md": "a sheet in Markdown",
}


@dataclass(frozen=True)
class Exchange(Generic[SameTable]):
    page: Page
    session: Session[SameTable]
    selected: str
    """The name of the character who is selected on the page, if any."""
    imported: Callable[[Reply, SameTable], None]
    """Called after an import, with its reply and the table as it was before."""

    def menu(self, sheets_first: bool) -> Menu[Action]:
        imports = [item._replace(kind="Bring in") for item in self._import_items()]
        sheets = [item._replace(kind="Characters") for item in self._sheet_items()]
        items = sheets + imports if sheets_first else imports + sheets
        whole_table: list[Item[Action]] = [
            Item("Export a recap for the GM", partial(self._save_recap, for_players=False), "the whole log"),
            Item(
                "Export a recap for the players",
                partial(self._save_recap, for_players=True),
                "the log without secrets",
            ),
            Item("Pack this table into one file", self._save_bundle, "with all its history"),
        ]
        items += [item._replace(kind="The whole table") for item in whole_table]
        return MenuTakingFiles("Import and export", items, partial(self._import, to_bestiary=False))

    def _import_items(self) -> list[Item[Action]]:
        items: list[Item[Action]] = [Item("Import characters or monsters…", self._to_table, _KINDS)]
        if self.session.game.monster_type:
            items.append(Item("Import monsters to your bestiary…", self._to_bestiary, _KINDS))
        if isinstance(self.session.table, GmTable):
            items.append(Item("Import an adventure…", self.choose_adventure, "Markdown"))
        return items

    def choose_adventure(self) -> None:
        heading = "Import an adventure"
        choose_file(self.page, heading, adventures.SUFFIXES, self._import_adventure)

    def _to_table(self) -> None:
        choose_file(self.page, "Import", _IMPORT_SUFFIXES, partial(self._import, to_bestiary=False))

    def _to_bestiary(self) -> None:
        heading = "Import to your bestiary"
        choose_file(self.page, heading, _IMPORT_SUFFIXES, partial(self._import, to_bestiary=True))

    def _import_adventure(self, path: Path) -> None:
        if not adventures.is_adventure(path):
            self._import(path, to_bestiary=False)
            return
        before = self.session.table
        self._report(adventures.import_adventure(self.session, path), before)

    def _report(self, reply: Reply, before: SameTable) -> None:
        self.imported(reply, before)
        if len(reply.remarks) > 1:
            self.page.ask(PlainText("How the file was read", "\n".join(reply.remarks)))

    def _import_previewed(self, choice: Choice) -> None:
        if choice.source.size <= MANY_CREATURES:
            self._bring_in(choice)
            return
        # Saving holds up the app, so the words must reach the terminal first.
        self.page.show_notice(f"Importing {choice.source.size:,} from {choice.source.file}…")
        work: Callable[[], object] = partial(self._bring_in_once_drawn, choice)
        self.page.run_worker(work)

    async def _bring_in_once_drawn(self, choice: Choice) -> None:
        await asyncio.sleep(_TIME_TO_DRAW)
        with self.page.showing_refusals():
            self._bring_in(choice)

    def _bring_in(self, choice: Choice) -> None:
        before = self.session.table
        reply = import_source(self.session, choice.source, choice.to_bestiary)
        # The preview has shown the remarks already.
        self.imported(replace(reply, remarks=(choice.summary,)), before)

    def _import(self, path: Path, name: str | None = None, *, to_bestiary: bool) -> None:
        read = partial(self._read, path, name, to_bestiary)
        offer = partial(self._offer, path, to_bestiary)
        if _is_long(path):
            words = "Reading it. Thousands of creatures take a few seconds."
            self.page.ask(Busy[_Reading](f"Import {printable(path.name)}", words, read), offer)
        else:
            offer(read())

    def _read(self, path: Path, name: str | None, to_bestiary: bool) -> _Reading:
        """Do the slow part of an import, which changes nothing."""
        try:
            if not to_bestiary and is_adventure(self.session, path):
                return "adventure"
            source = read_source(self.session.game, path, name)
        except Refusal as refusal:
            return refusal
        if source.kind == CHARACTER_FILE:
            return source
        return Preview(self.session, source, to_bestiary or source.suits_bestiary(self.session.game))

    def _offer(self, path: Path, to_bestiary: bool, read: _Reading) -> None:
        before = self.session.table
        try:
            if isinstance(read, Refusal):
                raise read
            if isinstance(read, Preview):
                self.page.ask(ImportPreview(self.session, path, read), self._import_previewed)
            elif isinstance(read, Source):
                self._report(import_source(self.session, read, to_bestiary), before)
            else:
                self._import_adventure(path)
        except NameTaken as taken:
            form = Form("Another name", [Field("name", "Import them as")], _typed_name, str(taken))
            self.page.ask(form, partial(self._import, path, to_bestiary=to_bestiary))
        except Refusal as refusal:
            # One line fits in the page's notice. A list of faults needs a dialog.
            if "\n" not in str(refusal):
                raise
            self.page.ask(PlainText("Nothing was imported", str(refusal)))

    def _sheet_items(self) -> list[Item[Action]]:
        if not self.session.table.characters:
            return []
        who = short(self.selected) or "someone"
        return [
            Item(f"Export {who} as {file_type.upper()}", partial(self._export_sheet, file_type), use)
            for file_type, use in _SHEET_FORMATS.items()
        ]

    def _export_sheet(self, file_type: str) -> None:
        everyone = list(self.session.table.roster())
        selected = [who for who in everyone if who.name == self.selected]
        if selected:
            self._save_sheet(file_type, selected[0])
        elif len(everyone) == 1:
            self._save_sheet(file_type, everyone[0])
        else:
            menu = Menu("Export whom?", [Item(who.name, who) for who in everyone])
            self.page.ask(menu, partial(self._save_sheet, file_type))

    def _save_sheet(self, file_type: str, who: Character) -> None:
        self._save(who.name, f".{file_type}", documents.SHEETS[file_type](self.session, who))
        if file_type == "toml" and _has_secrets(who):
            warning = f"{self.page.notice} It holds your secret notes and effects on them."
            self.page.show_notice(warning, "$warning")

    def _save_recap(self, for_players: bool) -> None:
        reader = "the players" if for_players else "the GM"
        recap = documents.recap(self.session, for_players)
        self._save(f"{self.session.listing.name} for {reader}", ".md", recap)

    def _save_bundle(self) -> None:
        listing = self.session.listing
        self._save(listing.name, bundle.SUFFIX, bundle.pack_table(listing))

    def _save(self, name: str, suffix: str, content: str | bytes) -> None:
        path = save_export(name, suffix, content)
        self.page.show_notice(f"Saved as {path}")


def _is_long(path: Path) -> bool:
    try:
        return path.stat().st_size > _LONG_FILE_BYTES
    except OSError:
        # Reading it will say what is wrong.
        return False


def _typed_name(values: Values) -> str:
    return name_from(values["name"])


def _has_secrets(who: Character) -> bool:
    if not isinstance(who, Combatant):
        return False
    return any(note.secret for note in who.notes) or any(effect.secret for effect in who.effects.values())
