"""The one place that dice come from, whether rolled, typed or scripted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import rolling
from engine.dice.expression import Expression, has_dice
from engine.dice.limits import MAX_ROLLED, TOO_MANY_ROLLED
from engine.dice.tree import pools_in
from engine.refusal import Malformed
from engine.words import counted, plain_minus

Roller: TypeAlias = rolling.Roller


class Steady:
    """A roller for trying a command out, whose faces are chosen and not left to chance.

    Dice with modifiers could reroll such a face for ever, so `Dice` gives those varied faces instead.
    """

    def __init__(self, choose: Roller) -> None:
        self._choose = choose

    def __call__(self, sides: int) -> int:
        return self._choose(sides)


ONES = Steady(lambda sides: 1)


def _every_face_in_turn() -> Roller:
    """Make a roller that steps round a die by the golden ratio, which spreads its faces evenly."""
    steps = count(1)
    return lambda sides: int(next(steps) * 0.6180339887 % 1 * sides) + 1


class Misfit(Malformed):
    """The faces that were typed are not those of the dice that the rules call for."""


class Die(Struct, frozen=True):
    """A die that the rules call for.

    `again` is the face it showed before a takeback. `real` says whether its roller uses real dice,
    where the table knows. `whole` marks the first die of a roll, in whose place the total may be called.
    A `fate` die has three sides, which show -1, 0 and 1.
    """

    sides: int
    who: str = ""
    purpose: str = ""
    again: int | None = None
    real: bool | None = None
    whole: bool = False
    fate: bool = False

    @property
    def name(self) -> str:
        kind = "Fate die" if self.fate else f"d{self.sides}"
        return f"{self.who}'s {kind}" if self.who else f"the {kind}"

    @property
    def span(self) -> str:
        """The faces that it has, in words."""
        return "-1 to 1" if self.fate else f"1 to {self.sides}"

    def __str__(self) -> str:
        return f"{self.name} ({self.purpose})" if self.purpose else self.name

    def can_show(self, face: "int | Face") -> bool:
        """Say whether this die has a face. A called total is the face of no die."""
        if isinstance(face, Face):
            return bool(face.sides) and self.can_show(face.value)
        return -1 <= face <= 1 if self.fate else 1 <= face <= self.sides

    def check(self, face: int) -> None:
        if not self.can_show(face):
            raise Misfit(f"{face} is not a face of {self}: it shows {self.span}.")


class Face(Struct, frozen=True, omit_defaults=True):
    """A die as it fell. `real` marks one that a person rolled. With 0 sides, it is a called total."""

    sides: int
    value: int
    who: str = ""
    purpose: str = ""
    real: bool = False
    fate: bool = False

    @property
    def die(self) -> Die:
        return Die(self.sides, self.who, self.purpose, fate=self.fate)

    @property
    def from_roller(self) -> int:
        """What a roller returns to make this face."""
        return self.value + 2 if self.fate else self.value


def called_total(total: int) -> Face:
    """Make the stand-in for a whole roll whose total a player has called out."""
    return Face(0, total, real=True)


Faces = list[int | Face | None]
"""The faces given so far for a command. None stands for a die that the program is to roll."""


class Given(Struct, frozen=True):
    """Faces known beforehand (None: roll this one), and what to do when they run out.

    "ask" asks for every die but those known to be the program's, "ask-real" only for those known
    to be real, and "stop" for any.
    """

    faces: Sequence[int | Face | None] = ()
    then: Literal["roll", "refuse", "ask", "ask-real", "stop"] = "roll"


class DieWanted(Exception):
    """Ask for this die, then run the command again with `so_far` and the answer."""

    def __init__(self, die: Die, so_far: tuple[Face, ...]) -> None:
        self.die = die
        self.so_far = so_far


def read_faces(words: Sequence[str]) -> Given:
    """Read the value of `dice=`: faces, called totals such as =17, and * for a die to be rolled."""
    faces: list[int | Face | None] = []
    for place, word in enumerate(map(plain_minus, words), 1):
        if word == "*":
            faces.append(None)
        elif re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            faces.append(int(word))
        elif re.fullmatch(r"=-?[0-9]{1,6}", word):
            faces.append(called_total(int(word[1:])))
        else:
            raise Malformed(f"Die {place} of dice= is not a face. Write faces or *, as in dice=15,*,4.")
    if faces[-1] is None:
        # A last * stands for all the rest, however many or few.
        return Given(faces[:-1], then="roll")
    return Given(faces, then="refuse")


class Dice:
    """The dice of one command. `faces` records every die that has fallen so far."""

    may_ask = True
    """Whether it can matter who rolls real dice."""

    def __init__(self, roller: Roller, given: Given) -> None:
        self._roller = roller
        self._given = given
        self.faces: list[Face] = []
        self._is_aside = False
        self._rolled_aside = 0
        self._may_leave_faces = False
        self._forgives = False

    def given(self, given: Given) -> "Dice":
        """Return fresh dice with the same roller, which use these faces first."""
        return Dice(self._roller, given)

    @property
    def listed(self) -> Given:
        """The faces that were given beforehand."""
        return self._given

    @property
    def has_given_faces(self) -> bool:
        return bool(self._given.faces)

    def spell_given_faces(self) -> str:
        """Spell the given faces as the value of a `dice=` that rolls any more that are needed."""
        words = []
        for face in self._given.faces:
            if isinstance(face, Face):
                words.append(str(face.value) if face.sides else f"={face.value}")
            else:
                words.append("*" if face is None else str(face))
        return ",".join([*words, "*"])

    @contextmanager
    def rolling_the_rest(self, wanted: bool = True) -> Iterator[None]:
        """Within this, roll the dice that a typed list stops short of, where that would be refused."""
        given = self._given
        if wanted and given.then == "refuse":
            self._given = replace(given, then="roll")
        try:
            yield
        finally:
            self._given = given

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Within this, dice take no face from a typed list, so the list's later faces keep their meaning.

        Someone who is being asked for each die is asked for these too.
        """
        self._is_aside = self._given.then in ("roll", "refuse")
        try:
            yield
        finally:
            self._is_aside = False

    def allow_unused_faces(self) -> None:
        """Accept a typed list that is too long, since a die rolled aside has cut the action short."""
        self._may_leave_faces = True

    def forgive(self) -> None:
        """Refuse nothing and ask for nothing. A die whose face is missing or does not fit is rolled."""
        self._may_leave_faces = self._forgives = True
        if self._given.then != "stop":
            self._given = replace(self._given, then="roll")

    def check_first(self, die: Die) -> None:
        """Refuse the first of the given faces if this die could not show it."""
        first = next(iter(self._given.faces), None)
        if isinstance(first, int):
            die.check(first)

    @property
    def used(self) -> int:
        """How far down the list of given faces the command has come."""
        return len(self.faces) - self._rolled_aside

    def throw(
        self, expression: Expression, by: Die, bonus: int = 0, again: Sequence[int] = ()
    ) -> rolling.Rolled:
        """Make a whole roll. `by` says who rolls and what for, and `again` has faces to show again.

        The result leaves out the `bonus`, which is needed only to take it off a called total.
        """
        start = len(self.faces)
        earlier = iter(again)
        is_listed = self.used < len(self._given.faces) and not self._is_aside
        given = self._given.faces[self.used] if is_listed else None
        if isinstance(given, Face) and not given.sides and has_dice(expression):
            self.faces.append(replace(given, who=by.who, purpose=by.purpose))
            return rolling.Rolled(given.value - bonus, f"[called: {given.value - bonus}]")

        def roll_die(sides: int) -> int:
            whole = len(self.faces) == start
            return self.roll(replace(by, sides=sides, again=next(earlier, None), whole=whole))

        def roll_fate_die() -> int:
            whole = len(self.faces) == start
            return self.roll(replace(by, sides=3, fate=True, again=next(earlier, None), whole=whole))

        roller = self._roller
        if isinstance(roller, Steady) and any(pool.modifiers for pool in pools_in(expression)):
            self._roller = _every_face_in_turn()
        try:
            return rolling.roll(expression, roll_die, roll_fate_die)
        finally:
            self._roller = roller

    def fall(
        self,
        expression: Expression,
        who: str,
        purpose: str,
        real: bool | None,
        bonus: int,
        again: Sequence[int],
    ) -> rolling.Fall:
        """Make a whole roll as `throw` does, and return its faces too."""
        first_face = len(self.faces)
        rolled = self.throw(expression, Die(0, who, purpose, real=real), bonus, again)
        # A called total has no sides, and is not the face of any die.
        faces = tuple([face.value for face in self.faces[first_face:] if face.sides])
        return rolled.total, rolled.working, faces

    def roll(self, die: Die) -> int:
        """Roll one die, or take it from the given faces, and record it."""
        if len(self.faces) >= MAX_ROLLED:
            raise Malformed(TOO_MANY_ROLLED)
        given = self._next_given(die)
        if given is None or (self._forgives and not die.can_show(given)):
            face = Face(die.sides, self._fresh_face(die), die.who, die.purpose, fate=die.fate)
        elif isinstance(given, Face):
            face = given
        else:
            face = Face(die.sides, given, die.who, die.purpose, real=True, fate=die.fate)
        if not face.sides:
            raise Misfit(f"A called total stands for a whole roll, not for {die}.")
        die.check(face.value)
        self.faces.append(face)
        return face.value

    def _fresh_face(self, die: Die) -> int:
        if die.again is not None:
            return die.again
        return self._roller(3) - 2 if die.fate else self._roller(die.sides)

    def _next_given(self, die: Die) -> int | Face | None:
        """Return what was given for this die, or None if it is to be rolled."""
        if self._is_aside:
            self._rolled_aside += 1
            return None
        if self.used < len(self._given.faces):
            return self._given.faces[self.used]
        match self._given.then:
            case "roll":
                return None
            case "refuse":
                raise Misfit(f"Too few dice: {die} is missing. End the list with * to have the rest rolled.")
            case "ask" if die.real is False:
                return None
            case "ask-real" if not die.real:
                return None
            case _:
                raise DieWanted(die, tuple(self.faces))

    def finish(self) -> None:
        """Refuse faces that nothing called for."""
        if len(self._given.faces) <= self.used or self._may_leave_faces:
            return
        if not self.faces:
            raise Misfit("Too many dice: this command rolls none.")
        last = self.faces[-1]
        if not last.sides:
            raise Misfit("Too many dice: nothing is rolled after the called total.")
        needed = counted(self.used, "die", "dice")
        raise Misfit(f"Too many dice: this rolls {needed}, ending with {last.die.name}.")


