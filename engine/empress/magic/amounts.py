"""Amounts and lengths of time that depend on a caster's level, such as "1d4 per level" and "2d6 turns"."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from engine.dice.expression import (
    MAX_DICE,
    MAX_LENGTH,
    Expression,
    Pool,
    Product,
    Sum,
    bounds,
    has_dice,
    negated,
    parse,
)
from engine.dice.printed import Reading, parse_points, read_damage
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.tracker.time.durations import MAX_SECONDS, MINUTE, ROUND, read_duration, spell_out_duration
from engine.words import cited, counted, plain_minus

AmountField = Annotated[str, Meta(extra={"form": "amount"})]
"""A number or dice that may grow with the caster's level: "2d6", "1d6 + level" or "1 per 3 levels"."""
LastsField = Annotated[str, Meta(extra={"form": "lasts"})]
"""How long a spell lasts: "2d6 turns", "1 round + 1 round per level", "until dawn" or "permanent"."""
RangeField = Annotated[str, Meta(extra={"form": "range"})]
"""One of `RANGE_WORDS`, or an amount of feet."""

TURN = 10 * MINUTE
RANGE_WORDS = ("self", "touch", "sight", "any")

_AMOUNT_HINT = "Write an amount such as 2d6, 1d6 + level or 1d4 per level."
_LASTS_HINT = "Write a time such as 3r, 2d6 turns, 1 round per level, until dawn or permanent."
_CAP = lazy_pattern(r",? *at most ")
_PER_LEVEL = lazy_pattern(r" *(?:per|/) *(?P<every>[0-9]*) *levels?(?: above (?P<above>[0-9]+))?$")
_UNIT = lazy_pattern(r"(?<=[0-9) ])[a-z]+$")
_DICE_OF_TIME = lazy_pattern(r"[0-9]d[0-9]+ +[a-z]", re.IGNORECASE)
"""Dice and then their unit, as in "2d4 rounds", which a command would read as 2 days and 4 rounds."""
_CONCENTRATION = lazy_pattern(r"concentration(?:,? up to (?P<most>.+))?")


