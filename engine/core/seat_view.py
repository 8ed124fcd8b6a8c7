"""All that one seat is sent. It is the same for every game, and ready to draw, so a client knows no rules.

Every string is plain text. Each struct encodes straight to JSON, with all of its fields.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

from engine.core.story_view import Story
from engine.words import whole_percent

Args: TypeAlias = dict[str, str | tuple[str, ...]]
"""A command's values by the names of its verb's arguments, as `line_of` spells them."""


class Chance(Struct, frozen=True):
    """A chance from 0 to 1 for a bar, its `text` such as "65%", and what it is `of`, such as "to hit"."""

    value: float
    text: str
    of: str = ""


@lru_cache(maxsize=1_024)
def chance_of(fraction: Fraction, of: str = "") -> Chance:
    return Chance(round(float(fraction), 4), whole_percent(fraction), of)


class Target(Struct, frozen=True):
    """One way to finish an action: whom to aim it at, or which of several things to choose."""

    title: str
    args: Args
    note: str = ""
    chances: tuple[Chance, ...] = ()
    """The first is the chance of success. There are none against a number that the players do not know."""


class Field(Struct, frozen=True):
    """A value to ask for, which goes into the command's arguments under `name`. An empty one is left out.

    A "choice" is one of `choices`, and "choices" is a list of them. For "text" they are only suggestions.
    """

    name: str
    label: str
    kind: Literal["text", "number", "choice", "choices"] = "text"
    required: bool = True
    choices: tuple[str, ...] = ()
    value: str = ""
    notes: dict[str, str] = {}
    """What each choice means, where its name does not say."""
    headings: dict[str, str] = {}
    """The heading that each choice stands under, in a long list."""
    repeats: bool = False
    """One of several choices may be taken more than once. It is then sent that many times."""
    details: "dict[str, Field]" = {}
    """What more to ask once one of several choices is taken. That one is sent as "choice:answer"."""


class Part(Struct, frozen=True):
    """One of the things that points are shared among. A `fixed` one keeps its `value`, and is not sent."""

    name: str
    label: str
    value: int
    least: int
    fixed: bool = False


class Preset(Struct, frozen=True):
    """A ready way to share out points, by the parts' names. It would `pick` that one."""

    title: str
    about: str
    points: dict[str, int]
    pick: str = ""


class Share(Struct, frozen=True):
    """A better way to fill an action's `fields`: share out exactly `total`, and send each part by its name.

    Of the parts named in `pick_one`, the player picks one to send. The rest never leave their device.
    """

    total: int
    parts: tuple[Part, ...]
    presets: tuple[Preset, ...]
    pick_one: tuple[str, ...] = ()


class Action(Struct, frozen=True):
    """Something that the seat can do.

    To do it, send `verb` with `args`, plus the `args` of one of the `targets` if there are any, plus the
    values of the `fields`.
    """

    title: str
    verb: str
    args: Args = {}
    group: str = ""
    """The heading to list it under, such as "Attack". Actions of one group are next to each other."""
    who: str = ""
    """The name of the character who would do it, or nothing if it is the player's own."""
    note: str = ""
    """A few words to show beside the title, such as "+5, d8+2"."""
    chances: tuple[Chance, ...] = ()
    targets: tuple[Target, ...] = ()
    fields: tuple[Field, ...] = ()
    barred: str = ""
    """Why it cannot be done just now. A client shows it dimmed."""
    urgent: bool = False
    """It is the likeliest next step or will soon be gone, as with Luck after a failure. Show it first."""
    share: Share | None = None
    confirm: str = ""
    """A question to put before sending it, since it cannot be taken back."""


class Ask(Struct, frozen=True):
    """Something that waits on this seat, with the ways to answer. A "waiting" one waits on someone else."""

    kind: Literal["roll", "die", "consent", "waiting"]
    text: str
    answers: tuple[Action, ...] = ()


class Face(Struct, frozen=True):
    """A portrait by name. Any part left empty is dealt from `seed`, which is a kind if it is a `creature`."""

    seed: str
    creature: bool = False
    head: str = ""
    robe: str = ""
    hair: str = ""
    skin: str = ""


class Gauge(Struct, frozen=True):
    """A value and its maximum, with its `text`, such as "7/12 +3"."""

    label: str
    kind: Literal["health", "magic", "score", "level", "slots"]
    value: int
    most: int
    text: str


class Person(Struct, frozen=True):
    """Someone at the table, as any player may see them. Only the party have `gauges`."""

    name: str
    side: Literal["party", "foes", "neutral"]
    face: Face
    health: str = ""
    """In a word or two, such as "unhurt" or "down"."""
    standing: Literal["", "acting", "acted", "delaying", "waiting", "due"] = ""
    down: bool = False
    mine: bool = False
    gauges: tuple[Gauge, ...] = ()
    effects: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    known: str = ""
    """The numbers of a foe that the players have been told, such as "Defense 13"."""


class Line(Struct, frozen=True):
    """A labelled value on a sheet. `about` explains it when it is opened."""

    label: str
    value: str = ""
    caption: str = ""
    about: str = ""
    gauge: Gauge | None = None


