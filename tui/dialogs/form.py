"""A few labelled fields. A refusal shows in the form, which keeps what was typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from engine.core.text import folded
from engine.refusal import Refusal
from tui.dialogs.dialog import Dialog, ResultT
from tui.dialogs.menu import Item, Menu, Ticks
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, cell, lines, short, text

Values = dict[str, Any]
"""By field name: a string, or a list of them for a field of `several`."""


@dataclass(frozen=True)
class Field:
    """Enter stops at an empty `required` field before it submits. One shows only once the field that it
    `follows` is filled.
    """

    name: str
    label: str
    value: str | Sequence[str] = ""
    hint: str = ""
    choices: Sequence[str] = ()
    several: bool = False
    required: bool = False
    suggestions: Sequence[str] = ()
    follows: str = ""


class Choice(Widget, can_focus=True):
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
        self.value: Any = list(field.value) if field.several else field.value

    def render(self) -> Content:
        shown = ", ".join(self.value) if self.field.several else self.value
        inside = short(shown, self.size.width - 4) if shown else (self.field.hint or "space to choose", MUTED)
        return text(inside) if self.field.several else text(("‹ ", MUTED), inside, (" ›", MUTED))

    def take(self, value: Any) -> None:
        if value is not None:
            self.value = value
            self.refresh()
            self.post_message(self.Changed())

    def action_turn(self, by: int) -> None:
        if self.field.several:
            self.action_pick()
            return
        ring = [*self.field.choices] if self.field.required or self.field.value else ["", *self.field.choices]
        self.take(ring[(ring.index(self.value) + by) % len(ring)] if self.value in ring else ring[0])

    def action_pick(self) -> None:
        if self.field.several:
            self.app.push_screen(Ticks(self.field.label, self.field.choices, self.value), self.take)
        else:
            self.app.push_screen(
                Menu(self.field.label, [Item(one, one) for one in self.field.choices]), self.take
            )

    on_click = action_pick

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next choice that starts with it."""
        if event.character and event.character.isalnum() and not self.field.several:
            fitting = [one for one in self.field.choices if folded(one).startswith(folded(event.character))]
            after = fitting.index(self.value) + 1 if self.value in fitting else 0
            self.take(fitting[after % len(fitting)] if fitting else None)


class _Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The arrow keys move between its fields, and it follows."""


class Form(Dialog[ResultT]):
    AUTO_FOCUS = ""
    BINDINGS = [
        key("enter", "enter('on')", "next"),
        key("enter", "enter('pick')", "choose"),
        key("enter", "enter('done')", "OK"),
        key("down", "field", "field", shown="↑↓"),
        key("right", "turn", "change", shown="←→"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(
        self,
        heading: str,
        fields: Sequence[Field],
        submit: Callable[[Values], ResultT],
        about: str = "",
        preview: Callable[[Values, int], Content] | None = None,
    ) -> None:
        """`submit` gives the form's result, or raises a Refusal."""
        super().__init__(heading)
        self._fields, self._submit, self._about, self._preview = fields, submit, about, preview
        self._inputs: list[Choice | Line] = [
            Choice(one) if one.choices else Line(str(one.value), one.hint, suggestions=one.suggestions)
            for one in fields
        ]
        self._labels = Painted(self._paint_labels, classes="label")
        self._reveal()

    def _reveal(self) -> None:
        for field, widget in zip(self._fields, self._inputs, strict=True):
            if field.follows:
                widget.display = bool(self.values[field.follows])

    def _paint_labels(self, width: int) -> Content:
        pairs = zip(self._fields, self._inputs, strict=True)
        return lines(
            cell((one.label, "bold $primary" * widget.has_focus), width - 1)
            for one, widget in pairs
            if widget.display
        )

    def body(self) -> ComposeResult:
        if self._about:
            yield Painted(lambda width: text((self._about + "\n", MUTED)))
        with _Fields(id="fields"), Across(classes="pair"):
            yield self._labels
            yield Down(*self._inputs, classes="pair half")
        if preview := self._preview:
            yield Painted(lambda width: preview(self.values, width), classes="gap")

    def on_mount(self) -> None:
        self.set_focus(next(iter(self._waiting(0)), self._inputs[0]))

    @property
    def values(self) -> Values:
        return {field.name: widget.value for field, widget in zip(self._fields, self._inputs, strict=True)}

    def _waiting(self, start: int) -> list[Widget]:
        pairs = list(zip(self._fields, self._inputs, strict=True))[start:]
        return [widget for field, widget in pairs if field.required and not widget.value]

    def on_descendant_focus(self) -> None:
        self._labels.repaint()
        self.query_one(KeyBar).repaint()

    def on_input_changed(self) -> None:
        self._reveal()
        self.refuse("")

    on_choice_changed = on_input_changed

    def _waiting_from(self, ahead: int) -> list[Widget]:
        return self._waiting(
            ahead + next((n for n, one in enumerate(self._inputs) if one is self.focused), 0)
        )

    def _meaning_of_enter(self) -> str:
        if isinstance(self.focused, Choice) and self.focused in self._waiting_from(0):
            return "pick"
        return "on" if self._waiting_from(1) else "done"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "enter":
            return parameters == (self._meaning_of_enter(),)
        possible = {"field": len(self._inputs) > 1, "turn": isinstance(self.focused, Choice)}
        return possible.get(action, super().check_action(action, parameters))

    def action_field(self) -> None:
        self.focus_next()

    def action_turn(self) -> None:
        assert isinstance(self.focused, Choice)
        self.focused.action_turn(1)

    def action_choose(self, name: str, place: int) -> None:
        """For a click on a row of the preview."""
        for one in self._inputs:
            if isinstance(one, Choice) and one.field.name == name:
                one.take(one.field.choices[place])

    def on_input_submitted(self) -> None:
        self.action_enter(self._meaning_of_enter())

    def action_enter(self, meaning: str) -> None:
        if meaning == "pick" and isinstance(self.focused, Choice):
            self.focused.action_pick()
        elif meaning == "on":
            self.set_focus(self._waiting_from(1)[0])
        else:
            try:
                self.close(self._submit(self.values))
            except Refusal as refusal:
                self.refuse(refusal)
