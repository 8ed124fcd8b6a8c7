"""A seat's actions under their headings, each with its odds."""

from collections.abc import Collection, Sequence

from textual.content import Content

from engine.core.seat_view import Action, SeatView
from tui.art.parts import ACT_HERE, LABEL, SUM
from tui.guest.acting import is_same
from tui.guest.parts import chance_meter, percent_of
from tui.widgets.paint import left_and_right, text
from tui.widgets.sections import Sections

_NOW = "Now"
_PASSING = ("next", "delay")
_WIDE = 64


def _in_order(actions: Sequence[Action]) -> list[Action]:
    """Put what is urgent first, and last the groups in which nothing can be done."""
    open_groups = {(action.who, action.group) for action in actions if not action.barred}
    return sorted(
        actions, key=lambda action: (not action.urgent, (action.who, action.group) not in open_groups)
    )


def _odds(action: Action, people: Collection[str], width: int) -> Content:
    """Give an action's chance, or its range over the people in sight. Other targets' are in its menu."""
    aimed = [target.chances[0] for target in action.targets if target.chances and target.title in people]
    chances = sorted(action.chances[:1] or aimed, key=lambda chance: chance.value)
    if not chances:
        return text()
    worst = percent_of(chances[0])
    best = percent_of(chances[-1])
    if worst != best:
        return text((f"{worst.removesuffix('%')}–{best}", "bold"))
    return chance_meter(chances[0], 10 if width >= _WIDE else 5)


class ActionList(Sections, can_focus=False):
    def __init__(self) -> None:
        super().__init__(self._paint_action, empty="There is nothing for you to do just now.")
        self._actions: list[Action] = []
        self._people: set[str] = set()
        self._acting = ""

    @property
    def chosen(self) -> Action | None:
        return self._actions[self.selected] if self._actions else None

    def show_actions(self, view: SeatView) -> None:
        """Lists the actions. The cursor keeps to its own, until the seat's turn comes or one is urgent."""
        acting = view.turn if view.my_turn else ""
        is_new_turn = bool(acting) and acting != self._acting
        if is_new_turn:
            self._actions = []
        self._acting = acting
        actions = _in_order(view.actions)
        self._people = {person.name for person in view.people}
        if actions == self._actions:
            return
        chosen = self.chosen
        if actions and actions[0].urgent and not any(is_same(actions[0], old) for old in self._actions):
            chosen = actions[0]
        elif is_new_turn:
            # An Enter that was meant for an attack must not end the turn, which cannot be undone.
            deeds = (action for action in actions if action.verb not in _PASSING and not action.barred)
            chosen = next(deeds, None)
        was_at_top = bool(self._actions) and self.selected == 0
        self._actions = actions
        self.show_entries([self._heading(action, len(view.sheets) > 1) for action in actions])
        places = [place for place, action in enumerate(actions) if chosen and is_same(action, chosen)]
        if places and not was_at_top:
            self.select(places[0])

    def _heading(self, action: Action, has_several: bool) -> str:
        group = _NOW if action.urgent else action.group
        return f"{action.who} · {group}" if has_several and action.who else group

    def _paint_action(self, index: int, width: int) -> Content:
        action = self._actions[index]
        if action.barred:
            return text((f"{action.title}  {action.barred}", SUM))
        title = (action.title, f"bold {ACT_HERE}" if action.urgent else "$foreground")
        more = " …" if action.targets or action.fields else ""
        words = text(title, (more, SUM), "  ", (action.note, LABEL))
        return left_and_right(words, text(_odds(action, self._people, width), " "), width)
