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

    @property
    def moves(self) -> tuple[tuple[int, Fraction], ...]:
        """Its one step with the chance of it, as a chain lists its several."""
        return ((self.step, Fraction(1, self.one_in)),)

    def times(self, factor: int) -> "Run":
        return Run(self.step * factor, self.one_in)


class _Step(NamedTuple):
    """One lead that a walk passes."""

    won_by_stopping: Fraction
    """The chance that the run stops here, and the remaining runs then reach the target."""
    goes_on_one_in: int


class Runs:
    """The runs of one expression, with the chances worked out for them so far."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._rising = [run for run in runs if run.step > 0]
        self._falling = [run for run in runs if run.step < 0]
        self._known: dict[tuple[int, int], dict[int, Fraction]] = {}
        """Chances by how many rising and falling runs are left, and then by lead."""

    def digits(self, distance: int) -> float:
        """Estimate how many digits the fractions reach within this distance of the target."""
        runs = self._rising + self._falling
        approach = sum(log10(run.one_in) * distance / abs(run.step) for run in set(runs))
        cycles = sum(
            (log10(up.one_in) * -down.step + log10(down.one_in) * up.step) / gcd(up.step, down.step)
            for up in self._rising
            for down in self._falling
        )
        return approach + cycles + sum(log10(run.one_in) for run in runs)

    def steps(self, distance: int) -> int:
        """Estimate the steps with fractions: a walk for each number of rising and of falling runs left."""
        return distance * (len(self._rising) + 1) * (len(self._falling) + 1)

    def reach(self, lead: int) -> Fraction:
        """Return the chance that `lead` plus all the runs is 0 or more."""
        return self._reach(len(self._rising), len(self._falling), lead)

    def _reach(self, rising: int, falling: int, lead: int) -> Fraction:
        """Return the chance of reaching 0 from `lead`, with this many rising and falling runs left."""
        known = self._known.setdefault((rising, falling), {})
        path: dict[int, _Step] = {}
        while lead not in known and lead not in path:
            if lead < 0 and rising:
                run = self._rising[rising - 1]
                if_stopped = self._reach(rising - 1, falling, lead)
            elif lead >= 0 and falling:
                run = self._falling[falling - 1]
                if_stopped = self._reach(rising, falling - 1, lead)
            else:
                # No run is left that could change the outcome.
                known[lead] = Fraction(1) if lead >= 0 else Fraction(0)
                break
            path[lead] = _Step(if_stopped * Fraction(run.one_in - 1, run.one_in), run.one_in)
            lead += run.step
        chance = known[lead] if lead in known else _chance_in_cycle(path, lead)
        for passed, step in reversed(path.items()):
            chance = step.won_by_stopping + chance / step.goes_on_one_in
            known[passed] = chance
        return chance


def _chance_in_cycle(path: dict[int, _Step], start: int) -> Fraction:
    """Sum the geometric series of laps round the cycle that leads from `start` back to it."""
    cycle = list(path.values())[list(path).index(start) :]
    won_in_one_lap = Fraction(0)
    still_going = Fraction(1)
    for step in cycle:
        won_in_one_lap += still_going * step.won_by_stopping
        still_going /= step.goes_on_one_in
    return won_in_one_lap / (1 - still_going)
