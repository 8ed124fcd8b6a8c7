"""Bringing things to a table and taking them away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from engine.core.table import Character
from engine.core.text import name_from
from engine.refusal import Refusal
from saves.exchange import bundle, documents
from saves.exchange.importing import NameTaken, import_file
from saves.store.disk import export
from tui.dialogs.files import choose_file
from tui.dialogs.form import Field, Form
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.screens.page import Action
from tui.screens.table import TablePage
from tui.widgets.paint import short

_SHEETS = {
    "toml": "a file for another table",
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
        if "\n" not in str(refusal):
            raise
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
    sheets: list[Item[Action]] = [
        Item(f"Export {who} as {form.upper()}", partial(_export, page, form), use)
        for form, use in _SHEETS.items()
        if page.table.characters
    ]
    items = [*sheets, *items] if page.IS_SHEET else [*items, *sheets]
    for title, players in (("the GM", False), ("the players", True)):
        recap = partial(_save, page, f"{name} for {title}", ".md", partial(documents.recap, session, players))
        items.append(
            Item(
                f"Export a recap for {title}",
                recap,
                "the log without secrets" if players else "the whole log",
            )
        )
    packing = partial(_save, page, name, bundle.SUFFIX, partial(bundle.packed, session.listing))
    return Menu(
        "Import and export",
        [*items, Item("Pack this table into one file", packing, "with all its history")],
    )
