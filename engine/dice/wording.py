"""Says in words how dice were read, since rollers disagree on what some forms mean."""

from engine.dice.expression import parse
from engine.dice.first_release import is_later_form
from engine.dice.pool import Comparison, Pool
from engine.dice.rolling import Rolled
from engine.dice.syntax.pasted import take_apart
from engine.dice.tree import (
    Expression,
    Group,
    Negation,
    Product,
    Quotient,
    RolledCount,
    Rounded,
    Sum,
    pools_in,
)
from engine.words import counted, listed

_COMPARISONS = {
    "=": "{}",
    "<>": "anything but {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}


def in_words(expression: Expression) -> str:
    """Word an expression, as in "4 dice of 6 sides, keeping the highest 3"."""
    match expression:
        case int():
            return str(expression)
        case Pool():
            return _pool(expression, str(expression.count), _keeping(expression.keep))
        case RolledCount(count, pool, drops):
            keeping = _keeping(pool.keep)
            if drops:
                keeping = f"dropping the {'lowest' if pool.keep > 0 else 'highest'} {expression.dropped}"
            return f"{in_words(count)}, and then {_pool(pool, 'that many', keeping)}"
        case Group(members, keep):
            return f"{listed(map(_as_part, members), most=len(members))}, {_keeping(keep)}"
        case Negation(of):
            return f"minus {_as_part(of)}"
        case Sum(terms):
            return ", ".join([_as_term(terms[0]), *map(_added, terms[1:])])
        case Product(left, right):
            return f"{_as_part(left)} times {_as_part(right)}"
        case Quotient(of, divisor):
            return f"{_as_part(of)} divided by {divisor}, rounded down"
        case Rounded(of, divisor, up):
            return f"{_as_part(of)} divided by {divisor}, rounded {'up' if up else 'down'}"


def reading_of(text: str) -> str:
    """Word some dice if they use a form that rollers differ on. Everyday ones, such as 2d6+1, need none."""
    return in_words(parse(text)) if is_later_form(take_apart(text).dice) else ""


def told(text: str, rolled: Rolled) -> str:
    """Word a roll of some dice, with their labels and comment, and any reading that needs saying."""
    note = take_apart(text).note
    reading = reading_of(text)
    words = f"{rolled} ({note})" if note else str(rolled)
    return f"{words}\nRead as {reading}." if reading else words


def hint_for(text: str) -> str:
    """Return a warning if some dice may well have been meant otherwise, or else nothing."""
    if any(pool.sides == 66 for pool in pools_in(parse(text))):
        return "d66 is read as one die of 66 sides. For a d6 of tens and a d6 of units, write d6*10+d6."
    return ""


def _as_part(part: Expression) -> str:
    words = in_words(part)
    return f"({words})" if "," in words or isinstance(part, Product) else words


def _as_term(term: Expression) -> str:
    return _as_part(term) if isinstance(term, Sum) else in_words(term)


def _added(term: Expression) -> str:
    if isinstance(term, int) and term < 0:
        return f"minus {-term}"
    return in_words(term) if isinstance(term, Negation) else f"plus {_as_part(term)}"


def _test(comparison: Comparison) -> str:
    return _COMPARISONS[comparison.sign].format(comparison.number)


def _keeping(keep: int) -> str:
    if not keep:
        return ""
    end = "highest" if keep > 0 else "lowest"
    return f"keeping the {end}" if abs(keep) == 1 else f"keeping the {end} {abs(keep)}"


def _pool(pool: Pool, count: str, keeping: str) -> str:
    rules = pool.rules
    noun = "die" if count == "1" else "dice"
    kind = f"Fate {noun} (-1, 0 or 1)" if rules.fate else f"{noun} of {counted(pool.sides, 'side')}"
    clauses = [f"{count} {kind}"]
    if rules.rerolls:
        faces = " or ".join(map(_test, rules.rerolls))
        clauses.append(f"rerolling {faces} {'once' if rules.rerolls_once else 'as often as it comes up'}")
    if rules.floor is not None:
        clauses.append(f"taking a face below {rules.floor} as {rules.floor}")
    if rules.cap is not None:
        clauses.append(f"taking a face above {rules.cap} as {rules.cap}")
    explosive = _test(rules.explodes_on) if rules.explodes_on else pool.sides
    if rules.counts_each_face:
        clauses.append(f"rolling one more die on {explosive}")
    elif pool.explodes and count == "1":
        clauses.append(f"exploding on {explosive}")
    elif pool.explodes:
        clauses.append(f"rolling again on {explosive} and adding it to that die")
    if keeping:
        clauses.append(keeping)
    if pool.kept_explodes:
        clauses.append(f"which then rolls again on {explosive} and adds")
    if rules.success:
        clauses.append(f"counting each that shows {_test(rules.success)}")
    return ", ".join(clauses)
