"""A menu of a seat's actions, which keeps up with the table while it is open."""

from collections.abc import Callable

from engine.core.seat_view import Action, SeatView
from tui.dialogs.menu import Item, Menu
from tui.guest.acting import all_actions, is_same, menu_of


class ActionMenu(Menu[Action]):
    def __init__(self, view: Callable[[], SeatView]) -> None:
        self._view = view
        super().__init__("What you can do", self._items_now())

    def _items_now(self) -> list[Item[Action]]:
        return menu_of(self._view(), all_actions(self._view()))

    def table_changed(self) -> None:
        items = self._items_now()
        chosen = self.chosen
        if chosen is None:
            self.replace_items(items, None)
            return
        same = next((item for item in items if is_same(item.value, chosen.value)), None)
        if same is None:
            # It stays under the cursor, so that an Enter already on its way cannot take another action.
            same = chosen._replace(note="No longer possible")
            items.insert(0, same)
        self.replace_items(items, same)
