"""The dice of a forecast."""

from collections.abc import Sequence

from engine.dice import rolling
from engine.dice.expression import Expression
from engine.dice.limits import MAX_ROLLED, TOO_MANY_ROLLED
from engine.dice.pool import Pool
from engine.dice.source import Dice, Die, Face, Given, Roller
from engine.refusal import Malformed

_LONE_DICE = {Pool(1, sides, explodes=explodes) for sides in range(2, 21) for explodes in (False, True)}


class FreeDice(Dice):
    """Dice that are all rolled, and never typed or asked for. A forecast rolls millions of them."""

    may_ask = False

    def __init__(self, roller: Roller) -> None:
        super().__init__(roller, Given())

    def throw(
        self, expression: Expression, by: Die, bonus: int = 0, again: Sequence[int] = ()
    ) -> rolling.Rolled:
        if again:
            return super().throw(expression, by, bonus, again)
        return rolling.roll(expression, self._roll_freely)

    def fall(
        self,
        expression: Expression,
        who: str,
        purpose: str,
        real: bool | None,
        bonus: int,
        again: Sequence[int],
    ) -> rolling.Fall:
        if isinstance(expression, int):
            return expression, str(expression), ()
        if isinstance(expression, Pool) and expression in _LONE_DICE and not again:
            return rolling.roll_lone_die(expression, self._roll_freely)
        return super().fall(expression, who, purpose, real, bonus, again)

    def _roll_freely(self, sides: int) -> int:
        if len(self.faces) >= MAX_ROLLED:
            raise Malformed(TOO_MANY_ROLLED)
        value = self._roller(sides)
        self.faces.append(Face(sides, value))
        return value
