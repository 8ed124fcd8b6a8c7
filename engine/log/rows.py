"""One line of the log: an outcome, what is left, what caused it, and its sum in short."""

from typing import Literal, TypeAlias

from engine.core.check import Result, Throw
from engine.core.events import Event
from engine.core.table import State
from engine.patterns import lazy_pattern

Kind: TypeAlias = Literal[
    "plain",
    "note",
    "round",
    "turn",
    "initiative",
    "hit",
    "critical",
    "miss",
    "spell",
    "condition",
    "relief",
    "healing",
    "fall",
    "death",
    "success",
    "failure",
    "due",
    "amendment",
    "victory",
]

_LONGEST_DICE = 11
_DICE_NAME = lazy_pattern(r"[^\s(\[-]*d[\d%][^\s\[]* (?=\[)")
_DROPPED_DIE = lazy_pattern(r"[\d+]+ dropped, |, [\d+]+ dropped")


class Row(State, frozen=True):
    """An outcome is its `lead` and then its `gist`, which is stressed, as in "Mira" and "falls"."""

    kind: Kind
    lead: str
    gist: str = ""
    left: str = ""
    cause: str = ""
    check: str = ""
    """The roll that decided it, as in "[5]+6 = 11 v 10"."""
    dice: str = ""
    """The roll that said how much, as in "dmg [4]+1"."""
    foe: bool = False
    """Whether it befell a foe, so that harm is no bad news."""
    secret: bool = False
    repeats: int = 0
    """The number of the entry that this row tells again, as it went after an amendment."""

    @property
    def outcome(self) -> str:
        return f"{self.lead} {self.gist}".strip()


def plain_rows(event: Event, kind: Kind = "plain") -> list[Row]:
    """Make a row of each line of an event's own words."""
    return [Row(kind, line, secret=event.secret) for line in event.screen_words().splitlines()]


def joined(*parts: str) -> str:
    return ", ".join(part for part in parts if part)


def with_minus(number: int | str) -> str:
    return str(number).replace("-", "−")


def short_dice(throw: Throw) -> str:
    """Write a throw as its faces and the sum of its terms, as in "[5]+6"."""
    faces = _DROPPED_DIE.sub("", _DICE_NAME.sub("", throw.working)).replace(" ", "")
    if len(faces) > _LONGEST_DICE or any(char.isalpha() for char in faces):
        faces = str(throw.natural)
    bonus = throw.total - throw.natural
    return with_minus(f"{faces}{bonus:+}" if bonus else faces)


def short_sum(throw: Throw) -> str:
    """Write a roll that had nothing to beat, padded to line up with those that had."""
    return f"{short_dice(throw)} = {with_minus(throw.total):>2}" + " " * len(" v 10")


def short_check(result: Result, versus: str = "v", needs: int | None = None, digits: int = 2) -> str:
    """Write a roll and what it had to beat. The numbers are padded, so that sums line up at their ends."""
    throw = result.throw
    if needs is None:
        needs = throw.total - result.margin
    numbers = f"{with_minus(throw.total):>{digits}} {versus} {with_minus(needs):>{digits}}"
    return f"ruled, at {numbers}" if result.ruled else f"{short_dice(throw)} = {numbers}"


def amount_dice(label: str, throw: Throw | int | None) -> str:
    """Write the dice of an amount, as in "dmg [4]+1". A bare number needs none."""
    if not isinstance(throw, Throw) or str(throw) == str(throw.total):
        return ""
    return f"{label} {short_dice(throw)}"
