"""The state that every game's table has."""

from typing import Any, Generic, Self, TypeVar

from msgspec import Struct, structs

from engine.core.text import folded
from engine.refusal import Illegal

MAX_CHARACTERS = 2_000

Pack = dict[str, dict[str, dict[str, Any]]]
"""Homebrew entries as plain data, by file and id."""


class State(Struct, frozen=True, omit_defaults=True):
    """Anything stored. Saves omit defaults, so a released default must never change."""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Character(State, frozen=True, kw_only=True):
    id: str
    name: str
    label: str = ""


C = TypeVar("C", bound=Character)


class Table(State, Generic[C], frozen=True, kw_only=True):
    characters: dict[str, C] = {}
    arrivals: int = 0
    options: dict[str, bool] = {}
    packs: dict[str, Pack] = {}

    def roster(self) -> list[C]:
        """In order of arrival, which the ids keep and an undone removal would not."""
        return sorted(self.characters.values(), key=lambda character: int(character.id))

    def next_id(self) -> str:
        if len(self.characters) >= MAX_CHARACTERS:
            raise Illegal(f"A table holds at most {MAX_CHARACTERS:,} characters.")
        return str(self.arrivals + 1)

    def check_name_free(self, name: str, owner: str = "") -> None:
        wanted = folded(name)
        for character in self.characters.values():
            if character.id != owner and folded(character.name) == wanted:
                raise Illegal(f"{character.name} is already at this table. Choose another name.")

    def put(self, *characters: C) -> Self:
        return self.but(
            characters=self.characters | {character.id: character for character in characters},
            arrivals=max([self.arrivals, *(int(character.id) for character in characters)]),
        )

    def without(self, gone: C) -> Self:
        return self.but(characters={key: one for key, one in self.characters.items() if key != gone.id})


T = TypeVar("T", bound=Table[Any])
