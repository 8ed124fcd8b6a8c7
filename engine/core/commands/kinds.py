"""The kinds of argument: how each is read, described and completed."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, cast

from engine.core.commands.grammar import is_quoted, items, unquoted
from engine.core.context import Context
from engine.core.lookup import entry_called, find, unknown
from engine.core.table import Table
from engine.core.text import name_from
from engine.dice.expression import Expression, parse
from engine.refusal import Malformed
from engine.words import cited

MAX_NUMBER = 1_000_000


class Kind:
    shape = "TEXT"
    open = False
    """Its choices are only suggestions."""
    takes_rest = False
    """It reads to the end of the line, spaces and all."""

    def read(self, raw: str, table: Table[Any], ctx: Context) -> Any:
        if raw.count('"') % 2:
            raise Malformed(f"A double quote is not closed in {cited(raw)}.")
        return self.value(unquoted(raw), table, ctx)

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        return text

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return ()


class Name(Kind):
    shape = "NAME"

    def value(self, text: str, table: Table[Any], ctx: Context) -> str:
        return name_from(text)


class Whole(Kind):
    shape = "N"

    def __init__(self, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> None:
        self.least, self.most = least, most

    def value(self, text: str, table: Table[Any], ctx: Context) -> int:
        if not re.fullmatch(r"[+-]?[0-9]+", text):
            raise Malformed(f"{cited(text)} is not a whole number.")
        if not self.least <= int(text) <= self.most:
            raise Malformed(f"{cited(text)} is outside {self.least:,} to {self.most:,}.")
        return int(text)


class OneOf(Kind):
    def __init__(self, noun: str, words: Sequence[str]) -> None:
        self.noun, self.words, self.shape = noun, words, "|".join(words)

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        return find(text, [(word, "", word) for word in self.words], self.noun)

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return self.words


class YesNo(OneOf):
    MEANINGS = {"yes": True, "y": True, "on": True, "true": True}
    MEANINGS |= {"no": False, "n": False, "off": False, "false": False}

    def __init__(self) -> None:
        super().__init__("answer", ("yes", "no"))

    def value(self, text: str, table: Table[Any], ctx: Context) -> bool:
        if text.lower() not in self.MEANINGS:
            raise Malformed(f"{cited(text)} is neither yes nor no.")
        return self.MEANINGS[text.lower()]


class Ruling(OneOf):
    def __init__(self) -> None:
        super().__init__("result", ("success", "failure"))

    def value(self, text: str, table: Table[Any], ctx: Context) -> bool:
        return bool(super().value(text, table, ctx) == "success")


class Day(Kind):
    shape = "YYYY-MM-DD"

    def value(self, text: str, table: Table[Any], ctx: Context) -> date:
        found = re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text)
        if not found:
            raise Malformed(f"{cited(text)} is not a date with the year first, such as 2026-03-05.")
        try:
            return date(*map(int, found.groups()))
        except ValueError:
            raise Malformed(f"{cited(text)} is not a day of the calendar.") from None


class Someone(Kind):
    shape = "WHO"

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        return find(text, [(one.name, one.label, one) for one in table.roster()], ctx.game.character_noun)

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return [one.name for one in table.roster()]


class Listed(Kind):
    """An entry of one of the content's files, or of a method that joins several, as (id, entry)."""

    def __init__(self, file: str, noun: str) -> None:
        self.file, self.noun, self.shape = file, noun, noun.upper()

    def entries(self, ctx: Context) -> Mapping[str, Any]:
        entries = getattr(ctx.content, self.file)
        return cast(Mapping[str, Any], entries() if callable(entries) else entries)

    def value(self, text: str, table: Table[Any], ctx: Context) -> tuple[str, Any]:
        return entry_called(text, self.entries(ctx), self.noun)

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return [one.name for one in self.entries(ctx).values()]


class Several(Kind):
    """A comma list. Naming something twice counts once, unless it `repeats`."""

    def __init__(self, kind: Kind, *, repeats: bool = False, open_: bool = False) -> None:
        self.repeats, self.open = repeats, open_
        self.kind, self.shape = kind, f"{kind.shape},{kind.shape}"

    def each(self, raw: str, table: Table[Any], ctx: Context) -> list[Any]:
        return [self.kind.read(raw, table, ctx)]

    def read(self, raw: str, table: Table[Any], ctx: Context) -> list[Any]:
        found: list[Any] = []
        for item in items(raw) or [""]:
            found += [value for value in self.each(item, table, ctx) if self.repeats or value not in found]
        return found

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return self.kind.choices(table, ctx)


class Prose(Kind):
    takes_rest = True

    def read(self, raw: str, table: Table[Any], ctx: Context) -> Any:
        text = unquoted(raw) if is_quoted(raw) else raw
        if not text.strip():
            raise Malformed("It is empty.")
        return self.value(text, table, ctx)


class DiceExpression(Prose):
    shape = "EXPR"

    def value(self, text: str, table: Table[Any], ctx: Context) -> Expression:
        return parse(text)


class DiceText(Kind):
    """A number or dice, kept as written to be rolled later."""

    shape = "DICE"

    def value(self, text: str, table: Table[Any], ctx: Context) -> str:
        parse(text)
        return text.strip()


class Command(Prose):
    """Another command, with its own options."""

    shape = "COMMAND"


class VerbName(Kind):
    shape = "VERB"

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        if text.lower() not in ctx.game.verbs:
            raise unknown(text, ctx.game.verbs, "command")
        return ctx.game.verbs[text.lower()]

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return list(ctx.game.verbs)
