"""The keys that work now. A screen's bindings are its one table of keys, for the bar, help and palette.

Textual's `Footer` mounts a widget for each key, again whenever one changes, and cannot wrap.
"""

from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode

from tui.widgets.canvas import Painted
from tui.widgets.paint import KEY, MUTED, clickable, lines, text


def key(keys: str, action: str, label: str = "", about: str = "", shown: str | None = None) -> Binding:
    """Declares a key. With a `label` it is in the key bar; with `about`, in help and the palette."""
    return Binding(keys, action, label, show=bool(label), key_display=shown, tooltip=about)


class Key(NamedTuple):
    shown: str
    action: str
    label: str
    about: str


_SHORT_NAMES = {"escape": "esc", "delete": "del", "asterisk": "*"}

_LEAST_NEEDED = ("exchange", "palette", "share_table")
"""Actions that leave the bar, in this order, if that saves a row of the screen."""
_LAST_KEYS = ("u", "U", "esc", "&", "^p", "?")
"""The keys that many screens share. They end every bar in this order, so that the eye knows where to look."""
_GAPS = (3, 2)
"""The columns between keys, which close up if that saves a row."""


def keys_of(screen: DOMNode) -> list[Key]:
    """The keys that work on a screen now: its own first, then those that it inherits."""
    return [entry for entry in _declared_keys(type(screen).__mro__) if _is_allowed(screen, entry.action)]


@cache
def _declared_keys(screen_classes: tuple[type, ...]) -> list[Key]:
    """A key for each action that these classes bind, but for keys that an earlier class has taken."""
    by_action: dict[str, Key] = {}
    overridden: set[str] = set()
    for screen_class in screen_classes:
        bindings = _bindings_declared_by(screen_class)
        for binding in bindings:
            name = _first_key(binding)
            if name not in overridden:
                shown = binding.key_display or _SHORT_NAMES.get(name, name)
                entry = Key(shown, binding.action, binding.description, binding.tooltip)
                by_action.setdefault(binding.action, entry)
        overridden.update(_first_key(binding) for binding in bindings)
    return list(by_action.values())


def _bindings_declared_by(screen_class: type) -> list[Binding]:
    # Textual's own keys, such as Tab, go without saying.
    if not screen_class.__module__.startswith("tui."):
        return []
    return list(vars(screen_class).get("BINDINGS", ()))


def _first_key(binding: Binding) -> str:
    return binding.key.split(",")[0]


def _is_allowed(screen: DOMNode, action: str) -> bool:
    """Asks the screen about an action, which is spelled as `undo` or as `send('undo')`."""
    name, _, rest = action.partition("(")
    parameters = (rest[1:].removesuffix("')"),) if rest.startswith("'") else ()
    return bool(screen.check_action(name, parameters))


def _hint(entry: Key) -> Content:
    action = entry.action if entry.action.startswith("app.") else f"screen.{entry.action}"
    return clickable(text((entry.shown, KEY), (f" {entry.label}", MUTED)), action)


def _width_of(entry: Key) -> int:
    return cell_len(f"{entry.shown} {entry.label}")


class _Layout(NamedTuple):
    rows: list[list[Key]]
    gap: int


def _wrap_keys(keys: list[Key], width: int, gap: int) -> _Layout:
    """Shares the keys out among rows."""
    rows: list[list[Key]] = [[]]
    used = 0
    for entry in keys:
        if used + gap + _width_of(entry) > width:
            rows.append([])
            used = 0
        if rows[-1]:
            used += gap
        used += _width_of(entry)
        rows[-1].append(entry)
    return _Layout(rows, gap)


def _paint_row(keys: list[Key], width: int, gap: int) -> Content:
    """Paints the keys from the left, but for help, which stands at the right."""
    row = Content(" " * gap).join(_hint(entry) for entry in keys if entry.action != "help")
    if keys and keys[-1].action == "help":
        return text(row, " " * (width - row.cell_length - _width_of(keys[-1])), _hint(keys[-1]))
    return row


def _in_order(keys: tuple[Key, ...], main_keys: tuple[str, ...]) -> list[Key]:
    """Puts first the key that answers a refusal, then the main keys, and last those that screens share."""
    first_keys = ("^o", *main_keys)

    def place(entry: Key) -> int:
        if entry.shown in first_keys:
            return first_keys.index(entry.shown) - len(first_keys)
        if entry.shown in _LAST_KEYS:
            return _LAST_KEYS.index(entry.shown) + 1
        return 0

    return sorted(keys, key=place)


@lru_cache(maxsize=64)
def _fewest_rows(keys: tuple[Key, ...], main_keys: tuple[str, ...], width: int) -> list[Content]:
    ordered = _in_order(keys, main_keys)
    layouts = []
    for count in range(len(_LEAST_NEEDED) + 1):
        kept = [entry for entry in ordered if entry.action not in _LEAST_NEEDED[:count]]
        layouts += [_wrap_keys(kept, width, gap) for gap in _GAPS]
    best = min(layouts, key=lambda layout: len(layout.rows))
    return [_paint_row(row, width, best.gap) for row in best.rows]


class KeyBar(Painted):
    def __init__(
        self, left_out: Callable[[], Collection[str]] = tuple, main_keys: tuple[str, ...] = ("enter",)
    ) -> None:
        """`left_out` gives the actions that are not to be shown just now. The `main_keys` lead the bar."""
        super().__init__(self._paint_keys)
        self._left_out = left_out
        self._main_keys = main_keys

    def _paint_keys(self, width: int) -> Content:
        left_out = self._left_out()
        screen = self.screen
        labelled = (entry for entry in _declared_keys(type(screen).__mro__) if entry.label)
        keys = [
            entry for entry in labelled if entry.action not in left_out and _is_allowed(screen, entry.action)
        ]
        rows = _fewest_rows(tuple(keys), self._main_keys, width)
        if not screen.is_active:
            # Under a dialog the keys do not work, and the dialog shows its own.
            return lines([" "] * len(rows))
        return lines(rows)
