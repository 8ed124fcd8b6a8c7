"""What a form asks for, and the field whose value is chosen and not typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from engine.core.table import Table
from engine.core.text import folded
from engine.tracker.state import Combatant
from engine.words import cited
from tui.art.parts import SUM
from tui.dialogs.menu import Item, Menu, NotedMenu, Ticks
from tui.widgets.paint import MUTED, Part, left_and_right, short, text
from tui.widgets.search import fitting, underlined

_PAUSE = 1.0
"""After this many seconds, a letter that does not continue a search starts another."""
_LONG_LIST = 6


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str | Sequence[str] = ""
    hint: str = ""
    choices: Sequence[str] = ()
    """With any, the value is chosen and not typed."""
    several: bool = False
    """Whether more than one of the choices may be ticked."""
    required: bool = False
    """Whether Enter stops here, while it is empty, before it submits."""
    suggestions: Sequence[str] = ()
    follows: str = ""
    """The name of a field that must be filled before this one shows."""
    kinds: Mapping[str, str] | None = None
    """The heading that each choice stands under in a list."""
    notes: Mapping[str, str] | None = None
    """What each choice means, shown while it is under the cursor."""
    repeats: bool = False
    """Whether one of several choices may be taken more than once."""
    follows_choice: str = ""
    """If it is set, the field that this one follows must have this choice ticked."""
    shown_if: Callable[[dict[str, Any]], bool] | None = None
    """Says from the form's values whether this field shows."""


class Picker(Widget, can_focus=True):
    """A field that the arrows turn and letters search. Textual's `Select` does not turn, nor tick several."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", show=False),
        Binding("space", "pick", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self.value: str | Sequence[str] = list(field.value) if field.several else field.value
        self._typed = ""
        self._typed_at = 0.0

    @property
    def fault(self) -> str:
        """Why the value is not what the user asked for, if what they typed fits no choice."""
        if self._typed and not self._fitting(self._typed):
            return f"No choice here fits {cited(self._typed)}. Space lists them."
        return ""

    @property
    def note(self) -> str:
        """What the value means. Of several, it is the last."""
        taken = [self.value] if isinstance(self.value, str) else self.value
        return (self.field.notes or {}).get(taken[-1], "") if taken else ""

    def render(self) -> Content:
        width = self.size.width
        shown = self.value if isinstance(self.value, str) else ", ".join(self.value)
        inside: Part = (self.field.hint or "space to choose", MUTED)
        if shown:
            inside = underlined(short(shown, width - 4), self._typed)
        row = text(inside) if self.field.several else text(("‹ ", MUTED), inside, (" ›", MUTED))
        if self.fault:
            return left_and_right(row, (f"✗ {short(self._typed, 16)}", "bold $error"), width)
        aside = self._aside()
        if row.cell_length + len(aside) < width:
            return left_and_right(row, (aside, SUM), width)
        return row

    def _aside(self) -> str:
        if not self.has_focus:
            return ""
        if self.field.several:
            return "space ticks"
        return "type to search" if len(self.field.choices) >= _LONG_LIST else ""

    def take(self, value: str | Sequence[str] | None) -> None:
        """Sets the value. None, as from a cancelled menu, changes nothing."""
        if value is not None:
            self.value = value
            self._typed = ""
            self.refresh()
            self.post_message(self.Changed())

    def _step_through(self, ring: list[str], by: int) -> None:
        """Moves `by` places round `ring`, or to its start if the value is not in it."""
        if isinstance(self.value, str) and self.value in ring:
            index = ring.index(self.value) + by
            self.take(ring[index % len(ring)])
        elif ring:
            self.take(ring[0])

    @property
    def _may_be_empty(self) -> bool:
        return not (self.field.required or self.field.value)

    def action_turn(self, by: int) -> None:
        if self.field.several:
            self.action_pick()
        elif self._may_be_empty:
            self._step_through(["", *self.field.choices], by)
        else:
            self._step_through(list(self.field.choices), by)

    def action_pick(self, typed: str = "") -> None:
        field = self.field
        kinds = field.kinds or {}
        notes = field.notes or {}
        if field.several:
            ticks = Ticks(
                field.label,
                field.choices,
                self.value,
                kinds=kinds,
                typed=typed,
                notes=notes,
                repeats=field.repeats,
            )
            self.app.push_screen(ticks, self.take)
        else:
            items = [
                Item(choice, choice, notes.get(choice, ""), kinds.get(choice, "")) for choice in field.choices
            ]
            menu = NotedMenu if notes else Menu
            self.app.push_screen(menu(field.label, items), self.take)

    def on_click(self) -> None:
        self.action_pick()

    def on_blur(self) -> None:
        # A search that failed stays, so that the form is not sent with a value that nobody chose.
        if not self.fault:
            self._typed = ""

    def on_key(self, event: events.Key) -> None:
        letter = event.character or ""
        if self.field.several:
            if letter.isalnum():
                self.action_pick(letter)
        elif event.key == "backspace":
            self._search_for(self._typed[:-1])
        elif letter.isalnum():
            self._type(letter)
        elif letter.isprintable() and letter and self._is_in_the_name(self._typed + letter):
            # A space within a name does not open the list.
            event.stop()
            self._typed += letter

    def _is_in_the_name(self, typed: str) -> bool:
        if len(self._typed) < 2 or self.fault:
            return False
        words = folded(str(self.value)).split()
        return not typed.endswith(" ") or any(
            word.startswith(folded(typed).split()[-1]) for word in words[:-1]
        )

    def _type(self, letter: str) -> None:
        """Go on with the search. One letter, or the same again, goes to the next choice that it starts."""
        longer = self._typed + letter
        has_paused = monotonic() - self._typed_at > _PAUSE
        self._typed_at = monotonic()
        starts_afresh = has_paused or letter == self._typed or longer.isdigit()
        if self._typed and not (starts_afresh and not self._starting_with(longer)):
            self._search_for(longer)
        elif starting := self._starting_with(letter):
            self._step_through(starting, 1)
            self._typed = letter
        else:
            self._search_for(letter)

    def _starting_with(self, typed: str) -> list[str]:
        return [choice for choice in self.field.choices if folded(choice).startswith(folded(typed))]

    def _fitting(self, typed: str) -> list[str]:
        """The choices that fit, best first. The hint, such as "no", stands for no choice at all."""
        if self._may_be_empty and folded(self.field.hint).startswith(folded(typed)):
            return [*self._starting_with(typed), ""]
        return fitting(typed, self.field.choices)

    def _search_for(self, typed: str) -> None:
        found = self._fitting(typed) if typed else []
        self.take(found[0] if found else self.value)
        self._typed = typed


def sides_of(table: Table, names: Sequence[str]) -> dict[str, str]:
    """Give each name's side as its kind, if they are all characters at a GM's table."""
    sides = {
        who.name: "elsewhere" if who.waits_at else who.side
        for who in table.roster()
        if isinstance(who, Combatant)
    }
    if all(name in sides for name in names):
        return {name: sides[name].title() for name in names}
    return {}
