"""Rolls in which some faces of the d20 succeed or fail whatever the total."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import asdict

from engine.core.check import Check, Result
from engine.dice.expression import Expression, Negation, Sum, has_dice
from engine.dice.odds import spread_of
from engine.dice.source import Dice
from engine.generic.combat.damage import Part
from engine.generic.combat.edges import bare_d20, kept_face, summed
from engine.generic.options.stored import CRITICALS
from engine.generic.state import GenericScene

_FACES = range(1, 21)


class NaturalCheck(Check, frozen=True, kw_only=True):
    """A d20 against a number. It succeeds on a face of `best_from` or more, and fails up to `worst_to`."""

    best_from: int
    worst_to: int

    def __str__(self) -> str:
        return f"{super().__str__()}; a natural {self.best_from} succeeds, and a {self.worst_to} fails"

    def _added_dice(self) -> Expression:
        dice = self.side.dice
        return summed(dice.terms[1:]) if isinstance(dice, Sum) else 0

    @property
    def chance_of_best(self) -> Fraction:
        """The chance of succeeding with one of the best faces."""
        return (
            Fraction(0) if self.ruling is False else spread_of(bare_d20(self.side)).at_least(self.best_from)
        )

    @property
    def chance(self) -> Fraction:
        if self.ruling is not None:
            return super().chance
        assert isinstance(self.against, int)
        d20 = spread_of(bare_d20(self.side))
        added = spread_of(self._added_dice())
        wanted = self.against + self.needs - self.side.bonus
        ordinary = (face for face in _FACES if self.worst_to < face < self.best_from)
        return sum(
            (
                (d20.at_least(face) - d20.at_least(face + 1)) * added.at_least(wanted - face)
                for face in ordinary
            ),
            start=self.chance_of_best,
        )

    def face(self, result: Result) -> int | None:
        """Return the face that counted. A called total tells it only if no other dice were added."""
        if result.throw.faces and result.throw.faces[0] in _FACES:
            return kept_face(self.side, result.throw)
        natural = result.throw.natural
        return natural if natural in _FACES and not has_dice(self._added_dice()) else None

    def is_best(self, result: Result) -> bool:
        face = self.face(result)
        return result.success and face is not None and face >= self.best_from

    def is_worst(self, result: Result) -> bool:
        face = self.face(result)
        return not result.success and face is not None and face <= self.worst_to

    def resolve(self, dice: Dice) -> Result:
        result = super().resolve(dice)
        face = self.face(result)
        if result.ruled or face is None or self.worst_to < face < self.best_from:
            return result
        return result.but(success=face >= self.best_from)


def with_criticals(scene: GenericScene, check: Check) -> Check:
    """Return a roll to hit as this table plays it."""
    if CRITICALS not in scene.table.options:
        return check
    rules = scene.ctx.content.rules
    return NaturalCheck(**asdict(check), best_from=rules.critical_from, worst_to=rules.fumble_up_to)


def is_critical(check: Check, result: Result) -> bool:
    return isinstance(check, NaturalCheck) and check.is_best(result)


def chance_of_critical(check: Check) -> Fraction:
    return check.chance_of_best if isinstance(check, NaturalCheck) else Fraction(0)


def outcome_of_attack(check: Check, result: Result) -> str:
    if is_critical(check, result):
        return "Critical hit"
    if isinstance(check, NaturalCheck) and check.is_worst(result):
        return f"Miss, on a natural {check.face(result)}"
    return "Hit" if result.success else "Miss"


def critical_parts(scene: GenericScene, parts: Sequence[Part]) -> list[Part]:
    """Return damage with its dice rolled as often as a critical has them. Numbers still count once."""
    times = scene.ctx.content.rules.critical_rolls
    return [part._replace(dice=_repeated(part.dice, times)) for part in parts]


def _repeated(dice: Expression, times: int) -> Expression:
    terms: list[Expression] = []
    for term in dice.terms if isinstance(dice, Sum) else [dice]:
        adds_dice = has_dice(term) and not isinstance(term, Negation)
        terms += [term] * times if adds_dice else [term]
    return summed(terms)
