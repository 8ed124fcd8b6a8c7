"""Works out the spread of dice that are kept, rerolled, counted or otherwise more than added."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, gcd, lcm, log10
from operator import add
from typing import TypeAlias

from engine.dice.exact.budget import Budget, from_ways
from engine.dice.exact.chains import tail_of
from engine.dice.exact.series import better_of, mixture
from engine.dice.pool import Pool
from engine.dice.spread import MAX_DIGITS, NoOdds, Spread, TooLarge

Ranked: TypeAlias = Sequence[tuple[int, int]]
"""What each face of a die scores, with its number of ways, from the lowest face to the highest."""


class PoolOdds:
    """The working out of one pool."""

    def __init__(self, pool: Pool, budget: Budget) -> None:
        budget.spend(20 * pool.sides if pool.modifiers else 0, pool.sides)
        self._pool = pool
        self._rules = pool.rules
        self._budget = budget
        stretches = pool.stretches()
        common = gcd(*(ways for _, ways in stretches))
        self._faces = [(face, ways // common) for faces, ways in stretches for face in faces]
        self._kept_exploding: dict[tuple[int, int], Spread] = {}

    def spread(self) -> Spread:
        pool = self._pool
        if pool.kept_explodes:
            return self._kept_then_exploded()
        if not pool.explodes:
            return self._of_finite(self._scored(self._faces), pool.count, pool.keep)
        if self._rules.success and not self._rules.counts_each_face:
            return self._of_finite(self._compared_totals(self._rules.success.number), pool.count, pool.keep)
        die = self._exploding_die(scored=True)
        if not pool.keep:
            return self._sum_of(die, pool.count)
        if not die.runs:
            return self._of_finite(die.ways(), pool.count, pool.keep)
        (tail,) = die.runs
        if len(tail.moves) == 1 and tail.step >= die.high:
            self._budget.spend_on_fractions(pool.count**2, pool.count**2 * log10(pool.sides))
            return self._keep_exploding(die, pool.count, abs(pool.keep))
        if abs(pool.keep) > 1:
            raise NoOdds(
                "Keeping several dice that explode below their top face can be rolled, "
                "but has no exact odds here."
            )
        best = die
        for _ in range(pool.count - 1):
            best = better_of(best, die, pool.keep > 0, self._budget)
        return best

    def _scored(self, faces: Ranked) -> Ranked:
        return [(self._rules.score(self._rules.worth(face)), ways) for face, ways in faces]

    def _exploding_die(self, scored: bool) -> Spread:
        """Return the spread of one die: the face that ends it, and a tail of those that exploded."""
        ending: Counter[int] = Counter()
        going_on: Counter[int] = Counter()
        for face, ways in self._faces:
            worth = self._rules.worth(face)
            score = self._rules.score(worth) if scored else worth
            if not self._pool.explodes_on(face):
                ending[score] += ways
            elif score:
                going_on[score] += ways
        # A face that explodes and scores nothing is as good as rerolled, so it is in neither count.
        all_ways = ending.total() + going_on.total()
        chances = {step: Fraction(ways, all_ways) for step, ways in going_on.items()}
        return from_ways(ending, (tail_of(chances),) if chances else ())

    def _compared_totals(self, number: int) -> Ranked:
        """Make an exploding die into one with three faces: below a number, on it, and above it."""
        die = self._exploding_die(scored=False)
        reaches = die.at_least(number)
        passes = die.at_least(number + 1)
        scale = lcm(reaches.denominator, passes.denominator)
        chances = {number - 1: 1 - reaches, number: reaches - passes, number + 1: passes}
        return [
            (self._rules.score(total), int(chance * scale)) for total, chance in chances.items() if chance
        ]

    def _of_finite(self, ranked: Ranked, count: int, keep: int) -> Spread:
        """Return the spread of dice that do not explode. A `keep` of 0, or of all, adds them up."""
        if keep and abs(keep) < count:
            return from_ways(self._ways_of_keeping(ranked, count, keep))
        ways: Counter[int] = Counter()
        for score, more in ranked:
            ways[score] += more
        common = gcd(*ways.values())
        return self._sum_of(from_ways({score: more // common for score, more in ways.items()}), count)

    def _sum_of(self, die: Spread, count: int) -> Spread:
        _refuse_long_numbers(sum(die.weights), count)
        self._budget.foresee(3 * count * (count - 1) // 2 * (len(die.ways()) - 1) * len(die.ways()))
        total = Spread(0, [1])
        for _ in range(count):
            total = self._budget.convolve(total, die)
        return total

    def _ways_of_keeping(self, ranked: Ranked, count: int, keep: int) -> Counter[int]:
        """Count the ways to each total by dealing out the faces from the best down, until enough are kept."""
        best_first = ranked[::-1] if keep > 0 else ranked
        keep = abs(keep)
        sides = len(ranked)
        worse = sum(face_ways for _, face_ways in ranked)
        if self._pool.modifiers:
            _refuse_long_numbers(worse, count)
        dealing = sides * sides * (keep - 1) * keep * (keep + 4) // 6
        self._budget.spend(dealing + sides * keep * keep * (5 + count // 10), keep * sides)

        ways: Counter[int] = Counter()
        # dealt[n] has the ways to each total in which just n dice show a better face than the current one.
        dealt: list[Counter[int]] = [Counter() for _ in range(keep)]
        dealt[0][0] = 1
        for score, face_ways in best_first:
            worse -= face_ways
            for taken in reversed(range(keep)):
                free = count - taken
                wanted = keep - taken
                # Of the free dice, either enough show this face to finish, or too few, and the deal goes on.
                choices = [comb(free, showing) * face_ways**showing for showing in range(wanted)]
                too_few = sum(choice * worse ** (free - showing) for showing, choice in enumerate(choices))
                enough = (worse + face_ways) ** free - too_few
                for total, so_far in dealt[taken].items():
                    ways[total + score * wanted] += so_far * enough
                    for showing in range(1, wanted):
                        dealt[taken + showing][total + score * showing] += so_far * choices[showing]
        return ways

    def _kept_then_exploded(self) -> Spread:
        ending: Counter[int] = Counter()
        going_on: Counter[int] = Counter()
        for face, ways in self._ways_of_keeping(self._faces, self._pool.count, self._pool.keep).items():
            tally = going_on if self._pool.explodes_on(face) else ending
            tally[self._rules.worth(face)] += ways
        if not going_on:
            return from_ways(ending)
        die = self._exploding_die(scored=False)
        (tail,) = die.runs
        # Only some faces start a tail. Giving every face one, and taking it back from the others with
        # negative weights, keeps the spread a plain sum.
        all_ways = sum(ways for _, ways in self._faces)
        taking_back = {0: all_ways} | {step: int(-chance * all_ways) for step, chance in tail.moves}
        weights = self._budget.pairs(from_ways(ending), from_ways(taking_back), add)
        weights.update(self._budget.pairs(from_ways(going_on), die, add))
        return from_ways(weights, die.runs)

    def _keep_exploding(self, die: Spread, count: int, keep: int) -> Spread:
        """Keep some of several dice that explode on their top face, by how many show it at first.

        Those dice outrank all the others, and each is that face plus a fresh die.
        """
        if keep == 0:
            return Spread(0, [1])
        if keep == count:
            return self._sum_of(die, count)
        if (count, keep) in self._kept_exploding:
            return self._kept_exploding[count, keep]
        ((top, chance),) = die.runs[0].moves
        direction = 1 if self._pool.keep > 0 else -1
        parts = []
        for exploded in range(count):
            ended = count - exploded
            kept_exploded = min(keep, exploded) if direction > 0 else max(0, keep - ended)
            part = self._keep_exploding(die, exploded, kept_exploded)
            if kept_ended := keep - kept_exploded:
                part = self._budget.convolve(part, self._of_finite(die.ways(), ended, direction * kept_ended))
            likelihood = comb(count, exploded) * chance**exploded * (1 - chance) ** ended
            parts.append((likelihood, Spread(part.low + top * kept_exploded, part.weights, part.runs)))
        mixed = mixture(parts, self._budget)
        # If they all explode, the same roll starts over, further up.
        spread = Spread(mixed.low, mixed.weights, (*mixed.runs, tail_of({keep * top: chance**count})))
        self._kept_exploding[count, keep] = spread
        return spread


def _refuse_long_numbers(ways_of_one: int, count: int) -> None:
    if count * log10(ways_of_one) > MAX_DIGITS:
        raise TooLarge
