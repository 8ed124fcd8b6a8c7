"""Reads what follows the d of some dice: their sides, and all that is done to them."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from engine.dice.limits import MAX_SIDES
from engine.dice.pool import PLAIN, Comparison, Pool
from engine.dice.syntax.scanner import Scanner
from engine.patterns import lazy_pattern
from engine.refusal import Malformed

_SIGN = r"<=|>=|<>|==|<|>|="
_COMPARISON = lazy_pattern(rf"(?P<sign>{_SIGN})(?P<number>-?[0-9]+)|(?P<face>[0-9]+)")
_KEEP = lazy_pattern(r"(?P<verb>k|d(?=[hl0-9]))(?P<end>[hl]?)(?P<count>[0-9]*)")
_REROLL = lazy_pattern("ro|rr|r")
_LIMIT = lazy_pattern("(?P<which>min?|max?)(?P<number>[0-9]+)")
_X_AND_NUMBER = lazy_pattern("x([0-9]+)")
_X_AND_FACTOR = lazy_pattern(r"x(?:[0-9]*d[0-9%f]|\s*[({]|\s+[0-9dfc])")
_EXPLODE = lazy_pattern("!!?|x|e")
_SUCCESS = lazy_pattern(rf"cs(?=(?:{_SIGN}|!=)-?[0-9]|[0-9])|(?=(?:{_SIGN})-?[0-9])")
_NOT = lazy_pattern("!(?==)")
_SPACED_COMPARISON = lazy_pattern(rf"\s*({_SIGN})\s*(-?[0-9]+)")


class Keeping(NamedTuple):
    """How many dice or rolls are kept or dropped, and whether it is the highest that stay."""

    number: int
    keeps_highest: bool
    drops: bool

    def keep_of(self, count: int, scanner: Scanner, things: str = "dice") -> int:
        """Return the `keep` for so many, which is 0 if all are kept."""
        kept = count - self.number if self.drops else self.number
        if not 1 <= kept <= count:
            if self.drops:
                raise scanner.fault(f"drop fewer than {count} of the {things}")
            raise scanner.fault(f"keep from 1 to {count} of the {things}")
        if kept == count:
            return 0
        return kept if self.keeps_highest else -kept


def read_keeping(scanner: Scanner) -> Keeping | None:
    """Read kh3, k3, dl1 or the like, if that comes next. A bare k keeps high, and a bare d drops low."""
    found = scanner.take(_KEEP)
    if not found:
        return None
    drops = found["verb"] == "d"
    keeps_highest = found["end"] != ("h" if drops else "l")
    return Keeping(int(found["count"] or 1), keeps_highest, drops)


class PoolParser:
    """Reads one pool. The scanner stands after its sides, and `start` is where the pool began."""

    def __init__(self, scanner: Scanner, start: int, count: int, sides: str) -> None:
        self.keeping: Keeping | None = None
        self._scanner = scanner
        self._start = start
        self._count = count
        self._sides = int({"%": "100", "f": "3"}.get(sides, sides))
        self._rules = replace(PLAIN, fate=sides == "f")
        self._explosion = ""
        self._explodes_after_keeping = False

    def pool(self) -> Pool:
        if not 1 <= self._sides <= MAX_SIDES:
            raise Malformed(f"A die has from 1 to {MAX_SIDES:,} sides.")
        while self._keep() or self._reroll() or self._limit() or self._explode() or self._success():
            pass
        self._spaced_success()
        pool = self._assembled()
        _refuse_if_endless(pool)
        return pool

    @property
    def _so_far(self) -> str:
        return self._scanner.text[self._start : self._scanner.place]

    def _comparison(self) -> Comparison | None:
        found = self._scanner.take(_COMPARISON)
        if not found:
            return None
        if found["face"]:
            return Comparison("=", int(found["face"]))
        return Comparison(found["sign"].replace("==", "="), int(found["number"]))

    def _keep(self) -> bool:
        keeping = read_keeping(self._scanner)
        if not keeping:
            return False
        if self.keeping:
            raise self._scanner.fault("keep or drop only once")
        self.keeping = keeping
        return True

    def _reroll(self) -> bool:
        found = self._scanner.take(_REROLL)
        if not found:
            return False
        once = found[0] == "ro"
        if self._rules.rerolls and once != self._rules.rerolls_once:
            raise self._scanner.fault("use either r or ro on the same dice")
        test = self._comparison() or Comparison("=", -1 if self._rules.fate else 1)
        self._rules = replace(self._rules, rerolls=(*self._rules.rerolls, test), rerolls_once=once)
        return True

    def _limit(self) -> bool:
        found = self._scanner.take(_LIMIT)
        if not found:
            return False
        number = int(found["number"])
        rules = self._rules
        is_floor = found["which"].startswith("mi")
        if (rules.floor if is_floor else rules.cap) is not None:
            raise self._scanner.fault("give min and max once each")
        rules = replace(rules, floor=number) if is_floor else replace(rules, cap=number)
        if rules.floor is not None and rules.cap is not None and rules.floor > rules.cap:
            raise self._scanner.fault("its min is above its max")
        if rules.cap == 0 and not rules.fate:
            raise self._scanner.fault("its max is below every face")
        self._rules = rules
        return True

    def _explode(self) -> bool:
        if self._x_multiplies():
            return False
        found = self._scanner.take(_EXPLODE)
        if not found:
            return False
        test = self._comparison()
        if self._explosion:
            # In 2d6!kh1! the second mark says nothing new.
            if test or not self.keeping or self._explodes_after_keeping:
                raise self._scanner.fault("say only once that the dice explode")
            return True
        if self._rules.fate:
            raise self._scanner.fault("Fate dice do not explode")
        self._explosion = found[0]
        self._explodes_after_keeping = self.keeping is not None
        if test != Comparison("=", self._sides):
            self._rules = replace(self._rules, explodes_on=test)
        return True

    def _x_multiplies(self) -> bool:
        """Say whether an x comes next that means times. Refuse one that may as well mean to explode."""
        if self._scanner.sees(_X_AND_FACTOR):
            return True
        found = self._scanner.sees(_X_AND_NUMBER)
        if not found:
            return False
        number = int(found[1])
        if 1 <= number <= self._sides and not self._explosion and not self._rules.fate:
            dice = self._so_far
            raise self._scanner.two_meanings(
                f"{dice}*{number} to multiply by {number}", f"{dice}e{number} to explode on {number}"
            )
        return True

    def _success(self) -> bool:
        if self._rules.success or not self._scanner.take(_SUCCESS):
            return False
        is_negated = self._scanner.take(_NOT)
        test = self._comparison()
        if test and is_negated:
            test = replace(test, sign="<>")
        self._rules = replace(self._rules, success=test)
        return True

    def _spaced_success(self) -> None:
        """Read d20 >= 15. With several dice, the spaces suggest that it is their total that is compared."""
        dice = self._so_far
        found = None if self._rules.success else self._scanner.take(_SPACED_COMPARISON)
        if not found:
            return
        test = Comparison(found[1].replace("==", "="), int(found[2]))
        if self._count > 1 or self._explosion:
            raise self._scanner.two_meanings(
                f"{dice}cs{test} to count the dice that pass", f"{dice} alone for a total to compare"
            )
        self._rules = replace(self._rules, success=test)

    def _assembled(self) -> Pool:
        keep = self.keeping.keep_of(self._count, self._scanner) if self.keeping else 0
        kept_explodes = self._explodes_after_keeping and keep != 0
        if kept_explodes and abs(keep) > 1:
            raise self._scanner.fault("a ! after keeping needs one die kept; 4d6!kh3 explodes them all first")
        rules = self._rules
        if rules.success and self._explosion:
            if kept_explodes or (keep and self._explosion != "!!"):
                raise self._scanner.fault(
                    "to keep exploding dice and count them, put !! first, as in 4d6!!kh2cs>=8"
                )
            rules = replace(rules, counts_each_face=self._explosion != "!!")
        explodes = bool(self._explosion) and not kept_explodes
        return Pool(
            self._count, self._sides, keep, explodes, kept_explodes, None if rules == PLAIN else rules
        )


def _refuse_if_endless(pool: Pool) -> None:
    if pool.can_explode and pool.sides == 1 and not pool.modifiers:
        raise Malformed("A d1 cannot explode: it would never stop.")
    if not pool.modifiers:
        return
    if not pool.stretches():
        raise Malformed(f"{pool} rerolls every face, so it would never stop. Use ro to reroll once.")
    if pool.can_explode and pool.chance_of_exploding() == 1:
        raise Malformed(f"{pool} explodes on every face that it can show, so it would never stop.")


def mean_rolls(pool: Pool) -> Fraction | int:
    """Return a ceiling on how many faces a pool takes on average, with its rerolls and explosions."""
    rules = pool.modifiers
    if rules is None:
        return 2 * pool.count if pool.can_explode else pool.count
    rolls = Fraction(pool.count)
    if rules.rerolls_once:
        rolls *= 2
    else:
        rolls *= Fraction(pool.sides, sum(len(faces) for faces, _ in pool.stretches()))
    return rolls / (1 - pool.chance_of_exploding()) if pool.can_explode else rolls
