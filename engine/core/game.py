"""The one interface through which a game plugs in."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import fields

from engine.core.commands.offer import Offer
from engine.core.commands.verb import Argument, Outcome, Verb
from engine.core.context import Context, GameCharacter, GameContent, GameTable, Playable
from engine.core.events import Event
from engine.core.history import Entry, Past
from engine.core.seat import Seat

if TYPE_CHECKING:
    from engine.core.computer import ComputerTurn
    from engine.core.seat_view import SeatView


class PrintedLine(NamedTuple):
    """One line of a character's sheet on paper."""

    section: str
    label: str
    value: str
    details: str = ""


class Game(Playable[GameTable, GameCharacter, GameContent]):
    """A game's types, verbs and hooks. A subclass names its own table, character and content.

    Every hook is a pure function. One that cannot do what is asked raises a `Refusal`.
    """

    table_type: type[GameTable]
    content_type: type[Struct]
    """A struct with one field for each file in `content/<id>/`."""
    events: Sequence[type[Event]]
    """The events that this game stores, besides those of every game."""
    settable: Sequence[Argument]
    """The fields that `set` may overrule."""
    import_verbs: Sequence[str]
    """The verbs that a spreadsheet's row may become, the plainest first."""
    options: Sequence[Argument] = ()
    """The optional rules that `option` turns on and off."""
    monster_type: type[Struct] | None = None
    """The form of an entry in the user's own bestiary, if the game has one."""
    content_defaults: Mapping[str, Mapping[str, object]] = {}
    """By file, the values that go without saying in a homebrew entry."""
    passing_command = ""
    """The command that ends a turn with nothing done, if the game has one."""
    thinks_slowly = False
    """Whether `computer_command` takes long enough to need a thread."""

    @property
    def character_type(self) -> type[GameCharacter]:
        field_types = {field.name: field.type for field in fields(self.table_type)}
        character_type: type[GameCharacter] = get_args(field_types["characters"])[1]
        return character_type

    @abstractmethod
    def own_verbs(self) -> Sequence[Verb]:
        """List the game's verbs, besides the common ones. It imports them late, for a quick first frame."""

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """Every verb by name. A game's own takes the place of a common one of the same name."""
        from engine.core.commands.common import common_verbs

        verbs = {verb.name: verb for verb in self.own_verbs()}
        for verb in common_verbs(self.settable, self.options):
            verbs.setdefault(verb.name, verb)
        return verbs

    def load_verbs(self) -> None:
        """Import the verbs now, if nothing has yet, so that the first command does not wait for that."""
        _ = self.verbs

    @abstractmethod
    def new_table(self, content: GameContent) -> GameTable:
        """Make a table with nobody at it."""

    @abstractmethod
    def summary(self, table: GameTable) -> str:
        """Say where play stands, in a line for the lobby."""

    def offers(self, table: GameTable, ctx: Context[GameContent]) -> list[Offer]:
        """List the commands that carry play on from here, the likeliest first."""
        return []

    @abstractmethod
    def computer_turn(self, table: GameTable, ctx: Context[GameContent]) -> "ComputerTurn":
        """Say whether the computer has a move to make. This is quick, since it chooses none."""

    @abstractmethod
    def computer_command(self, table: GameTable, ctx: Context[GameContent]) -> str | None:
        """Choose the computer's next line. None if it is a person's turn, or the fight is over."""

    def has_progressed(self, before: GameTable, after: GameTable) -> bool:
        """Say whether one of the computer's moves has brought the end nearer, if that can be in doubt."""
        return True

    @abstractmethod
    def for_players(self, table: GameTable, past: Past) -> Iterator[tuple[Entry, list[str]]]:
        """Yield the entries that stand, newest first, each with the lines that players may read of it."""

    def seat_view(self, table: GameTable, ctx: Context[GameContent], seat: Seat) -> "SeatView":
        """By default a seat is sent only the log and the means to talk."""
        from engine.core.knowledge.offers import plain_view

        return plain_view(self.title, self.summary(table), seat, self.told(table, ctx.past, seat))

    def archetype_type(self) -> type[Struct] | None:
        """Return the form of an entry in `archetypes.toml`, if the game has ready-made characters."""
        return None

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        """Say, by field, what is wrong with a content entry whose every field is sound by itself."""
        return {}

    def character_faults(self, who: GameCharacter, content: GameContent) -> dict[str, str]:
        """Say, by field, what is wrong with a character from a file whose every field is sound by itself."""
        return {}

    @abstractmethod
    def portable(self, table: GameTable, who: GameCharacter) -> GameCharacter:
        """Return a character for export, without whatever ties them to others at this table."""

    @abstractmethod
    def adopt(
        self, table: GameTable, ctx: Context[GameContent], who: GameCharacter, clock: int
    ) -> Outcome[GameTable]:
        """Seat an imported character, who left another table when its clock read `clock`."""

    @abstractmethod
    def printed(
        self, table: GameTable, ctx: Context[GameContent], who: GameCharacter
    ) -> Iterable[PrintedLine]:
        """Return a sheet to hand to a player. It holds no secret."""
