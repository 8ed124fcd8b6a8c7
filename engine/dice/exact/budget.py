"""The work that the odds of one expression may take, and the sums that all odds are made of."""

from collections import Counter
from collections.abc import Callable, Mapping
from operator import add

from engine.dice.exact.chains import Tail
from engine.dice.spread import MAX_DIGITS, MAX_TOTALS, MAX_WORK, Spread, TooLarge


def from_ways(ways: Mapping[int, int], runs: tuple[Tail, ...] = ()) -> Spread:
    """Make a spread from the number of ways to reach each total."""
    low = min(ways)
    high = max(ways)
    if high - low >= MAX_TOTALS:
        raise TooLarge
    return Spread(low, [ways.get(total, 0) for total in range(low, high + 1)], runs)


class Budget:
    """Counts the cost of a calculation as it goes, and refuses a step that would stall."""

    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int, totals: int = 0) -> None:
        """Charge for a step before it is taken. `totals` is how many its result will have."""
        self.work += work
        if self.work > MAX_WORK or totals > MAX_TOTALS:
            raise TooLarge

    def foresee(self, work: int) -> None:
        """Refuse now if steps that are yet to be charged for will come to too much."""
        if self.work + work > MAX_WORK:
            raise TooLarge

    def spend_on_fractions(self, steps: int, digits: float, totals: int = 0) -> None:
        """Charge for steps with fractions of up to so many digits."""
        if digits > MAX_DIGITS:
            raise TooLarge
        self.spend(steps * round(30 + digits / 10), totals)

    def pairs(self, left: Spread, right: Spread, join: Callable[[int, int], int]) -> Counter[int]:
        """Count the ways to each total that `join` makes of a total from each side."""
        left_ways = left.ways()
        right_ways = right.ways()
        self.spend(3 * len(left_ways) * len(right_ways) + len(left.weights) + len(right.weights))
        ways: Counter[int] = Counter()
        for left_total, left_count in left_ways:
            for right_total, right_count in right_ways:
                ways[join(left_total, right_total)] += left_count * right_count
        return ways

    def convolve(self, left: Spread, right: Spread) -> Spread:
        return from_ways(self.pairs(left, right, add), left.runs + right.runs)
