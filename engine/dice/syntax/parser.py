"""Reads the arithmetic of a dice expression."""

from fractions import Fraction
from math import lcm

from engine.dice.limits import MAX_DICE, MAX_MEAN_ROLLS, MAX_NESTING
from engine.dice.pool import Pool
from engine.dice.syntax.pool_parser import PoolParser, mean_rolls, read_keeping
from engine.dice.syntax.scanner import Scanner
from engine.dice.tree import (
    Expression,
    Group,
    Negation,
    Product,
    Quotient,
    RolledCount,
    Rounded,
    Sum,
    bounds,
    can_explode,
    has_dice,
    negated,
)
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.words import cited

_DICE = lazy_pattern("(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)")
_UNCOUNTED_DICE = lazy_pattern("d(?P<sides>[0-9]+|%|f)")
_NUMBER = lazy_pattern("[0-9]+")
_ROUNDING = lazy_pattern(r"(floor|ceil)\s*\(")
_MORE_OF_THE_WORD = lazy_pattern("[0-9a-wyz%!]")


class Parser:
    """A recursive descent, from `_sum` down to `_atom`. `depth` counts open brackets."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._dice = 0
        self._mean_rolls: Fraction | int = 0

    def whole(self) -> Expression:
        expression = self._sum(depth=0)
        left_over = self._scanner.word_at(self._scanner.place)
        if not left_over:
            return expression
        cause = f"{cited(left_over)} is out of place"
        if left_over[0] in "<>=":
            cause += "; a comparison comes straight after dice and counts them, as in 5d10>=8"
        elif left_over.isalpha():
            cause += "; words go in [brackets] or after a #"
        raise self._scanner.fault(cause)

    def _sum(self, depth: int) -> Expression:
        terms = [self._product(depth)]
        while sign := self._scanner.take_sign("+-"):
            term = self._product(depth)
            terms.append(negated(term) if sign == "-" else term)
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self, depth: int) -> Expression:
        left = self._signed(depth)
        while sign := self._scanner.take_sign("*x/"):
            right = self._signed(depth)
            if sign == "x" and isinstance(left, int) and has_dice(right):
                raise self._scanner.two_meanings(
                    f"{Product(left, right)} to multiply", f"{right} alone and roll it {left} times"
                )
            if sign != "/":
                left = Product(left, right)
            elif isinstance(right, int) and right > 0:
                left = Quotient(left, right)
            else:
                raise self._scanner.fault("divide only by a whole number above 0")
        return left

    def _signed(self, depth: int) -> Expression:
        negative = False
        while sign := self._scanner.take_sign("+-"):
            if sign == "-":
                negative = not negative
        atom = self._atom(depth)
        return negated(atom) if negative else atom

    def _atom(self, depth: int) -> Expression:
        scanner = self._scanner
        scanner.skip_spaces()
        start = scanner.place
        if scanner.take_sign("("):
            inner = self._in_brackets(depth)
            dice = scanner.take(_UNCOUNTED_DICE)
            return self._rolled_count(inner, start, dice["sides"]) if dice else inner
        if scanner.take_sign("{"):
            return self._group(depth)
        if rounding := scanner.take(_ROUNDING):
            of, divisor = _over_one_divisor(self._in_brackets(depth))
            return Rounded(of, divisor, up=rounding[1] == "ceil") if divisor > 1 else of

        atom: Expression | None = None
        if dice := scanner.take(_DICE):
            count = int(dice["count"] or 1)
            atom = self._pool(PoolParser(scanner, start, count, dice["sides"]), count)
        elif number := scanner.take(_NUMBER):
            atom = int(number[0])
        if atom is not None and not scanner.sees(_MORE_OF_THE_WORD):
            return atom
        if word := scanner.word_at(start):
            raise scanner.fault(f"{cited(word)} is neither a number nor dice")
        raise scanner.fault("it ends too soon")

    def _nested(self, depth: int) -> Expression:
        if depth == MAX_NESTING:
            raise Malformed(f"Brackets may nest at most {MAX_NESTING} deep.")
        return self._sum(depth + 1)

    def _close(self, bracket: str) -> None:
        if not self._scanner.take_sign(bracket):
            raise self._scanner.fault("a bracket is not closed")

    def _in_brackets(self, depth: int) -> Expression:
        inner = self._nested(depth)
        self._close(")")
        return inner

    def _group(self, depth: int) -> Expression:
        members = [self._nested(depth)]
        while self._scanner.take_sign(","):
            members.append(self._nested(depth))
        self._close("}")
        keeping = read_keeping(self._scanner)
        if keeping and len(members) == 1:
            raise self._scanner.fault("braces keep among rolls with commas between them, as in {d8,d6}kh1")
        if keeping and (keep := keeping.keep_of(len(members), self._scanner, "rolls")):
            return Group(tuple(members), keep)
        return Sum(tuple(members)) if len(members) > 1 else members[0]

    def _pool(self, parser: PoolParser, count: int) -> Pool:
        self._dice += count
        if self._dice > MAX_DICE:
            raise Malformed(f"A dice expression may have at most {MAX_DICE:,} dice.")
        if count == 0:
            raise self._scanner.fault("roll at least one die")
        pool = parser.pool()
        self._mean_rolls += mean_rolls(pool)
        if self._mean_rolls > MAX_MEAN_ROLLS:
            raise Malformed(
                f"{pool} would hardly stop. With rerolls and explosions, an expression may take "
                f"at most {MAX_MEAN_ROLLS:,} rolls on average."
            )
        return pool

    def _rolled_count(self, count: Expression, start: int, sides: str) -> Expression:
        least, most = bounds(count)
        if can_explode(count):
            raise self._scanner.fault("the number of dice cannot explode")
        if least < 0:
            raise self._scanner.fault(f"the number of dice could be {least}")
        parser = PoolParser(self._scanner, start, most, sides)
        pool = self._pool(parser, most)
        if not has_dice(count):
            return pool
        if not (pool.keep and parser.keeping and parser.keeping.drops):
            return RolledCount(count, pool)
        if parser.keeping.number >= least:
            raise self._scanner.fault("it could drop all of the dice")
        return RolledCount(count, pool, drops=True)


def _over_one_divisor(expression: Expression) -> tuple[Expression, int]:
    """Rewrite an expression as one fraction, so that floor and ceil round only once, at the end."""
    match expression:
        case Quotient(of, divisor):
            above, below = _over_one_divisor(of)
            return above, below * divisor
        case Negation(of):
            above, below = _over_one_divisor(of)
            return negated(above), below
        case Product(left, right):
            left_above, left_below = _over_one_divisor(left)
            right_above, right_below = _over_one_divisor(right)
            return Product(left_above, right_above), left_below * right_below
        case Sum(terms):
            fractions = [_over_one_divisor(term) for term in terms]
            common = lcm(*(below for _, below in fractions))
            return Sum(tuple(_times(above, common // below) for above, below in fractions)), common
        case Group(members, keep):
            fractions = [_over_one_divisor(member) for member in members]
            common = lcm(*(below for _, below in fractions))
            return Group(tuple(_times(above, common // below) for above, below in fractions), keep), common
        case _:
            return expression, 1


def _times(expression: Expression, factor: int) -> Expression:
    if isinstance(expression, int):
        return expression * factor
    return Product(expression, factor) if factor > 1 else expression
