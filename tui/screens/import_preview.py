"""The dialog that shows how a file would be imported, before anything changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from engine.refusal import Refusal
from engine.words import counted
from saves.exchange.importing import Source, read_source
from saves.exchange.previews import TOO_MANY, Preview, Sample
from saves.exchange.spreadsheets.columns import SKIP, TEXT, Column, roles_of
from saves.session import Session
from tui.art.letters import thin_numerals
from tui.art.parts import ACT_HERE, LABEL, STORY, SUM, beside, chip, heading, signed, tile
from tui.dialogs.busy import Busy
from tui.dialogs.dialog import Dialog
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import PlainText
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import Part, cell, first_lines, hanging, left_and_right, lines, text, wrapped
from tui.widgets.passage import Passage
from tui.widgets.rows import Rows

MANY_CREATURES = 200
"""With more than this, trying or making an import takes long enough to need a word."""
_FIGURE_WIDTH = 12
_REPORT_LINES = {False: 4, True: 9}
"""The room for the report, by whether the screen is tall."""
_LEAST_FOR_EXAMPLES = 48


class Choice(NamedTuple):
    source: Source
    to_bestiary: bool
    summary: str


class ImportPreview(Dialog[Choice]):
    """Lists a spreadsheet's columns, or any other file's creatures, beside one card."""

    BINDINGS = [
        key("enter", "agree", "import"),
        key("tab", "switch", "goes to"),
        key("space", "reassign", "read as"),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        key("right", "turn(1)", "card", shown="←→"),
        Binding("left", "turn(-1)", show=False),
        Binding("pagedown", "read_on(1)", show=False),
        Binding("pageup", "read_on(-1)", show=False),
        key("r", "report", "report"),
    ]

    def __init__(self, session: Session, path: Path, preview: Preview) -> None:
        super().__init__(f"Import {preview.source.file}")
        self._session = session
        self._path = path
        self._roles = roles_of(session.game)
        self._assigned: dict[str, str] = {}
        self._shown = 0
        self._preview = preview
        self.rows = Rows(self._paint_row, self._paint_header, empty="Nothing was found.")
        self.rows.can_focus = False
        self._card = Passage(self._paint_card, id="sample")
        self._card.can_focus = False

    @property
    def _columns(self) -> list[Column]:
        layout = self._preview.source.layout
        return layout.columns if layout else []

    def body(self) -> ComposeResult:
        yield Painted(self._paint_top)
        with Horizontal(id="board"):
            yield self.rows
            yield self._card
        yield Painted(self._paint_report)

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        self._shown = max(0, min(self._shown, len(self._preview.names) - 1))
        if self._columns:
            self.rows.show(len(self._columns))
        else:
            self.rows.show(len(self._preview.names), self._shown)
        self._card.renew()
        self.refuse("")

    def _paint_top(self, width: int) -> Content:
        preview = self._preview
        places: list[Part] = []
        if self._session.game.monster_type:
            places.append(("Goes to ", LABEL))
            for words, is_chosen in (
                ("the table", not preview.to_bestiary),
                ("your bestiary", preview.to_bestiary),
            ):
                places.append(
                    chip(f"● {words}", ACT_HERE, solid=True) if is_chosen else (f" ○ {words} ", LABEL)
                )
        found = text((preview.found(), "bold"))
        if found.cell_length + text(*places).cell_length + 2 > width:
            return lines([found, text(*places)])
        return left_and_right(found, text(*places), width)

    def _widths(self, width: int) -> tuple[int, int]:
        if width < _LEAST_FOR_EXAMPLES:
            return width // 2 - 1, width - width // 2 - 1
        return width // 3 - 1, width // 3 - 1

    def _paint_header(self, width: int) -> Content:
        if not self._columns:
            return text(("CREATURES", "bold"))
        first, second = self._widths(width)
        return (
            text(cell("COLUMN", first + 2), cell("READ AS", second + 1), "SUCH AS")
            .truncate(width - 1 if width < _LEAST_FOR_EXAMPLES else width)
            .stylize("bold")
        )

    def _paint_row(self, index: int, width: int) -> Content:
        if not self._columns:
            return text(self._preview.names[index])
        column = self._columns[index]
        first, second = self._widths(width)
        is_read = column.role not in (TEXT, SKIP, "")
        role = (column.role or "nothing", "bold $success" if is_read else LABEL)
        row = text(cell(column.heading, first), ("→ ", SUM), cell(role, second))
        return row if width < _LEAST_FOR_EXAMPLES else text(row, " ", (column.example, SUM))

    def _paint_card(self, width: int) -> Content:
        preview = self._preview
        if preview.fault:
            faults = [row for line in preview.fault.split("\n") for row in wrapped(text(line), width - 4)]
            return lines(
                tile(faults, width, title=("✗ It cannot be imported yet", "bold $error"), border="$error")
            )
        sample = preview.sample(self._shown)
        place = (f"{self._shown + 1} of {len(preview.names):,}", SUM)
        return lines(
            tile(self._card_lines(sample, width - 4), width, title=(sample.name, "bold"), aside=place)
        )

    def _card_lines(self, sample: Sample, width: int) -> list[Content]:
        rows = first_lines(wrapped(text((sample.about, STORY)), width), 2, width) if sample.about else []
        numbers = [*sample.figures, *sample.scores]
        if self.tall and all(0 <= figure.value < 10_000 for figure in sample.figures):
            large: list[list[Part]] = [
                [(figure.label.upper(), LABEL), *thin_numerals(str(figure.value))]
                for figure in sample.figures
            ]
            rows += beside(*((block, _FIGURE_WIDTH) for block in large))
            numbers = sample.scores
        parts: list[Part] = []
        for figure in numbers:
            value = signed(figure.value) if figure.kind == "bonus" else str(figure.value)
            parts += [(f"{figure.short or figure.label}\u00a0", LABEL), (value, "bold"), "  "]
        rows += wrapped(text(*parts), width) if parts else []
        for title, entries in (("ACTIONS", sample.moves), ("ON THE CARD", sample.texts)):
            if entries:
                rows.append(heading(title, width))
            for label, words in entries:
                rows += hanging(("· ", LABEL), text((label, "bold"), "  ", (words, LABEL)), width)
        return rows

    def _report(self) -> list[tuple[Part, str]]:
        preview = self._preview
        is_crowd = preview.source.suits_bestiary(self._session.game) and not preview.to_bestiary
        warnings = [TOO_MANY, *preview.defaults] if is_crowd else preview.defaults
        report: list[tuple[Part, str]] = [(("! ", "bold $warning"), line) for line in warnings]
        return [*report, *((("· ", LABEL), line) for line in preview.remarks)]

    def _paint_report(self, width: int) -> Content:
        if self._preview.fault:
            return text()
        report = self._report()
        rows = [row for mark, line in report for row in hanging(mark, line, width)]
        room = _REPORT_LINES[self.tall]
        aside = f"r shows all {counted(len(report), 'remark')}" if len(rows) > room else ""
        rows = rows or [
            text(("✓ ", "$success"), "Everything was read as it stands, and no default stood in.")
        ]
        return lines([heading("HOW IT WAS READ", width, aside), *first_lines(rows, room, width)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "switch":
            return bool(self._session.game.monster_type)
        if action == "reassign":
            return bool(self._columns)
        return super().check_action(action, parameters)

    def is_costly_to_cancel(self) -> bool:
        return len(self._assigned) > 1

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def on_rows_moved(self) -> None:
        if not self._columns:
            self._shown = self.rows.cursor
            self._card.renew()

    def on_rows_chosen(self) -> None:
        if self._columns:
            self.action_reassign()

    def action_turn(self, by: int) -> None:
        self._shown = (self._shown + by) % max(1, len(self._preview.names))
        self._show()

    def action_read_on(self, pages: int) -> None:
        self._card.move(pages=pages)

    def table_changed(self) -> None:
        if not self._preview.to_bestiary:
            self._preview = Preview(self._session, self._preview.source, to_bestiary=False)
            self._show()

    def action_switch(self) -> None:
        work = partial(Preview, self._session, self._preview.source, not self._preview.to_bestiary)
        self._try(work, self._assigned)

    def _try(self, work: Callable[[], Preview], assigned: dict[str, str]) -> None:
        """Show the preview that `work` makes, for which the columns are `assigned`."""

        def take(result: Preview | Refusal | None) -> None:
            if isinstance(result, Refusal):
                self.refuse(result)
            elif result:
                self._assigned = assigned
                self._preview = result
                self._show()

        if self._preview.source.size > MANY_CREATURES:
            self.app.push_screen(Busy(self.heading, "Trying it that way.", work), take)
            return
        try:
            take(work())
        except Refusal as refusal:
            take(refusal)

    def action_reassign(self) -> None:
        column = self._columns[self.rows.cursor]
        items = [Item(role, role, about) for role, about in self._roles.items()]
        self.app.push_screen(Menu(f"Read {column.heading} as", items), partial(self._assign, column))

    def _assign(self, column: Column, role: str | None) -> None:
        if role is None:
            return
        # A column that was given this meaning before gives it up, and is guessed again.
        is_shared = role in (TEXT, SKIP, "notes")
        assigned = {key: other for key, other in self._assigned.items() if other != role or is_shared}
        assigned[column.key] = role
        self._try(partial(self._read_again, assigned), assigned)

    def _read_again(self, assigned: dict[str, str]) -> Preview:
        source = read_source(self._session.game, self._path, columns=assigned)
        return Preview(self._session, source, self._preview.to_bestiary)

    def action_report(self) -> None:
        report = self._preview.fault or "\n".join(line for _, line in self._report())
        self.app.push_screen(
            PlainText("How the file was read", report or "Everything was read as it stands.")
        )

    def action_agree(self) -> None:
        preview = self._preview
        if preview.fault:
            self.refuse("Nothing was imported. Mend the file, or read a column another way.")
        else:
            self.close(Choice(preview.source, preview.to_bestiary, preview.summary()))
