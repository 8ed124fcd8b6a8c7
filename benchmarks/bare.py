"""The yardstick: the least Textual app that shows a table of 30 rows."""

from textual.app import App
from textual.widgets import DataTable


class Bare(App):
    def compose(self):
        table = DataTable(cursor_type="row")
        table.add_columns("Init", "Name", "HP", "Effects")
        table.add_rows((30 - n, f"Goblin {n + 1}", "5/5", "") for n in range(30))
        yield table


Bare().run()
