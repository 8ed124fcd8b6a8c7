"""What a game tells the page of steps: the steps themselves, and the sheet that they lead to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from textual.content import Content

from tui.art.parts import whole_percent
from tui.art.portraits import Likeness
from tui.tracker.choosing.options import Option


class Step(NamedTuple):
    """One stop on the trail. Its title and options are worked out anew after every choice."""

    name: str
    title: Callable[[], str]
    options: Callable[[], list[Option]]
    hint: str = ""
    """The rule that makes the choice matter."""
    legend: str = ""
    """What the numbers in its rows are."""
    header: Callable[[int], Content] | None = None
    """Paints a line to stand over its options, for a width."""
    cards_say_all: bool = False
    """Whether its cards, when they are large, leave nothing to be said under them."""


class Figure(NamedTuple):
    """One of the few numbers that matter most, and what it comes from."""

    value: str
    why: str


class Change(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Sheet:
    """The character as the choices leave them. Everything in it is by its label."""

    name: str = ""
    kind: str = ""
    """Their race or their classes."""
    likeness: Likeness | None = None
    scores: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The lesser numbers."""
    chances: Mapping[str, Fraction] = field(default_factory=dict)
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    to_choose: Mapping[str, str] = field(default_factory=dict)

    def values(self) -> dict[str, str]:
        """Return every number as it is shown."""
        figures = {label: figure.value for label, figure in self.figures.items()}
        chances = {label: whole_percent(chance) for label, chance in self.chances.items()}
        return {**self.scores, **figures, **self.numbers, **chances}

    def changes_to(self, other: "Sheet") -> list[Change]:
        after = other.values()
        return [
            Change(label, before, after[label])
            for label, before in self.values().items()
            if after.get(label, before) != before
        ]


class Plan(ABC):
    """A game's side of a `StepsPage`: it holds the choices so far, and asks the engine about them."""

    @abstractmethod
    def steps(self) -> Sequence[Step]:
        """List the steps, which may depend on the choices so far."""

    @abstractmethod
    def faults(self) -> Mapping[str, str]:
        """Say what is illegal about the choices, by the name of the step."""

    def unfinished(self) -> Collection[str]:
        """Name the steps with choices left that may be made later."""
        return ()

    @abstractmethod
    def sheet(self) -> Sheet:
        """Describe the character as the choices would leave them."""

    @abstractmethod
    def on_a_copy(self) -> AbstractContextManager[None]:
        """Put a copy in place of the choices for a while. Options made meanwhile change only the copy."""

    @abstractmethod
    def is_untouched(self) -> bool:
        """Say whether leaving now would lose nothing."""

    def table_changed(self) -> None:
        """Runs when a command, such as a roll of the dice, has been played in the middle of the steps."""
        return
