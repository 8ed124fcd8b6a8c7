"""The dialog that switches a table's options."""

from engine.core.commands.grammar import spell
from engine.tracker.game import OPTIONS
from tui.dialogs.menu import Ticks
from tui.screens.table import TablePage


def choose_options(page: TablePage) -> None:
    keys_by_label = {f"{option.label} ({option.key})": option.key for option in page.session.game.options}

    def switch(ticked_labels: list[str]) -> None:
        wanted = {keys_by_label[label] for label in ticked_labels}
        changes = {key: key in wanted for key in sorted(wanted ^ page.table.options.keys())}
        if changes:
            page.send(spell("option", **changes))

    ticked = [label for label, key in keys_by_label.items() if key in page.table.options]
    common = {option.key for option in OPTIONS}
    kinds = {
        label: "Running the table" if key in common else "Optional rules"
        for label, key in keys_by_label.items()
    }
    page.ask(Ticks("Options of this table", list(keys_by_label), ticked, kinds=kinds), switch)
