"""The kinds of argument that the verbs of a GM's table share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import DiceExpression, Kind, Name, OneOf, Several, Someone, Whole
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.table import Table
from engine.core.text import folded
from engine.dice.expression import Expression
from engine.refusal import Illegal, Malformed
from engine.tracker.state import Combatant, GmTable
from engine.words import cited

MAX_COPIES = 500


class Crowd(Several):
    """Besides names it takes `party`, `foes` and `all`, unless someone is called so."""

    def __init__(self) -> None:
        super().__init__(Someone())

    def each(self, raw: str, table: Table[Any], ctx: Context) -> list[Any]:
        word = folded(unquoted(raw))
        if word not in ("party", "foes", "all") or any(folded(one.name) == word for one in table.roster()):
            return super().each(raw, table, ctx)
        assert isinstance(table, GmTable)
        if not (found := [one for one in table.present() if word in ("all", one.side)]):
            raise Illegal(f"{cited(word)} is nobody yet.")
        return found


class Copies(Kind):
    shape = "xN"

    def value(self, text: str, table: Table[Any], ctx: Context) -> int:
        if not (found := re.fullmatch(r"[xX×]?([0-9]+)", text)):
            raise Malformed(
                f"{cited(text)} is not a count such as x3; names with spaces go in double quotes."
            )
        return Whole(1, MAX_COPIES).value(found[1], table, ctx)


class Known(Name):
    """Any name, with some to suggest."""

    open = True

    def __init__(self, names: Callable[[Any, Context], Iterable[str]]) -> None:
        self.names = names

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return sorted(set(self.names(table, ctx)), key=folded)


class Difficulty(Whole):
    """A number, or one of the words that a game's rules have for some."""

    open = True

    def __init__(self, words: Callable[[Any], Mapping[str, int]]) -> None:
        super().__init__()
        self.words = words

    def value(self, text: str, table: Table[Any], ctx: Context) -> int:
        if not text.isalpha():
            return super().value(text, table, ctx)
        return find(text, [(name, "", number) for name, number in self.words(table).items()], "difficulty")

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return list(self.words(table))


SIDE = OneOf("side", ("party", "foes"))

Who = Annotated[Combatant, Someone(), "Who"]
Whom = Annotated[list[Combatant], Crowd(), "Who"]
Amount = Annotated[Expression, DiceExpression(), "Points or dice"]
