"""A place's choices for a GM: in the side panel, and as a menu."""

from functools import partial

from textual.content import Content

from engine.core.commands.grammar import spell
from engine.tracker.adventure.current import present_place
from engine.tracker.solo.choices import (
    Choice,
    chances_by_hero,
    chances_by_name,
    choices_now,
    needs_hero,
    odds_in_words,
    why_none,
)
from engine.tracker.state import GmTable, TrackerContent
from engine.words import whole_percent
from saves.session import Session
from tui.art.parts import SUM
from tui.dialogs.menu import Item, Menu
from tui.screens.table import TablePage
from tui.tracker.adventure.outlook import scene_of
from tui.widgets.paint import KEY, cell, clickable, short, text


def choice_lines(session: Session[GmTable, TrackerContent], width: int, rows: int) -> list[Content]:
    """List the choices of the present place, each with the best chance that anyone has at it."""
    place = present_place(session.table, session.game)
    if place is None or not place.choices():
        return []
    scene = scene_of(session)
    choices = sorted(choices_now(scene), key=lambda choice: not choice.number)
    shown = choices if len(choices) <= rows else choices[: rows - 1]
    lines = []
    for choice in shown:
        best = dict(list(chances_by_name(scene, scene, choice).items())[:1])
        note = odds_in_words(best) if choice.number else "locked"
        cap = (f" {choice.number} ", f"{KEY} on $panel") if choice.number else ("   ", "")
        label = text(cap, " ", (choice.label, "bold" if choice.number else SUM))
        line = text(cell(label, width - len(note) - 1), " ", (note, SUM)) if note else cell(label, width)
        lines.append(clickable(line, "screen.choices"))
    if len(shown) < len(choices):
        lines.append(text((f"and {len(choices) - len(shown)} more", SUM)))
    return lines


def offer_choices(page: TablePage[GmTable, TrackerContent]) -> None:
    scene = scene_of(page.session)
    items = [
        Item(f"{choice.number}. {choice.label}", choice, odds_in_words(chances_by_name(scene, scene, choice)))
        for choice in choices_now(scene)
        if choice.number
    ]
    if items:
        page.ask(Menu("What does the party do?", items), partial(_take, page))
    else:
        page.show_notice(why_none(scene) or "There is no choice open here.")


def _take(page: TablePage[GmTable, TrackerContent], choice: Choice) -> None:
    scene = scene_of(page.session)
    if not needs_hero(scene, choice.branch):
        page.send(spell("pick", choice.number))
        return
    items = [
        Item(
            hero.name,
            spell("pick", choice.number, who=hero.name),
            "" if odds is None else whole_percent(odds),
        )
        for hero, odds in chances_by_hero(scene, scene, choice.branch)
    ]
    page.ask(Menu(f"Who? {short(choice.label, 60)}", items), page.send)
