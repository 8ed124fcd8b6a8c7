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
    """Return the exact distribution of an expression. This raises `NoOdds` if that is out of reach."""
    return _Calculation().spread(expression)


def known_mean(expression: Expression) -> Fraction | None:
    """Return the mean of an expression, or None if it has no exact odds."""
    try:
        return spread_of(expression).mean
    except NoOdds:
        return None


def _negated(spread: Spread) -> Spread:
    runs = tuple(Run(-run.step, run.one_in) for run in spread.runs)
    return Spread(-spread.high, spread.weights[::-1], runs)


def _from_ways(ways: Mapping[int, int], runs: tuple[Run, ...] = ()) -> Spread:
    """Make a spread from the number of ways to reach each total."""
    low = min(ways)
    high = max(ways)
    if high - low >= MAX_TOTALS:
        raise TooLarge
    return Spread(low, [ways.get(total, 0) for total in range(low, high + 1)], runs)


class _Calculation:
    """The working out of one expression, which counts its cost as it goes."""

    def __init__(self) -> None:
        self.work = 0

    def spend(self, work: int, totals: int = 0) -> None:
        """Charge for a step before it is taken. `totals` is how many its result will have."""
        self.work += work
        if self.work > MAX_WORK or totals > MAX_TOTALS:
            raise TooLarge

    def spread(self, expression: Expression) -> Spread:
        match expression:
            case int():
                return Spread(expression, [1])
            case Pool():
                if expression.keep:
                    return self.keep_dice(expression)
                return self.add_dice(Spread(0, [1]), expression)
            case Negation(of):
                return _negated(self.spread(of))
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
            return _negated(self.add(_negated(total), term.of))
        if isinstance(term, Pool) and not term.keep:
            return self.add_dice(total, term)
        return self.convolve(total, self.spread(term))

    def add_dice(self, total: Spread, pool: Pool) -> Spread:
        """Add a pool by running sums, which takes one pass for each die, however many sides it has."""
        # The top face of an exploding die belongs to its run.
        faces = pool.sides - 1 if pool.explodes else pool.sides
        width = len(total.weights) + pool.count * (faces - 1)
        self.spend(pool.count * (len(total.weights) + width), width)
        weights = total.weights
        margin = [0] * (faces - 1)
        for _ in range(pool.count):
            sums = list(accumulate(margin + weights + margin, initial=0))
            weights = list(map(sub, sums[faces:], sums))
        runs = (Run(pool.sides, pool.sides),) * pool.count if pool.explodes else ()
        return Spread(total.low + pool.count, weights, total.runs + runs)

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
        return _from_ways(self.pairs(left, right, add), left.runs + right.runs)

    def multiply(self, left: Spread, right: Spread) -> Spread:
        if right.runs:
            left, right = right, left
        if left.runs and (right.runs or right.low != right.high):
            raise NoOdds("Exploding dice times other dice can be rolled, but have no exact odds here.")
        runs = tuple(Run(run.step * right.low, run.one_in) for run in left.runs if right.low)
        return _from_ways(self.pairs(left, right, mul), runs)

    def divide(self, spread: Spread, divisor: int) -> Spread:
        """Divide a spread. Each run splits into whole laps that divide evenly, and a finite remainder."""
        finite = Spread(spread.low, spread.weights)
        runs = []
        for step, one_in in spread.runs:
            lap = divisor // gcd(step, divisor)
            if lap * len(spread.runs) * log10(one_in) > MAX_DIGITS / 10:
                raise TooLarge
            remainder = _from_ways({step * taken: one_in ** (lap - taken) for taken in range(lap)})
            finite = self.convolve(finite, remainder)
            runs.append(Run(step * lap // divisor, one_in**lap))
        return _from_ways(self.pairs(finite, Spread(divisor, [1]), floordiv), tuple(runs))

    def keep_dice(self, pool: Pool) -> Spread:
        """Work out a pool of which only the highest or lowest dice count."""
        if pool.explodes:
            raise NoOdds("Keeping some of several exploding dice can be rolled, but has no exact odds here.")
        keep = abs(pool.keep)
        sides = pool.sides
        dealing = sides * sides * (keep - 1) * keep * (keep + 4) // 6
        self.spend(dealing + sides * keep * keep * (5 + pool.count // 10), keep * sides)
        ways = _ways_of_keeping(pool)
        return _with_explosion(ways, sides) if pool.kept_explodes else _from_ways(ways)


def _ways_of_keeping(pool: Pool) -> Counter[int]:
    """Count the ways to each total by dealing out the faces from the best down, until enough are kept."""
    keep = abs(pool.keep)
    ways: Counter[int] = Counter()
    # dealt[n] has the ways to each total in which just n dice show a better face than the current one.
    dealt: list[Counter[int]] = [Counter() for _ in range(keep)]
    dealt[0][0] = 1
    for worse_faces in reversed(range(pool.sides)):
        face = worse_faces + 1 if pool.keep > 0 else pool.sides - worse_faces
        for taken in reversed(range(keep)):
            free = pool.count - taken
            wanted = keep - taken
            # Of the free dice, either enough show this face to finish, or too few, and the deal goes on.
            choices = [comb(free, showing) for showing in range(wanted)]
            too_few = sum(choice * worse_faces ** (free - showing) for showing, choice in enumerate(choices))
            enough = (worse_faces + 1) ** free - too_few
            for total, count in dealt[taken].items():
                ways[total + face * wanted] += count * enough
                for showing in range(1, wanted):
                    dealt[taken + showing][total + face * showing] += count * choices[showing]
    return ways


def _with_explosion(ways: Mapping[int, int], sides: int) -> Spread:
    """Make the spread of one kept die that then explodes, from the ways that it shows each face.

    Only the top face starts a run. Giving every face one, and taking it back from the others with
    negative weights, keeps the spread a plain sum.
    """
    weights = {}
    for face, count in ways.items():
        if face != sides:
            weights[face] = count * sides
            weights[face + sides] = ways[sides] - count
    return _from_ways(weights, (Run(sides, sides),))
