"""Everything that a verb needs from outside the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Protocol

from engine.core.check import Check, Result
from engine.core.events import Amendment
from engine.core.history import Past
from engine.core.table import Pack
from engine.dice.source import Dice
from engine.refusal import Barred

if TYPE_CHECKING:
    from engine.core.game import Game


class Weighed(Exception):
    """Stops a verb at its first check, when only the odds are wanted."""

    def __init__(self, check: Check) -> None:
        self.check = check


class Packs(Protocol):
    """The user's homebrew for this game."""

    @property
    def installed(self) -> Any:
        """The content without any."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> Pack: ...


@dataclass
class Context:
    game: "Game[Any]"
    content: Any
    dice: Dice
    today: date
    past: Past
    packs: Packs
    own_bestiary: Callable[[], Mapping[str, Any]] = dict
    """The user's monsters for this game, read only when wanted."""
    amendments: Sequence[Amendment] = ()
    """What points spent afterwards change in this command, when it is run again."""
    force: bool = False
    weighing: bool = False
    unlogged: bool = False
    """Nobody will read the events, as in a forecast."""
    forced: list[str] = field(default_factory=list)

    def require(self, allowed: object, rule: str) -> None:
        """A game rule, which `force=yes` overrules. What would break the table raises directly."""
        if allowed:
            return
        if not self.force:
            raise Barred(rule)
        self.forced.append(rule)

    def resolve(self, check: Check) -> Result:
        if self.weighing:
            raise Weighed(check)
        return check.resolve(self.dice)
