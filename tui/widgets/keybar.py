"""The keys that work now. A screen's bindings are its one table of keys, for the bar, help and palette."""

from functools import lru_cache
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from tui.widgets.canvas import Painted
from tui.widgets.paint import KEY, clickable, lines, text


def key(keys: str, action: str, label: str = "", about: str = "", shown: str | None = None) -> Binding:
    """With a `label` it is in the key bar; with `about`, in help and the palette."""
    return Binding(keys, action, label, show=bool(label), key_display=shown, tooltip=about)


class Key(NamedTuple):
    shown: str
    action: str
    label: str
    about: str


_SHOWN = {"escape": "esc", "delete": "del"}


def keys_of(screen: Screen[Any]) -> list[Key]:
    """The page's own keys first, then those that it inherits."""
    found: dict[str, Key] = {}
    taken: set[str] = set()
    for kind in type(screen).__mro__:
        bindings = vars(kind).get("BINDINGS", ()) if kind.__module__.startswith("tui.") else ()
        for binding in bindings:
            first = binding.key.split(",")[0]
            name, _, argument = binding.action.partition("(")
            parameters = (argument[1:-2],) if argument.startswith("'") else ()
            if first not in taken and screen.check_action(name, parameters):
                shown = binding.key_display or _SHOWN.get(first, first)
                found.setdefault(
                    binding.action, Key(shown, binding.action, binding.description, binding.tooltip)
                )
        taken |= {binding.key.split(",")[0] for binding in bindings}
    return list(found.values())


@lru_cache(maxsize=64)
def _rows(keys: tuple[Key, ...], width: int) -> list[Content]:
    rows = [Content()]
    for one in keys:
        action = one.action if one.action.startswith("app.") else f"screen.{one.action}"
        hint = clickable(text((one.shown, KEY), f" {one.label}"), action)
        if rows[-1].cell_length + 2 + hint.cell_length > width:
            rows.append(Content())
        rows[-1] = text(rows[-1], "  " if rows[-1].plain else "", hint)
    return rows


def _fitted(keys: tuple[Key, ...], width: int) -> list[Content]:
    """The keys that are needed least are not worth a row of the screen."""
    spared: tuple[list[str], ...] = (
        [],
        ["command"],
        ["command", "exchange"],
        ["command", "exchange", "palette"],
    )
    return min((_rows(tuple(one for one in keys if one.action not in out), width) for out in spared), key=len)


class KeyBar(Painted):
    def __init__(self) -> None:
        super().__init__(self._keys)

    def _keys(self, width: int) -> Content:
        spare = getattr(self.screen, "spare_keys", ())
        rows = _fitted(
            tuple(one for one in keys_of(self.screen) if one.label and one.action not in spare), width
        )
        # Under a dialog they do not work, and the dialog shows its own.
        return lines(rows if self.screen.is_active else [" "] * len(rows))
