"""The rows that a step of creation or levelling offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from engine.core.text import folded
from tui.art.look import Look
from tui.widgets.paint import Part

Change = Callable[[int], object]
"""Takes 1 to choose or add, and -1 to take away."""


class Odds(NamedTuple):
    """A chance as it stands, and as a choice would leave it."""

    now: Fraction
    then: Fraction | None = None


class Room(NamedTuple):
    """The space inside an option's card."""

    width: int
    rows: int
    look: Look
    selected: bool


class Control(Enum):
    """How a row looks, and which keys work on it."""

    BUTTON = auto()
    """It has no box, and Enter does what it says."""
    DIAL = auto()
    """It has no box, and the arrows turn its value up and down."""
    RADIO = auto()
    """It is one choice out of several, and Enter takes it and goes on."""
    CHECKBOX = auto()
    """Space ticks it or takes it off."""
    COUNTER = auto()
    """It is a checkbox that the arrows can take more than once."""


@dataclass(frozen=True)
class Option:
    control: Control
    label: str
    about: str
    change: Change
    value: str = ""
    """What stands at the right of the row."""
    count: int = 0
    """How many times it has been taken."""
    barred: str = ""
    """Why it cannot be taken now, if it cannot."""
    group: str = ""
    """The heading that it stands under."""
    brief: str | None = None
    """What its row says of it, if that is less than `about`."""
    asks: bool = False
    """Whether taking it opens a dialog, so that its effect cannot be shown beforehand."""
    odds: Callable[[], Odds] | None = None
    """Works out the chance that stands in its row."""
    details: Callable[[int], Sequence[Part]] | None = None
    """Paints more about it, for a width, to stand under the list on a tall screen."""
    card: Callable[[Room], Sequence[Part]] | None = None
    """Paints it as a card, which takes the place of its row where there is room."""

    @property
    def summary(self) -> str:
        return self.about if self.brief is None else self.brief

    @property
    def has_box(self) -> bool:
        return self.control not in (Control.BUTTON, Control.DIAL)


def button(label: str, about: str, press: Callable[[], object], value: str = "", barred: str = "") -> Option:
    return Option(Control.BUTTON, label, about, lambda by: press(), value, barred=barred, asks=True)


def radio(
    label: str, about: str, choose: Callable[[], object], chosen: bool, value: str = "", barred: str = ""
) -> Option:
    return Option(Control.RADIO, label, about, lambda by: choose(), value, 1 if chosen else 0, barred)


def checkbox(
    label: str, about: str, change: Change, ticked: bool, value: str = "", barred: str = ""
) -> Option:
    return Option(Control.CHECKBOX, label, about, change, value, 1 if ticked else 0, barred)


def add_or_remove(chosen: list[str], key: str, by: int) -> None:
    """Change a list of choices. With its first two arguments given, this is a `Change`."""
    if by > 0:
        chosen.append(key)
    elif key in chosen:
        chosen.remove(key)


def list_checkbox(
    chosen: list[str], key: str, label: str, about: str, value: str = "", unless_ticked: str = ""
) -> Option:
    """Make a checkbox for whether `key` is in a list. `unless_ticked` bars it only while it is not."""
    ticked = key in chosen
    barred = "" if ticked else unless_ticked
    return checkbox(label, about, lambda by: add_or_remove(chosen, key, by), ticked, value, barred)


def under(heading: str, options: Iterable[Option]) -> list[Option]:
    """Put options under a heading."""
    return [replace(option, group=heading) for option in options]


def in_groups(options: Iterable[Option], headings: Sequence[str]) -> list[Option]:
    """Sort options by their headings, and otherwise keep their order."""
    return sorted(options, key=lambda option: headings.index(option.group))


def matching(options: Sequence[Option], typed: str) -> list[Option]:
    """Find the options that have every word typed: in their names, or failing that anywhere."""
    words = folded(typed).split()

    def has_words(searched: str) -> bool:
        return all(word in folded(searched) for word in words)

    by_name = [option for option in options if has_words(option.label)]
    return by_name or [
        option for option in options if has_words(f"{option.label} {option.group} {option.about}")
    ]


def likeliest(options: Sequence[Option], typed: str) -> int:
    """Return the place of the option that is called what was typed, or else of the first that starts so."""
    wanted = folded(typed).strip()
    names = [folded(option.label) for option in options]
    if wanted in names:
        return names.index(wanted)
    return next((place for place, name in enumerate(names) if name.startswith(wanted)), 0)
