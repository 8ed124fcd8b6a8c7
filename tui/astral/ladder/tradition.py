"""Choose a wizard's tradition, seeing how each would make them look."""

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.content import AstralContent
from engine.astral.state import Ladder, Wizard
from engine.astral.traditions import tradition_of
from tui.art.look import look_of
from tui.art.parts import LABEL, STORY
from tui.astral.likeness import LARGE_WIDTH, likeness
from tui.astral.stage.figures import figure_of
from tui.dialogs.list_dialog import ListDialog
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import MUTED, lines, short, text
from tui.widgets.rows import LIST_KEYS, Rows


class TraditionDialog(ListDialog[str]):
    """Its result is the id of the chosen tradition."""

    DEFAULT_CSS = f"""
    TraditionDialog Across {{ height: 9; }}
    TraditionDialog.-tall Across {{ height: 17; }}
    TraditionDialog Rows {{ width: 1fr; margin-right: 2; }}
    TraditionDialog #likeness {{ width: {LARGE_WIDTH}; }}
    """
    BINDINGS = [*LIST_KEYS, key("enter", "choose", "choose")]

    def __init__(self, wizard: Wizard, table: Ladder, content: AstralContent) -> None:
        super().__init__(f"{short(wizard.name, 40)}'s tradition")
        self._wizard = wizard
        self._table = table
        self._content = content
        self._known = content.traditions.known
        self._ids = list(self._known)
        self._present = tradition_of(wizard, table, content)
        self.rows = Rows(self._row)
        self.rows.can_focus = False

    @property
    def _selected(self) -> str:
        return self._ids[self.rows.cursor]

    def body(self) -> ComposeResult:
        with Across():
            yield self.rows
            yield Painted(self._paint_likeness, id="likeness")
        yield Painted(self._paint_about, classes="gap")

    def on_mount(self) -> None:
        self.rows.show(len(self._ids), self._ids.index(self._present))

    def _row(self, index: int, width: int) -> Content:
        tradition_id = self._ids[index]
        return text(
            self._known[tradition_id].name, (" (now)" if tradition_id == self._present else "", MUTED)
        )

    def _paint_likeness(self, width: int) -> Content:
        changed = self._wizard.but(tradition=self._selected)
        figure = figure_of(changed, self._table.put(changed), self._content)
        return lines(likeness(figure, {}, 17 if self.tall else 9, look_of(self)))

    def _paint_about(self, width: int) -> Content:
        effect = "A tradition changes the figure and the tale, and no rule."
        return lines([(self._known[self._selected].about, STORY), (effect, LABEL)])

    def on_rows_moved(self) -> None:
        self.repaint()

    def action_choose(self) -> None:
        self.close(None if self._selected == self._wizard.tradition else self._selected)
