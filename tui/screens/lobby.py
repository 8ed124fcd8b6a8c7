"""The list of tables."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from engine.games import TITLES
from saves.library import samples
from saves.store import recovery
from saves.store import tables as shelf
from saves.store.disk import export
from saves.store.faults import Damaged
from saves.store.listing import Listing
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Action, Page
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, cell, lines, short, text
from tui.widgets.rows import Rows

_LOGO = (
    "┬─╮ ┬ ┬ ╭╮┬ ╭─╴ ╶┬╴ ╭─╮ ┬╮  ┬   ╭─╴",
    "├┬╯ │ │ │││ ├╴   │  ├─┤ ├┴╮ │   ├╴ ",
    "┴╰╴ ╰─╯ ┴╰╯ ╰─╴  ┴  ┴ ┴ ┴─╯ ╰─╴ ╰─╴",
)


def _when(played: float) -> str:
    moment = datetime.fromtimestamp(played)
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days)
    return f"{day} {moment:%H:%M}" if day else f"{moment:%Y-%m-%d}"


class Lobby(Page):
    HELP = (
        "A table is one group's game: its characters, and all that has happened to them. "
        "Every action is saved as you make it, so there is nothing to save and you can quit at any time."
    )
    BINDINGS = [
        key("enter", "open", "open", "Open the selected table"),
        key("d", "quick_duel", "quick duel", "Quick duel: just give two names"),
        key("o", "solo", "solo duel", "Duel the computer: climb its ladder of rivals"),
        key("n", "new", "new table", "New table"),
        key("s", "samples", "samples", "Try a sample table"),
        key("e", "rename", "rename", "Rename the selected table"),
        key("c", "duplicate", "duplicate", "Duplicate the selected table"),
        key("x,delete", "delete", "delete", "Delete the selected table; it can be brought back"),
        key("u,ctrl+z", "restore", "undelete", "Bring back a deleted table"),
        key("p", "pack", about="Pack the selected table into one file, to keep or send"),
        key("I,shift+i", "unpack", "restore", about="Restore a packed table from its file"),
        key("r", "dice", "dice", "Dice and odds: roll anything"),
        key("q", "app.quit", "quit", "Quit; everything is saved already"),
        key("colon", "palette"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Listing] = []
        self._starters: list[Item[Action]] = []
        self._deleted: list[Listing] = []
        self._has_trash = False
        self.rows = Rows(self._row, title="Tables")

    def body(self) -> ComposeResult:
        motto = ("Exact odds, real dice, undo for anything, and every action saved.", MUTED)
        yield Painted(lambda width: lines([*((row, "bold $primary") for row in _LOGO), motto]), id="banner")
        yield self.rows
        yield Painted(self._details, classes="line")

    def heading(self) -> Content:
        return text(super().heading(), " · lobby")

    def on_mount(self) -> None:
        self._list()

    def _list(self, selected: Listing | None = None) -> None:
        with self.refusals():
            self.tables, self._has_trash = shelf.tables(), shelf.has_deleted()
        quick: Item[Action] = Item(
            "Quick duel", self.action_quick_duel, "Two players, one keyboard: just give your names"
        )
        solo: Item[Action] = Item(
            "Duel the computer", self.action_solo, "Climb its ladder, with a coach and reviews"
        )
        self._starters = [] if self.tables else [quick, solo, *self._samples("Sample: ")]
        self.rows.entitle("Tables" if self.tables else "Start here")
        place = next(
            (n for n, one in enumerate(self.tables) if selected and one.folder == selected.folder), None
        )
        self.rows.show(len(self.tables or self._starters), place)
        self.show()

    def _samples(self, prefix: str = "") -> list[Item[Action]]:
        return [Item(prefix + one.name, partial(self._try, one), one.about) for one in samples.samples()]

    def _try(self, sample: samples.Sample) -> None:
        self.runetable.open_table(samples.lay_out(sample))

    @property
    def selected(self) -> Listing:
        return self.tables[self.rows.cursor]

    def _row(self, index: int, width: int) -> Content:
        if not self.tables:
            starter = self._starters[index]
            return text(cell((starter.label, "bold"), 26), (starter.note, MUTED))
        one = self.tables[index]
        title = TITLES.get(one.game, "")
        state = (
            (f"✗ {'damaged' if isinstance(one.fault, Damaged) else 'cannot open'}", "$error")
            if one.fault
            else title
        )
        summary = cell((one.summary, MUTED), width - 74) if width > 100 else ""
        name = cell((one.name, "bold"), 33 if width > 100 else width - 41)
        return text(name, " ", cell(state, 23), summary, cell((_when(one.played), MUTED), 16, right=True))

    def _details(self, width: int) -> Content:
        if not self.tables:
            return text()
        one = self.selected
        if isinstance(one.fault, Damaged):
            return text((f"{one.fault} Enter offers its last good state.", "$warning"))
        return (
            text((str(one.fault), "$warning"))
            if one.fault
            else cell(one.summary if width < 104 else "", width)
        )

    def on_rows_moved(self) -> None:
        self.saying("")
        self.show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("rename", "duplicate", "pack"):
            return bool(self.tables) and not self.selected.fault
        return {"delete": bool(self.tables), "restore": self._has_trash}.get(action, True)

    def action_open(self) -> None:
        with self.refusals():
            if not self.tables:
                self._starters[self.rows.cursor].value()
                return
            try:
                self.runetable.open_table(self.selected)
            except Damaged as damage:
                self._offer_recovery(self.selected, damage)

    on_rows_chosen = action_open

    def _offer_recovery(self, listing: Listing, damage: Damaged) -> None:
        good = recovery.salvage(listing)
        offer = f"{damage}\n\nIts last good state is after {good}.\n\nOpen that, as a new table?"
        self.ask(
            Confirm("Damaged table", offer), lambda _: self.runetable.open_table(recovery.recover(listing))
        )

    def action_quick_duel(self) -> None:
        from tui.astral.starters import quick_duel

        quick_duel(self)

    def action_solo(self) -> None:
        from tui.astral.starters import duel_the_computer

        duel_the_computer(self)

    def action_samples(self) -> None:
        self.ask(Menu("Sample tables", self._samples()), lambda action: action())

    def action_new(self) -> None:
        games = {title: game for game, title in TITLES.items()}
        fields = [
            Field("name", "Name", required=True),
            Field("game", "Game", next(iter(games)), choices=list(games), required=True),
        ]

        def create(values: Values) -> Listing:
            return shelf.create(values["name"], games[values["game"]])

        self.ask(Form("New table", fields, create), self.runetable.open_table)

    def action_rename(self) -> None:
        table = self.selected
        fields = [Field("name", "New name", table.name)]
        self.ask(Form("Rename table", fields, lambda values: shelf.rename(table, values["name"])), self._list)

    def action_duplicate(self) -> None:
        with self.refusals():
            copy = shelf.duplicate(self.selected, shelf.free_name(f"{self.selected.name} copy"))
            self.saying(f"Made {copy.name}, with all its history. e renames it.")
            self._list(copy)

    def action_pack(self) -> None:
        from saves.exchange import bundle

        with self.refusals():
            self.saying(f"Saved as {export(self.selected.name, bundle.SUFFIX, bundle.packed(self.selected))}")

    def action_unpack(self) -> None:
        from saves.exchange import bundle
        from tui.dialogs.files import choose_file

        def restore(path: Path) -> None:
            made = bundle.unpack(path)
            self.saying(f"Made {made.name}, with all its history.")
            self._list(made)

        choose_file(self, "Restore a packed table", (bundle.SUFFIX,), restore)

    def action_delete(self) -> None:
        with self.refusals():
            self._deleted.append(shelf.delete(self.selected))
            self.saying(f"Deleted {short(self.selected.name, 35)} (u brings it back, now or later)")
            self._list()

    def action_restore(self) -> None:
        with self.refusals():
            if self._deleted:
                self._restore(self._deleted.pop())
            else:
                items = [Item(one.name, one, one.summary) for one in shelf.deleted()]
                self.ask(Menu("Deleted tables", items), self._restore)

    def _restore(self, listing: Listing) -> None:
        restored = shelf.restore(listing)
        self.saying(f"{restored.name} is back.")
        self._list(restored)
