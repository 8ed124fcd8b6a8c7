"""The one place that dice come from, whether rolled, typed or scripted."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.refusal import Malformed
from engine.words import counted

Roller: TypeAlias = Callable[[int], int]
"""Given a number of sides, a fair face."""


class Die(Struct, frozen=True):
    """A die that the rules call for. `again` is the face it showed before a takeback."""

    sides: int
    who: str = ""
    purpose: str = ""
    again: int | None = None

    @property
    def name(self) -> str:
        return f"{self.who}'s d{self.sides}" if self.who else f"the d{self.sides}"

    def __str__(self) -> str:
        return f"{self.name} ({self.purpose})" if self.purpose else self.name

    def check(self, face: int) -> None:
        if not 1 <= face <= self.sides:
            raise Malformed(f"{face} is not a face of {self}: it shows 1 to {self.sides}.")


class Face(Struct, frozen=True, omit_defaults=True):
    """A die as it fell. `real` marks one that a person rolled."""

    sides: int
    value: int
    who: str = ""
    purpose: str = ""
    real: bool = False


class Given(Struct, frozen=True):
    """Faces known beforehand (None: roll this one), and what to do when they run out."""

    faces: Sequence[int | Face | None] = ()
    then: Literal["roll", "refuse", "ask"] = "roll"


class DieWanted(Exception):
    """Ask for this die, then run the command again with `so_far` and the answer."""

    def __init__(self, die: Die, so_far: tuple[Face, ...]) -> None:
        self.die, self.so_far = die, so_far


def read_faces(words: Sequence[str]) -> Given:
    """The value of `dice=`."""
    faces: list[int | None] = []
    for place, word in enumerate(words, 1):
        if word != "*" and not (word.isascii() and word.isdigit() and len(word) < 10):
            raise Malformed(f"Die {place} of dice= is not a face. Write faces or *, as in dice=15,*,4.")
        faces.append(None if word == "*" else int(word))
    return Given(faces[:-1], "roll") if faces[-1] is None else Given(faces, "refuse")


class Dice:
    """The dice of one command."""

    def __init__(self, roller: Roller, given: Given) -> None:
        self._roller, self._given = roller, given
        self.faces: list[Face] = []

    def given(self, given: Given) -> "Dice":
        return Dice(self._roller, given)

    def roll(self, die: Die) -> int:
        face = self._next(die)
        if not isinstance(face, Face):
            value = face if face is not None else die.again or self._roller(die.sides)
            face = Face(die.sides, value, die.who, die.purpose, real=face is not None)
        die.check(face.value)
        self.faces.append(face)
        return face.value

    def _next(self, die: Die) -> int | Face | None:
        used = len(self.faces)
        if used < len(self._given.faces):
            return self._given.faces[used]
        if self._given.then == "refuse":
            raise Malformed(f"Too few dice: {die} is missing. End the list with * to have the rest rolled.")
        if self._given.then == "ask":
            raise DieWanted(die, tuple(self.faces))
        return None

    def finish(self) -> None:
        """Refuse faces that nothing called for."""
        if len(self._given.faces) <= len(self.faces):
            return
        if not self.faces:
            raise Malformed("Too many dice: this command rolls none.")
        last = self.faces[-1]
        needed = counted(len(self.faces), "die", "dice")
        raise Malformed(f"Too many dice: this rolls {needed}, ending with {Die(last.sides, last.who).name}.")
