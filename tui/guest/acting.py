"""Takes an action from being chosen to being answered: its target, its points, its fields, and a last yes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from textual.app import App

from engine.core.seat_view import Action, Args, SeatView, Target
from engine.core.seat_view import Field as ViewField
from engine.refusal import Malformed, Refusal
from tui.dialogs.dialog import Confirm
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.menu import Item, Menu
from tui.guest.parts import in_words
from tui.guest.share_dialog import ShareDialog, Split
from tui.serve.protocol import Ack
from tui.widgets.line import Line

_GONE = "The table has changed, and that can no longer be done."


def all_actions(view: SeatView) -> list[Action]:
    return [*(answer for ask in view.asks for answer in ask.answers), *view.actions]


def menu_of(view: SeatView, actions: Iterable[Action]) -> list[Item[Action]]:
    """List actions for a menu, under the names of their heroes if the seat has several."""
    items = []
    for action in actions:
        kind = action.group or "Answer"
        if len(view.sheets) > 1 and action.who:
            kind = f"{action.who} · {kind}"
        items.append(Item(action.title, action, action.barred or in_words(action), kind))
    return items


def is_same(first: Action, second: Action) -> bool:
    """Say whether two views' actions are the same one, though its odds may have changed."""
    return (first.title, first.verb, first.args) == (second.title, second.verb, second.args)


class _Draft(NamedTuple):
    """An action, with as much as has been settled."""

    action: Action
    target: Target | None = None
    points: Args = {}
    values: Args = {}

    @property
    def title(self) -> str:
        return f"{self.action.title} → {self.target.title}" if self.target else self.action.title

    @property
    def fields(self) -> list[ViewField]:
        """The fields that sharing out points does not fill."""
        shared = [part.name for part in self.action.share.parts] if self.action.share else []
        return [field for field in self.action.fields if field.name not in shared]

    @property
    def args(self) -> Args:
        given = {field.name: _with_details(field, self.values) for field in self.fields}
        filled = {name: value for name, value in given.items() if value}
        return self.action.args | (self.target.args if self.target else {}) | self.points | filled


def _with_details(field: ViewField, values: Args) -> str | tuple[str, ...]:
    """Give a field's value as it is sent, with the answer to each choice that asks for more."""
    value = values.get(field.name, "")
    if isinstance(value, str):
        return value
    return tuple(
        f"{choice}:{values[field.details[choice].name]}" if choice in field.details else choice
        for choice in value
    )


def _form_fields(draft: _Draft) -> Iterator[Field]:
    for field in draft.fields:
        yield _form_field(field, draft.values)
        for choice, detail in field.details.items():
            yield replace(_form_field(detail, draft.values), follows=field.name, follows_choice=choice)


def _form_field(field: ViewField, earlier: Args) -> Field:
    is_chosen = field.kind in ("choice", "choices")
    return Field(
        field.name,
        field.label,
        earlier.get(field.name, () if field.kind == "choices" else field.value),
        choices=field.choices if is_chosen else (),
        several=field.kind == "choices",
        required=field.required,
        suggestions=() if is_chosen else field.choices,
        kinds=field.headings,
        notes=field.notes,
        repeats=field.repeats,
    )


def _filled(draft: _Draft, values: Values) -> _Draft:
    args: Args = {}
    details = [
        detail
        for field in draft.fields
        for choice, detail in field.details.items()
        if choice in values[field.name]
    ]
    for field in (*draft.fields, *details):
        value = values[field.name]
        args[field.name] = value.strip() if isinstance(value, str) else tuple(value)
        if field.required and not args[field.name]:
            raise Malformed(f"Fill in “{field.label}” first.")
    return draft._replace(values=args)


