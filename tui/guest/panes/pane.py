"""What every tab of the guest's page has, and the widgets that several of them use."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from engine.core.seat_view import Action, SeatView
from tui.widgets.boxes import Down
from tui.widgets.canvas import Canvas
from tui.widgets.scroller import Scroller


class Pane(Down):
    """Paints from its `view`, which the page keeps current. The page also hands it the keys."""

    TITLE = ""
    SHOWS_OUTCOMES = False

    class HeadingChanged(Message):
        pass

    def __init__(self, view: SeatView) -> None:
        super().__init__()
        self.view = view

    def is_offered(self) -> bool:
        return True

    def has_news(self, before: SeatView) -> bool:
        """Say whether its tab should be marked, now that the view has changed."""
        return False

    def claims_the_screen(self, before: SeatView | None) -> bool:
        """Say whether the page should turn to it. `before` is None as the page opens."""
        return False

    def heading(self) -> str:
        return self.view.heading

    def repaint(self) -> None:
        for canvas in self.query(Canvas):
            canvas.repaint()

    def chosen(self) -> Action | None:
        """Return what Enter would do."""
        return None

    def move(self, by: int) -> None:
        """Moves the cursor down, or scrolls."""

    def move_sideways(self, by: int) -> None:
        """Answers the left and right arrows."""

    def turn_page(self, by: int) -> None:
        self.move(10 * by)

    def has_another(self) -> bool:
        """Say whether there is another character or duel to show."""
        return False

    def show_another(self) -> None:
        """Shows the next character or duel."""

    def finish_motion(self) -> None:
        """Goes to the last frame of whatever is moving."""


class Drawing(Canvas):
    """Shows what its function paints for the room that it has."""

    def __init__(self, paint: Callable[[Size], Sequence[Content]], id: str) -> None:
        super().__init__(id)
        self._paint = paint

    def draw(self, size: Size) -> Sequence[Content]:
        return self._paint(size)


class Reading(Scroller):
    """Scrolls what its function paints for a width. One that `follows` stays at its end as it grows."""

    def __init__(self, paint: Callable[[int], list[Content]], follows: bool = False) -> None:
        super().__init__(classes="reading")
        self._paint = paint
        self._follows = follows
        self._is_at_end = follows

    def scroll_lines(self, first: int) -> None:
        super().scroll_lines(first)
        self._is_at_end = self._follows and self.first >= self.count - self.room

    def draw(self, size: Size) -> list[Content]:
        painted = self._paint(size.width - 2)
        self.count = len(painted)
        self.scroll_lines(self.count if self._is_at_end else self.first)
        return self.with_bar(painted[self.first : self.first + size.height], size)

    def move(self, by: int) -> None:
        self.scroll_lines(self.first + by)
        self.repaint()
