"""Shares points out among parts, as for a wizard's Stats."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.core.seat_view import Args, Part, Share
from tui.art.parts import ACT_HERE, LABEL, SUM, bar, chip
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.number import NUMBER_KEYS, with_digit
from tui.widgets.paint import cell, left_and_right, lines, text

_BAR_COLORS = ("$secondary", "$warning", "$primary", "$success")
_BAR_WIDTH = 36


class Split(NamedTuple):
    """The points of every part, and which of those to pick among is picked."""

    points: dict[str, int]
    pick: str = ""

    def fits(self, share: Share) -> bool:
        """Say whether this split is one that could be made of `share`."""
        if list(self.points) != [part.name for part in share.parts]:
            return False
        keeps_fixed = all(self.points[part.name] == part.value for part in share.parts if part.fixed)
        return keeps_fixed and sum(self.points.values()) == share.total

    def args(self, share: Share) -> Args:
        """Give what is to be sent. A part that was not picked stays a secret."""
        free = [part.name for part in share.parts if not part.fixed]
        sent = [name for name in free if name == self.pick or name not in share.pick_one]
        return {name: str(self.points[name]) for name in sent}


class ShareDialog(Dialog[Split]):
    BINDINGS = [
        key("enter", "done", "OK"),
        key("down,tab", "move(1)", "select", shown="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        *NUMBER_KEYS,
        key("space", "rest", "the rest"),
        key("a", "pick", "announce this"),
        key("p", "preset", "preset"),
    ]

    def __init__(self, heading: str, about: str, share: Share, earlier: Split | None) -> None:
        """Start from the `earlier` split if that still fits, and else from the first preset."""
        super().__init__(heading)
        self._about = about
        self._share = share
        self._free = [part for part in share.parts if not part.fixed]
        self._selected = self._free[0]
        self._is_typing = False
        self._preset: int | None = None
        self._points = {part.name: part.value for part in share.parts}
        self._pick = share.pick_one[0] if share.pick_one else ""
        if earlier and earlier.fits(share):
            self._points = dict(earlier.points)
            self._pick = earlier.pick or self._pick
        elif share.presets:
            self._use_preset(0)

    @property
    def _left(self) -> int:
        return self._share.total - sum(self._points.values())

    def body(self) -> ComposeResult:
        yield Painted(self._paint)

    def _paint(self, width: int) -> Content:
        left = f"{self._left} left" if self._left >= 0 else f"{-self._left} too many"
        count = text((f"{self._share.total} points · ", SUM), (left, "bold $warning" if self._left else SUM))
        rows = [left_and_right((self._about, LABEL), count, width), text()]
        for index, part in enumerate(self._share.parts):
            rows.append(self._row(part, _BAR_COLORS[index % len(_BAR_COLORS)]))
        if self._preset is None:
            return lines([*rows, "", ("Your own split", "bold")])
        preset = self._share.presets[self._preset]
        return lines([*rows, "", text((preset.title, "bold"), "  ", (preset.about, LABEL))])

    def _row(self, part: Part, color: str) -> Content:
        points = self._points[part.name]
        is_selected = part == self._selected
        standing = text()
        if part.fixed:
            standing = text(("announced already", SUM))
        elif part.name in self._share.pick_one and part.name != self._pick:
            standing = text(("secret for now", SUM))
        elif self._share.pick_one:
            standing = chip("announced", ACT_HERE)
        return text(
            ("› " if is_selected else "  ", f"bold {ACT_HERE}"),
            cell((part.label, f"bold {ACT_HERE}" if is_selected else LABEL), 10),
            cell((str(points), f"bold {color}"), 4, right=True),
            "  ",
            bar(points, self._share.total, _BAR_WIDTH, color),
            "  ",
            standing,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick":
            return bool(self._share.pick_one)
        if action == "preset":
            return bool(self._share.presets)
        return super().check_action(action, parameters)

    def _use_preset(self, index: int) -> None:
        self._preset = index % len(self._share.presets)
        preset = self._share.presets[self._preset]
        self._points = {part.name: preset.points[part.name] for part in self._share.parts}
        self._is_typing = False
        if preset.pick in self._share.pick_one:
            self._pick = preset.pick

    def _set_points(self, points: int) -> None:
        self._points[self._selected.name] = max(0, min(points, self._share.total))
        self._preset = None
        self._is_typing = False
        self.refuse("")

    def action_preset(self) -> None:
        self._use_preset(0 if self._preset is None else self._preset + 1)
        self.refuse("")

    def action_move(self, by: int) -> None:
        self._selected = self._free[(self._free.index(self._selected) + by) % len(self._free)]
        self._is_typing = False
        self.repaint()

    def action_nudge(self, by: int) -> None:
        self._set_points(self._points[self._selected.name] + by)

    def action_digit(self, digit: int) -> None:
        self._set_points(with_digit(self._points[self._selected.name], digit, self._is_typing))
        self._is_typing = True

    def action_rest(self) -> None:
        self.action_nudge(self._left)

    def action_pick(self) -> None:
        if self._selected.name in self._share.pick_one:
            self._pick = self._selected.name
            self.repaint()

    def action_done(self) -> None:
        too_low = [part for part in self._free if self._points[part.name] < part.least]
        if too_low:
            self.refuse(f"{too_low[0].label} must be at least {too_low[0].least}.")
        elif self._left:
            self.refuse(f"Share out exactly {self._share.total}. Press space to settle it on this row.")
        else:
            self.close(Split(self._points, self._pick))
