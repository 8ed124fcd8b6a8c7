"""The career: the rating and its course, the rivals, and every duel against the computer."""

from collections.abc import Callable

from textual import events, on
from textual.app import ComposeResult
from textual.content import Content

from content.loader import load_content
from engine.astral.game import GAME
from saves.career.standing import Standing, standing_of
from saves.library import profile
from tui.art.look import look_of
from tui.art.parts import heading
from tui.astral.career import parts
from tui.screens.page import Page
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import Part, lines, text
from tui.widgets.rows import Rows

_ROOMY_WIDTH = 130
"""The columns that the largest rating needs, with the tiles beside it."""


class CareerPage(Page):
    DEFAULT_CSS = """
    CareerPage #standing { padding: 0 2; }
    CareerPage Rows { margin: 0 2 0 0; }
    """
    HELP = (
        "Your career spans all of your tables. The rating comes from ranked duels against the computer, "
        "played without help, and your true skill is within its ± 19 times in 20. A lead of 400 wins ten "
        "duels to one. Accuracy is how near your moves came to the best. A duel that is not rated says why."
    )
    BINDINGS = [key("escape", "back", "back", "Back")]

    def __init__(self, back_to: Callable[[], Page]) -> None:
        super().__init__()
        self.add_class("wide")
        self._back_to = back_to
        self._standing: Standing | None = None
        self.rows = Rows(self._row, empty="  No duel against the computer yet.")

    def heading(self) -> Content:
        return text(super().heading(), " · career")

    def body(self) -> ComposeResult:
        yield Painted(self._paint_standing, id="standing")
        yield self.rows

    def show(self) -> None:
        self.rows.display = False
        with self.showing_refusals():
            self._standing = standing_of(profile.load())
            self.rows.display = True
            self.rows.show(len(self._standing.bouts))
        super().show()

    @on(events.Resize)
    def _fit_to_height(self) -> None:
        self.query_one("#standing", Painted).repaint()

    def _paint_standing(self, width: int) -> Content:
        standing = self._standing
        if standing is None:
            return text()
        look = look_of(self)
        height = self.app.size.height
        roomy = self.tall and self.app.size.width >= _ROOMY_WIDTH
        gap: list[Part] = [""] if height >= 30 else []
        graph_rows = max(3, min(10, height - 38 if roomy else (height - 20) // 3))
        return lines(
            [
                "",
                *parts.banner(standing, width, look, roomy),
                *gap,
                *parts.graphs(standing, width, graph_rows, look),
                *gap,
                *parts.rivals(standing, load_content(GAME), width, look, roomy),
                *gap,
                heading("DUELS", width, "accuracy, then the rating or why it was not rated"),
            ]
        )

    def _row(self, index: int, width: int) -> Content:
        assert self._standing
        return parts.duel_row(self._standing.bouts[-1 - index], width)

    def action_back(self) -> None:
        self.switch_to(self._back_to())
