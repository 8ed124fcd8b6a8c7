"""What a player can do just now, as a numbered list with its odds."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from engine.core.seat_view import Action, SeatView, Target
from engine.core.story_view import CHOICES
from engine.tracker.knowledge.making import SECOND_CHANCES
from engine.tracker.knowledge.moves import GROUPS
from tui.art.parts import ACT_HERE, LABEL, SUM, key_cap, tile
from tui.guest.parts import chance_meter, percent_of
from tui.widgets.paint import cell, clickable, left_and_right, short, text, wrapped

NUMBERED = 9
_HANDY_VERBS = ("use", "reload", "load")
"""What a turn is spent on, besides attacks and spells."""
_SPACING = 6
"""The columns of a row that its number and its gaps take."""
_PASSING_VERBS = ("waive", "next")


class Option(NamedTuple):
    """An action, and once it has been opened, one of its targets."""

    action: Action
    target: Target | None = None


def second_chances(view: SeatView) -> list[Action]:
    return [action for action in view.actions if action.group == SECOND_CHANCES and not action.barred]


def passing(view: SeatView) -> Action | None:
    """Find what Space does: let a roll stand, or else end the turn."""
    return next((action for action in offered(view) if action.verb in _PASSING_VERBS), None)


def is_a_move(action: Action) -> bool:
    return (action.group in GROUPS.values() or action.verb in _HANDY_VERBS) and not action.fields


def offered(view: SeatView) -> list[Action]:
    """Pick out the actions that the moment is about. The rest are in the menu."""
    urgent = [action for action in view.actions if action.urgent and not action.barred]
    if view.story and view.story.ending:
        # A second chance may yet undo the ending, which no other roll can.
        urgent = [action for action in urgent if action.group == SECOND_CHANCES]
    if not view.round:
        choices = [action for action in view.actions if action.group == CHOICES]
        found = choices + [action for action in urgent if action not in choices]
        return sorted(found, key=lambda action: bool(action.barred))
    ending = [action for action in view.actions if action.verb == "next"]
    chances = second_chances(view)
    waivers = [action for action in chances if action.verb == "waive"]
    chances = [action for action in chances if action not in waivers]
    if waivers:
        return chances + waivers[:1]
    if not view.my_turn:
        return []
    if any(action.who == view.turn for action in chances):
        return chances + ending
    moves = [action for action in view.actions if action.who == view.turn and is_a_move(action)]
    urgent = [action for action in urgent if action.who == view.turn or action in chances]
    return [move for move in moves if not move.barred] + urgent + ending


def deadline(view: SeatView) -> str:
    """Word the next thing that the heroes know to be coming, such as "Dark in 5h"."""
    if not view.reminders:
        return ""
    return f"{short(view.reminders[0].text, 36)} {view.reminders[0].when}"


def best_first(action: Action) -> list[Target]:
    """Order a choice's heroes by their odds. A move's targets keep their places from turn to turn."""
    if action.group != CHOICES:
        return list(action.targets)
    return sorted(action.targets, key=lambda target: -target.chances[0].value if target.chances else 0)


def _odds(action: Action, width: int) -> Content:
    known = [target for target in best_first(action) if target.chances]
    if action.group == CHOICES and known:
        each = [f"{short(target.title, 10)} {percent_of(target.chances[0])}" for target in known]
        while (
            len(each) > 1 and cell_len(f"{action.title} {action.note} {' · '.join(each)}") + _SPACING > width
        ):
            each.pop()
        return text((each[0], "bold"), *((f" · {words}", SUM) for words in each[1:]))
    chances = sorted(action.chances[:1] or [way.chances[0] for way in known], key=lambda chance: chance.value)
    if not chances:
        return text()
    worst = percent_of(chances[0])
    best = percent_of(chances[-1])
    if worst == best:
        return chance_meter(chances[0], 8)
    return text(cell((f"{worst.removesuffix('%')}–{best}", "bold"), 13))


def _words_and_odds(option: Option, width: int) -> tuple[Content, Content]:
    action, target = option
    if target:
        odds = text()
        if target.chances:
            odds = text((target.chances[0].of, SUM), " ", chance_meter(target.chances[0], 12))
        return text((target.title, "bold"), "  ", (target.note, LABEL)), odds
    if action.barred:
        return text((action.title, SUM)), text((short(action.barred, 24), SUM))
    title = text(action.title)
    if action.urgent:
        title = text((f"{action.who}: {action.title}" if action.who else action.title, f"bold {ACT_HERE}"))
    note = action.note
    if not note and action.verb in _HANDY_VERBS:
        # A title such as "Drink it" does not say what.
        note = ", ".join(target.title for target in action.targets)
    return text(title, (f"  {note}", LABEL) if note else ""), _odds(action, width)


def _option_lines(option: Option, place: int, is_selected: bool, width: int) -> list[Content]:
    words, odds = _words_and_odds(option, width)
    cap = text("   ")
    if option.action.barred:
        cap = text((" ✗ ", SUM))
    elif option.action.verb in _PASSING_VERBS:
        cap = key_cap("space", chosen=is_selected)
    elif place < NUMBERED:
        cap = key_cap(str(place + 1), chosen=is_selected)
    first, *rest = wrapped(words, width - odds.cell_length - _SPACING)
    lines = [left_and_right(text(cap, " ", first), odds, width), *(text("    ", line) for line in rest[:1])]
    lines = [cell(line, width) for line in lines]
    if is_selected:
        lines = [line.stylize_before("on $primary 18%") for line in lines]
    return [clickable(line, f"screen.numbered({place})") for line in lines]


def options_tile(
    title: str, options: Sequence[Option], cursor: int, width: int, most: int, warning: str = ""
) -> list[Content]:
    """Draw options in a box of at most `most` rows, with the one at the `cursor` in view."""
    blocks = [_option_lines(each, place, place == cursor, width - 4) for place, each in enumerate(options)]
    first = 0
    last = len(blocks)
    while last - first > 1 and sum(map(len, blocks[first:last])) > most - 2:
        if last - 1 > cursor:
            last -= 1
        else:
            first += 1
    hidden = len(blocks) - (last - first)
    foot = [f"↑↓ {hidden} more"] if hidden else []
    if options[0].target:
        foot.append("esc goes back")
    body = [line for block in blocks[first:last] for line in block]
    return tile(
        body,
        width,
        title=(title, f"bold {ACT_HERE}"),
        aside=(warning, "$warning") if warning else "",
        foot=(" · ".join(foot), SUM) if foot else "",
        border=ACT_HERE,
    )
