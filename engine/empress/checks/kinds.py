"""This game's kinds of check, and how each is judged."""

from fractions import Fraction

from engine.core.check import Check, Result, Throw
from engine.dice.expression import Pool
from engine.dice.odds import spread_of
from engine.dice.source import Dice

CRITICAL_MARGIN = 10


class Natural(Check, frozen=True):
    """An attack or a save, which a natural 1 fails and a natural 20 passes."""

    def __str__(self) -> str:
        assert isinstance(self.against, int)
        return f"{self.side}, needing {self.against + self.needs}" + f" to exceed {self.against}" * bool(
            self.needs
        )

    @property
    def faces(self) -> range:
        assert isinstance(self.side.dice, Pool)
        return range(1, self.side.dice.sides + 1)

    def reaches(self, face: int, margin: int = 0) -> bool:
        """Whether it beats what is needed by that much."""
        assert isinstance(self.against, int)
        return face != 1 and (face == 20 or face + self.side.bonus - self.against - self.needs >= margin)

    def chance_of(self, margin: int) -> Fraction:
        return Fraction(sum(self.reaches(face, margin - self.needs) for face in self.faces), len(self.faces))

    def judged(self, throw: Throw) -> Result:
        assert isinstance(self.against, int)
        success = self.reaches(throw.natural) if self.ruling is None else self.ruling
        return Result(throw, self.against, success, self.ruling is not None, self.target_terms)

    def resolve(self, dice: Dice) -> Result:
        return self.judged(self.side.throw(dice))

    def critical(self, result: Result) -> bool:
        return not result.ruled and self.reaches(result.throw.natural, CRITICAL_MARGIN)


def botched(result: Result) -> bool:
    return not result.ruled and result.throw.natural == 1


class Under(Check, frozen=True):
    """It needs `against` or less, on the best of its `trials`, or if they are negative on the worst."""

    trials: int = 1

    @property
    def _grade(self) -> str:
        return f"{'best' if self.trials > 0 else 'worst'} of {abs(self.trials)}: " * (self.trials != 1)

    def __str__(self) -> str:
        return f"{self._grade}{self.side}, needing {self.against} or less"

    @property
    def chance(self) -> Fraction:
        assert isinstance(self.against, int)
        if self.ruling is not None:
            return Fraction(self.ruling)
        fails = spread_of(self.side.dice).at_least(self.against - self.side.bonus + 1)
        return 1 - fails**self.trials if self.trials > 0 else (1 - fails) ** -self.trials

    def resolve(self, dice: Dice) -> Result:
        assert isinstance(self.against, int)
        throws = [self.side.throw(dice) for _ in range(abs(self.trials))]
        throw = (min if self.trials > 0 else max)(throws, key=lambda one: one.total).but(
            working=self._grade + ", ".join(one.working for one in throws),
            faces=tuple(face for one in throws for face in one.faces),
        )
        success = throw.total <= self.against if self.ruling is None else self.ruling
        return Result(throw, self.against, success, self.ruling is not None, self.target_terms)


class Joint(Check, frozen=True):
    """The odds of something that several rolls decide."""

    odds: Fraction = Fraction(0)
    words: str = ""

    def __str__(self) -> str:
        return self.words

    @property
    def chance(self) -> Fraction:
        return self.odds if self.ruling is None else Fraction(self.ruling)
