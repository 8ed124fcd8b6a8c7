"""Every way that a story can go, with its dice left open: where the party is, and what is remembered.

Only what can bear on where the party goes is followed, which keeps the number of situations small.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.core.text import folded
from engine.tracker.adventure.conditions import read_test
from engine.tracker.adventure.parsed import Adventure, Branch, Exit, Hook, Place, Step
from engine.tracker.solo.choices import branches_at
from engine.tracker.solo.course import first_place
from engine.tracker.solo.steps import brings_foes, words_of

_MOST_OUTCOMES = 200


class Situation(NamedTuple):
    """`done` has the choices that are spent and the places whose arrival is played, as a line each."""

    place: str
    remembered: frozenset[str] = frozenset()
    done: frozenset[int] = frozenset()
    is_arriving: bool = False
    has_ended: bool = False


class _Outcome(NamedTuple):
    """One way that some steps turn out. `line` is that of the last branch taken."""

    remembered: frozenset[str]
    line: int
    destination: str = ""
    success: bool | None = None
    was_met: bool = False
    is_hostile: bool = False
    has_ended: bool = False
    after_fight: tuple[Branch, ...] = ()


@lru_cache(maxsize=4_096)
def remembered_by(hook: Hook) -> tuple[str, bool] | None:
    """Give the name that a hook remembers or forgets, and which of the two."""
    verb, *words = words_of(hook.command)
    return read_test(" ".join(words)) if verb == "remember" else None


def is_ending(hook: Hook) -> bool:
    return words_of(hook.command)[0] == "ending"


def _without_rolls(row: Sequence[Hook]) -> list[Hook]:
    """Leave out a row's rolls on other tables, which could lead round in a circle."""
    return [hook for hook in row if words_of(hook.command)[0] != "roll-on"]


