"""Everything that a verb needs from outside the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct, structs
from typing_extensions import TypeVar

from engine.core.chart import Chart
from engine.core.check import Check, Result
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Answer, Outcome, Verb
from engine.core.events import Amendment
from engine.core.history import Past
from engine.core.oracle import Oracle
from engine.core.reuse import Reuse
from engine.core.scope import ContentT, Packs, Scope
from engine.core.seat import Seat
from engine.core.table import Character, SameTable, Table
from engine.core.table_files import TableFile
from engine.dice.source import Dice
from engine.refusal import Barred
from engine.words import listed

if TYPE_CHECKING:
    from engine.core.knowledge.told import Told
    from engine.core.seat_view import SeatView

# A game's hooks both take and return these, so unlike `TableT` and `ContentT` they are invariant.
GameTable = TypeVar("GameTable", bound=Table, default=Table)
GameCharacter = TypeVar("GameCharacter", bound=Character, default=Character)
GameContent = TypeVar("GameContent", default=object)


class CheckReached(Exception):
    """Stops a verb at its first check, when only the odds are wanted."""

    def __init__(self, check: Check) -> None:
        self.check = check


@dataclass(eq=False, repr=False)
class Context(Generic[ContentT]):
    """The world around a table while one command runs.

    A verb has no other way to a die, the date, the past or the user's files, and so the same table,
    line and context always give the same result. `play` gives each command a copy of its own.
    """

    game: "Playable"
    content: ContentT
    """The game's content, with this table's homebrew merged in."""
    dice: Dice
    today: date
    past: Past
    packs: Packs
    own_bestiary: Callable[[], Mapping[str, Struct]] = dict
    """Reads the user's own monsters for this game. It refuses if their file has a fault."""
    own_remarks: Callable[[], Mapping[str, Sequence[str]]] = dict
    """Says how anything doubtful in the user's own monsters was read, by their ids."""
    adventure_bestiary: Callable[[Table], Mapping[str, Struct]] = lambda table: {}
    """Reads the monsters whose stat blocks are in a table's adventure, by their ids."""
    table_files: Callable[[], Sequence[TableFile]] = tuple
    """Reads the files of random tables for this game: the user's own, and the house's."""
    archetypes: Callable[[], Sequence[Struct]] = tuple
    """Reads the game's ready-made characters."""
    oracle: Callable[[], Oracle] | None = None
    """Reads the oracle's numbers."""
    coach: Callable[[Table], str] = lambda table: ""
    """Has the computer advise whoever must act, in a game that has a coach."""
    opponent: Callable[[Table, Past], Offer] | None = None
    """Has the computer choose its command, in a game where that takes more than the rules."""
    seat: Seat | None = None
    """The player who sent the command. None is the GM."""
    now: int = 0
    """The real time, in seconds since 1970, for a duel's move clock."""
    reuse: Reuse = field(default_factory=Reuse)
    """Work that one seat's view may take from another's. It changes no result."""
    offers_undo: bool = True
    """Whether a seat's view may offer an undo. Those that are compared to decide on that offer do not."""
    amendments: Sequence[Amendment] = ()
    """What points spent afterwards change in this command, when it is run again."""
    force: bool = False
    """The command was given `force=yes`."""
    attended: bool = False
    """Someone is at the screen, so time stops for whatever needs them. A script's time runs on."""
    replaying: bool = False
    """The command is being run again, because a point was spent on a roll."""
    odds_only: bool = False
    """The command is run only to find its check, and its result is thrown away."""
    supposed: Iterator[bool] | None = None
    """In a rehearsal of a seat's real dice, how its first checks are taken to turn out. Otherwise None."""
    unlogged: bool = False
    """Nobody will read the events, as in a forecast."""
    forced: list[str] = field(default_factory=list)
    """The rules that `force=yes` has overruled so far, for the log."""
    typed: frozenset[str] = frozenset()
    """The keys of the options that the command was given, but for any given their defaults."""
    remarks: list[str] = field(default_factory=list)
    """What the reply will add about how the command was taken. The log keeps none of it."""

    def remark(self, text: str) -> None:
        """Tell whoever sent the command something that they might not expect of it."""
        if not self.unlogged and text not in self.remarks:
            self.remarks.append(text)

    def unused(self, *keys: str, because: str) -> None:
        """Say in the reply that these options had no effect, if any of them were typed."""
        if not self.typed:
            return
        ignored = [f"{key}=" for key in keys if key in self.typed]
        if ignored:
            self.remark(f"{listed(ignored)} had no effect: {because}.")

    def require(self, allowed: object, rule: str) -> None:
        """Refuse with the words of `rule` unless `allowed` is true, or the GM has forced the command.

        This is for a game's rules. What would break the table raises `Illegal`, which nobody can force.
        """
        if allowed:
            return
        if not self.force:
            raise Barred(rule)
        self.forced.append(rule)

    def resolve(self, check: Check) -> Result:
        """Roll a check. When only the odds are wanted, raise `CheckReached` instead."""
        if self.odds_only:
            raise CheckReached(check)
        return self.roll(check)

    def roll(self, check: Check) -> Result:
        """Roll a check that is only a step on the way, and so is never the one whose odds are wanted."""
        if self.supposed is not None:
            check = structs.replace(check, ruling=next(self.supposed, check.ruling))
        return check.resolve(self.dice)

    def scope(self, table: SameTable) -> Scope[SameTable, ContentT]:
        """Gather what a command's words may name at this table. For a seat, that is only whom it sees."""
        game = self.game
        if self.seat:
            seen = {who.id: who for who in game.seen_by(table, self.seat)}
            table = table.but(characters=seen)
        random_tables = partial(game.random_table_names, table, self)
        return Scope(
            table,
            self.content,
            self.packs,
            self.own_bestiary,
            game.character_noun,
            game.verbs,
            random_tables,
            for_seat=self.seat is not None,
            adventure_bestiary=partial(self.adventure_bestiary, table),
        )


