"""The kinds of argument: how each is read, described and completed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any, Generic, TypeAlias

from typing_extensions import TypeVar

from engine.core.commands.grammar import is_quoted, items, unquoted
from engine.core.lookup import NamedT, entry_called, find, unknown
from engine.core.scope import Scope
from engine.core.table import Character, Table
from engine.core.text import folded, name_from
from engine.dice.expression import Expression, parse
from engine.dice.printed import Reading, read_amount, read_damage, read_hit_points, read_stated_hit_points
from engine.dice.wording import hint_for, reading_of
from engine.refusal import Malformed
from engine.words import cited, plain_minus

MAX_NUMBER = 1_000_000

ValueT = TypeVar("ValueT")
WordT = TypeVar("WordT", bound=str, default=str)
# A kind is handed its table and content, so one written for any game serves in every game.
KindTable = TypeVar("KindTable", bound=Table, default=Table, contravariant=True)
KindContent = TypeVar("KindContent", default=object, contravariant=True)


class Kind(ABC, Generic[ValueT, KindTable, KindContent]):
    """Turns what was typed for one argument into a value. A game's own kinds name its table and content."""

    shape = "TEXT"
    """What stands for the value in help, as the N of `mod=N`."""
    open = False
    """Its choices are only suggestions."""
    takes_rest = False
    """It reads to the end of the line, spaces and all."""

    def read(self, raw: str, scope: Scope[KindTable, KindContent]) -> ValueT:
        """Read a token as it was typed, quotes and all."""
        if raw.count('"') % 2:
            raise Malformed(f"A double quote is not closed in {cited(raw)}.")
        return self.value(unquoted(raw), scope)

    @abstractmethod
    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> ValueT:
        """Return what unquoted text means, or raise a `Refusal` that says why it means nothing."""

    def choices(self, scope: Scope[KindTable, KindContent]) -> Sequence[str]:
        """List the words that completion and forms offer."""
        return ()


AnyKind: TypeAlias = Kind[Any, Any, Any]
"""A kind as the parser holds it. Only the verb's signature knows the type of its values."""


class Name(Kind[str, KindTable, KindContent]):
    shape = "NAME"

    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> str:
        return name_from(text)


