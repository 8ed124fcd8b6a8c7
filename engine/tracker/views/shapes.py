"""The shapes of the JSON that `show` gives the GM, and that `show players` gives everyone else."""

from collections.abc import Iterable, Mapping
from typing import NotRequired, TypedDict, cast

from engine.tracker.fight.order import TurnStatus
from engine.tracker.maps.shapes import MapView
from engine.tracker.state import Team
from engine.tracker.time.stored import Target, Timer


class TimerView(TypedDict):
    text: str
    due: int


class EffectView(TypedDict):
    """An effect. Players get only its name."""

    name: str
    lasts: NotRequired[str]
    mods: NotRequired[dict[Target, int]]


class ItemView(TypedDict):
    name: str
    count: int
    stowed: NotRequired[bool]


class CharacterView(TypedDict):
    """A character, to which each game adds keys of its own."""

    name: str
    side: Team
    standing: TurnStatus
    effects: list[EffectView]
    notes: list[str]

    # For players, who get it in place of a foe's numbers.
    health: NotRequired[str]
    loses_turns: NotRequired[bool]
    dead: NotRequired[bool]

    # For the GM, and for players about the party.
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    temp_hp: NotRequired[int]
    sitting_out: NotRequired[bool]
    temper: NotRequired[str]
    counters: NotRequired[dict[str, int]]
    items: NotRequired[list[ItemView]]
    flags: NotRequired[list[str]]

    # For players about the party, where their name alone does not settle how they look.
    portrait: NotRequired[dict[str, str]]
    kind: NotRequired[str]

    # For the GM alone.
    label: NotRequired[str]
    init: NotRequired[int | float | None]
    hidden: NotRequired[bool]
    waits_at: NotRequired[str]
    travels: NotRequired[bool]
    disclosed: NotRequired[bool]
    computer: NotRequired[bool]


class TableView(TypedDict):
    """What both views have. Outside a fight `round` is 0, `turn` is None and `order` is empty."""

    clock: int
    time: str
    round: int
    turn: str | None
    order: list[str]
    characters: list[CharacterView]
    timers: list[TimerView]
    new_order_each_round: NotRequired[bool]


class HaltView(TypedDict):
    """A wait or a `night` that can be resumed, with so many seconds `left`."""

    left: int
    night: bool


class GmView(TableView):
    options: list[str]
    place: str | None
    halted: NotRequired[HaltView]
    row_hooks: NotRequired[list[str]]


class RollView(TypedDict):
    """A roll as the players' log tells it. That may leave out the total, as of a foe, or the outcome."""

    line: str
    total: int | None
    outcome: str
    favors: Team | None


class NoteView(TypedDict):
    """A note, whose title may be empty."""

    title: str
    text: str


class PlayerView(TableView):
    handout: NoteView | None
    threads: list[NoteView]
    log: list[str]
    next: str | None
    last_roll: RollView | None
    place: str | None
    passage: str | None
    """What was last read aloud there."""
    map: MapView | None


def timer_views(timers: Iterable[Timer]) -> list[TimerView]:
    """List timers as a view has them, soonest first."""
    soonest_first = sorted(timers, key=lambda timer: (timer.due, timer.serial))
    return [TimerView(text=timer.text, due=timer.due) for timer in soonest_first]


def with_game_fields(character: CharacterView, fields: Mapping[str, object]) -> CharacterView:
    """Add a game's own keys to a character, which no TypedDict can declare."""
    return cast("CharacterView", {**character, **fields})


def health_word(who: CharacterView) -> str:
    """Give the word that players read. For scripts, the `health` of the dead stays "down"."""
    return "dead" if who.get("dead") else who["health"]