class Playable(ABC, Generic[GameTable, GameCharacter, GameContent]):
    """The part of a `Game` that a running command may call on."""

    id: str
    title: str
    character_noun: str
    """What messages call a character, such as "wizard"."""
    keeps_secrets = False
    """Whether its tables hold anything that `known_to` must leave out."""
    check_die = 20
    """The sides of the largest die that a check begins with."""
    secret_files: Sequence[str] = ()
    """The files of content that a seat cannot look up."""

    @property
    @abstractmethod
    def verbs(self) -> dict[str, Verb]:
        """Every verb of the game, by name."""

    def settle(self, before: GameTable, after: GameTable, ctx: Context[GameContent]) -> Outcome[GameTable]:
        """Finish any command that changed the table from `before` to `after`.

        Return the table to store, and any events to add to the command's own.
        """
        return after, ()

    @abstractmethod
    def with_content(self, table: GameTable, content: GameContent) -> GameTable:
        """Return the table with its own copies of rule data replaced by those in `content`."""

    @abstractmethod
    def overrule(
        self, table: GameTable, who: GameCharacter, field: str, value: Any, ctx: Context[GameContent]
    ) -> Outcome[GameTable]:
        """Set one field for `set`. The `value` has been read by the kind that `settable` gives the field."""

    @abstractmethod
    def rename(
        self, table: GameTable, who: GameCharacter, name: str, ctx: Context[GameContent]
    ) -> Outcome[GameTable]:
        """Give someone a name that is known to be free."""

    @abstractmethod
    def state(self, table: GameTable, ctx: Context[GameContent], for_players: bool) -> Mapping[str, object]:
        """Return the `state` field of `show`, as data fit for JSON."""

    @abstractmethod
    def describe(self, table: GameTable, ctx: Context[GameContent], for_players: bool) -> str:
        """Return the text of `show`."""

    def own_odds(self, table: GameTable, ctx: Context[GameContent], command: str) -> Answer | None:
        """Answer `odds` for a command whose odds are not those of one check, or return None."""
        return None

    def seen_by(self, table: GameTable, seat: Seat) -> Sequence[Character]:
        """List the characters that a seat knows to be there. Its commands can name no others."""
        return table.roster()

    def settle_carried(self, before: GameTable, after: GameTable, ctx: Context[GameContent]) -> GameTable:
        """Put right whatever depends on the history, once an entry's changes are carried over an undo."""
        return after

    def check_seats_undo(self, table: GameTable, ctx: Context[GameContent]) -> None:
        """Refuse a seat's undo of its own last act, if the game gives someone else a say in it."""

    def known_to(self, table: GameTable, ctx: Context[GameContent], seat: Seat) -> Table:
        """Build the table as a seat knows it, on which any rule may be run without telling a secret."""
        return table

    def sturdy_strangers(self, known: GameTable, seat: Seat) -> Sequence[Character]:
        """List those whose health a seat does not know, made too sturdy for any blow to fell."""
        return ()

    def numbers_are_known(self, table: GameTable, who: GameCharacter) -> bool:
        """Say whether players may have the odds of a roll that involves someone."""
        return True

    def told(self, table: GameTable, past: Past, seat: Seat, reuse: Reuse | None = None) -> "Iterator[Told]":
        """Yield the entries that stand, newest first, each with all that a seat learns of it."""
        from engine.core.knowledge.told import told_openly

        return told_openly(past, seat)

    @abstractmethod
    def seat_view(self, table: GameTable, ctx: Context[GameContent], seat: Seat) -> "SeatView":
        """Build all that a seat is sent."""

    def random_table_names(self, table: GameTable, ctx: Context[GameContent]) -> list[str]:
        """List the random tables that can be rolled on, for completion."""
        return []

    def charts(self, content: GameContent) -> list[Chart]:
        """Lay out the game's tables of figures, for the rule book."""
        return []

    def facts(self, entry: Struct, content: GameContent) -> str:
        """Give the numbers of a content entry in one line, for the rule book."""
        return ""
