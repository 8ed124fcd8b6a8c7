"""Works out the spread of an expression, refusing beforehand any step that would stall."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd, log10
from operator import floordiv, mul, sub

from engine.dice.exact.budget import Budget, from_ways
from engine.dice.exact.chains import Tail
from engine.dice.exact.explosions import Run
from engine.dice.exact.pool_odds import PoolOdds
from engine.dice.exact.series import better_of, mixture, split_for_division
from engine.dice.pool import Pool
from engine.dice.spread import MAX_DIGITS, NoOdds, Spread, TooLarge
from engine.dice.tree import Expression, Group, Negation, Product, Quotient, RolledCount, Rounded, Sum, bounds

_WORK_TO_MIX_A_TOTAL = 120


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
    runs = tuple(run.times(-1) for run in spread.runs)
    return Spread(-spread.high, spread.weights[::-1], runs)


class _Calculation(Budget):
    """The working out of one expression."""

    def spread(self, expression: Expression) -> Spread:
        match expression:
            case int():
                return Spread(expression, [1])
            case Pool():
                if expression.keep or expression.modifiers:
                    return PoolOdds(expression, self).spread()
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
            case Rounded(of, divisor, up):
                if up:
                    return _negated(self.divide(_negated(self.spread(of)), divisor))
                return self.divide(self.spread(of), divisor)
            case Group(members, keep):
                return self.keep_rolls([self.spread(member) for member in members], keep)
            case RolledCount():
                return self.mix_counts(expression)

    def mix_counts(self, dice: RolledCount) -> Spread:
        """Work out dice whose number is rolled, as a mixture of each number that there could be."""
        counts = self.spread(dice.count).ways()
        pools = [(Fraction(ways), dice.with_count(count)) for count, ways in counts]
        ends = [bounds(pool) for _, pool in pools]
        self.foresee(_WORK_TO_MIX_A_TOTAL * sum(most - least for least, most in ends))
        return mixture([(ways, self.spread(pool)) for ways, pool in pools], self)

    def add(self, total: Spread, term: Expression) -> Spread:
        if isinstance(term, Negation):
            return _negated(self.add(_negated(total), term.of))
        if isinstance(term, Pool) and not (term.keep or term.modifiers):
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

    def multiply(self, left: Spread, right: Spread) -> Spread:
        if right.runs:
            left, right = right, left
        if left.runs and (right.runs or right.low != right.high):
            raise NoOdds("Exploding dice times other dice can be rolled, but have no exact odds here.")
        runs = tuple(run.times(right.low) for run in left.runs if right.low)
        return from_ways(self.pairs(left, right, mul), runs)

    def divide(self, spread: Spread, divisor: int) -> Spread:
        """Divide a spread. Each tail splits into whole laps that divide evenly, and a finite remainder."""
        finite = Spread(spread.low, spread.weights)
        tails = []
        for tail in spread.runs:
            remainder, laps = self.split(tail, divisor, len(spread.runs))
            finite = self.convolve(finite, remainder)
            tails.append(laps)
        return from_ways(self.pairs(finite, Spread(divisor, [1]), floordiv), tuple(tails))

    def split(self, tail: Tail, divisor: int, tails_in_all: int) -> tuple[Spread, Tail]:
        if isinstance(tail, Run):
            step, one_in = tail
            lap = divisor // gcd(step, divisor)
            if lap * tails_in_all > MAX_DIGITS / 10 / log10(one_in):
                raise TooLarge
            remainder = from_ways({step * taken: one_in ** (lap - taken) for taken in range(lap)})
            return remainder, Run(step * lap // divisor, one_in**lap)
        if tail.step > 0:
            return split_for_division(tail, divisor, self)
        remainder, laps = split_for_division(tail.times(-1), divisor, self)
        return _negated(remainder), laps.times(-1)

    def keep_rolls(self, rolls: list[Spread], keep: int) -> Spread:
        """Work out a group of which only the highest or lowest rolls count."""
        if abs(keep) == 1:
            best = rolls[0]
            for roll in rolls[1:]:
                best = better_of(best, roll, keep > 0, self)
            return best
        if any(roll.runs for roll in rolls):
            raise NoOdds(
                "Keeping several exploding rolls in braces can be rolled, but has no exact odds here."
            )
        ways_by_kept: Counter[tuple[int, ...]] = Counter({(): 1})
        for roll in rolls:
            totals = roll.ways()
            self.spend((10 + abs(keep)) * len(ways_by_kept) * len(totals))
            before, ways_by_kept = ways_by_kept, Counter()
            for kept, so_far in before.items():
                for total, ways in totals:
                    best_first = sorted((*kept, total), reverse=keep > 0)
                    ways_by_kept[tuple(best_first[: abs(keep)])] += so_far * ways
        ways_by_total: Counter[int] = Counter()
        for kept, ways in ways_by_kept.items():
            ways_by_total[sum(kept)] += ways
        return from_ways(ways_by_total)
