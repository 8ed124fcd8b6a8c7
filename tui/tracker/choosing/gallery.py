"""The ready-made characters, side by side under the first step."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content

from engine.tracker.roster.archetype import Archetype
from tui.art.look import Look
from tui.art.parts import LABEL, STORY, bar, beside, centered, heading, key_cap
from tui.art.portraits import likeness_of
from tui.screen import TALL
from tui.widgets.paint import KEY, Part, cell, clickable, text, wrapped

_ROWS_FOR_PORTRAITS = 44
_NARROWEST_CARD = 17
_BAR = 6
_TITLE = "OR START FROM ONE OF THESE"


class RatedNumber(NamedTuple):
    """A number of an archetype's, which is drawn as a bar."""

    label: str
    value: int
    most: int
    color: str


class ReadyMade(NamedTuple):
    archetype: Archetype
    traits: Sequence[RatedNumber]
    take: Callable[[], None]


def paint_gallery(
    offered: Sequence[ReadyMade], chosen: str, width: int, screen_height: int, look: Look
) -> list[Content]:
    """Paint a card for each archetype, or on a small screen only its key. `chosen` is a title."""
    if not offered:
        return []
    card_width = (width + 1) // len(offered) - 1
    if screen_height < TALL or card_width < _NARROWEST_CARD:
        return _keys(offered, chosen, width)
    cards = []
    for place, ready in enumerate(offered):
        rows: list[Part] = []
        if screen_height >= _ROWS_FOR_PORTRAITS:
            rows += [centered(row, card_width) for row in look.portrait(likeness_of(ready.archetype.name))]
        rows += _words(place, ready, ready.archetype.title == chosen, card_width)
        backed = [cell(row, card_width).stylize_before("on $surface") for row in rows]
        cards.append(([clickable(row, f"screen.ready_made({place})") for row in backed], card_width))
    title = heading(_TITLE, width, "fills every step; change anything after")
    return [title, *beside(*cards, gap=1), text(" ")]


def _words(place: int, ready: ReadyMade, is_chosen: bool, width: int) -> list[Content]:
    archetype = ready.archetype
    rows = [
        text(key_cap(str(place + 1), chosen=is_chosen), " ", (archetype.title, "bold")),
        text((archetype.motto, STORY)),
    ]
    label_width = max(len(trait.label) for trait in ready.traits)
    bar_width = min(_BAR, width - label_width - 5)
    for trait in ready.traits:
        label = (f"{trait.label:<{label_width}}", LABEL)
        rows.append(text(label, f"{trait.value:>3} ", bar(trait.value, trait.most, bar_width, trait.color)))
    margin = " " * max(1, (width - label_width - bar_width - 4) // 2)
    return [text(margin, row) for row in rows]


def _keys(offered: Sequence[ReadyMade], chosen: str, width: int) -> list[Content]:
    keys = [
        clickable(text((str(place + 1), KEY), f" {ready.archetype.title}"), f"screen.ready_made({place})")
        for place, ready in enumerate(offered)
    ]
    gap = " " if sum(key.cell_length + 2 for key in keys) - 2 > width else "  "
    title = (
        heading(f"FILLED IN AS THE {chosen.upper()}", width, "f finishes")
        if chosen
        else heading(_TITLE, width)
    )
    return [title, *wrapped(Content(gap).join(keys), width)]
