"""Saves working out a character's numbers again, when only such things as their hit points have changed.

A character's `build` is a copy of them without what changes from turn to turn. Equal builds are one
object, so what has been worked out from it serves every later turn, and every fight of a forecast.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar, cast

from msgspec.structs import force_setattr

from engine.core.state import kept
from engine.core.table import Character

First = TypeVar("First")
Who = TypeVar("Who", bound="Built")
Result = TypeVar("Result")
Work = TypeVar("Work", bound=Callable[..., object])

MOST_CHARACTERS = 256
MOST_BUILDS_EACH = 24
MOST_RESULTS_EACH = 16

_recent: dict[str, list[Any]] = {}
"""Each character's latest builds, by their id, with the last to be used first."""


class Built(Character, frozen=True, kw_only=True, dict=True):
    """A character who has a build, and who may have `kept` properties."""

    BOOKKEEPING: ClassVar[frozenset[str]] = frozenset()
    """The fields that no `kept` property reads, such as initiative. All are part of the passing state."""

    def changed(self, changes: Mapping[str, object]) -> Self:
        """Do as `but` does. If only bookkeeping changes, the copy shares all that has been worked out."""
        copy = self.but(**changes)
        if self.BOOKKEEPING.issuperset(changes):
            force_setattr(copy, "__dict__", self.__dict__)
        return copy

    def without_passing_state(self) -> Self:
        """Return a copy with fixed values in the fields that change from turn to turn."""
        return self.but()

    @kept
    def build(self) -> Self:
        """All of them but what changes from turn to turn."""
        build = self.without_passing_state()
        recent = _recent.get(self.id, [])
        for place, earlier in enumerate(recent):
            if earlier == build:
                if place:
                    _recent[self.id] = [earlier, *recent[:place], *recent[place + 1 :]]
                found: Self = earlier
                return found
        if len(_recent) >= MOST_CHARACTERS and not recent:
            _recent.clear()
        _recent[self.id] = [build, *recent[: MOST_BUILDS_EACH - 1]]
        return build

    @kept
    def worked_out(self) -> dict[object, list[tuple[object, object, object]]]:
        """What `by_build` has noted on this build: for each function, its other arguments and its results."""
        return {}


def by_copy(work: Callable[[First, Who], Result]) -> Callable[[First, Who], Result]:
    """Do for a function `work(rules, who)` what `kept` does for a property. It may read hit points."""
    name = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def recall(first: First, who: Who, /) -> Result:
        known = who.__dict__.get(name)
        if known is None or known[0] is not first:
            known = who.__dict__[name] = (first, work(first, who))
        result: Result = known[1]
        return result

    return recall


def by_build(work: Work) -> Work:
    """Remember the results of a function whose second argument is a character, as in `arms(rules, who)`.

    The function is handed their build, so it cannot go by hit points or the like. It must read nothing but
    its arguments, which are compared with ==. Neither those nor its results may ever be changed.
    """

    @wraps(work)
    def recall(first: object, who: Built, /, *rest: object) -> object:
        build = who.build
        known = build.worked_out.get(work, ())
        for earlier_first, earlier_rest, result in known:
            if earlier_rest == rest and (earlier_first is first or earlier_first == first):
                return result
        result = work(first, build, *rest)
        build.worked_out[work] = [(first, rest, result), *known[: MOST_RESULTS_EACH - 1]]
        return result

    return cast("Work", recall)
