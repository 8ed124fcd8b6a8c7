"""The rows that a step of creation or levelling offers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

Change = Callable[[int], object]
"""Takes 1 to choose or add, and -1 to take away."""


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

    @property
    def has_box(self) -> bool:
        return self.control not in (Control.BUTTON, Control.DIAL)


def button(label: str, about: str, press: Callable[[], object], value: str = "", barred: str = "") -> Option:
    return Option(Control.BUTTON, label, about, lambda by: press(), value, barred=barred)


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
