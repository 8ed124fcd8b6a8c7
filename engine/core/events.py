"""What happened, as data. Each class names the `tag` that saves know it by, which never changes."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.dice.source import Face
from engine.words import listed, on_one_line


class Event(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="event"):
    """One thing that a command brought about. If it is `secret`, players never learn of it."""

    landmark: ClassVar[bool] = False
    """History can list the entries with such an event without reading the rest."""

    replayed: ClassVar[bool] = True
    """It happens anew when an earlier roll is amended. A command with no such event is not run again."""

    since_format: ClassVar[int] = 1
    """The save format that introduced this kind of event."""

    entry_field: ClassVar[str] = ""
    """The name of the field that holds the number of an entry, if one does."""

    secret: bool = False

    @property
    def keeps_entry_open(self) -> bool:
        """Every roll in its entry can still be amended, even if a fight or a wait came after it there."""
        return False

    def renumbered(self, numbers: Mapping[int, int]) -> Self:
        """Return the event as it reads once some entries have these new `numbers`."""
        if not self.entry_field:
            return self
        number = getattr(self, self.entry_field)
        return replace(self, **{self.entry_field: numbers.get(number, number)})

    def format_needed(self) -> int:
        """Return the oldest save format that can hold this event. Override it for a new field or phrase."""
        return self.since_format

    def words(self) -> str:
        """Word it for the GM's log."""
        raise NotImplementedError

    def screen_words(self) -> str:
        """Word it for the log in the app, which may say more than the reply that scripts rely on."""
        return self.words()

    def for_players(self) -> str:
        """Word it for the players' log. An empty string, the default, keeps it from them."""
        return ""

    def about(self) -> set[str]:
        """Return the ids of the characters that it names."""
        return set()

    def reply(self) -> dict[str, object]:
        """Return what it adds to the JSON reply to its command."""
        return {}


class Noted(Event, frozen=True, tag="Noted"):
    text: str

    def words(self) -> str:
        label = "Secret note" if self.secret else "Note"
        return f"{label}: {self.text}"

    def screen_words(self) -> str:
        return self.words() if self.secret else f"Public note: {self.text}"


class NoteChanged(Event, frozen=True, tag="NoteChanged"):
    """How the note that entry `number` wrote on the table now reads. Its earlier lines are withdrawn."""

    landmark = True
    replayed = False
    since_format = 2
    entry_field = "number"
    number: int
    text: str
    deleted: bool = False
    title: str = ""

    def words(self) -> str:
        if self.deleted:
            return f"Note #{self.number} is deleted: {on_one_line(self.title, self.text)}"
        audience = "secret" if self.secret else "public"
        return f"Note #{self.number} is now {audience}, and reads: {on_one_line(self.title, self.text)}"

    def for_players(self) -> str:
        return f"Note: {on_one_line(self.title, self.text)}"


class DiceRolled(Event, frozen=True, tag="DiceRolled"):
    working: str
    total: int
    by: str = ""
    """The name of the seat that rolled. The GM's is empty."""
    note: str = ""
    """The labels and the comment that came with the dice."""
    reading: str = ""
    """How the dice were read, in words, if they have a form that rollers differ on."""

    def format_needed(self) -> int:
        return 2 if self.by or self.note or self.reading else super().format_needed()

    def words(self) -> str:
        label = "Secret roll" if self.secret else "Roll"
        if self.by:
            label += f" by {self.by}"
        text = f"{label}: {self.working} = {self.total}"
        if self.note:
            text += f" ({self.note})"
        return f"{text}. Read as {self.reading}." if self.reading else text

    def for_players(self) -> str:
        return self.words()

    def reply(self) -> dict[str, object]:
        return {"total": self.total}


class Overruled(Event, frozen=True, tag="Overruled"):
    who: str
    field: str
    before: str
    after: str

    def words(self) -> str:
        # A field that had no value was stored as Python writes that.
        before = "not set" if self.before in ("None", "") else self.before
        return f"Overruled: {self.who}'s {self.field} is {self.after} (was {before})."


class Forced(Event, frozen=True, tag="Forced"):
    rule: str

    def words(self) -> str:
        return f"Forced past a rule: {self.rule}"


class OptionSet(Event, frozen=True, tag="OptionSet"):
    option: str
    on: bool

    def words(self) -> str:
        state = "on" if self.on else "off"
        return f"The option {self.option} is {state}."


class Renamed(Event, frozen=True, tag="Renamed"):
    before: str
    after: str

    def words(self) -> str:
        return f"{self.before} is now called {self.after}."


class RulesTakenUp(Event, frozen=True, tag="RulesTakenUp"):
    def words(self) -> str:
        return "This table now plays by the installed rule data."


class PackSwitched(Event, frozen=True, tag="PackSwitched"):
    """A homebrew pack was turned on or off. `entries` names the content that is new or changed."""

    pack: str
    on: bool
    entries: tuple[str, ...] = ()

    def words(self) -> str:
        if not self.on:
            return f"The homebrew {self.pack} is no longer in use. Characters keep what they have of it."
        if self.entries:
            return f"The table now plays by {self.pack}, for {listed(self.entries)}."
        return f"The table now plays by {self.pack}."


class Imported(Event, frozen=True, tag="Imported"):
    file: str

    def words(self) -> str:
        return f"Imported from {self.file}:"


class Shelved(Event, frozen=True, tag="Shelved"):
    """A change to the user's own bestiary, which lies outside the table. Saves carry it out, and undo it."""

    name: str
    key: str
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}
    packed: str = ""
    """Many changes in one, compressed, so that a table opens without parsing them. `name` counts them."""

    def format_needed(self) -> int:
        return 2 if self.packed else 1

    def words(self) -> str:
        if self.packed:
            return f"{self.name} are in your bestiary, for every table of this game."
        where = "in" if self.after else "out of"
        return f"{self.name} is {where} your bestiary, for every table of this game."


class Unreadable(Event, frozen=True, tag="Unreadable"):
    """Stands in the log for entries that are damaged or missing. It is never stored."""

    first: int
    last: int

    def words(self) -> str:
        if self.first == self.last:
            return f"Entry {self.first} is damaged or missing, and is left out."
        return f"Entries {self.first} to {self.last} are damaged or missing, and are left out."


class Amendment(Struct, frozen=True):
    """A change to someone's `nth` roll or blow within one command. `way` is the game's name for it."""

    who: str
    way: str
    nth: int


class Amended(Event, frozen=True, tag="Amended"):
    """An earlier entry was run again, on these `faces`. The next `count` events are how it now goes."""

    entry_field = "entry"
    entry: int
    amendment: Amendment
    faces: tuple[Face, ...]
    count: int

    def words(self) -> str:
        return ""


COMMON_EVENTS = (
    Amended,
    Shelved,
    Noted,
    DiceRolled,
    Overruled,
    Forced,
    OptionSet,
    Renamed,
    RulesTakenUp,
    PackSwitched,
    Imported,
)
