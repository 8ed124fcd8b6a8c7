"""The one interface through which a game plugs in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, get_args

from msgspec.structs import fields

from engine.core.commands.common import common_verbs
from engine.core.commands.verb import Argument, Verb
from engine.core.context import Context
from engine.core.events import Event
from engine.core.history import Entry
from engine.core.table import T


class Game(ABC, Generic[T]):
    id: str
    title: str
    character_noun: str
    table_type: type[T]
    content_type: type
    """A struct with one field for each file in `content/<id>/`."""
    events: Sequence[type[Event]]
    own_verbs: Sequence[Verb]
    settable: Sequence[Argument]
    """The fields that `set` may overrule."""
    import_verbs: Sequence[str]
    """Those that a spreadsheet's row may become, the plainest first."""
    options: Sequence[Argument] = ()
    monster_type: Any = None
    """The form of an entry in the user's own bestiary, if the game has one."""

    content_defaults: Mapping[str, Mapping[str, Any]] = {}
    """By file, the values that go without saying in a homebrew entry."""

    @property
    def character_type(self) -> Any:
        (characters,) = (one.type for one in fields(self.table_type) if one.name == "characters")
        return get_args(characters)[1]

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """A game's own verb takes the place of a common one of the same name."""
        own = {verb.name: verb for verb in self.own_verbs}
        return own | {
            verb.name: verb for verb in common_verbs(self.settable, self.options) if verb.name not in own
        }

    def facts(self, entry: Any, content: Any) -> str:
        """The numbers of a content entry, in a line."""
        return ""

    def entry_faults(self, entry: Any) -> dict[str, str]:
        """By field, what is wrong with a content entry whose every field is sound by itself."""
        return {}

    def character_faults(self, who: Any, content: Any) -> dict[str, str]:
        """The same for a character read from a file."""
        return {}

    def for_players(self, table: T, entry: Entry) -> list[str]:
        """What they may read of an entry."""
        return [event.words() for event in entry.events if not event.secret]

    @abstractmethod
    def portable(self, table: T, who: Any) -> Any:
        """Without whatever ties them to others at this table."""

    @abstractmethod
    def adopt(self, table: T, ctx: Context, who: Any, clock: int) -> tuple[T, Sequence[Event]]:
        """Seats one who left another table when its clock read that."""

    @abstractmethod
    def printed(self, table: T, ctx: Context, who: Any) -> Iterable[tuple[str, str, str, str]]:
        """A sheet to hand to a player, as (section, label, value, details)."""

    def settled(self, before: T, after: T, ctx: Context) -> tuple[T, Sequence[Event]]:
        """The last word on what any command leaves, and what more then happens."""
        return after, ()

    @abstractmethod
    def new_table(self, content: Any) -> T: ...

    @abstractmethod
    def take_up(self, table: T, content: Any) -> T:
        """The table with its copies of rule data replaced by the installed ones."""

    @abstractmethod
    def overrule(
        self, table: T, who: Any, field: str, value: Any, ctx: Context
    ) -> tuple[T, Sequence[Event]]: ...

    @abstractmethod
    def rename(self, table: T, who: Any, name: str, ctx: Context) -> tuple[T, Sequence[Event]]: ...

    @abstractmethod
    def state(self, table: T, ctx: Context, for_players: bool) -> dict[str, Any]:
        """The `state` of `show`."""

    @abstractmethod
    def describe(self, table: T, ctx: Context, for_players: bool) -> str:
        """The text of `show`."""

    @abstractmethod
    def summary(self, table: T) -> str:
        """Where play stands, in a line for the lobby."""
