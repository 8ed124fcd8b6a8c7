"""Asking the oracle at the GM's table, where the question is spoken and only its likelihood is chosen."""

from engine.core.commands.grammar import spell
from engine.tracker.solo.oracle import chance_of_yes, numbers
from engine.tracker.state import GmTable, TrackerContent
from engine.words import whole_percent
from tui.dialogs.menu import Item, Menu
from tui.screens.table import TablePage
from tui.tracker.adventure.outlook import scene_of


def offer_oracle(page: TablePage[GmTable, TrackerContent]) -> None:
    oracle = numbers(scene_of(page.session))
    usual_first = sorted(oracle.yes_from, key=lambda grade: grade != oracle.usual)
    items = [
        Item(
            grade.capitalize(),
            spell("oracle", grade),
            f"{whole_percent(chance_of_yes(oracle, grade))} for a yes",
        )
        for grade in usual_first
    ]
    page.ask(Menu("Oracle: how likely is a yes?", items), page.send)
