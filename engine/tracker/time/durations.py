"""Game time, in seconds: reading it and wording it."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from engine.core.commands.kinds import Kind
from engine.core.scope import Scope
from engine.refusal import Malformed
from engine.words import cited, counted

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
NIGHT = 8 * HOUR
MOST = 100 * YEAR

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec second",
        ROUND: "r rd rnd round",
        MINUTE: "m min minute",
        HOUR: "h hr hour",
        DAY: "d day",
        7 * DAY: "w wk week",
        30 * DAY: "mo month",
        YEAR: "y yr year",
    }.items()
    for unit in words.split()
    for word in ([unit, unit + "s"] if len(unit) > 1 else [unit])
}
_PART = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)\s*([a-z]*)\s*")
_HINT = "Write a time such as 3r, 10min, 2h, 1d or 1w."


class Duration(NamedTuple):
    seconds: int
    in_rounds: bool = False


def read_duration(text: str) -> Duration:
    parts = _PART.findall(text.lower())
    if not parts or _PART.sub("", text.lower()):
        raise Malformed(f"{cited(text)} is not a length of time. {_HINT}")
    for _, unit in parts:
        if unit not in _UNITS:
            raise Malformed(
                f"{cited(unit)} is not a unit of time. {_HINT}"
                if unit
                else f"{cited(text)} needs a unit. {_HINT}"
            )
    # By way of Decimal, which reads any number of digits.
    seconds = sum(Fraction(Decimal(number)) * _UNITS[unit] for number, unit in parts)
    if not 1 <= seconds <= MOST:
        raise Malformed("A length of time is from 1 second to 100 years.")
    return Duration(round(seconds), all(_UNITS[unit] == ROUND for _, unit in parts) and seconds % ROUND == 0)


class Time(Kind[Duration]):
    shape = "TIME"

    def __init__(self, takes_rest: bool = False) -> None:
        self.takes_rest = takes_rest

    def value(self, text: str, scope: Scope) -> Duration:
        return read_duration(text)


class TimeText(Kind[str]):
    """A length of time, kept as written."""

    shape = "TIME"

    def value(self, text: str, scope: Scope) -> str:
        read_duration(text)
        return text.strip()


def spelled(seconds: int, units: int = 4) -> str:
    """In its largest `units` units."""
    parts = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return " ".join(parts[:units]) or "0s"


def in_full(text: str) -> str:
    """A length of time as content writes it, such as 10min, in the largest unit that measures it."""
    seconds, units = read_duration(text).seconds, {DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}
    return next(counted(seconds // size, unit) for size, unit in units.items() if seconds % size == 0)


def time_of_day(seconds: int) -> str:
    day, rest = divmod(seconds, DAY)
    return f"day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"