class KeptDice(Dice):
    """Runs a command again on the faces that it had, by roller and purpose. Any more come from `fresh`."""

    def __init__(self, kept: Sequence[Face], fresh: Dice) -> None:
        super().__init__(lambda sides: 0, Given())
        self.unused = list(kept)
        self._fresh = fresh

    def given(self, given: Given) -> Dice:
        return self

    @contextmanager
    def aside(self) -> Iterator[None]:
        with self._fresh.aside():
            yield

    def allow_unused_faces(self) -> None:
        self._fresh.allow_unused_faces()

    def _find_kept(self, die: Die) -> Face | None:
        for face in self.unused:
            if face.who == die.who and face.purpose == die.purpose:
                return face
        return None

    def throw(
        self, expression: Expression, by: Die, bonus: int = 0, again: Sequence[int] = ()
    ) -> rolling.Rolled:
        kept = self._find_kept(by)
        if kept is None:
            start = len(self._fresh.faces)
            rolled = self._fresh.throw(expression, by, bonus)
            self.faces += self._fresh.faces[start:]
            return rolled
        if kept.sides or not has_dice(expression):
            return super().throw(expression, by, bonus)
        # What was kept is a called total, which stands for the whole roll again.
        self.unused.remove(kept)
        self.faces.append(kept)
        return Dice(self._roller, Given([kept])).throw(expression, by, bonus)

    def _next_given(self, die: Die) -> Face:
        kept = self._find_kept(die)
        if kept and kept.sides == die.sides and kept.fate == die.fate:
            self.unused.remove(kept)
            return kept
        self._fresh.roll(die)
        return self._fresh.faces[-1]
