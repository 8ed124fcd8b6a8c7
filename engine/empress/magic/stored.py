"""What a character keeps of their magic: spells, foci and long work."""

from typing import Literal

from engine.core.table import State
from engine.empress.content import Ability, Spell
from engine.tracker.time.stored import Effect


class KnownSpell(State, frozen=True):
    """A spell as someone knows it, in the class named by `calling`.

    `invested` are the spell levels spent on easing it. A `gift` takes none to know.
    """

    key: str
    spell: Spell
    calling: str
    invested: int = 0
    gift: bool = False


class StoredSpell(State, frozen=True):
    """A spell that is stored in a focus."""

    key: str
    name: str
    slots: int


class Focus(State, frozen=True):
    """Something in which a sorcerer stores spells. Its `capacity` is in slots."""

    name: str
    capacity: int
    stored: tuple[StoredSpell, ...] = ()
    mislaid: bool = False

    @property
    def free(self) -> int:
        return self.capacity - sum(spell.slots for spell in self.stored)


class Casting(State, frozen=True):
    """A spell as it was ordered. `first` are the abilities to restore before the others.

    `points` are the hit points to give, and `which` names the running spell to prolong.
    """

    known: KnownSpell
    targets: tuple[str, ...] = ()
    dc: int = 10
    deformity: bool = False
    first: tuple[Ability, ...] = ()
    points: int = 0
    which: str = ""


class Work(State, frozen=True, kw_only=True):
    """Something that takes long. An `attended` one is finished by the command that waits for it."""

    task: Literal["store", "focus", "learn", "cast", "mend", "cleanse", "hex"]
    title: str
    ends: int = 0
    attended: bool = False
    casting: Casting | None = None
    focus: str = ""
    number: int = 0
    hex: Effect | None = None
    others: tuple[str, ...] = ()
