"""This game's kinds of check, and how each is judged."""

from fractions import Fraction
from functools import lru_cache

from engine.core.check import Check, Result, Throw, total
from engine.dice.expression import Pool
from engine.dice.odds import spread_of
from engine.dice.source import Dice

CRITICAL_MARGIN = 10


class AgainstNumber(Check, frozen=True):
    """A check that is made against a fixed number, and never against another roll."""

    @property
    def target(self) -> int:
        assert isinstance(self.against, int)
        return self.against

    def result_of(self, throw: Throw, success: bool) -> Result:
        """Make the result of a throw. The GM's ruling, if there is one, overrides `success`."""
        if self.ruling is None:
            return Result(throw, self.target, success, False, self.target_terms)
        return Result(throw, self.target, self.ruling, True, self.target_terms)


def _passes(face: int, face_needed: int) -> bool:
    if face == 1:
        return False
    return face == 20 or face >= face_needed


@lru_cache(maxsize=128)
def _chance_to_pass(faces: range, face_needed: int) -> Fraction:
    passing = [face for face in faces if _passes(face, face_needed)]
    return Fraction(len(passing), len(faces))


class Natural(AgainstNumber, frozen=True):
    """An attack or a save, which a natural 1 fails and a natural 20 passes."""

    def __str__(self) -> str:
        words = f"{self.side}, needing {self.target + self.needs}"
        if self.needs:
            words += f" to exceed {self.target}"
        return words

    @property
    def faces(self) -> range:
        assert isinstance(self.side.dice, Pool)
        return range(1, self.side.dice.sides + 1)

    def reaches(self, face: int, margin: int = 0) -> bool:
        """Say whether this face of the die passes with `margin` to spare."""
        return _passes(face, self.target + self.needs + margin - total(self.side.terms))

    def chance_of(self, margin: int) -> Fraction:
        return _chance_to_pass(self.faces, self.target + margin - self.side.bonus)

    def judge(self, throw: Throw) -> Result:
        return self.result_of(throw, self.reaches(throw.natural))

    def resolve(self, dice: Dice) -> Result:
        return self.judge(self.side.throw(dice))

    def critical(self, result: Result) -> bool:
        return not result.ruled and self.reaches(result.throw.natural, CRITICAL_MARGIN)


def is_botch(result: Result) -> bool:
    """Say whether the roll was a natural 1 that the GM did not overrule."""
    return not result.ruled and result.throw.natural == 1


class Under(AgainstNumber, frozen=True):
    """A skill check or a Luck test, which needs its target or less.

    It is rolled `trials` times and the best counts. With negative `trials`, the worst counts.
    """

    trials: int = 1

    @property
    def _prefix(self) -> str:
        if self.trials == 1:
            return ""
        kept = "best" if self.trials > 0 else "worst"
        return f"{kept} of {abs(self.trials)}: "

    def __str__(self) -> str:
        return f"{self._prefix}{self.side}, needing {self.target} or less"

    @property
    def chance(self) -> Fraction:
        if self.ruling is not None:
            return Fraction(self.ruling)
        one_fails = spread_of(self.side.dice).at_least(self.target - self.side.bonus + 1)
        if self.trials > 0:
            return 1 - one_fails**self.trials
        return (1 - one_fails) ** abs(self.trials)

    def resolve(self, dice: Dice) -> Result:
        throws = [self.side.throw(dice) for _ in range(abs(self.trials))]
        keep = min if self.trials > 0 else max
        kept = keep(throws, key=lambda throw: throw.total)
        kept = kept.but(
            working=self._prefix + ", ".join(throw.working for throw in throws),
            faces=tuple(face for throw in throws for face in throw.faces),
        )
        return self.result_of(kept, kept.total <= self.target)


class Joint(Check, frozen=True):
    """The odds of something that several rolls decide. It is only shown, and never rolled."""

    odds: Fraction = Fraction(0)
    words: str = ""

    def __str__(self) -> str:
        return self.words

    @property
    def chance(self) -> Fraction:
        return self.odds if self.ruling is None else Fraction(self.ruling)