class _Part(NamedTuple):
    """One term of a sum. It counts once for `every` so many levels `above` some level, or once if 0."""

    dice: Expression
    every: int = 0
    above: int = 0

    def at(self, level: int) -> Expression:
        if not self.every:
            return self.dice
        return repeated(self.dice, max(0, level - self.above) // self.every)


class _Amount(NamedTuple):
    parts: tuple[_Part, ...]
    cap: int | None = None

    def at(self, level: int) -> Expression:
        """Return the amount at a level. Capped dice stop growing at the last level that fits the cap."""
        amount = _added([part.at(level) for part in self.parts])
        if self.cap is None or bounds(amount)[1] <= self.cap:
            return amount
        if not has_dice(amount):
            return self.cap
        while level > 1 and bounds(amount)[1] > self.cap:
            level -= 1
            amount = _added([part.at(level) for part in self.parts])
        return amount


class Span(NamedTuple):
    """How long something lasts for one caster.

    A "timed" span is `length` units of `unit` seconds. An "open" one lasts `until` something that the GM
    judges. One that needs `concentration` also ends when the caster's does.
    """

    kind: Literal["instant", "timed", "dawn", "permanent", "open"]
    length: Expression = 0
    unit: int = 1
    in_rounds: bool = False
    concentration: bool = False
    until: str = ""

    def __str__(self) -> str:
        if self.kind == "timed":
            length = _length_in_words(self.length, self.unit)
            return f"concentration, up to {length}" if self.concentration else length
        if self.concentration:
            return "concentration"
        return {"dawn": "until dawn", "open": self.until}.get(self.kind, self.kind)


def grows(text: str) -> bool:
    """Say whether an amount or a length of time speaks of the caster's level."""
    return "level" in text.lower()


def is_plain_amount(text: str) -> bool:
    """Say whether an amount is only a number or dice."""
    return not grows(text) and "at most" not in text.lower()


def is_plain_time(text: str) -> bool:
    """Say whether a length of time is empty, or is fixed and written as in commands."""
    if _DICE_OF_TIME.search(text):
        return False
    try:
        return not text or bool(read_duration(text))
    except Malformed:
        return False


@lru_cache(maxsize=512)
def amount_at(text: str, level: int) -> Expression:
    """Return the dice, or the plain number, that an amount comes to at a caster's level."""
    if is_plain_amount(text):
        return parse_points(text)
    return _read_amount(text).at(level)


@lru_cache(maxsize=512)
def number_at(text: str, level: int) -> int:
    """Return what an amount with no dice comes to at a level. For dice, it is the most that they make."""
    return bounds(amount_at(text, level))[1]


def check_amount(text: str) -> Reading:
    """Refuse an amount that cannot be read. Plain dice may be written as books print them."""
    if is_plain_amount(text):
        return read_damage(text)
    _read_amount(text)
    return Reading(text.strip())


@lru_cache(maxsize=512)
def span_at(text: str, level: int = 1) -> Span:
    """Return how long something lasts at a caster's level, or refuse the text."""
    if text and is_plain_time(text):
        plain = read_duration(text)
        unit = ROUND if plain.in_rounds else 1
        return Span("timed", plain.seconds // unit, unit, plain.in_rounds)
    text = _tidy(text)
    if text == "instant":
        return Span("instant")
    if text == "permanent":
        return Span("permanent")
    if text == "until dawn":
        return Span("dawn")
    if text.startswith(("until ", "while ")):
        return Span("open", until=text)
    if held := _CONCENTRATION.fullmatch(text):
        longest = span_at(held["most"], level) if held["most"] else Span("open")
        return longest._replace(concentration=True)
    amount, unit = _read_time(text)
    return Span("timed", amount.at(level), unit, in_rounds=unit == ROUND)


def range_at(text: str, level: int = 1) -> str:
    """Word a range at a caster's level, as in "touch" or "80 ft", or refuse the text."""
    text = _tidy(text)
    if text in RANGE_WORDS:
        return text
    feet = re.sub(r" *(?:ft|feet|')", "", text)
    try:
        return f"{amount_at(feet, level)} ft"
    except Malformed:
        hint = "Write self, touch, sight, any, or feet such as 60 + 10 per level."
        raise Malformed(f"{cited(text)} is not a range. {hint}") from None


def repeated(dice: Expression, times: int) -> Expression:
    """Return the sum of so many separate rolls of some dice."""
    if isinstance(dice, int):
        return dice * times
    if not times:
        return 0
    if isinstance(dice, Pool) and not dice.keep:
        return Pool(
            min(dice.count * times, MAX_DICE), dice.sides, explodes=dice.explodes, modifiers=dice.modifiers
        )
    return _added([dice] * min(times, MAX_DICE))


def _added(terms: list[Expression]) -> Expression:
    """Add up terms, with the dice first and the plain numbers made one."""
    flat: list[Expression] = []
    for term in terms:
        flat += term.terms if isinstance(term, Sum) else [term]
    kept: list[Expression] = [term for term in flat if not isinstance(term, int)]
    number = sum(term for term in flat if isinstance(term, int))
    if number or not kept:
        kept.append(number)
    return kept[0] if len(kept) == 1 else Sum(tuple(kept))


def _tidy(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"An amount or a length of time may have at most {MAX_LENGTH} characters.")
    return plain_minus(" ".join(text.lower().split()))


def _terms(text: str) -> list[str]:
    """Cut a sum before each sign that is outside brackets."""
    terms = [""]
    depth = 0
    for char in text:
        if char == "(":
            depth += 1
        elif char == ")":
            depth -= 1
        elif char in "+-" and not depth and terms[-1].strip():
            terms.append("")
        terms[-1] += char
    return [term.strip() for term in terms]


def _without_growth(term: str) -> tuple[str, int, int]:
    """Split a term into what it counts, once in how many levels, and above which level."""
    found = _PER_LEVEL.search(term)
    if found:
        every = int(found["every"] or 1)
        if not every:
            raise Malformed("Nothing can be counted per 0 levels.")
        return term[: found.start()], every, int(found["above"] or 0)
    if term.lstrip("+- ") == "level":
        return term.replace("level", "1"), 1, 0
    return term, 0, 0


@lru_cache(maxsize=512)
def _read_amount(text: str) -> _Amount:
    body, *cap = _CAP.split(_tidy(text), maxsplit=1)
    parts = []
    try:
        for term in _terms(body):
            dice, every, above = _without_growth(term)
            parts.append(_Part(parse(dice), every, above))
        return _Amount(tuple(parts), bounds(parse(cap[0]))[1] if cap else None)
    except Malformed:
        raise Malformed(f"{cited(text)} is not an amount. {_AMOUNT_HINT}") from None


@lru_cache(maxsize=512)
def _read_time(text: str) -> tuple[_Amount, int]:
    """Read a sum of times, as an amount of its smallest unit and the seconds in that unit."""
    body, *cap = _CAP.split(text, maxsplit=1)
    parts = []
    words = []
    try:
        for term in _terms(body):
            length, every, above = _without_growth(term)
            word = _UNIT.search(length)
            words.append(word[0] if word else "")
            parts.append(_Part(parse(_UNIT.sub("", length)), every, above))
        longest = span_at(cap[0]) if cap else None
    except Malformed:
        raise Malformed(f"{cited(text)} is not a length of time. {_LASTS_HINT}") from None
    units = [_seconds_in(word) if word else 0 for word in words]
    if not any(units):
        raise Malformed(f"{cited(text)} needs a unit. {_LASTS_HINT}")
    named = [unit for unit in units if unit]
    smallest = min(named)
    if any(unit % smallest for unit in named):
        smallest = 1
    scaled = []
    for place, part in enumerate(parts):
        # A term with no unit takes the next one, as in 1d4+2 turns, or else the last.
        unit = next((later for later in units[place:] if later), named[-1])
        scaled.append(part._replace(dice=_times(part.dice, unit // smallest)))
    most = bounds(longest.length)[1] * longest.unit // smallest if longest else None
    amount = _Amount(tuple(scaled), most)
    seconds = bounds(amount.at(1))[1] * smallest
    if seconds > MAX_SECONDS or (seconds < 1 and not grows(text)):
        raise Malformed("A length of time is from 1 second to 100 years.")
    return amount, smallest


def _seconds_in(unit: str) -> int:
    return TURN if unit in ("turn", "turns") else read_duration(f"1{unit}").seconds


def _times(dice: Expression, factor: int) -> Expression:
    if isinstance(dice, int):
        return dice * factor
    if factor == 1:
        return dice
    if bounds(dice)[1] < 0:
        return negated(Product(negated(dice), factor))
    return Product(dice, factor)


def _length_in_words(count: Expression, unit: int) -> str:
    if unit == 1 and isinstance(count, int):
        return spell_out_duration(f"{min(max(count, 1), MAX_SECONDS)}s")
    if unit == TURN:
        name = "turn"
    else:
        names = ("second", "round", "minute", "hour", "day", "week", "month", "year")
        name = next(name for name in names if _seconds_in(name) == unit)
    return counted(count, name) if isinstance(count, int) else f"{count} {name}s"
