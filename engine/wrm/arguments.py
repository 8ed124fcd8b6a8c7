"""The kinds of argument that name this game's things."""

from collections.abc import Sequence
from typing import Annotated, Any

from engine.core.context import Context
from engine.core.kinds import Listed, OneOf, Someone, Whole
from engine.core.lookup import find
from engine.core.table import Table
from engine.core.text import folded
from engine.tracker.arguments import Crowd
from engine.wrm.rules import ATTRIBUTES
from engine.wrm.state import Hero, WrmTable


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
