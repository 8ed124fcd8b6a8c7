"""Bringing things to a table and taking them away: imports, exports and homebrew."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from engine.core import homebrew
from engine.core.grammar import spell
from engine.core.reference import Article
from engine.core.table import Character
from engine.core.text import name_from
from engine.refusal import Refusal
from engine.words import counted
from saves import bundle, documents
from saves.disk import export
from saves.homebrew import HOUSE
from saves.importing import NameTaken, import_file
from tui.dialogs.entry_editor import EntryEditor
from tui.dialogs.files import choose_file
from tui.dialogs.form import Field, Form
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.pages.page import Action
from tui.pages.table import TablePage
from tui.widgets.paint import short

_SHEETS = {
    "toml": "a character file, for another table",
    "html": "a sheet to print",
    "md": "a sheet in Markdown",
}


def _import(page: TablePage[Any], bestiary: bool, path: Path, name: str | None = None) -> None:
    before = page.table
    try:
        page.played(import_file(page.session, path, bestiary, name), before)
    except NameTaken as taken:
        form = Form(
            "Another name",
            [Field("name", "Import them as")],
            lambda values: name_from(values["name"]),
            str(taken),
        )
        page.ask(form, partial(_import, page, bestiary, path))
    except Refusal as refusal:
        page.ask(PlainText("Nothing was imported", str(refusal)))


def _save(page: TablePage[Any], name: str, suffix: str, content: Callable[[], str | bytes]) -> None:
    page.saying(f"Saved as {export(name, suffix, content())}")


def _export(page: TablePage[Any], form: str) -> None:
    def save(who: Character) -> None:
        _save(page, who.name, f".{form}", partial(documents.SHEETS[form], page.session, who))
        secrets = [
            one for one in (*getattr(who, "notes", ()), *getattr(who, "effects", {}).values()) if one.secret
        ]
        if secrets and form == "toml":
            page.saying(f"{page.notice} It holds your secret notes and effects on them.", "$warning")

    people = sorted(page.table.roster(), key=lambda one: one.name != page.in_hand()[0])
    if len(people) == 1 or people[0].name == page.in_hand()[0]:
        save(people[0])
    else:
        page.ask(Menu("Export whom?", [Item(one.name, one) for one in people]), save)


def in_and_out(page: TablePage[Any]) -> Menu[Action]:
    session, files = page.session, (".csv", ".toml", ".tsv")
    name, who = session.listing.name, short(page.in_hand()[0]) or "someone"
    items: list[Item[Action]] = [
        Item(
            "Import characters or monsters…",
            partial(choose_file, page, "Import", files, partial(_import, page, False)),
            "CSV or TOML",
        )
    ]
    if session.game.monster_type:
        items.append(
            Item(
                "Import monsters to your bestiary…",
                partial(choose_file, page, "Import to your bestiary", files, partial(_import, page, True)),
                "CSV or TOML",
            )
        )
    items += [
        Item(f"Export {who} as {form.upper()}", partial(_export, page, form), use)
        for form, use in _SHEETS.items()
        if page.table.characters
    ]
    for title, players in (("the GM", False), ("the players", True)):
        recap = partial(_save, page, f"{name} for {title}", ".md", partial(documents.recap, session, players))
        items.append(
            Item(f"Export a recap for {title}", recap, "the log in Markdown" + ", without secrets" * players)
        )
    packing = partial(_save, page, name, bundle.SUFFIX, partial(bundle.packed, session.listing))
    return Menu(
        "Import and export",
        [*items, Item("Pack this table into one file", packing, "with its history; the lobby restores it")],
    )


def _switch(page: TablePage[Any], name: str, on: bool) -> None:
    try:
        page.session.vet(spell("homebrew", name, on))
    except Refusal as refusal:
        page.ask(PlainText(f"Faults in {short(name, 40)}", str(refusal)))
    else:
        page.send(spell("homebrew", name, on))


def packs(page: TablePage[Any]) -> Menu[Action]:
    used, items = homebrew.enabled(page.table), list[Item[Action]]()
    for name in sorted({*page.session.packs.names(), *used}):
        entries = counted(sum(map(len, page.table.packs.get(name, {}).values())), "entry", "entries")
        label, note = (
            (f"Stop using {name}", f"in use: {entries}")
            if name in used
            else (f"Use {name}", "not in use here")
        )
        if name in used and (faults := page.session.pack_faults.get(name)):
            showing = partial(page.ask, PlainText(f"Faults in {short(name, 40)}", faults))
            items.append(Item(f"✗ {name} cannot be read", showing, "the table plays by its own copy"))
        items.append(Item(label, partial(_switch, page, name, name not in used), note))
    where = f"Or put a folder of TOML files, such as spells.toml, in {page.session.packs.folder}"
    return Menu(
        "Homebrew",
        [
            *items,
            Item(
                "Copy and edit an entry…",
                page.action_book,
                f"Find it in the rule book, and press ctrl+e. {where}",
            ),
        ],
    )


def copy_and_edit(page: TablePage[Any], article: Article) -> None:
    """An entry that is homebrew already is edited where it stands."""
    session, file, key = page.session, article.file, article.key
    owners = [name for name in homebrew.enabled(page.table) if key in page.table.packs[name].get(file, {})]
    pack = next((name for name in reversed(owners) if name in session.packs.names()), HOUSE)
    draft = session.packs.draft(pack, file, key, getattr(session.content, file)[key])

    def take_up(name: str) -> None:
        if session.packs.read(name) != page.table.packs.get(name):
            page.send(spell("homebrew", name))

    page.ask(EntryEditor(session.packs, pack, file, draft, key), take_up)
