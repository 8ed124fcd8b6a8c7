"""Mixes, compares and divides spreads that have no highest total.

As a power series, a spread is its weights divided by one polynomial for each tail: 1 - x**6/6 for the run of
a d6. The results here have that form too. Their tails are known beforehand, and multiplying the first
chances by those tails' polynomials leaves the weights, of which some may be negative.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm
from operator import mul

from engine.dice.exact.budget import Budget
from engine.dice.exact.chains import Tail, chance_to_stop, digits_a_point, tail_of
from engine.dice.exact.explosions import Run
from engine.dice.spread import NoOdds, Spread


def mixture(parts: Sequence[tuple[Fraction, Spread]], budget: Budget) -> Spread:
    """Return the spread of picking one of several, in proportion to their chances. No tail may fall."""
    tails: Counter[Tail] = Counter()
    for _, spread in parts:
        tails |= Counter(spread.runs)
    low = min(spread.low for _, spread in parts)
    mixed: list[Fraction] = []
    for chance, spread in parts:
        lacking = list((tails - Counter(spread.runs)).elements())
        length = len(spread.weights) + sum(tail.step for tail in lacking)
        all_ways = sum(spread.weights)
        digits = all_ways.bit_length() / 3 + _digits_of(lacking)
        budget.spend_on_fractions(length * (4 + _moves_in(lacking)), digits, spread.low - low + length)
        share = chance / all_ways
        for tail in lacking:
            share /= chance_to_stop(tail)
        weights = _without_tails([share * ways for ways in spread.weights], lacking, length)
        mixed += [Fraction(0)] * (spread.low - low + length - len(mixed))
        for place, weight in enumerate(weights, spread.low - low):
            mixed[place] += weight
    return _from_fractions(low, mixed, tuple(tails.elements()))


def better_of(first: Spread, second: Spread, highest: bool, budget: Budget) -> Spread:
    """Return the spread of the higher of two rolls, or of the lower."""
    if first.least is None or second.least is None:
        raise NoOdds("Keeping among rolls that explode downwards can be rolled, but has no exact odds here.")
    budget.spend(100 * len(first.runs) * len(second.runs))
    tails = [_in_step(run, other, budget) for run in first.runs for other in second.runs]
    if highest:
        tails += [*first.runs, *second.runs]
    low = min(first.low, second.low)
    length = max(first.high, second.high) + sum(tail.step for tail in tails) + 1 - low
    own_tails = [*first.runs, *second.runs]
    digits = (sum(first.weights) * sum(second.weights)).bit_length() / 3
    digits += length * sum(map(digits_a_point, own_tails))
    budget.spend_on_fractions(length * (6 + _moves_in([*own_tails, *tails])), digits, length)

    pairs = zip(_at_most(first, low, length), _at_most(second, low, length), strict=True)
    at_most = [one * other if highest else one + other - one * other for one, other in pairs]
    chances = [here - below for here, below in zip(at_most, [Fraction(0), *at_most], strict=False)]
    return _from_fractions(low, _without_tails(chances, tails, length), tuple(tails))


def split_for_division(tail: Tail, divisor: int, budget: Budget) -> tuple[Spread, Tail]:
    """Split a rising tail into a finite remainder, and a tail that is counted in whole divisors."""
    length = (divisor - 1) * tail.step + 1
    budget.spend(length, length)
    budget.spend_on_fractions(3 * length * len(tail.moves) + tail.step**2, length * digits_a_point(tail))
    sums = _power_sums(tail, tail.step * divisor)
    laps = _from_power_sums(sums[divisor - 1 :: divisor])
    chances = _with_tails([Fraction(1)], [tail], length)
    return _from_fractions(0, _without_tails(chances, [laps.times(divisor)], length), ()), laps


def _moves_in(tails: Iterable[Tail]) -> int:
    return sum(len(tail.moves) for tail in tails)


def _digits_of(tails: Iterable[Tail]) -> float:
    return sum(digits_a_point(tail) * tail.step for tail in tails)


def _from_fractions(low: int, weights: list[Fraction], tails: tuple[Tail, ...]) -> Spread:
    places = [place for place, weight in enumerate(weights) if weight]
    used = weights[places[0] : places[-1] + 1]
    scale = lcm(*(weight.denominator for weight in used))
    whole = [weight.numerator * (scale // weight.denominator) for weight in used]
    common = gcd(*whole)
    return Spread(low + places[0], [weight // common for weight in whole], tails)


def _with_tails(weights: list[Fraction], tails: Iterable[Tail], length: int) -> list[Fraction]:
    """Divide a series by the polynomials of some tails, as far as `length` terms."""
    series = weights + [Fraction(0)] * (length - len(weights))
    for tail in tails:
        moves = tail.moves
        for place in range(length):
            for step, chance in moves:
                if step <= place:
                    series[place] += chance * series[place - step]
    return series


def _without_tails(weights: list[Fraction], tails: Iterable[Tail], length: int) -> list[Fraction]:
    """Multiply a series by the polynomials of some tails, as far as `length` terms."""
    series = weights + [Fraction(0)] * (length - len(weights))
    for tail in tails:
        before = series.copy()
        for step, chance in tail.moves:
            for place in range(step, length):
                series[place] -= chance * before[place - step]
    return series


def _at_most(spread: Spread, low: int, length: int) -> list[Fraction]:
    """List the chances of at most `low`, of at most one more, and so on."""
    share = Fraction(1, sum(spread.weights))
    for tail in spread.runs:
        share *= chance_to_stop(tail)
    weights = [Fraction(0)] * (spread.low - low) + [share * ways for ways in spread.weights]
    return list(accumulate(_with_tails(weights, spread.runs, length)))


def _in_step(first: Tail, second: Tail, budget: Budget) -> Tail:
    """Return the tail of the chance that two tails both get as far as a total."""
    if isinstance(first, Run) and isinstance(second, Run):
        step = lcm(first.step, second.step)
        budget.spend_on_fractions(1, step * (digits_a_point(first) + digits_a_point(second)), step)
        return Run(step, first.one_in ** (step // first.step) * second.one_in ** (step // second.step))
    # The roots of its polynomial are the products of theirs, so the sums of their powers multiply.
    degree = first.step * second.step
    budget.spend(degree, degree)
    budget.spend_on_fractions(degree**2, degree * (digits_a_point(first) + digits_a_point(second)))
    return _from_power_sums(list(map(mul, _power_sums(first, degree), _power_sums(second, degree))))


def _power_sums(tail: Tail, count: int) -> list[Fraction]:
    """List the sums of the first, second and later powers of a tail's inverse roots (Newton's identities)."""
    seeds = [Fraction(0)] * count
    for step, chance in tail.moves:
        seeds[step - 1] = step * chance
    return _with_tails(seeds, [tail], count)


def _from_power_sums(sums: list[Fraction]) -> Tail:
    chances: dict[int, Fraction] = {}
    for step, power_sum in enumerate(sums, 1):
        earlier = sum(chance * sums[step - shorter - 1] for shorter, chance in chances.items())
        if power_sum != earlier:
            chances[step] = (power_sum - earlier) / step
    return tail_of(chances)
