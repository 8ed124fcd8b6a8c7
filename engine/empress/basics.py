"""The few types on which all of Empress's content is built."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from engine.core.table import State

Ability: TypeAlias = Literal["toughness", "dexterity", "mind", "spirit", "luck"]
Malady: TypeAlias = Literal["poison", "drug", "disease"]
Few = Annotated[int, Meta(ge=0, le=100)]


class Data(State, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of all content, in which a misspelt field is an error."""
