"""The kinds of argument that name this game's things."""

from collections.abc import Sequence
from typing import Annotated, Any

from engine.core.context import Context
from engine.core.kinds import Kind, OneOf, Someone, Whole
from engine.core.lookup import find
from engine.core.table import Table
from engine.core.text import folded
from engine.tracker.arguments import Crowd
from engine.wrm.rules import ATTRIBUTES
from engine.wrm.state import Hero, WrmTable


def entry_called(name: str, entries: dict[str, Any], noun: str) -> tuple[str, Any]:
    return find(name, [(one.name, key, (key, one)) for key, one in entries.items()], noun)


class Listed(Kind):
    """An entry of one of the content's files, as (id, entry)."""

    def __init__(self, file: str, noun: str) -> None:
        self.file, self.noun, self.shape = file, noun, noun.upper()

    def entries(self, ctx: Context) -> dict[str, Any]:
        entries: dict[str, Any] = (
            ctx.content.wares() if self.file == "wares" else getattr(ctx.content, self.file)
        )
        return entries

    def value(self, text: str, table: Table[Any], ctx: Context) -> tuple[str, Any]:
        return entry_called(text, self.entries(ctx), self.noun)

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        return [one.name for one in self.entries(ctx).values()]


class AnAttribute(OneOf):
    def __init__(self) -> None:
        super().__init__("attribute", ATTRIBUTES)

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        return "mage" if folded(text) == "scholar" else super().value(text, table, ctx)


class Difficulty(Whole):
    open = True

    def value(self, text: str, table: Table[Any], ctx: Context) -> int:
        assert isinstance(table, WrmTable)
        if not text.isalpha():
            return super().value(text, table, ctx)
        return find(text, [(name, "", dl) for name, dl in table.rules.difficulties.items()], "difficulty")

    def choices(self, table: Table[Any], ctx: Context) -> Sequence[str]:
        assert isinstance(table, WrmTable)
        return list(table.rules.difficulties)


ATTRIBUTE = AnAttribute()
SKILL = Listed("skills", "skill")

Who = Annotated[Hero, Someone(), "Who"]
Whom = Annotated[list[Hero], Crowd(), "Who"]
DlMod = Annotated[int, Whole(), "Modifier to the difficulty"]
