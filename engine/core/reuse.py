"""Saves working out, for each seat in turn, what comes out the same for all of them."""

from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import TypeVar, cast

ResultT = TypeVar("ResultT")

_MOST_KEPT = 1_024


class Reuse:
    """The latest result of each piece of work, with the inputs that it came from."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, object]] = {}

    def result(self, work: Hashable, inputs: object, make: Callable[[], ResultT]) -> ResultT:
        """Return what `make` would. `inputs` must hold all that it reads. Never change the result."""
        kept = self._kept.get(work)
        if kept and kept[0] == inputs:
            # The next caller is likely to hold these very objects, which then compare at a glance.
            self._kept[work] = (inputs, kept[1])
            return cast("ResultT", kept[1])
        result = make()
        if len(self._kept) >= _MOST_KEPT:
            self._kept.clear()
        self._kept[work] = (inputs, result)
        return result

    def memory(self, work: Hashable, inputs: object, empty: Callable[[], ResultT]) -> ResultT:
        """Return a place to note what stays true while `inputs` do. It may be empty again at any call."""
        return self.result(work, inputs, empty)

    def each(
        self, work: Hashable, inputs: object, make: Callable[[], Iterator[ResultT]]
    ) -> Iterator[ResultT]:
        """Yield what `make` would, working out only as many as the furthest reader has asked for."""
        found, rest = self.result(work, inputs, lambda: (list[ResultT](), make()))
        for place in count():
            if place == len(found):
                try:
                    found.append(next(rest))
                except StopIteration:
                    return
                except BaseException:
                    # A generator that has raised would seem to the next reader to have ended.
                    self._kept.pop(work, None)
                    raise
            yield found[place]
