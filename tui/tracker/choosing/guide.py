"""The words around a step's options: the trail, the task, the search, and what the selected one means."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from textual.content import Content

from tui.art.parts import ACT_HERE, IDLE, LABEL, SUM, beside, tile
from tui.tracker.choosing.odds import becoming
from tui.tracker.choosing.options import Option
from tui.tracker.choosing.plan import Change, Step
from tui.widgets.paint import KEY, Part, cell, clickable, left_and_right, text, wrapped

PROSE = 72
WIDE = 94
_LONGEST_LINK = 8
_SHORT_ABOUT_ROWS = 4
_ABOUT_ROWS = 6


class Progress(Enum):
    """How a step stands. The value is its mark and its style."""

    HERE = ("●", "bold")
    AHEAD = ("○", LABEL)
    DONE = ("✓", "$success")
    UNFINISHED = ("…", "")
    FAULTY = ("✗", "$error")


class Stop(NamedTuple):
    name: str
    progress: Progress


def trail(stops: Sequence[Stop], width: int) -> Content:
    """Join the steps with lines as long as there is room for. A click on one goes to it."""
    here = [stop.progress for stop in stops].index(Progress.HERE)
    gaps = max(1, len(stops) - 1)

    def labelled(gap: str, letters: int | None) -> list[Content]:
        labels = []
        for place, stop in enumerate(stops):
            mark, style = stop.progress.value
            name = stop.name if place == here else stop.name[:letters]
            labels.append(clickable((f"{mark}{gap}{name.title()}", style), f"screen.step({place - here})"))
        return labels

    for gap, letters in ((" ", None), ("", None), ("", 4), ("", 3)):
        labels = labelled(gap, letters)
        between = (width - sum(label.cell_length for label in labels)) // gaps
        if between >= 1:
            break
    link = f" {'─' * min(between - 2, _LONGEST_LINK)} " if between > 2 else " " * max(between, 1)
    return cell(text((link, IDLE)).join(labels), width)


def task(step: Step, width: int, tall: bool) -> list[Content]:
    """Say what is to be done in a step, and on a tall screen why it matters."""
    title = text((step.title(), "bold"))
    if not tall:
        return [title]
    return [text(), *wrapped(text(title, (f". {step.hint}" if step.hint else "", LABEL)), width), text()]


def search_invitation(width: int, any_letter_searches: bool) -> Content:
    words = text((" Type to search", LABEL))
    if not any_letter_searches:
        words = text((" To search, press ", LABEL), ("ctrl+f", KEY), (" and type", LABEL))
    return clickable(cell(words, width).stylize_before("on $surface"), "screen.search")


def search_line(typed: str, found: int, width: int) -> Content:
    words = text((" Search ", KEY), (typed, "bold"), ("▏", ACT_HERE))
    return left_and_right(words, (f"{found} found ", LABEL), width).stylize_before("on $panel")


def _about(option: Option) -> Content:
    return text((f"✗ {option.barred} " if option.barred else "", "$warning"), option.about)


def _exactly(rows: Sequence[Part], count: int, width: int) -> list[Part]:
    """Pad or cut lines to a fixed number, so that the list above them keeps still."""
    if len(rows) > count:
        return [*rows[: count - 1], text(text(rows[count - 1]).truncate(width - 2), " …")]
    return [*rows, *[" "] * (count - len(rows))]


def short_about(option: Option | None, width: int) -> list[Part]:
    rows = wrapped(_about(option), width) if option else []
    count = _SHORT_ABOUT_ROWS - 1 if width >= WIDE else _SHORT_ABOUT_ROWS
    return _exactly(rows, count, width)


def about_card(option: Option | None, changes: Sequence[Change], width: int) -> list[Content]:
    """Box what an option is, beside the numbers that it would change."""
    if option is None:
        return tile([""] * _ABOUT_ROWS, width)
    inside = width - 4
    changes_width = min(36, inside // 2) if changes else 0
    details = list(option.details(inside)) if option.details else []
    words_width = min(PROSE, inside - changes_width - 2)
    words = wrapped(_about(option), words_width)
    rows = _ABOUT_ROWS - len(details)
    changed = [
        left_and_right((change.label, LABEL), becoming(change.before, change.after), changes_width)
        for change in changes[:rows]
    ]
    body: list[Part] = _exactly(words, rows, words_width)
    if changed:
        body = [*beside((body, inside - changes_width - 2), (changed, changes_width))]
    body += details
    return tile(body, width, title=(option.label, "bold"), aside=(option.group, SUM) if option.group else "")
