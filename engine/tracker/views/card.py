"""What a character's card holds: their key numbers, and all that they can do now."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Generic, Literal, NamedTuple

from engine.core.commands.offer import Offer
from engine.tracker.computer.temper import PLAIN
from engine.tracker.state import Combatant, SameCombatant


class Figure(NamedTuple):
    """A number with its label, and a `short` label for a narrow card.

    A "level" is shown as dots, "tokens" as a mark for each, and a "pool" as a bar that is full at `most`.
    """

    label: str
    short: str
    value: int
    most: int | None = None
    kind: Literal["number", "bonus", "level", "tokens", "pool"] = "number"


class Odds(NamedTuple):
    """The chances that a move lands, and that it puts its target down. None has no exact figure."""

    lands: Fraction | None
    fells: Fraction | None


class Move(NamedTuple, Generic[SameCombatant]):
    """An attack, a spell or another action, as it would be made with no modifier or choice."""

    kind: Literal["attack", "spell", "action"]
    name: str
    bonus: int | None
    effect: str
    command: Offer
    """The command that makes it. It `asks` for a target, if it takes one."""
    cost: str = ""
    note: str = ""
    """What to say of a move that is aimed at no foe."""
    barred: str = ""
    """Why it cannot be made just now."""
    odds: Callable[[SameCombatant], Odds] | None = None
    """Works out the odds against a foe who is standing. This may be slow."""
    harms: bool = True
    """Whether it deals damage, without which there is no chance to put anyone down."""
    works: Fraction | None = None
    """The chance that a spell is cast at all, if that takes a roll."""
    target_is_optional: bool = False
    others_only: bool = False
    dc: int | None = None
    """What its targets must reach to save, if they roll and its maker does not."""
    short_effect: str = ""
    """What to show where `effect` does not fit."""


class Paragraph(NamedTuple):
    """A named piece of a stat block, such as a trait, under the heading of its `section`."""

    section: str
    name: str
    text: str


class Card(NamedTuple, Generic[SameCombatant]):
    """`scores` change seldom and `pools` often. `about` says who they are, and `remarks` anything else."""

    about: str
    scores: list[Figure]
    pools: list[Figure]
    moves: list[Move[SameCombatant]]
    remarks: list[str]
    glance: Sequence[tuple[str, str]] = ()
    """A label and a few words for each part of a stat block that is no move, such as its resistances."""
    block: Sequence[Paragraph] = ()
    """A stat block at full length, with its moves, for those who read the whole card."""


def temper_remarks(who: Combatant) -> list[str]:
    """Name someone's temper for their card, unless it is the plain one."""
    return [] if who.temper == PLAIN else [who.temper.replace("-", " ").capitalize()]


def regard_in_words(regard: dict[str, int]) -> str:
    """Word what someone thinks of others, as in "Regard: +2 for Ada, -1 for Bo". With none it is empty."""
    figures = ", ".join(f"{value:+} for {name}" for name, value in regard.items())
    return f"Regard: {figures}" if figures else ""


def dice_and_bonus(dice: object, bonus: int) -> str:
    """Write dice with what is added to them, as in d8+2."""
    return f"{dice}{bonus:+}" if bonus else str(dice)
