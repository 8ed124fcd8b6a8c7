"""Exact chances for the endless part of exploding dice.

An exploding d6 is a d5 plus a run of sixes. A run has no memory, so its steps can be taken in any
order: while the total is short of the target, try a rising run; once it is there, try a falling one.
That walk ends or goes round a cycle, and a cycle is a geometric series.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, log10
from typing import NamedTuple


class Run(NamedTuple):
    """Adds `step` again and again, each time with a chance of one in `one_in`."""

    step: int
    one_in: int

    @property
    def mean(self) -> Fraction:
        return Fraction(self.step, self.one_in - 1)


class Runs:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._rising = [run for run in runs if run.step > 0]
        self._falling = [run for run in runs if run.step < 0]
        self._known: dict[tuple[int, int], dict[int, Fraction]] = {}

    def digits(self, distance: int) -> float:
        """Roughly how long the fractions get within this distance of the target."""
        runs = self._rising + self._falling
        approach = sum(log10(run.one_in) * distance / abs(run.step) for run in set(runs))
        cycles = sum(
            (log10(up.one_in) * -down.step + log10(down.one_in) * up.step) / gcd(up.step, down.step)
            for up in self._rising
            for down in self._falling
        )
        return approach + cycles + sum(log10(run.one_in) for run in runs)

    def walks(self) -> int:
        return (len(self._rising) + 1) * (len(self._falling) + 1)

    def reach(self, lead: int) -> Fraction:
        """The chance that `lead` plus all the runs is 0 or more."""
        return self._reach(len(self._rising), len(self._falling), lead)

    def _reach(self, rising: int, falling: int, lead: int) -> Fraction:
        known = self._known.setdefault((rising, falling), {})
        # For each lead passed: the chance won if its run stops there, and the run's odds of going on.
        path: dict[int, tuple[Fraction, int]] = {}
        while lead not in known and lead not in path:
            if not (rising if lead < 0 else falling):
                known[lead] = Fraction(lead >= 0)
                break
            run = self._rising[rising - 1] if lead < 0 else self._falling[falling - 1]
            stopped = self._reach(rising - (lead < 0), falling - (lead >= 0), lead)
            path[lead] = stopped * Fraction(run.one_in - 1, run.one_in), run.one_in
            lead += run.step
        chance = known[lead] if lead in known else _round_cycle(path, lead)
        for passed, (won, one_in) in reversed(path.items()):
            chance = known[passed] = won + chance / one_in
        return chance


def _round_cycle(path: dict[int, tuple[Fraction, int]], start: int) -> Fraction:
    lap, going = Fraction(0), Fraction(1)
    for won, one_in in list(path.values())[list(path).index(start) :]:
        lap += going * won
        going /= one_in
    return lap / (1 - going)
