"""The conditions of choices and branches, such as "key and not alarm"."""

from collections.abc import Collection

from msgspec import Struct

from engine.patterns import lazy_pattern

_NAME = lazy_pattern(r"\w[\w-]{0,59}")
_JOINING_WORDS = ("not", "and", "or")


class Condition(Struct, frozen=True):
    """A condition, which holds if all the tests of any one of its `alternatives` do.

    A test is a name, and whether that must be remembered or must not.
    """

    alternatives: tuple[tuple[tuple[str, bool], ...], ...]

    def holds(self, remembered: Collection[str]) -> bool:
        return any(
            all((name in remembered) == wanted for name, wanted in tests) for tests in self.alternatives
        )

    def could_hold(self, within_reach: Collection[str]) -> bool:
        """Say whether it holds for some of these names, with the others not remembered."""
        return any(
            all(name in within_reach or not wanted for name, wanted in tests) for tests in self.alternatives
        )

    def is_ruled_out_by(self, lasting: Collection[str]) -> bool:
        """Say whether it can never hold while these names are remembered."""
        return all(
            any(name in lasting and not wanted for name, wanted in tests) for tests in self.alternatives
        )

    def tests(self) -> list[tuple[str, bool]]:
        return [test for tests in self.alternatives for test in tests]


ALWAYS = Condition(((),))
NEVER = Condition(())


def read_test(words: str) -> tuple[str, bool] | None:
    """Read "key" or "not key". Return None for anything else."""
    match words.lower().split():
        case [name] | ["not", name] as found if _NAME.fullmatch(name) and name not in _JOINING_WORDS:
            return name, len(found) == 1
    return None


def read_condition(words: str) -> Condition | None:
    """Read names joined by not, and, or. Return None for anything else."""
    alternatives = []
    for alternative in " ".join(words.lower().split()).split(" or "):
        tests = [read_test(part) for part in alternative.split(" and ")]
        if None in tests:
            return None
        alternatives.append(tuple(test for test in tests if test))
    return Condition(tuple(alternatives))
