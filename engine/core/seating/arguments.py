"""The kinds of argument that the verbs of seats share."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.commands.kinds import Kind
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.seat import Seat


class ASeat(Kind[Seat]):
    """A player's seat, by its name or the start of it."""

    shape = "NAME"

    def value(self, text: str, scope: Scope) -> Seat:
        return find(text, [(name, "", scope.table.seats[name]) for name in self.choices(scope)], "seat")

    def choices(self, scope: Scope) -> Sequence[str]:
        return sorted(scope.table.seats)


Player = Annotated[Seat, ASeat(), "Player"]
