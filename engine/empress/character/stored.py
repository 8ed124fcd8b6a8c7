"""What a table keeps of someone's research and languages."""

from typing import Literal, TypeAlias

from engine.core.table import State

Fluency: TypeAlias = Literal["none", "halting", "fluent"]


class Study(State, frozen=True):
    """A research topic. At the time `next` its level rises, or fades if they have stopped `reading`."""

    name: str
    skill: str
    level: int
    next: int
    reading: bool = True


class Language(State, frozen=True):
    """A language as it is spoken in one region. `skill` is that of the last try."""

    name: str
    grade: Fluency
    skill: int
    region: str = ""
