"""Works out the spread of an expression, refusing beforehand any step that would stall."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, gcd, log10
from operator import add, floordiv, mul, sub

from engine.dice.explosions import Run
from engine.dice.expression import Expression, Negation, Pool, Product, Quotient, Sum
from engine.dice.spread import MAX_DIGITS, MAX_TOTALS, MAX_WORK, NoOdds, Spread, TooLarge


@lru_cache(maxsize=64)
def spread_of(expression: Expression) -> Spread:
    return _Reckoning().spread(expression)


def known_mean(expression: Expression) -> Fraction | None:
    try:
        return spread_of(expression).mean
    except NoOdds:
        return None


def _mirrored(spread: Spread) -> Spread:
    runs = tuple(Run(-run.step, run.one_in) for run in spread.runs)
    return Spread(-spread.high, spread.weights[::-1], runs)


def _gathered(ways: Mapping[int, int], runs: tuple[Run, ...] = ()) -> Spread:
    low, high = min(ways), max(ways)
    if high - low >= MAX_TOTALS:
        raise TooLarge
    return Spread(low, [ways.get(total, 0) for total in range(low, high + 1)], runs)


class _Reckoning:
    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int, totals: int = 0) -> None:
        self.work += work
        if self.work > MAX_WORK or totals > MAX_TOTALS:
            raise TooLarge

    def spread(self, expression: Expression) -> Spread:
        match expression:
            case int():
                return Spread(expression, [1])
            case Pool():
                return self.kept(expression) if expression.keep else self.add(Spread(0, [1]), expression)
            case Negation(of):
                return _mirrored(self.spread(of))
            case Sum(terms):
                total = Spread(0, [1])
                for term in terms:
                    total = self.add(total, term)
                return total
            case Product(left, right):
                return self.multiply(self.spread(left), self.spread(right))
            case Quotient(of, divisor):
                return self.divide(self.spread(of), divisor)

    def add(self, total: Spread, term: Expression) -> Spread:
        if isinstance(term, Negation):
            return _mirrored(self.add(_mirrored(total), term.of))
        if isinstance(term, Pool) and not term.keep:
            return self.add_dice(total, term)
        return self.convolve(total, self.spread(term))

    def add_dice(self, total: Spread, pool: Pool) -> Spread:
        """By running sums: one pass for each die, however many sides it has."""
        faces = pool.sides - pool.explodes
        width = len(total.weights) + pool.count * (faces - 1)
        self.spend(pool.count * (len(total.weights) + width), width)
        weights, margin = total.weights, [0] * (faces - 1)
        for _ in range(pool.count):
            sums = list(accumulate(margin + weights + margin, initial=0))
            weights = list(map(sub, sums[faces:], sums))
        runs = (Run(pool.sides, pool.sides),) * pool.count if pool.explodes else ()
        return Spread(total.low + pool.count, weights, total.runs + runs)

    def pairs(self, left: Spread, right: Spread, join: Callable[[int, int], int]) -> Counter[int]:
        first, second = left.ways(), right.ways()
        self.spend(3 * len(first) * len(second) + len(left.weights) + len(right.weights))
        ways: Counter[int] = Counter()
        for one, its_ways in first:
            for other, other_ways in second:
                ways[join(one, other)] += its_ways * other_ways
        return ways

    def convolve(self, left: Spread, right: Spread) -> Spread:
        return _gathered(self.pairs(left, right, add), left.runs + right.runs)

    def multiply(self, left: Spread, right: Spread) -> Spread:
        if right.runs:
            left, right = right, left
        if left.runs and (right.runs or right.low != right.high):
            raise NoOdds("Exploding dice times other dice can be rolled, but have no exact odds here.")
        runs = tuple(Run(run.step * right.low, run.one_in) for run in left.runs if right.low)
        return _gathered(self.pairs(left, right, mul), runs)

    def divide(self, spread: Spread, divisor: int) -> Spread:
        """Each run splits into whole laps that divide evenly, and a finite remainder."""
        finite, runs = Spread(spread.low, spread.weights), []
        for step, one_in in spread.runs:
            lap = divisor // gcd(step, divisor)
            if lap * len(spread.runs) * log10(one_in) > MAX_DIGITS / 10:
                raise TooLarge
            finite = self.convolve(finite, _gathered({step * n: one_in ** (lap - n) for n in range(lap)}))
            runs.append(Run(step * lap // divisor, one_in**lap))
        return _gathered(self.pairs(finite, Spread(divisor, [1]), floordiv), tuple(runs))

    def kept(self, pool: Pool) -> Spread:
        """Deal out the faces from the best down, until enough dice are kept."""
        if pool.explodes:
            raise NoOdds("Keeping some of several exploding dice can be rolled, but has no exact odds here.")
        keep, sides = abs(pool.keep), pool.sides
        dealing = sides * sides * (keep - 1) * keep * (keep + 4) // 6
        self.spend(dealing + sides * keep * keep * (5 + pool.count // 10), keep * sides)
        ways: Counter[int] = Counter()
        dealt: list[Counter[int]] = [Counter() for _ in range(keep)]
        dealt[0][0] = 1
        for worse in reversed(range(sides)):
            face = worse + 1 if pool.keep > 0 else sides - worse
            for taken in reversed(range(keep)):
                free, wanted = pool.count - taken, keep - taken
                choices = [comb(free, showing) for showing in range(wanted)]
                too_few = sum(choice * worse ** (free - showing) for showing, choice in enumerate(choices))
                enough = (worse + 1) ** free - too_few
                for total, its_ways in dealt[taken].items():
                    ways[total + face * wanted] += its_ways * enough
                    for showing in range(1, wanted):
                        dealt[taken + showing][total + face * showing] += its_ways * choices[showing]
        if not pool.kept_explodes:
            return _gathered(ways)
        # Only the top face starts a run. Giving every face one, and taking it back from the others
        # with negative weights, keeps the spread a plain sum.
        top = ways.pop(sides)
        signed = {face: count * sides for face, count in ways.items()}
        return _gathered(
            signed | {face + sides: top - count for face, count in ways.items()}, (Run(sides, sides),)
        )
