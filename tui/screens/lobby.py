"""The list of tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from engine.games import TITLES
from saves.library import samples
from saves.store import recovery, tables
from saves.store.disk import save_export
from saves.store.faults import Damaged
from saves.store.listing import Listing
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.screens.page import Action, Page
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, Part, cell, lines, short, text
from tui.widgets.rows import Rows

_LOGO = (
    "┬─╮ ┬ ┬ ╭╮┬ ╭─╴ ╶┬╴ ╭─╮ ┬╮  ┬   ╭─╴",
    "├┬╯ │ │ │││ ├╴   │  ├─┤ ├┴╮ │   ├╴ ",
    "┴╰╴ ╰─╯ ┴╰╯ ╰─╴  ┴  ┴ ┴ ┴─╯ ╰─╴ ╰─╴",
)
_MOTTO = "Exact odds, real dice, undo for anything, and every action saved."


def _paint_banner(width: int) -> Content:
    rows = [(row, "bold $primary") for row in _LOGO]
    return lines([*rows, (_MOTTO, MUTED)])


def _when(timestamp: float) -> str:
    moment = datetime.fromtimestamp(timestamp)
    days_ago = (date.today() - moment.date()).days
    if days_ago == 0:
        return f"today {moment:%H:%M}"
    if days_ago == 1:
        return f"yesterday {moment:%H:%M}"
    return f"{moment:%Y-%m-%d}"


def _game_or_fault(listing: Listing) -> Part:
    if isinstance(listing.fault, Damaged):
        return ("✗ damaged", "$error")
    if listing.fault:
        return ("✗ cannot open", "$error")
    if listing.forked:
        return ("! two histories", "$warning")
    return TITLES.get(listing.game, "")


def _table_row(listing: Listing, width: int) -> Content:
    name = (listing.name, "bold")
    game = cell(_game_or_fault(listing), 23)
    played = cell((_when(listing.played), MUTED), 16, right=True)
    if width <= 100:
        return text(cell(name, width - 41), " ", game, played)
    return text(cell(name, 33), " ", game, cell((listing.summary, MUTED), width - 74), played)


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

    def __init__(
        self, start_quick_duel: Callable[[Page], None], start_solo_duel: Callable[[Page], None]
    ) -> None:
        """The ways into a duel are handed in, since shared pages import no game."""
        super().__init__()
        self._start_quick_duel = start_quick_duel
        self._start_solo_duel = start_solo_duel
        self.tables: list[Listing] = []
        self._starters: list[Item[Action]] = []
        """What the list offers while there are no tables."""
        self._just_deleted: list[Listing] = []
        self._has_trash = False
        self.rows = Rows(self._paint_row, title="Tables")

    @property
    def selected(self) -> Listing:
        return self.tables[self.rows.cursor]

    def body(self) -> ComposeResult:
        yield Painted(_paint_banner, id="banner")
        yield self.rows
        yield Painted(self._paint_details, classes="line")

    def heading(self) -> Content:
        return text(super().heading(), " · lobby")

    def on_mount(self) -> None:
        self._list_tables()

    def _list_tables(self, select: Listing | None = None) -> None:
        with self.showing_refusals():
            self.tables = tables.tables()
            self._has_trash = tables.has_deleted()
        if self.tables:
            self.rows.set_title("Tables")
            self.rows.show(len(self.tables), self._index_of(select))
        else:
            self._starters = self._ways_to_start()
            self.rows.set_title("Start here")
            self.rows.show(len(self._starters))
        self.show()

    def _index_of(self, wanted: Listing | None) -> int | None:
        for index, listing in enumerate(self.tables):
            if wanted and listing.folder == wanted.folder:
                return index
        return None

    def _ways_to_start(self) -> list[Item[Action]]:
        return [
            Item("Quick duel", self.action_quick_duel, "Two players, one keyboard: just give your names"),
            Item("Duel the computer", self.action_solo, "Climb its ladder, with a coach and reviews"),
            *self._sample_items("Sample: "),
        ]

    def _sample_items(self, prefix: str = "") -> list[Item[Action]]:
        return [
            Item(prefix + sample.name, partial(self._open_sample, sample), sample.about)
            for sample in samples.samples()
        ]

    def _open_sample(self, sample: samples.Sample) -> None:
        self.runetable.open_table(samples.create_sample_table(sample))

    def _paint_row(self, index: int, width: int) -> Content:
        if self.tables:
            return _table_row(self.tables[index], width)
        starter = self._starters[index]
        return text(cell((starter.label, "bold"), 26), (starter.note, MUTED))

    def _paint_details(self, width: int) -> Content:
        if not self.tables:
            return text()
        listing = self.selected
        if isinstance(listing.fault, Damaged):
            return text((f"{listing.fault} Enter offers its last good state.", "$warning"))
        if listing.fault:
            return text((str(listing.fault), "$warning"))
        if listing.forked:
            return text(("A conflict copy holds a second history. Enter offers to recover it.", "$warning"))
        # A wide list has the summary in its row.
        return cell(listing.summary if width < 104 else "", width)

    def on_rows_moved(self) -> None:
        self.show_notice("")
        self.show()

    def on_rows_chosen(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("rename", "duplicate", "pack"):
            return bool(self.tables) and not self.selected.fault
        if action == "delete":
            return bool(self.tables)
        if action == "restore":
            return self._has_trash
        return True

    def action_open(self) -> None:
        with self.showing_refusals():
            if not self.tables:
                self._starters[self.rows.cursor].value()
                return
            listing = self.selected
            with self._offering_recovery(listing):
                if not listing.fault and (flaws := listing.flaws(thorough=False)):
                    self._offer_recovery(listing, f"In {listing.name}, {flaws}.", opens=True)
                else:
                    self.runetable.open_table(listing)

    @contextmanager
    def _offering_recovery(self, listing: Listing) -> Iterator[None]:
        try:
            yield
        except Damaged as damage:
            self._offer_recovery(listing, str(damage))

    def _offer_recovery(self, listing: Listing, trouble: str, opens: bool = False) -> None:
        """Offer a new table of each history. If the table `opens` all the same, offer that too."""
        histories = recovery.salvage(listing)

        def recover() -> None:
            made = [recovery.recover(listing, good) for good in histories]
            if len(made) == 1:
                self.runetable.open_table(made[0])
            else:
                self.show_notice(f"Made {len(made)} tables, one for each history. The old one is untouched.")
                self._list_tables(made[0])

        if len(histories) == 1:
            ends = f"Its last good state is after {histories[0]}."
            question = "Open that, as a new table?"
        else:
            ends = " ".join(f"One history ends at {good}." for good in histories)
            question = "Make a new table of each?"
        if opens:
            label = "Recover it as a new table" if len(histories) == 1 else "Make a table of each history"
            items: list[Item[Action]] = [
                Item(label, recover, f"{trouble} {ends}"),
                Item("Open it as it is", partial(self.runetable.open_table, listing)),
            ]
            self.offer_actions(Menu("This table needs recovering", items))
        else:
            self.ask(Confirm("Damaged table", f"{trouble}\n\n{ends}\n\n{question}"), lambda _: recover())

    def action_quick_duel(self) -> None:
        self._start_quick_duel(self)

    def action_solo(self) -> None:
        self._start_solo_duel(self)

    def action_samples(self) -> None:
        self.offer_actions(Menu("Sample tables", self._sample_items()))

    def action_new(self) -> None:
        games = {title: game for game, title in TITLES.items()}
        fields = [
            Field("name", "Name", required=True),
            Field("game", "Game", next(iter(games)), choices=list(games), required=True),
        ]

        def create(values: Values) -> Listing:
            return tables.create(values["name"], games[values["game"]])

        self.ask(Form("New table", fields, create), self.runetable.open_table)

    def action_rename(self) -> None:
        listing = self.selected

        def rename(values: Values) -> Listing:
            return tables.rename(listing, values["name"])

        fields = [Field("name", "New name", listing.name)]
        self.ask(Form("Rename table", fields, rename), self._list_tables)

    def action_duplicate(self) -> None:
        with self.showing_refusals(), self._offering_recovery(self.selected):
            copy = tables.duplicate(self.selected, tables.free_name(f"{self.selected.name} copy"))
            self.show_notice(f"Made {copy.name}, with all its history. e renames it.")
            self._list_tables(copy)

    def action_pack(self) -> None:
        from saves.exchange import bundle

        with self.showing_refusals(), self._offering_recovery(self.selected):
            path = save_export(self.selected.name, bundle.SUFFIX, bundle.pack_table(self.selected))
            self.show_notice(f"Saved as {path}")

    def action_unpack(self) -> None:
        from saves.exchange import bundle
        from tui.screens.files import choose_file

        def restore(path: Path) -> None:
            try:
                made = bundle.unpack(path)
            except Damaged as damage:
                raise Damaged(f"{damage} runetable unpack --recover FILE restores what is left.") from None
            self.show_notice(f"Made {made.name}, with all its history.")
            self._list_tables(made)

        choose_file(self, "Restore a packed table", (bundle.SUFFIX,), restore)

    def action_delete(self) -> None:
        with self.showing_refusals():
            self._just_deleted.append(tables.delete(self.selected))
            self.show_notice(f"Deleted {short(self.selected.name, 35)} (u brings it back, now or later)")
            self._list_tables()

    def action_restore(self) -> None:
        with self.showing_refusals():
            if self._just_deleted:
                self._restore(self._just_deleted.pop())
            else:
                items = [Item(listing.name, listing, listing.summary) for listing in tables.deleted()]
                self.ask(Menu("Deleted tables", items), self._restore)

    def _restore(self, listing: Listing) -> None:
        restored = tables.restore(listing)
        self.show_notice(f"{restored.name} is back.")
        self._list_tables(restored)