class Whole(Kind[int, KindTable, KindContent]):
    """A whole number from `least` to `most`."""

    shape = "N"

    def __init__(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> None:
        self.least = least
        self.most = most

    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> int:
        text = plain_minus(text)
        if not re.fullmatch(r"[+-]?[0-9]+", text):
            raise Malformed(f"{cited(text)} is not a whole number.")
        if not self.least <= int(text) <= self.most:
            raise Malformed(f"{cited(text)} is outside {self.least:,} to {self.most:,}.")
        return int(text)


class OneOf(Kind[WordT]):
    """One of a few fixed words, or the start of one. Refusals call it by `noun`."""

    def __init__(self, noun: str, words: Sequence[WordT]) -> None:
        self.noun = noun
        self.words = words
        self.shape = "|".join(words)

    def value(self, text: str, scope: Scope) -> WordT:
        return find(text, [(word, "", word) for word in self.words], self.noun)

    def choices(self, scope: Scope) -> Sequence[str]:
        return self.words


class YesNo(Kind[bool]):
    shape = "yes|no"
    MEANINGS = dict.fromkeys(("yes", "y", "on", "true"), True) | dict.fromkeys(
        ("no", "n", "off", "false"), False
    )

    def value(self, text: str, scope: Scope) -> bool:
        if text.lower() not in self.MEANINGS:
            raise Malformed(f"{cited(text)} is neither yes nor no.")
        return self.MEANINGS[text.lower()]

    def choices(self, scope: Scope) -> Sequence[str]:
        return ("yes", "no")


class Ruling(Kind[bool]):
    """The GM's word on how a roll goes. True is a success."""

    shape = "success|failure"

    def value(self, text: str, scope: Scope) -> bool:
        return find(text, [("success", "", True), ("failure", "", False)], "result")

    def choices(self, scope: Scope) -> Sequence[str]:
        return ("success", "failure")


class Day(Kind[date]):
    shape = "YYYY-MM-DD"

    def value(self, text: str, scope: Scope) -> date:
        match = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", plain_minus(text))
        if not match:
            raise Malformed(f"{cited(text)} is not a date with the year first, such as 2026-03-05.")
        year, month, day = map(int, match.groups())
        try:
            return date(year, month, day)
        except ValueError:
            raise Malformed(f"{cited(text)} is not a day of the calendar.") from None


class Someone(Kind[Character]):
    """A character at the table, by name or label."""

    shape = "WHO"

    def value(self, text: str, scope: Scope) -> Character:
        roster = scope.table.roster()
        # Which label someone got depends on who was hidden at the time, so a seat goes by names alone.
        candidates = [(who.name, "" if scope.for_seat else who.label, who) for who in roster]
        wanted = folded(text)
        if not any(wanted in (folded(name), folded(label)) for name, label, _ in candidates):
            aliased = [who for who in roster if wanted in map(folded, who.aliases())]
            if len(aliased) == 1 and not scope.for_seat:
                return aliased[0]
        return find(text, candidates, scope.character_noun)

    def choices(self, scope: Scope) -> Sequence[str]:
        return [who.name for who in scope.table.roster()]


class Listed(Kind[tuple[str, NamedT], KindTable, KindContent]):
    """One of the content entries that `entries` returns by id. The value is its id and the entry."""

    def __init__(
        self, entries: Callable[[Scope[KindTable, KindContent]], Mapping[str, NamedT]], noun: str
    ) -> None:
        self.entries = entries
        self.noun = noun
        self.shape = noun.upper()

    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> tuple[str, NamedT]:
        return entry_called(text, self.entries(scope), self.noun)

    def choices(self, scope: Scope[KindTable, KindContent]) -> Sequence[str]:
        return [entry.name for entry in self.entries(scope).values()]


class Several(Kind[list[ValueT], KindTable, KindContent]):
    """A comma list of one kind. Naming something twice counts once, unless it `repeats`."""

    def __init__(
        self, kind: Kind[ValueT, KindTable, KindContent], *, repeats: bool = False, open_: bool = False
    ) -> None:
        self.kind = kind
        self.repeats = repeats
        self.open = open_
        self.shape = f"{kind.shape},{kind.shape}"

    def read_item(self, raw: str, scope: Scope[KindTable, KindContent]) -> list[ValueT]:
        """Read one item of the list. A subclass may let one word stand for several values."""
        return [self.kind.read(raw, scope)]

    def read(self, raw: str, scope: Scope[KindTable, KindContent]) -> list[ValueT]:
        values: list[ValueT] = []
        for item in items(raw) or [""]:
            for value in self.read_item(item, scope):
                if self.repeats or value not in values:
                    values.append(value)
        return values

    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> list[ValueT]:
        return self.read(text, scope)

    def choices(self, scope: Scope[KindTable, KindContent]) -> Sequence[str]:
        return self.kind.choices(scope)


class RestOfLine(Kind[ValueT]):
    """The base of the kinds that take free text, which needs no quotes."""

    takes_rest = True

    def read(self, raw: str, scope: Scope) -> ValueT:
        text = unquoted(raw) if is_quoted(raw) else raw
        if not text.strip():
            raise Malformed("It is empty.")
        return self.value(text, scope)


class Prose(RestOfLine[str]):
    def value(self, text: str, scope: Scope) -> str:
        return text


class Command(Prose):
    """Another command, with its own options."""

    shape = "COMMAND"


class DiceExpression(RestOfLine[Expression]):
    """A number or dice, to be rolled now."""

    shape = "EXPR"

    def value(self, text: str, scope: Scope) -> Expression:
        return _parsed(text, scope)


class DiceAsTyped(RestOfLine[str]):
    """A number or dice to be rolled now, by a verb that itself tells how they were read."""

    shape = "EXPR"

    def value(self, text: str, scope: Scope) -> str:
        parse(text)
        return text


class DiceText(Kind[str]):
    """A number or dice, kept as written to be rolled later."""

    shape = "DICE"

    def value(self, text: str, scope: Scope) -> str:
        _parsed(text, scope)
        return text.strip()


class Points(DiceExpression):
    """Damage or healing to be rolled now, which may be written as a book prints it."""

    def value(self, text: str, scope: Scope) -> Expression:
        return parse(_dice_of(read_amount(text), scope))


class DamageText(DiceText):
    """Damage or healing to be rolled later, which may be written as a book prints it."""

    def value(self, text: str, scope: Scope) -> str:
        return _dice_of(read_damage(text), scope)


class HitPointsText(DiceText):
    """Hit points or their dice, which may be written as a book prints them."""

    def value(self, text: str, scope: Scope) -> str:
        return _dice_of(read_hit_points(text), scope)


class HitPoints(Whole):
    """A number of hit points, which may be written as a book prints it. Nothing is rolled."""

    def value(self, text: str, scope: Scope) -> int:
        if stated := read_stated_hit_points(text):
            text = _dice_of(stated, scope)
        return super().value(text, scope)


def _dice_of(reading: Reading, scope: Scope) -> str:
    if reading.remark:
        scope.remarks.append(reading.remark)
    _parsed(reading.dice, scope)
    return reading.dice


def _parsed(text: str, scope: Scope) -> Expression:
    """Parse dice, and say how they were read if they could have been meant otherwise."""
    if reading := reading_of(text):
        scope.remarks.append(f"{cited(text.strip())} is read as {reading}.")
    if hint := hint_for(text):
        scope.remarks.append(hint)
    return parse(text)


class VerbName(Kind[str]):
    shape = "VERB"

    def value(self, text: str, scope: Scope) -> str:
        if text.lower() not in scope.verb_names:
            raise unknown(text, scope.verb_names, "command")
        return text.lower()

    def choices(self, scope: Scope) -> Sequence[str]:
        return list(scope.verb_names)
