"""A split of Magic Points that is being made and is not yet announced."""

from collections.abc import Iterable

from engine.astral.content import STATS, Preset, Rules, Stat
from engine.astral.duel.builds import build_fault, fitted, presets_for
from engine.astral.state import Stats, Wizard
from engine.core.commands.kinds import MAX_NUMBER
from tui.widgets.number import with_digit


class Allocator:
    """A build under edit. `fixed` Stats are announced already, and the `opening` step sets only two."""

    def __init__(
        self, wizard: Wizard, rules: Rules, presets: Iterable[Preset], fixed: Stats, opening: bool
    ) -> None:
        self.wizard = wizard
        self.rules = rules
        self.fixed = fixed
        self.opening = opening
        self.presets = presets_for(wizard, presets)
        self.free = [stat for stat in STATS if stat not in fixed]
        self.stats: Stats = {}
        self.selected: Stat = "technique" if opening else self.free[0]
        self.preset: int | None = None
        """The index of the preset in use, until a Stat is edited."""
        self._typing = False
        self.use_preset(0)

    @property
    def left(self) -> int:
        return self.wizard.magic - sum(self.stats.values())

    @property
    def fault(self) -> str:
        return build_fault(self.stats, self.wizard.magic, self.rules)

    def use_preset(self, index: int) -> None:
        self.preset = index % len(self.presets)
        self._typing = False
        preset = self.presets[self.preset]
        self.stats = fitted(preset.shares, self.wizard.magic, self.fixed, self.rules)
        if self.opening:
            self.stats = {stat: self.stats[stat] for stat in ("technique", preset.announces)}

    def use(self, stats: Stats) -> None:
        self.stats = dict(stats)
        self.preset = None
        self._typing = False

    def select(self, stat: Stat) -> None:
        if stat in self.free:
            self.selected = stat
            self._typing = False

    def move(self, by: int) -> None:
        index = self.free.index(self.selected) + by
        self.select(self.free[index % len(self.free)])

    def _set_points(self, points: int) -> None:
        if self.selected not in self.stats:
            # Setting a third Stat in the opening announces it in place of the second.
            self.stats = {"technique": self.stats["technique"]}
        self.stats[self.selected] = max(0, min(points, MAX_NUMBER))
        self.preset = None
        self._typing = False

    def _points(self) -> int:
        if self.selected in self.stats:
            return self.stats[self.selected]
        # In the opening, a Stat that is not announced starts with the points of the one it would replace.
        return sum(self.stats.values()) - self.stats["technique"]

    def nudge(self, by: int) -> None:
        self._set_points(self._points() + by)

    def digit(self, digit: int) -> None:
        self._set_points(with_digit(self._points(), digit, self._typing))
        self._typing = True

    def take_rest(self) -> None:
        """Give the selected Stat all the points that the unannounced Stats can spare."""
        self._set_points(self._points())
        kept = sum(self.rules.least(stat) for stat in STATS if stat not in self.stats)
        self.nudge(self.left - kept)
