"""The exact distribution of a total."""

from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from engine.dice.exact.chains import Chains, Tail
from engine.dice.exact.explosions import Run, Runs
from engine.refusal import Malformed

MAX_TOTALS = 100_000
MAX_WORK = 6_000_000
"""The most work for one expression, in additions of whole numbers. 100d100 takes a sixth of it."""
MAX_DIGITS = 3_000
MAX_RUNS = 100


class NoOdds(Malformed):
    """The dice can be rolled, but have no exact odds. Whatever only shows odds must do without them."""


class TooLarge(NoOdds):
    def __init__(self) -> None:
        super().__init__(
            "That is too large for exact odds, though it can be rolled. Odds reach 200d100, "
            f"{MAX_TOTALS:,} possible totals, and less where dice are kept, multiplied or exploding, "
            "or the total wanted is far out of their range."
        )


class Spread:
    """A distribution with `weights[i]` ways to total `low + i`, plus the `runs` of any exploding dice."""

    def __init__(self, low: int, weights: list[int], runs: tuple[Tail, ...] = ()) -> None:
        self.low = low
        self.weights = weights
        self.runs = runs
        self.high = low + len(weights) - 1
        self._known_with_runs: dict[int, Fraction] = {}
        """By target. A card asks for the same few at every turn, and runs are slow to sum."""

    def ways(self) -> list[tuple[int, int]]:
        """List each possible total before any runs, with its number of ways."""
        return [(total, ways) for total, ways in enumerate(self.weights, self.low) if ways]

    @cached_property
    def _ways_from(self) -> list[int]:
        """Item `i` is the number of ways to total `low + i` or more, so the first is all the ways."""
        return list(accumulate(reversed(self.weights), initial=0))[::-1]

    @cached_property
    def _runs(self) -> Runs | Chains:
        runs = [run for run in self.runs if isinstance(run, Run)]
        return Runs(runs) if len(runs) == len(self.runs) else Chains(self.runs)

    @cached_property
    def least(self) -> int | None:
        """The lowest total, or None if there is no end to them."""
        return None if any(run.step < 0 for run in self.runs) else self.low

    @cached_property
    def most(self) -> int | None:
        """The highest total, or None if there is no end to them."""
        return None if any(run.step > 0 for run in self.runs) else self.high

    @cached_property
    def mean(self) -> Fraction:
        finite = Fraction(sum(total * ways for total, ways in self.ways()), self._ways_from[0])
        return finite + sum(run.mean for run in self.runs)

    def at_least(self, target: int) -> Fraction:
        """Return the chance of this total or more. This raises `TooLarge` rather than stall."""
        if self.least is not None and target <= self.least:
            return Fraction(1)
        if self.most is not None and target > self.most:
            return Fraction(0)
        if not self.runs:
            return Fraction(self._ways_from[target - self.low], self._ways_from[0])
        if target not in self._known_with_runs:
            self._known_with_runs[target] = self._at_least_with_runs(target)
        return self._known_with_runs[target]

    def _at_least_with_runs(self, target: int) -> Fraction:
        self._refuse_if_too_costly(target)
        reached = sum((ways * self._runs.reach(total - target) for total, ways in self.ways()), Fraction(0))
        return reached / self._ways_from[0]

    def _refuse_if_too_costly(self, target: int) -> None:
        if len(self.runs) > MAX_RUNS:
            raise TooLarge
        distance = max(target - self.low, self.high - target) + max(abs(run.step) for run in self.runs)
        if distance > MAX_WORK:
            raise TooLarge
        digits = self._runs.digits(distance)
        # A step with fractions costs some forty additions, and a histogram some sixty sums.
        steps = self._runs.steps(distance) + len(self.weights) * 60
        if digits > MAX_DIGITS or steps * 40 * (1 + digits / 300) > MAX_WORK:
            raise TooLarge
