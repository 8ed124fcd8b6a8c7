"""The kinds of argument that name this game's things."""

from typing import Annotated, Any

from engine.core.commands.kinds import Listed, OneOf, Someone, Whole
from engine.core.text import folded
from engine.tracker.arguments import Crowd, Difficulty
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import Hero, WrmScope


class AnAttribute(OneOf):
    def __init__(self) -> None:
        super().__init__("attribute", ATTRIBUTES)

    def value(self, text: str, scope: WrmScope) -> Any:
        return "mage" if folded(text) == "scholar" else super().value(text, scope)


DL = Difficulty(lambda scope: scope.table.rules.difficulties)
ATTRIBUTE = AnAttribute()
SKILL = Listed(lambda scope: scope.content.skills, "skill")

Who = Annotated[Hero, Someone(), "Who"]
Whom = Annotated[list[Hero], Crowd(), "Who"]
DlMod = Annotated[int, Whole(), "Modifier to the difficulty"]
