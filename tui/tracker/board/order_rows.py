"""The list of everyone at the table, in the order of turns."""

from collections.abc import Collection, Sequence

from textual.content import Content
from textual.geometry import Size

from engine.tracker.fight.order import next_up
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from tui.art.look import look_of
from tui.screen import TALL
from tui.tracker.board import order
from tui.tracker.board.welcome import welcome
from tui.tracker.board.what_next import KeyTip
from tui.widgets.rows import Rows


class OrderRows(Rows):
    """A row for each character. At an empty table, the `first_steps` are shown instead."""

    DEFAULT_CSS = "OrderRows { padding-right: 1; }"

    def __init__(self, scene: Scene, first_steps: Sequence[KeyTip]) -> None:
        super().__init__(self._paint_row, self._paint_header)
        self._scene = scene
        self._first_steps = first_steps
        self._characters: Sequence[Combatant] = ()
        self._marked_ids: Collection[str] = ()
        self._next_up: Combatant | None = None
        self._longest_name = 0
        self._columns_by_width: dict[int, order.Columns] = {}
        self.follows_actor = False
        """Whether the one acting is kept in view, even at the cursor's cost. Moving the cursor ends that."""

    def show_order(
        self, scene: Scene, characters: Sequence[Combatant], marked_ids: Collection[str], cursor: int | None
    ) -> None:
        self._scene = scene
        self._characters = characters
        self._marked_ids = marked_ids
        self._next_up = next_up(scene.table, scene.game.fight.gets_turn)
        self._longest_name = max((len(who.name) for who in characters), default=0)
        self._columns_by_width = {}
        self.show(len(characters), cursor, ahead=True)

    def _scroll_to_cursor(self, ahead: bool) -> None:
        super()._scroll_to_cursor(ahead)
        actor = self._scene.table.actor
        if not self.follows_actor or actor is None:
            return
        for row, who in enumerate(self._characters):
            if who.id == actor.id and not self.first <= row < self.first + self.room:
                self._bring_into_view(row, ahead=True)

    def action_move(self, by: int) -> None:
        self.follows_actor = False
        super().action_move(by)

    def rows_wanted(self, width: int) -> int:
        return self.fixed + self.count if self.count else len(self._welcome(width))

    def draw(self, size: Size) -> list[Content]:
        return super().draw(size) if self.count else self._welcome(size.width)

    def _welcome(self, width: int) -> list[Content]:
        return welcome(self._first_steps, look_of(self), width, tall=self.app.size.height >= TALL)

    def _columns(self, width: int) -> order.Columns:
        if width not in self._columns_by_width:
            self._columns_by_width[width] = order.columns_for(self._scene, width, self._longest_name)
        return self._columns_by_width[width]

    def _paint_header(self, width: int) -> Content:
        return order.header(self._scene, self._columns(width), len(self._marked_ids))

    def _paint_row(self, index: int, width: int) -> Content:
        who = self._characters[index]
        gutter = order.Gutter(
            number=index + 1,
            marked=who.id in self._marked_ids,
            is_next=self._next_up is not None and who.id == self._next_up.id,
            bracket=order.bracket(self._characters, index),
        )
        return order.row(self._scene, who, gutter, self._columns(width))
