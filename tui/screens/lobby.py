"""The first page: the table to carry on with, the games, and the list of tables."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engine.games import TITLES
from engine.words import counted
from saves.library import samples
from saves.store import recovery, tables
from saves.store.disk import save_export
from saves.store.faults import Damaged
from saves.store.listing import Listing
from tui.art.look import look_of
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.screens import lobby_cards, lobby_front
from tui.screens.glimpse import Glimpse
from tui.screens.page import Action, Page
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, lines, short, text
from tui.widgets.rows import Rows

_HEAD_START = 0.1
"""Seconds that a frame gets before a table is read, since the reading thread would slow it."""


class Lobby(Page):
    HELP = (
        "A table is one group's game: its characters, and all that has happened to them. "
        "Every action is saved as you make it, so there is nothing to save and you can quit at any time. "
        "The keys 1 to 9 open the most recent tables."
    )
    DEFAULT_CSS = """
    Lobby #front { padding: 0 2; }
    Lobby Rows { margin-right: 2; }
    """
    BINDINGS = [
        key("enter", "open", "open", "Open the selected table"),
        key("enter", "start", "start", "Start what is selected"),
        key("slash", "search", about="Search the tables by name, game or where play stands", shown="/"),
        *(Binding(str(number), f"open_recent({number})", show=False) for number in lobby_cards.NUMBERED),
        key("d", "quick_duel", about="Quick duel: just give two names"),
        key("o", "solo", about="Duel the computer: climb its ladder of rivals"),
        key("L,shift+l,l", "learn", about="Learn to duel: six lessons, puzzles and your own mistakes"),
        key("C,shift+c", "app.career", about="Career: your duelling rating, accuracy and rivals beaten"),
        key("n", "new", "new table", "New table of any game"),
        key("a", "alone('wrm')", about="Play alone: The Dry Mile, for Warrior, Rogue & Mage"),
        key("A,shift+a", "alone('empress')", about="Play alone: Telling the Bees, for Empress 2.0"),
        key("D,shift+d", "adventure_of('wrm')", about="Be the GM of The Dry Mile, for Warrior, Rogue & Mage"),
        key("H,shift+h", "adventure_of('empress')", about="Be the GM of Telling the Bees, for Empress 2.0"),
        key("W,shift+w", "new_of('wrm')", about="New table of Warrior, Rogue & Mage"),
        key("E,shift+e", "new_of('empress')", about="New table of Empress 2.0"),
        key("s", "samples", "samples", "Try a sample table"),
        key("e", "rename", "rename", "Rename the selected table"),
        key("c", "duplicate", about="Duplicate the selected table"),
        key("x,delete", "delete", "delete", "Delete the selected table; it can be brought back"),
        key("u,ctrl+z", "restore", "undelete", "Bring back a deleted table"),
        key("p", "pack", about="Pack the selected table into one file, to keep or send"),
        key("I,shift+i", "unpack", "restore from a file", "Restore a packed table from its file"),
        key("r", "dice", "dice", "Dice and odds: roll anything"),
        key("q", "app.quit", "quit", "Quit; everything is saved already"),
        key("colon", "palette"),
    ]

    def __init__(
        self,
        start_quick_duel: Callable[[Page], None],
        start_solo_duel: Callable[[Page], None],
        glimpse: Callable[[Listing], list[Glimpse]],
    ) -> None:
        """The ways into a duel and a table's glimpse are handed in, since shared pages import no game."""
        super().__init__()
        self.add_class("wide")
        self._glimpse = glimpse
        self._glimpses: dict[Listing, list[Glimpse]] = {}
        self._is_glimpsing = False
        self._start_quick_duel = start_quick_duel
        self._start_solo_duel = start_solo_duel
        self.tables: list[Listing] = []
        self._just_deleted: list[Listing] = []
        self._has_trash = False
        self.rows = Rows(self._paint_row)

    @property
    def selected(self) -> Listing:
        return self.tables[self.rows.cursor]

    def body(self) -> ComposeResult:
        yield Painted(self._paint_front, id="front")
        yield self.rows

    def heading(self) -> Content:
        return text(super().heading(), " · lobby")

    def status(self) -> Content:
        count = counted(len(self.tables), "table") if self.tables else ""
        return text(super().status(), "  ", (count, MUTED))

    @property
    def spare_keys(self) -> tuple[str, ...]:
        if self.tables:
            # The notice of a deletion names the key that undoes it.
            return ("restore", "unpack", "dice", "palette")
        return ("new", "samples", "palette")

    def on_mount(self) -> None:
        self._list_tables()

    @on(events.Resize)
    def _fit_to_height(self) -> None:
        # The pictures depend on the window's height, and a widget is painted again only for a new width.
        self.query_one("#front", Painted).repaint()

    def show(self) -> None:
        super().show()
        self.call_after_refresh(self._start_glimpse)

    def _start_glimpse(self) -> None:
        """Has the selected table read in the background, one table at a time."""
        if not self.tables or self._is_glimpsing or self.selected in self._glimpses:
            return
        self._is_glimpsing = True
        # No table may keep the user from the others, whatever is wrong with it.
        self.run_worker(partial(self._read_glimpse, self.selected), thread=True, exit_on_error=False)

    def _read_glimpse(self, listing: Listing) -> None:
        time.sleep(_HEAD_START)
        found: list[Glimpse] = []
        try:
            found = self._glimpse(listing)
        finally:
            self.call_later(self._show_glimpse, listing, found)

    def _show_glimpse(self, listing: Listing, found: list[Glimpse]) -> None:
        self._glimpses[listing] = found
        self._is_glimpsing = False
        self.show()

    def _list_tables(self, select: Listing | None = None) -> None:
        with self.showing_refusals():
            self.tables = tables.tables()
            self._has_trash = tables.has_deleted()
        if self.tables:
            self.rows.show(len(self.tables), self._index_of(select))
        else:
            self.rows.show(len(lobby_front.STARTERS))
        self.show()

    def _index_of(self, wanted: Listing | None) -> int | None:
        for index, listing in enumerate(self.tables):
            if wanted and listing.folder == wanted.folder:
                return index
        return None

    def _open_sample(self, sample: samples.Sample) -> None:
        self.runetable.open_table(samples.create_sample_table(sample))

    def _paint_row(self, index: int, width: int) -> Content:
        if self.tables:
            return lobby_cards.table_row(self.tables[index], index + 1, width)
        return lobby_front.starter_row(lobby_front.STARTERS[index])

    def _paint_front(self, width: int) -> Content:
        look = look_of(self)
        if self.tables:
            party = self._glimpses.get(self.selected, [])
            card = lobby_cards.table_card(self.selected, party, width, look, self.tall)
        else:
            card = []
        return lines(lobby_front.front(card, len(self.tables), Size(width, self.app.size.height), look))

    def on_rows_moved(self) -> None:
        self.show_notice("")
        self.show()

    async def on_rows_chosen(self) -> None:
        if self.tables:
            self.action_open()
        else:
            await self.action_start()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("rename", "duplicate", "pack"):
            return bool(self.tables) and not self.selected.fault
        if action in ("open", "delete", "search"):
            return bool(self.tables)
        if action == "start":
            return not self.tables
        if action == "restore":
            return self._has_trash
        return True

    async def action_start(self) -> None:
        await self.run_action(lobby_front.STARTERS[self.rows.cursor].action)

    def action_open(self) -> None:
        with self.showing_refusals():
            listing = self.selected
            with self._offering_recovery(listing):
                if not listing.fault and (flaws := listing.flaws(thorough=False)):
                    self._offer_recovery(listing, f"In {listing.name}, {flaws}.", opens=True)
                else:
                    self.runetable.open_table(listing)

    def action_open_recent(self, number: int) -> None:
        if number <= len(self.tables):
            self._select_and_open(self.tables[number - 1])

    def action_search(self) -> None:
        items = [Item(listing.name, listing, lobby_cards.searched_words(listing)) for listing in self.tables]
        self.ask(Menu("Search the tables", items), self._select_and_open)

    def _select_and_open(self, listing: Listing) -> None:
        self.rows.show(len(self.tables), self._index_of(listing))
        self.show()
        self.action_open()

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

    def action_learn(self) -> None:
        self.runetable.learn("list")

    def action_samples(self) -> None:
        items = [Item(sample.name, sample, sample.about) for sample in samples.samples()]
        self.ask(Menu("Sample tables", items), self._open_sample)

    def action_adventure_of(self, game: str) -> None:
        with self.showing_refusals():
            self._open_sample(samples.adventure_for(game))

    def action_alone(self, game: str) -> None:
        from saves.library.solo_tables import create_solo_table

        with self.showing_refusals():
            self.runetable.open_table(create_solo_table(game))

    def action_new(self) -> None:
        self.action_new_of("astral")

    def action_new_of(self, game: str) -> None:
        games = {title: game_id for game_id, title in TITLES.items()}
        suggested = tables.free_name("My table")
        fields = [
            Field("name", "Name", hint=suggested),
            Field("game", "Game", TITLES[game], choices=list(games), required=True),
        ]

        def create(values: Values) -> Listing:
            return tables.create(values["name"].strip() or suggested, games[values["game"]])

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