class Section(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class Sheet(Struct, frozen=True):
    """One of the seat's own characters. `calling` is what they are, and `tiles` their main numbers."""

    name: str
    calling: str
    face: Face
    gauges: tuple[Gauge, ...] = ()
    tiles: tuple[Line, ...] = ()
    sections: tuple[Section, ...] = ()


Tone: TypeAlias = Literal["plain", "turn", "good", "bad", "note", "story", "talk", "whisper"]


class LogRow(Struct, frozen=True):
    """One line of the log. Its `tone` says how to colour it, and `by` names the seat that acted."""

    text: str
    tone: Tone = "plain"
    by: str = ""


class Roll(Struct, frozen=True):
    """The last roll in the log, to be shown large. A foe's has no `total`."""

    line: str
    total: int | None = None
    outcome: str = ""
    tone: Tone = "plain"


class Paper(Struct, frozen=True):
    """Prose for the players: a passage read aloud, a handout, or a thread of the story that is still open."""

    kind: Literal["passage", "handout", "thread"]
    title: str
    text: str


class Room(Struct, frozen=True):
    """A place on the map. Its `title` fits in `width` cells from column `x` of row `y`."""

    title: str
    x: int
    y: int
    width: int
    here: bool = False


class Map(Struct, frozen=True):
    """What the party has seen, as `rows` of equal length. A cell is twice as tall as it is wide.

    A space is rock, `.` floor, `*` the floor of the party's room, `+` a door, `S` a secret door that was
    found, `~` water, and `:` the start of a way not taken. Walls are whatever borders the floor.
    """

    rows: tuple[str, ...]
    rooms: tuple[Room, ...] = ()


class Reminder(Struct, frozen=True):
    """A timer that the players know of, and `when` it is due, such as "in 10 minutes"."""

    text: str
    when: str


class Fighter(Struct, frozen=True):
    """A wizard in a duel. `stats` has only those announced, each out of what it began as."""

    name: str
    rank: int
    magic: int
    face: Face
    tradition: str
    """Its id, which picks their figure."""
    stats: tuple[Gauge, ...] = ()
    bonuses: tuple[str, ...] = ()
    mine: bool = False
    to_act: bool = False
    won: bool = False


class Turn(Struct, frozen=True):
    """A move. A roll-off has two `totals` and their `sums`, the mover's first, and a Transform has none."""

    number: int
    who: str
    action: str
    effect: str
    success: bool = True
    totals: tuple[int, ...] = ()
    sums: tuple[str, ...] = ()


class Bout(Struct, frozen=True):
    """A challenge or a duel. The challenger is the first of its `fighters`."""

    title: str
    phase: Literal["accept", "commit", "move", "over"]
    status: str
    """Where it stands, such as "Turn 3: Ada to move", or its result."""
    fighters: tuple[Fighter, ...]
    ranked: bool = True
    mine: bool = False
    turn: int = 0
    history: tuple[Turn, ...] = ()
    """The moves that stand, oldest first, so the last is the one to show large."""
    tale: tuple[str, ...] = ()
    result: tuple[str, ...] = ()
    """Once it is over, what it did to the Ranks."""
    clock: str = ""
    """The time allowed for a move, if there is a move clock."""
    due: int = 0
    """When the mover's time is up, in seconds since 1970. It is 0 with no clock."""
    coach: str = ""
    """The coach's advice, once both have agreed to it."""
    stage: dict[str, object] = {}
    """For a client that has the engine's types and paints the arena: a `Staging` as plain data."""


class Rung(Struct, frozen=True):
    """A row of the ladder, or of a club night's standings. `doing` is such as "duelling Bo"."""

    place: int
    name: str
    face: Face
    rank: int
    peak: int
    magic: int
    record: str
    doing: str = ""
    mine: bool = False
    tradition: str = ""
    joined: int = 0
    """How many joined before them. Figures are dealt in that order, so that the first few all differ."""


class Duelling(Struct, frozen=True):
    """A ladder and its duels. What the seat can do about them is among the view's `actions` and `asks`."""

    ladder: tuple[Rung, ...] = ()
    bouts: tuple[Bout, ...] = ()
    """The one to show comes first: the seat's own, or else its last. The others that are running follow."""
    results: tuple[str, ...] = ()
    """The latest results, newest first."""
    club: tuple[Rung, ...] = ()
    pairings: tuple[str, ...] = ()
    """Who is to challenge whom next at the club night."""


class SeatView(Struct, frozen=True, kw_only=True):
    """The table as one seat may know it. The spectator's has an empty `seat`, no sheets and no actions."""

    game: str
    """The game's title."""
    seat: str = ""
    heading: str = ""
    """Where play stands, such as "Day 1, 08:00, round 2"."""
    place: str = ""
    round: int = 0
    """It is 0 outside a fight."""
    turn: str = ""
    """The name of whoever is acting, if anyone is."""
    next: str = ""
    my_turn: bool = False
    sheets: tuple[Sheet, ...] = ()
    people: tuple[Person, ...] = ()
    """Everyone in sight, the seat's own too: in the order of turns, and then the party first."""
    actions: tuple[Action, ...] = ()
    asks: tuple[Ask, ...] = ()
    log: tuple[LogRow, ...] = ()
    """The latest lines, oldest first."""
    last_roll: Roll | None = None
    papers: tuple[Paper, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    map: Map | None = None
    duel: Duelling | None = None
    story: Story | None = None
    """It is there only at a table that plays with no GM."""

    def differs_only_elsewhere(self, earlier: "SeatView") -> bool:
        """Say whether the seat is in a duel, and nothing that it could act on there has changed."""
        if self.duel is None or earlier.duel is None:
            return False
        own = [bout for bout in self.duel.bouts if bout.mine and bout.phase != "over"]
        was = [bout for bout in earlier.duel.bouts if bout.mine and bout.phase != "over"]
        return bool(own) and (own, self.actions, self.asks) == (was, earlier.actions, earlier.asks)
