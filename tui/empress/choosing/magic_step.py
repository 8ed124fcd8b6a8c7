"""The step in which a magician chooses their spells, and a mystic their power and mark."""

from dataclasses import replace
from functools import partial

from engine.empress.character import limits
from engine.empress.content import ALIGNMENTS
from engine.empress.sheet.spell_words import book_entry
from engine.words import counted
from tui.dialogs.menu import Item, Menu
from tui.empress.choosing.builder import Builder
from tui.tracker.choosing.options import (
    Option,
    button,
    checkbox,
    list_checkbox,
    under,
)

_ABOUT_MARKS = "Each mystic level brings a mark. It is rolled when you finish, unless the GM picks one."


def magic_title(builder: Builder) -> str:
    if builder.has_free_spells():
        return f"Choose spells: {counted(builder.spell_levels_left(), 'level')} left"
    return "Their next mark"


def magic_options(builder: Builder) -> list[Option]:
    options = []
    if builder.casts_by("mysticism"):
        options += under("Their power", [*_alignment_options(builder), _mark_option(builder)])
    if builder.has_free_spells():
        options += _spell_options(builder)
    return options


def _alignment_options(builder: Builder) -> list[Option]:
    def change(alignment: str, by: int) -> None:
        if by > 0:
            builder.choose("alignment", alignment)
        else:
            builder.unchoose("alignment")

    chosen = builder.draft.values.get("alignment", builder.base().alignment)
    about = "It picks the column in which their marks are rolled."
    return [
        checkbox(f"{alignment.title()} power", about, partial(change, alignment), alignment == chosen)
        for alignment in ALIGNMENTS
    ]


def _mark_option(builder: Builder) -> Option:
    ask = partial(_ask_for_mark, builder)
    mark = builder.content.marks.get(builder.draft.values.get("mark", ""))
    if mark:
        return button(f"Mark: {mark.name}…", mark.about, ask)
    return button("Mark: rolled…", _ABOUT_MARKS, ask)


def _ask_for_mark(builder: Builder) -> None:
    def picked(key: str) -> None:
        if key:
            builder.choose("mark", key)
        else:
            builder.unchoose("mark")
        builder.page.show()

    items = [Item("Roll it", "")]
    for key, mark in builder.content.marks.items():
        items.append(Item(mark.name, key, f"{mark.alignment} {mark.level}: {mark.about}"))
    builder.page.ask(Menu("Their mark", items), picked)


def _spell_options(builder: Builder) -> list[Option]:
    spells = builder.content.spells
    left = builder.spell_levels_left()
    options = []
    for key in sorted(spells, key=lambda key: (spells[key].level, spells[key].judged)):
        spell = spells[key]
        about = book_entry(spell)
        too_high = limits.why_no_spell(spell.level, left)
        option = list_checkbox(builder.draft["spells"], key, spell.name, about, unless_ticked=too_high)
        options.append(replace(option, group=f"Level {spell.level} spells", brief=spell.about))
    return options
