"""The odds of an expression, as rows of text and as reply fields."""

from bisect import bisect_left
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from engine.dice.expression import parse
from engine.dice.odds import spread_of
from engine.dice.spread import Spread
from engine.words import decimal, percent

_TAIL = Fraction(1, 1_000)


class Bar(NamedTuple):
    totals: str
    chance: Fraction
    at_least: Fraction


def bars(spread: Spread, most: int) -> list[Bar]:
    """Up to `most` bars whose chances sum to 1: thin or endless tails get a bar each."""
    if not spread.runs and len(spread.ways()) <= most:
        starts = [total for total, _ in spread.ways()]
        names = list(map(str, starts))
    else:
        low, high = _bulk(spread)
        step = -(-(high - low + 1) // (most - 2))
        starts = list(range(low, high + 1, step))
        ends = [min(start + step - 1, high) for start in starts]
        names = [str(a) if a == b else f"{a} to {b}" for a, b in zip(starts, ends, strict=True)]
        if spread.most != high:
            starts.append(high + 1)
            names.append(f"{high + 1} or more")
    chances = [spread.at_least(start) for start in starts]
    if chances[0] < 1:
        chances.insert(0, Fraction(1))
        names.insert(0, f"{starts[0] - 1} or less")
    steps = pairwise([*chances, Fraction(0)])
    return [Bar(name, here - above, here) for name, (here, above) in zip(names, steps, strict=True)]


def _bulk(spread: Spread) -> tuple[int, int]:
    """The totals between the two thin tails."""
    low, high = spread.low, spread.high
    stride = max((abs(run.step) for run in spread.runs), default=0) + len(spread.weights) // 4
    while spread.at_least(high + 1) > _TAIL:
        high += stride
    while spread.at_least(low) < 1 - _TAIL:
        low -= stride
    totals = range(low, high + 1)
    first = bisect_left(totals, True, key=lambda total: spread.at_least(total + 1) < 1 - _TAIL)
    last = bisect_left(totals, True, key=lambda total: spread.at_least(total + 1) <= _TAIL)
    return totals[first], totals[last]


def fields(expression: str, at_least: int | None) -> dict[str, str]:
    spread = spread_of(parse(expression))
    chance = {} if at_least is None else {"chance": str(spread.at_least(at_least))}
    return {"mean": str(spread.mean), **chance}


def exactly(chance: Fraction) -> str:
    """A percentage, with its fraction where that is short enough to read."""
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < 10**9 else percent(chance)


def report(expression: str, at_least: int | None, rows: int = 30, width: int = 76) -> str:
    spread = spread_of(parse(expression))
    least = "no lowest" if spread.least is None else f"lowest {spread.least}"
    most = "no highest" if spread.most is None else f"highest {spread.most}"
    lines = [f"{expression.strip()}: mean {decimal(spread.mean, 3)}, {least}, {most}"]
    if at_least is not None:
        lines.append(f"At least {at_least}: {exactly(spread.at_least(at_least))}")
    shown = bars(spread, rows)
    left = max(len("Total"), *(len(bar.totals) for bar in shown))
    room, tallest = width - left - 21, max(bar.chance for bar in shown)
    lines.append(f"{'Total':>{left}} {'Chance':>8} {'At least':>9}")
    for bar in shown:
        drawn = "▇" * round(bar.chance / tallest * room)
        chances = f"{percent(bar.chance, aligned=True):>8} {percent(bar.at_least, aligned=True):>9}"
        lines.append(f"{bar.totals:>{left}} {chances}  {drawn}".rstrip())
    return "\n".join(lines)
