"""The kinds of argument that the verbs of a GM's table share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, TypeAlias

from engine.core.commands.grammar import unquoted
from engine.core.commands.kinds import (
    Kind,
    KindContent,
    KindTable,
    Name,
    OneOf,
    Points,
    Several,
    Someone,
    Whole,
)
from engine.core.commands.verb import Argument
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.table import Character
from engine.core.text import folded
from engine.dice.expression import Expression, bounds, can_explode, parse
from engine.refusal import Illegal, Malformed
from engine.tracker.computer.temper import as_stored
from engine.tracker.state import Combatant, GmTable, TrackerContent
from engine.words import cited

MAX_COPIES = 500

TrackerScope: TypeAlias = Scope[GmTable, TrackerContent]


class Crowd(Several[Character, GmTable]):
    """A list of characters. Besides names it takes `party`, `foes`, `neutrals` and `all`.

    Those words stand for whoever is here, unless someone is called so.
    """

    def __init__(self) -> None:
        super().__init__(Someone())

    def read_item(self, raw: str, scope: Scope[GmTable]) -> list[Character]:
        word = folded(unquoted(raw))
        is_group = word in ("party", "foes", "neutrals", "all")
        if not is_group or any(folded(who.name) == word for who in scope.table.roster()):
            return super().read_item(raw, scope)
        side = "neutral" if word == "neutrals" else word
        members: list[Character] = [who for who in scope.table.present() if side in ("all", who.side)]
        if not members:
            raise Illegal(f"{cited(word)} is nobody yet.")
        return members


class Copies(Kind[int]):
    """How many to add, as in x3."""

    shape = "xN"

    def value(self, text: str, scope: Scope) -> int:
        match = re.fullmatch(r"[xX×]?([0-9]+)", text)
        if not match:
            raise Malformed(
                f"{cited(text)} is not a count such as x3; names with spaces go in double quotes."
            )
        return Whole(1, MAX_COPIES).value(match[1], scope)


class RolledCopies(Kind[int | str]):
    """How many to add: a number as in x3, or the text of dice to roll as in x2d4."""

    shape = "xN"

    def value(self, text: str, scope: Scope) -> int | str:
        if not re.match(r"[x×]([0-9]*d[0-9%]|[0-9]+df|df\b|[({]|\[\[|(floor|ceil)\()", text, re.IGNORECASE):
            return Copies().value(text, scope)
        dice = text[1:]
        _, most = bounds(parse(dice))
        if most < 1:
            raise Malformed(f"{cited(text)} can never come to 1 or more.")
        if most > MAX_COPIES and not can_explode(parse(dice)):
            raise Malformed(f"{cited(text)} could come to {most:,}, and at most {MAX_COPIES} come at once.")
        return dice


class Suggested(Name[KindTable, KindContent]):
    """Any name, with those that `names` returns as suggestions."""

    open = True

    def __init__(self, names: Callable[[Scope[KindTable, KindContent]], Iterable[str]]) -> None:
        self.names = names

    def choices(self, scope: Scope[KindTable, KindContent]) -> Sequence[str]:
        return sorted(set(self.names(scope)), key=folded)


class RandomTableName(Kind[str]):
    """The name of a random table, which the verb looks up. One that `takes_rest` needs no quotes."""

    shape = "TABLE"
    open = True

    def __init__(self, takes_rest: bool = False) -> None:
        self.takes_rest = takes_rest

    def value(self, text: str, scope: Scope) -> str:
        return text.strip().removeprefix("[[").removesuffix("]]")

    def choices(self, scope: Scope) -> Sequence[str]:
        return scope.random_table_names()


class TemperId(Kind[str, GmTable, TrackerContent]):
    """One of the game's tempers, as its id."""

    shape = "TEMPER"

    def value(self, text: str, scope: TrackerScope) -> str:
        tempers = scope.content.tempers
        return as_stored(find(text, [(temper.name, key, key) for key, temper in tempers.items()], "temper"))

    def choices(self, scope: TrackerScope) -> Sequence[str]:
        return [temper.name for temper in scope.content.tempers.values()]


class Difficulty(Whole[KindTable, KindContent]):
    """A number, or one of the words that a game's rules have for some numbers."""

    open = True

    def __init__(self, words: Callable[[Scope[KindTable, KindContent]], Mapping[str, int]]) -> None:
        super().__init__()
        self.words = words

    def value(self, text: str, scope: Scope[KindTable, KindContent]) -> int:
        if not text.isalpha():
            return super().value(text, scope)
        return find(text, [(word, "", number) for word, number in self.words(scope).items()], "difficulty")

    def choices(self, scope: Scope[KindTable, KindContent]) -> Sequence[str]:
        return list(self.words(scope))


TEMPER = Argument("temper", TemperId(), "Temper")
SIDE = OneOf("side", ("party", "foes", "neutral"))
FIGHTING_SIDE = OneOf("side", ("party", "foes"))

Who = Annotated[Combatant, Someone(), "Who"]
Whom = Annotated[list[Combatant], Crowd(), "Who"]
Amount = Annotated[Expression, Points(), "Points or dice"]
