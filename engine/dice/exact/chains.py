"""Exact chances for explosions that do not always add the same, as in d6!>4.

As with runs, the steps can be taken in any order: a rising chain while the total is short of the target, and
a falling one once it is there. Near the target that gives a few equations, and the rest follows outwards.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import log10
from typing import NamedTuple, TypeAlias

from engine.dice.exact.explosions import Run

Moves: TypeAlias = tuple[tuple[int, Fraction], ...]


class Chain(NamedTuple):
    """Adds one of several steps again and again, each with its chance, until none comes up.

    The steps all go one way, and the longest is last. In a chain that comes of keeping or dividing, a
    "chance" may be negative. The sums hold all the same, since they are linear.
    """

    moves: Moves

    @property
    def step(self) -> int:
        """The longest step."""
        return self.moves[-1][0]

    @property
    def mean(self) -> Fraction:
        return sum(step * chance for step, chance in self.moves) / chance_to_stop(self)

    def times(self, factor: int) -> "Chain":
        return Chain(tuple((step * factor, chance) for step, chance in self.moves))


Tail: TypeAlias = Run | Chain
"""The endless part of an exploding die."""


def tail_of(chances: dict[int, Fraction]) -> Tail:
    """Make a tail from the chance of each rising step. It is a run where it can be, since runs are quick."""
    moves = tuple(sorted((step, chance) for step, chance in chances.items() if chance))
    step, chance = moves[0]
    if len(moves) == 1 and chance.numerator == 1:
        return Run(step, chance.denominator)
    return Chain(moves)


def chance_to_stop(tail: Tail) -> Fraction:
    return Fraction(1) - sum(chance for _, chance in tail.moves)


def digits_a_point(tail: Tail) -> float:
    """Estimate by how many digits the fractions grow for each point that a tail adds."""
    return max(log10(chance.denominator) / abs(step) for step, chance in tail.moves)


class Chains:
    """The tails of one expression, with the chances worked out for them so far. It stands in for `Runs`."""

    def __init__(self, tails: Sequence[Tail]) -> None:
        self._tails = tails
        self._rising = [tail for tail in tails if tail.step > 0]
        self._falling = [tail for tail in tails if tail.step < 0]
        self._known: dict[tuple[int, int], dict[int, Fraction]] = {}
        """Chances by how many rising and falling tails are left, and then by lead."""

    def digits(self, distance: int) -> float:
        """Estimate how many digits the fractions reach within this distance of the target."""
        approach = sum(digits_a_point(tail) * distance for tail in set(self._tails))
        equations = sum(
            (digits_a_point(up) + digits_a_point(down)) * up.step * -down.step
            for up in self._rising
            for down in self._falling
        )
        return approach + equations + sum(digits_a_point(tail) * abs(tail.step) for tail in self._tails)

    def steps(self, distance: int) -> int:
        """Estimate how many steps with fractions it takes to cover this distance."""
        walks = (len(self._rising) + 1) * (len(self._falling) + 1)
        solving = sum((up.step - down.step) ** 3 // 3 for up in self._rising for down in self._falling)
        return distance * walks * max(len(tail.moves) for tail in self._tails) + solving

    def reach(self, lead: int) -> Fraction:
        """Return the chance that `lead` plus all the tails is 0 or more."""
        return self._reach(len(self._rising), len(self._falling), lead)

    def _reach(self, rising: int, falling: int, lead: int) -> Fraction:
        if lead < 0 and not rising:
            return Fraction(0)
        if lead >= 0 and not falling:
            return Fraction(1)
        if (rising, falling) not in self._known:
            self._known[rising, falling] = self._solve_near_target(rising, falling)
        known = self._known[rising, falling]
        if lead not in known:
            # Each lead rests on those nearer the target, so they are filled in from there outwards.
            outwards = -1 if lead < 0 else 1
            nearest = lead
            while nearest - outwards not in known and nearest not in (-1, 0):
                nearest -= outwards
            for passed in range(nearest, lead + outwards, outwards):
                won, moves = self._one_step(rising, falling, passed)
                onward = (chance * self._reach(rising, falling, passed + step) for step, chance in moves)
                known[passed] = won + sum(onward)
        return known[lead]

    def _one_step(self, rising: int, falling: int, lead: int) -> tuple[Fraction, Moves]:
        """Return the chance that the tail in use stops and the target is then reached, and its moves."""
        if lead < 0:
            tail = self._rising[rising - 1]
            if_stopped = self._reach(rising - 1, falling, lead)
        else:
            tail = self._falling[falling - 1]
            if_stopped = self._reach(rising, falling - 1, lead)
        return chance_to_stop(tail) * if_stopped, tail.moves

    def _solve_near_target(self, rising: int, falling: int) -> dict[int, Fraction]:
        """Work out the leads among which a rising and a falling tail can pass the total to and fro."""
        if not (rising and falling):
            return {}
        leads = range(self._falling[falling - 1].step, self._rising[rising - 1].step)
        rows = []
        for lead in leads:
            won, moves = self._one_step(rising, falling, lead)
            row = [Fraction(0)] * len(leads) + [won]
            row[leads.index(lead)] = Fraction(1)
            for step, chance in moves:
                row[leads.index(lead + step)] -= chance
            rows.append(row)
        return dict(zip(leads, _solved(rows), strict=True))


def _solved(rows: list[list[Fraction]]) -> list[Fraction]:
    """Solve linear equations by elimination. Each row ends with its right-hand side."""
    for column in range(len(rows)):
        found = next(place for place in range(column, len(rows)) if rows[place][column])
        rows[column], rows[found] = rows[found], rows[column]
        pivot = rows[column] = [value / rows[column][column] for value in rows[column]]
        for place, row in enumerate(rows):
            if place != column and (factor := row[column]):
                rows[place] = [
                    value - factor * by if by else value for value, by in zip(row, pivot, strict=True)
                ]
    return [row[-1] for row in rows]
