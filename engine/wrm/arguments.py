"""The kinds of argument that name this game's things."""

from typing import Annotated, Any

from engine.core.commands.kinds import Listed, OneOf, Someone, Whole
from engine.core.context import Context
from engine.core.table import Table
from engine.core.text import folded
from engine.tracker.arguments import Crowd, Difficulty
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import Hero


class AnAttribute(OneOf):
    def __init__(self) -> None:
        super().__init__("attribute", ATTRIBUTES)

    def value(self, text: str, table: Table[Any], ctx: Context) -> Any:
        return "mage" if folded(text) == "scholar" else super().value(text, table, ctx)


DL = Difficulty(lambda table: table.rules.difficulties)
ATTRIBUTE = AnAttribute()
SKILL = Listed("skills", "skill")

Who = Annotated[Hero, Someone(), "Who"]
Whom = Annotated[list[Hero], Crowd(), "Who"]
DlMod = Annotated[int, Whole(), "Modifier to the difficulty"]
