"""A split of Magic Points that is being made and is not yet announced."""

from collections.abc import Iterable

from engine.astral.content import STATS, Preset, Rules, Stat
from engine.astral.duel.builds import fault_in, fitted
from engine.astral.state import Stats, Wizard
from engine.core.commands.kinds import MAX_NUMBER
from tui.astral.number import with_digit


class Allocator:
    """`fixed` Stats are announced already. In the `opening` step only two Stats are set."""

    def __init__(
        self, wizard: Wizard, rules: Rules, presets: Iterable[Preset], fixed: Stats, opening: bool
    ) -> None:
        self.wizard, self.rules, self.fixed, self.opening = wizard, rules, fixed, opening
        self.presets = list(presets)
        if wizard.last_build:
            about = "As in your last duel, scaled to the Magic Points you have now."
            self.presets.insert(0, Preset("Last build", about, wizard.last_build, wizard.last_announced))
        self.free = [stat for stat in STATS if stat not in fixed]
        self.stats: Stats = {}
        self.selected: Stat = "technique" if opening else self.free[0]
        self.preset: int | None = None
        self._typing = False
        self.use_preset(0)

    @property
    def left(self) -> int:
        return self.wizard.magic - sum(self.stats.values())

    @property
    def fault(self) -> str:
        return fault_in(self.stats, self.wizard.magic, self.rules)

    @property
    def announcement(self) -> Stats:
        return {stat: self.stats[stat] for stat in self.free if stat in self.stats}

    def use_preset(self, index: int) -> None:
        self.preset, self._typing = index % len(self.presets), False
        preset = self.presets[self.preset]
        self.stats = fitted(preset.shares, self.wizard.magic, self.fixed, self.rules)
        if self.opening:
            self.stats = {stat: self.stats[stat] for stat in ("technique", preset.announces)}

    def use(self, stats: Stats) -> None:
        self.stats, self.preset, self._typing = dict(stats), None, False

    def select(self, stat: Stat) -> None:
        if stat in self.free:
            self.selected, self._typing = stat, False

    def move(self, by: int) -> None:
        self.select(self.free[(self.free.index(self.selected) + by) % len(self.free)])

    def put(self, points: int) -> None:
        if self.selected not in self.stats:
            # Setting a third Stat in the opening announces it in place of the second.
            self.stats = {"technique": self.stats["technique"]}
        self.stats[self.selected] = max(0, min(points, MAX_NUMBER))
        self.preset, self._typing = None, False

    def _points(self) -> int:
        return self.stats.get(self.selected, sum(self.stats.values()) - self.stats["technique"])

    def nudge(self, by: int) -> None:
        self.put(self._points() + by)

    def digit(self, digit: int) -> None:
        self.put(with_digit(self._points(), digit, self._typing))
        self._typing = True

    def take_rest(self) -> None:
        self.put(self._points())
        self.nudge(self.left - sum(self.rules.least(stat) for stat in STATS if stat not in self.stats))
