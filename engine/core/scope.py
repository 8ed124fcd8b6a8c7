"""What the words of a command may name."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, Protocol

from msgspec import Struct, field
from typing_extensions import TypeVar

from engine.core.table import Pack, TableT

ContentT = TypeVar("ContentT", default=object, covariant=True)
"""A game's content: a struct with one field for each file in `content/<game>/`."""


class Packs(Protocol):
    """The user's homebrew for one game."""

    @property
    def installed(self) -> Struct:
        """The game's content with no homebrew in it."""

    def names(self) -> list[str]:
        """List the packs that the user has."""

    def read(self, name: str) -> Pack:
        """Return a pack as its files now stand, or refuse if they have a fault."""

    def remarks(self, name: str) -> list[str]:
        """Say how the values in a pack that could have meant something else are read."""


class Scope(Struct, Generic[TableT, ContentT], frozen=True):
    """All that an argument's kind may look in, to read a word or to suggest one."""

    table: TableT
    content: ContentT
    packs: Packs
    own_bestiary: Callable[[], Mapping[str, Struct]]
    character_noun: str
    verb_names: Collection[str]
    random_table_names: Callable[[], list[str]]
    remarks: list[str] = field(default_factory=list)
    """Where a kind says how it read a word that could have meant something else."""
    for_seat: bool = False
    """The words are a player's, so nothing of the GM's is suggested."""
    adventure_bestiary: Callable[[], Mapping[str, Struct]] = dict
