"""One line of a character's sheet, with all that a screen needs to draw it and to explain it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from engine.core.check import Term
from engine.core.commands.offer import Offer

Place: TypeAlias = Literal["title", "progress", "headline", "tile", "tile foot", "list", "minor"]
"""Where a line stands. The "title" is the portrait and name, and "progress" is just under it.

A "headline" is one of the few main numbers. The first "tile foot" goes under the first "tile", and so on.
The rest are listed by section, and the "minor" ones take less room.
"""


class Working(NamedTuple):
    """The terms that add up to a number, or that are added to `dice`. Only the first may be 0."""

    terms: Sequence[Term]
    title: str = ""
    dice: str = ""


class Odds(NamedTuple):
    """Named chances under a title. A chance of None has no exact odds."""

    title: str
    chances: Sequence[tuple[str, Fraction | None]]
    printed: bool = False


class Gauge(NamedTuple):
    """A value and its maximum. Part of what is missing may be `fatigue`, or lasting `damage`."""

    kind: Literal["health", "magic", "score", "level", "slots"]
    value: int
    most: int
    fatigue: int = 0
    damage: int = 0


class SheetLine(NamedTuple):
    """A labelled value. `about` says what it does, and `offers` what can be done with it."""

    section: str
    label: str
    value: str = ""
    about: str = ""
    offers: tuple[Offer, ...] = ()
    printed: bool = True
    """Whether it belongs on paper, where nothing can be offered."""

    origin: str = ""
    """Where it comes from, in words."""
    workings: Sequence[Working] = ()
    odds: Callable[[], list[Odds]] = list
    """Works out its chances, which are wanted for only one line at a time."""

    place: Place = "list"
    figure: str = ""
    """The number alone, to be drawn large."""
    caption: str = ""
    """A few words to go with the figure or the label."""
    brief: str | None = None
    """What a screen lists in place of `value`, if a gauge or a chance says the rest."""
    badge: str = ""
    """A second number on a tile, such as a score's modifier."""
    remarks: Sequence[str] = ()
    """Short lines to go under it where there is room."""
    gauge: Gauge | None = None
    slots: Sequence[str] = ()
    """What is in each of the gauge's full slots."""
    chance: Fraction | None = None
    """Its chance of success in the usual case, which `legend` names."""
    legend: str = ""
    """A few words for the heading of its section."""
