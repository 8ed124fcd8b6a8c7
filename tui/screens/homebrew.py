"""Turning packs on and off at a table, and starting an entry of one's own."""

from functools import partial
from typing import Any

from engine.core import homebrew
from engine.core.commands.grammar import spell
from engine.core.reference import Article
from engine.refusal import Refusal
from engine.words import counted
from saves.library.homebrew import HOUSE
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.screens.page import Action
from tui.screens.table import TablePage
from tui.widgets.paint import short


def _switch(page: TablePage[Any], name: str, on: bool) -> None:
    try:
        page.session.validate(spell("homebrew", name, on))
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
                f"In the rule book, press ctrl+e. {where}",
            ),
        ],
    )


def copy_and_edit(page: TablePage[Any], article: Article) -> None:
    """An entry that is homebrew already is edited where it stands."""
    from tui.dialogs.entry_editor import EntryEditor

    session, file, key = page.session, article.file, article.key
    owners = [name for name in homebrew.enabled(page.table) if key in page.table.packs[name].get(file, {})]
    pack = next((name for name in reversed(owners) if name in session.packs.names()), HOUSE)
    draft = session.packs.draft(pack, file, key, getattr(session.content, file)[key])

    def take_up(name: str) -> None:
        if session.packs.read(name) != page.table.packs.get(name):
            page.send(spell("homebrew", name))

    page.ask(EntryEditor(session.packs, pack, file, draft, key), take_up)
