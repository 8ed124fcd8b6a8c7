"""The odds of an expression, as rows of text and as reply fields."""

from bisect import bisect_left
from fractions import Fraction
from itertools import pairwise
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from engine.dice.expression import parse
from engine.dice.odds import spread_of
from engine.dice.spread import Spread
from engine.dice.wording import hint_for, reading_of
from engine.words import decimal, percent

_TAIL = Fraction(1, 1_000)
"""The chance below which the totals at either end share one bar."""
_NUMBER_COLUMNS_WIDTH = 21


class Bar(NamedTuple):
    """One row of a histogram. `totals` names what it covers, as in "3 to 5"."""

    totals: str
    chance: Fraction
    at_least: Fraction


def bars(spread: Spread, most: int) -> list[Bar]:
    """Make up to `most` bars whose chances sum to 1. Thin or endless tails get a bar each."""
    if not spread.runs and len(spread.ways()) <= most:
        names_by_start = {total: str(total) for total, _ in spread.ways()}
    else:
        names_by_start = _ranges(spread, most)
    names = list(names_by_start.values())
    at_least = [spread.at_least(start) for start in names_by_start]
    if at_least[0] < 1:
        names.insert(0, f"{min(names_by_start) - 1} or less")
        at_least.insert(0, Fraction(1))
    steps = pairwise([*at_least, Fraction(0)])
    return [Bar(name, here - above, here) for name, (here, above) in zip(names, steps, strict=True)]


def _ranges(spread: Spread, most: int) -> dict[int, str]:
    """Split all but the low tail into ranges, and return their names by their first totals."""
    low, high = _bulk(spread)
    # Two of the bars are kept for the tails.
    step = ceil(Fraction(high - low + 1, most - 2))
    names = {}
    for start in range(low, high + 1, step):
        end = min(start + step - 1, high)
        names[start] = str(start) if start == end else f"{start} to {end}"
    if spread.most != high:
        names[high + 1] = f"{high + 1} or more"
    return names


def _bulk(spread: Spread) -> tuple[int, int]:
    """Return the first and last totals between the two thin tails."""
    low = spread.low
    high = spread.high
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
    """Give the odds for a JSON reply, as exact fractions."""
    spread = spread_of(parse(expression))
    reply = {"mean": str(spread.mean)}
    if at_least is not None:
        reply["chance"] = str(spread.at_least(at_least))
    return reply


def exact_percent(chance: Fraction) -> str:
    """Write a chance as a percentage, with its fraction where that is short enough to read."""
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < 10**9 else percent(chance)


def summary(spread: Spread) -> str:
    least = "no lowest" if spread.least is None else f"lowest {spread.least}"
    most = "no highest" if spread.most is None else f"highest {spread.most}"
    return f"mean {decimal(spread.mean, 3)}, {least}, {most}"


def report(expression: str, at_least: int | None, rows: int = 30, width: int = 76) -> str:
    """Write out the odds of an expression as plain text, with a histogram."""
    spread = spread_of(parse(expression))
    lines = [f"{expression.strip()}: {summary(spread)}"]
    if reading := reading_of(expression):
        lines += wrap(f"Read as {reading}.", width)
    lines += wrap(hint_for(expression), width)
    if at_least is not None:
        lines.append(f"At least {at_least}: {exact_percent(spread.at_least(at_least))}")
    lines += _chart(bars(spread, rows), width)
    return "\n".join(lines)


def _chart(shown: list[Bar], width: int) -> list[str]:
    left = max(len("Total"), *(len(bar.totals) for bar in shown))
    room = width - left - _NUMBER_COLUMNS_WIDTH
    tallest = max(bar.chance for bar in shown)
    lines = [f"{'Total':>{left}} {'Chance':>8} {'At least':>9}"]
    for bar in shown:
        drawn = "▇" * round(bar.chance / tallest * room)
        chances = f"{percent(bar.chance, aligned=True):>8} {percent(bar.at_least, aligned=True):>9}"
        lines.append(f"{bar.totals:>{left}} {chances}  {drawn}".rstrip())
    return lines
