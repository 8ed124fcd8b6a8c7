"""A few labelled fields. A refusal shows in the form, which keeps what was typed."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content

from engine.refusal import Refusal
from tui.art.parts import ACT_HERE, LABEL
from tui.dialogs.dialog import Dialog, ResultT
from tui.dialogs.field import Field, Picker
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import KeyBar, key
from tui.widgets.line import Line
from tui.widgets.paint import MUTED, cell, lines, text

__all__ = ["Field", "Form", "Picker", "Values"]

Values = dict[str, Any]
"""By field name: a string, or a list of them for a field of `several`."""

EnterMeans = Literal["pick", "next", "done"]
"""Enter opens an empty required choice, or goes to the next required field that is empty, or submits."""


def _input_for(field: Field) -> Picker | Line:
    if field.choices:
        return Picker(field)
    return Line(str(field.value), field.hint, suggestions=field.suggestions)


class _Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The arrow keys move between its fields, and it follows."""


class Form(Dialog[ResultT]):
    AUTO_FOCUS = ""
    IS_TYPED_INTO = True
    BINDINGS = [
        key("enter", "enter('next')", "next"),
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
        banner: Callable[[Values, int], Content] | None = None,
        start_at: str = "",
    ) -> None:
        """`submit` gives the form's result, or raises a Refusal. `preview` paints below the fields.

        `banner` paints above them on a tall screen. If no required field is empty, `start_at` has the focus.
        """
        super().__init__(heading)
        self._fields = fields
        self._submit = submit
        self._about = about
        self._preview = preview
        self._banner = banner
        self._start_at = start_at
        self._inputs = [_input_for(field) for field in fields]
        self._values_at_start = self.values
        self._labels = Painted(self._paint_labels, classes="label")
        self._note = Painted(self._paint_note, id="note")
        self._show_following_fields()

    @property
    def values(self) -> Values:
        return {field.name: widget.value for field, widget in self._fields_and_inputs()}

    def typed_work(self) -> list[str]:
        return [
            widget.value
            for field, widget in self._fields_and_inputs()
            if isinstance(widget, Line) and widget.value not in ("", str(field.value))
        ]

    def has_unsaved_work(self) -> bool:
        return self.values != self._values_at_start

    def _fields_and_inputs(self) -> list[tuple[Field, Picker | Line]]:
        return list(zip(self._fields, self._inputs, strict=True))

    def _show_following_fields(self) -> None:
        for field, widget in self._fields_and_inputs():
            if field.shown_if:
                widget.display = field.shown_if(self.values)
            elif field.follows_choice:
                widget.display = field.follows_choice in self.values[field.follows]
            elif field.follows:
                widget.display = bool(self.values[field.follows])

    def _paint_labels(self, width: int) -> Content:
        labels = []
        for field, widget in self._fields_and_inputs():
            if widget.display:
                style = f"bold {ACT_HERE}" if widget.has_focus else LABEL
                labels.append(cell((field.label, style), width - 1))
        return lines(labels)

    def _paint_note(self, width: int) -> Content:
        return text(self.focused.note if isinstance(self.focused, Picker) else "")

    def _paint_banner(self, width: int) -> Content:
        return self._paint_with(self._banner, width) if self._banner and self.tall else text()

    def _paint_with(self, paint: Callable[[Values, int], Content], width: int) -> Content:
        try:
            return paint(self.values, width)
        except Refusal as refusal:
            # Someone whom the form is about may have been removed while it was open.
            return text((str(refusal), "$warning"))

    def body(self) -> ComposeResult:
        if self._banner:
            yield Painted(self._paint_banner)
        if self._about:
            yield Painted(lambda width: text((self._about + "\n", MUTED)))
        with _Fields(id="fields"), Across(classes="pair"):
            yield self._labels
            yield Down(*self._inputs, classes="pair half")
        if any(field.notes for field in self._fields):
            self.add_class("-noted")
            yield self._note
        preview = self._preview
        if preview:
            yield Painted(lambda width: self._paint_with(preview, width), classes="gap")

    def on_mount(self) -> None:
        wanted = [widget for field, widget in self._fields_and_inputs() if field.name == self._start_at]
        candidates = [*self._unfilled_inputs(), *wanted, *self._inputs]
        self.set_focus(candidates[0])

    def on_descendant_focus(self) -> None:
        self._labels.repaint()
        self._note.repaint()
        self.query_one(KeyBar).repaint()

    def on_input_changed(self) -> None:
        self._show_following_fields()
        self.refuse("")

    def on_picker_changed(self) -> None:
        self.on_input_changed()

    def _failed_searches(self) -> list[Picker]:
        choices = [widget for widget in self._inputs if isinstance(widget, Picker)]
        return [choice for choice in choices if choice.display and choice.fault]

    def _unfilled_inputs(self, start: int = 0) -> list[Picker | Line]:
        """The inputs that are required and still empty, from index `start` on."""
        return [
            widget
            for field, widget in self._fields_and_inputs()[start:]
            if field.required and widget.display and not widget.value
        ]

    def _unfilled_after_focus(self) -> list[Picker | Line]:
        return self._unfilled_inputs(self._focus_index() + 1)

    def _focus_index(self) -> int:
        for index, widget in enumerate(self._inputs):
            if widget is self.focused:
                return index
        return 0

    def _meaning_of_enter(self) -> EnterMeans:
        if isinstance(self.focused, Picker) and self.focused in self._unfilled_inputs():
            return "pick"
        return "next" if self._unfilled_after_focus() else "done"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "enter":
            return parameters == (self._meaning_of_enter(),)
        if action == "field":
            return len(self._inputs) > 1
        if action == "turn":
            return isinstance(self.focused, Picker)
        return super().check_action(action, parameters)

    def action_field(self) -> None:
        self.focus_next()

    def action_turn(self) -> None:
        assert isinstance(self.focused, Picker)
        self.focused.action_turn(1)

    def action_choose(self, name: str, place: int) -> None:
        """Takes the choice at index `place` of a field, for a click on a row of the preview."""
        for field, widget in self._fields_and_inputs():
            if isinstance(widget, Picker) and field.name == name:
                widget.take(field.choices[place])

    def on_input_submitted(self) -> None:
        self.action_enter(self._meaning_of_enter())

    def action_enter(self, meaning: EnterMeans) -> None:
        if meaning == "pick" and isinstance(self.focused, Picker):
            self.focused.action_pick()
        elif meaning == "next":
            self.set_focus(self._unfilled_after_focus()[0])
        elif failed := self._failed_searches():
            self.set_focus(failed[0])
            self.refuse(failed[0].fault)
        else:
            try:
                self.close(self._submit(self.values))
            except Refusal as refusal:
                if unfilled := self._unfilled_inputs():
                    self.set_focus(unfilled[0])
                self.refuse(refusal)