class _ActionForm(Form[_Draft]):
    """Asks for a draft's fields. One that opens again with a `fault` shows it until something is changed."""

    def __init__(self, draft: _Draft, fault: str) -> None:
        fields = list(_form_fields(draft))
        super().__init__(draft.title, fields, partial(_filled, draft), in_words(draft.target or draft.action))
        self._refused_values = self.values
        self._first_fault = fault
        self.fault = fault

    def refuse(self, fault: str | Refusal) -> None:
        is_unchanged = self.values == self._refused_values
        super().refuse(fault or (self._first_fault if is_unchanged else ""))

    def typed_work(self) -> list[str]:
        if self._first_fault:
            return [line.value for line in self.query(Line) if line.value]
        return super().typed_work()

    def has_unsaved_work(self) -> bool:
        return bool(self._first_fault) or super().has_unsaved_work()


class Sender(Protocol):
    """The way to a table: a guest's link, or the app's own session."""

    def act(self, verb: str, args: Args, answered: Callable[[Ack], object]) -> None:
        """Send an act, or raise a `Refusal`."""


class Acting:
    def __init__(
        self,
        app: App[None],
        link: Sender,
        view: Callable[[], SeatView],
        answered: Callable[[str], object],
        refused: Callable[[str], object],
    ) -> None:
        """`answered` is given the reply to an act that counted, and `refused` why one did not."""
        self._app = app
        self._link = link
        self._view = view
        self._answered = answered
        self._refused = refused
        self._split: Split | None = None
        """The last points shared out. A challenge's secret Stats wait here for its commit."""

    def begin(self, action: Action, target: Target | None = None) -> None:
        if action.barred:
            self._refused(action.barred)
        elif target:
            self._ask_points(_Draft(action, target))
        elif action.targets:
            items = [
                Item(target.title, _Draft(action, target), in_words(target)) for target in action.targets
            ]
            self._app.push_screen(Menu(action.title, items), self._ask_points)
        else:
            self._ask_points(_Draft(action))

    def _ask_points(self, draft: _Draft | None, fault: str = "") -> None:
        if draft is None:
            return
        share = draft.action.share
        if share is None:
            self._ask_fields(draft)
            return

        def take(split: Split | None) -> None:
            if split:
                self._split = split
                self._ask_fields(draft._replace(points=split.args(share)))

        dialog = ShareDialog(draft.title, draft.action.note, share, self._split)
        dialog.fault = fault
        self._app.push_screen(dialog, take)

    def _ask_fields(self, draft: _Draft, fault: str = "") -> None:
        if draft.fields:
            self._app.push_screen(_ActionForm(draft, fault), self._confirm)
        else:
            self._confirm(draft)

    def _confirm(self, draft: _Draft | None) -> None:
        if draft is None:
            return

        def send_if(agreed: bool | None) -> None:
            if agreed:
                self._send(draft)

        if draft.action.confirm:
            self._app.push_screen(Confirm(draft.title, draft.action.confirm), send_if)
        else:
            self._send(draft)

    def _send(self, draft: _Draft) -> None:
        try:
            self._check_still_offered(draft)
            self._link.act(draft.action.verb, draft.args, partial(self._take_answer, draft))
        except Refusal as refusal:
            self._try_again(draft, str(refusal))

    def _check_still_offered(self, draft: _Draft) -> None:
        """Refuse an action that went while its dialog was open. Others' talk meanwhile does not spoil it."""
        now = next((action for action in all_actions(self._view()) if is_same(action, draft.action)), None)
        if now is None or (draft.target and all(target.args != draft.target.args for target in now.targets)):
            raise Refusal(_GONE)
        if now.barred:
            raise Refusal(now.barred)

    def _take_answer(self, draft: _Draft, ack: Ack) -> None:
        if ack.ok:
            self._answered(ack.text)
        else:
            self._try_again(draft, ack.refused or ack.stale)

    def _try_again(self, draft: _Draft, fault: str) -> None:
        """Say why an act did not count, in its last dialog if it had one, so that nothing typed is lost."""
        if draft.fields:
            self._ask_fields(draft, fault)
        elif draft.action.share:
            self._ask_points(draft, fault)
        else:
            self._refused(fault)
