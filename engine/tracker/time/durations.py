"""Game time, in seconds: reading it and wording it."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from engine.core.commands.kinds import Kind
from engine.core.scope import Scope
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.words import cited, counted

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
NIGHT = 8 * HOUR
MAX_SECONDS = 100 * YEAR

_UNIT_SPELLINGS = {
    1: ("s", "sec", "secs", "second", "seconds"),
    ROUND: ("r", "rd", "rds", "rnd", "rnds", "round", "rounds"),
    MINUTE: ("m", "min", "mins", "minute", "minutes"),
    HOUR: ("h", "hr", "hrs", "hour", "hours"),
    DAY: ("d", "day", "days"),
    7 * DAY: ("w", "wk", "wks", "week", "weeks"),
    30 * DAY: ("mo", "mos", "month", "months"),
    YEAR: ("y", "yr", "yrs", "year", "years"),
}
_SECONDS_IN = {unit: seconds for seconds, units in _UNIT_SPELLINGS.items() for unit in units}
_PART = lazy_pattern(r"\s*([0-9]+(?:\.[0-9]+)?)\s*([a-z]*)\s*")
_HINT = "Write a time such as 3r, 10min, 2h, 1d or 1w."


class Duration(NamedTuple):
    """A length of time. One that was written `in_rounds` is counted by turns during a fight."""

    seconds: int
    in_rounds: bool = False


@lru_cache(maxsize=512)
def read_duration(text: str) -> Duration:
    """Read a length of time such as 3r or 1h 30min, or refuse it."""
    parts = _PART.findall(text.lower())
    left_over = _PART.sub("", text.lower())
    if not parts or left_over:
        raise Malformed(f"{cited(text)} is not a length of time. {_HINT}")
    seconds = Fraction(0)
    for number, unit in parts:
        if not unit:
            raise Malformed(f"{cited(text)} needs a unit. {_HINT}")
        if unit not in _SECONDS_IN:
            raise Malformed(f"{cited(unit)} is not a unit of time. {_HINT}")
        # By way of Decimal, which reads any number of digits.
        seconds += Fraction(Decimal(number)) * _SECONDS_IN[unit]
    if not 1 <= seconds <= MAX_SECONDS:
        raise Malformed("A length of time is from 1 second to 100 years.")
    only_rounds = all(_SECONDS_IN[unit] == ROUND for _, unit in parts)
    return Duration(round(seconds), in_rounds=only_rounds and seconds % ROUND == 0)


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


def format_duration(seconds: int, units: int = 4) -> str:
    """Write a length of time briefly, as in "1h 30min", keeping only its largest `units` units."""
    parts = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        number, seconds = divmod(seconds, size)
        if number:
            parts.append(f"{number}{unit}")
    return " ".join(parts[:units]) or "0s"


def spell_out_duration(text: str) -> str:
    """Spell out a length of time from content, such as 10min, in the largest unit that divides it."""
    seconds = read_duration(text).seconds
    for size, unit in ((7 * DAY, "week"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds % size == 0:
            return counted(seconds // size, unit)
    return counted(seconds, "second")


def time_of_day(seconds: int) -> str:
    """Word a time that is counted from the first midnight, as in "day 1, 08:00"."""
    days, seconds = divmod(seconds, DAY)
    hours, seconds = divmod(seconds, HOUR)
    return f"day {days + 1}, {hours:02}:{seconds // MINUTE:02}"
