"""The base of dialogs in which one row of a list is chosen."""

from tui.dialogs.dialog import Dialog, ResultT
from tui.widgets.rows import Rows


class ListDialog(Dialog[ResultT]):
    """`LIST_KEYS` move the cursor of its `rows`. A click, or Enter in a line of typing, chooses."""

    rows: Rows

    def action_move(self, by: int) -> None:
        self.rows.action_move(by)

    def on_input_submitted(self) -> None:
        self.action_choose()

    def on_rows_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        """Act on the row under the cursor."""
        raise NotImplementedError