class Routes:
    """`rolls` names the verbs that succeed or fail."""

    def __init__(self, adventure: Adventure, rolls: frozenset[str]) -> None:
        self.adventure = adventure
        self.start = Situation("", is_arriving=True)
        self._rolls = rolls
        self._places = {place.name: place for place in adventure.sections()}
        self._branches = [branch for place in adventure.sections() for branch in place.branches()]
        self._tables = {
            folded(table.name): [
                [hook for hook in place.row_hooks if hook.line == row.line] for row in table.rows
            ]
            for place in adventure.sections()
            for table in place.tables
        }
        self._names: set[str] = set()
        self._find_names_that_matter()
        self._choices = {
            place.name: [branch for branch in branches_at(adventure, place) if self._matters([branch])]
            for place in adventure.sections()
        }
        self._arrivals = {
            name
            for name, place in self._places.items()
            if self._matters(place.on_arrival() + place.on_return())
        }
        # A timer's table, or one that another table leads to, may come up at any time.
        scripted = [step for branch in self._branches for step in branch.steps if isinstance(step, Hook)]
        rolled = {hook for step in scripted for row in self._rows_of(step) for hook in row}
        others = [hook for place in adventure.sections() for hook in place.row_hooks if hook not in rolled]
        self._by_chance = [
            test for hook in others if (test := remembered_by(hook)) and test[0] in self._names
        ]

    def _rows_of(self, hook: Hook) -> list[list[Hook]]:
        """List the hooks of each row of the adventure's table that a hook rolls on, if it does."""
        verb, *words = words_of(hook.command)
        return self._tables.get(folded(" ".join(words)), []) if verb == "roll-on" else []

    def _find_names_that_matter(self) -> None:
        known = -1
        while known != len(self._names):
            known = len(self._names)
            for branch in self._branches:
                if self._matters([branch]):
                    tests = branch.condition.tests() + branch.needs.tests()
                    # An If may matter only through the Otherwise after it.
                    for step in branch.steps:
                        if isinstance(step, Branch) and step.kind == "if" and self._has_otherwise(branch):
                            tests += step.condition.tests()
                    self._names.update(name for name, _ in tests)

    def _has_otherwise(self, branch: Branch) -> bool:
        inner = [step for step in branch.steps if isinstance(step, Branch)]
        return self._matters([step for step in inner if step.kind == "otherwise"])

    def _matters(self, steps: Sequence[Step]) -> bool:
        for step in steps:
            if isinstance(step, Exit) or (isinstance(step, Branch) and self._matters(step.steps)):
                return True
            if isinstance(step, Hook):
                test = remembered_by(step)
                if is_ending(step) or (test and test[0] in self._names):
                    return True
                if any(self._matters(_without_rolls(row)) for row in self._rows_of(step)):
                    return True
        return False

    def after(self, now: Situation) -> Iterator[tuple[Situation, int]]:
        """Yield each situation that can come next, with the line that leads to it."""
        place = self._places[now.place]
        if now.has_ended:
            return
        if now.is_arriving:
            yield from self._arrive(now, place)
            return
        for branch in self._choices[now.place]:
            is_open = branch.condition.holds(now.remembered) and branch.needs.holds(now.remembered)
            if is_open and branch.line not in now.done:
                done = now.done if branch.is_way else now.done | {branch.line}
                start = _Outcome(now.remembered, branch.line or place.line)
                yield from self._situations(now._replace(done=done), branch.steps, start)
        for name, kept in self._by_chance:
            yield (
                now._replace(remembered=now.remembered | {name} if kept else now.remembered - {name}),
                place.line,
            )

    def _arrive(self, now: Situation, place: Place) -> Iterator[tuple[Situation, int]]:
        # A heading's line is no choice's, but the opening has no heading.
        mark = place.line if place.name else 0
        is_first = mark not in now.done
        start = _Outcome(now.remembered, place.line, "" if place.name else first_place(self.adventure))
        if place.name in self._arrivals:
            now = now._replace(done=now.done | {mark})
        yield from self._situations(now, place.on_arrival() if is_first else place.on_return(), start)

    def _situations(
        self, now: Situation, steps: Sequence[Step], start: _Outcome
    ) -> Iterator[tuple[Situation, int]]:
        for played in self._play(steps, [start]):
            for end in self._fight(played):
                is_moving = bool(end.destination) and not end.has_ended
                place = end.destination if is_moving else now.place
                yield Situation(place, end.remembered, now.done, is_moving, end.has_ended), end.line

    def _fight(self, outcome: _Outcome) -> Iterator[_Outcome]:
        """Yield what a fight may lead to. A loss with no branch is an ending, but not one to count on."""
        if not (outcome.is_hostile and outcome.after_fight) or outcome.has_ended:
            yield outcome
            return
        for kind in ("won", "lost"):
            branches = [branch for branch in outcome.after_fight if branch.kind == kind]
            if branches or kind == "won":
                line = branches[0].line if branches else outcome.line
                start = _Outcome(outcome.remembered, line, outcome.destination if kind == "won" else "")
                for played in self._play([step for branch in branches for step in branch.steps], [start]):
                    yield from self._fight(played)

    def _play(self, steps: Sequence[Step], outcomes: list[_Outcome]) -> list[_Outcome]:
        for step in steps:
            following = [after for outcome in outcomes for after in self._step(step, outcome)]
            outcomes = list(dict.fromkeys(following))[:_MOST_OUTCOMES]
        return outcomes

    def _step(self, step: Step, now: _Outcome) -> list[_Outcome]:
        if isinstance(step, Hook):
            return self._hook(step, now)
        if isinstance(step, Exit):
            return [now._replace(destination=step.place)]
        if not isinstance(step, Branch):
            return [now]
        if step.kind in ("won", "lost"):
            return [now._replace(after_fight=(*now.after_fight, step))]
        if step.kind == "if":
            is_taken = step.condition.holds(now.remembered)
            now = now._replace(was_met=is_taken)
        else:
            is_taken = (
                not now.was_met if step.kind == "otherwise" else now.success == (step.kind == "success")
            )
        if not is_taken:
            return [now]
        inner = self._play(step.steps, [now._replace(line=step.line, was_met=False)])
        if step.kind in ("success", "failure"):
            inner = [outcome._replace(success=now.success) for outcome in inner]
        return [outcome._replace(was_met=now.was_met) for outcome in inner]

    def _hook(self, hook: Hook, now: _Outcome) -> list[_Outcome]:
        if words_of(hook.command)[0] in self._rolls:
            return [now._replace(success=True), now._replace(success=False)]
        if rows := self._rows_of(hook):
            return [after for row in rows for after in self._play(_without_rolls(row), [now])]
        test = remembered_by(hook)
        if test and test[0] in self._names:
            name, kept = test
            return [now._replace(remembered=now.remembered | {name} if kept else now.remembered - {name})]
        is_hostile = now.is_hostile or brings_foes(hook.command)
        return [now._replace(is_hostile=is_hostile, has_ended=now.has_ended or is_ending(hook))]
