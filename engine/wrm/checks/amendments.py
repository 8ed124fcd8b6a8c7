"""How a point spent after the roll is stored, and which rolls and blows it can be spent on.

The command is run again with an `Amendment`, and the rules ask `is_amended` as they reach each roll or blow.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from engine.core.check import Throw
from engine.core.events import Amendment, Event
from engine.tracker.after_roll import amendments_on_next
from engine.tracker.events import Seen, TrackerEvent
from engine.wrm.state import Hero, WrmScene

Change: TypeAlias = Literal["plus", "reroll", "damage", "healing", "mana", "initiative", "duration", "ignore"]
"""A bonus on a check; a reroll of a check, or of a die of one of the other kinds; or a blow ignored."""

_CHANGES: dict[str, Change] = {
    "plus": "plus",
    "reroll": "reroll",
    "damage": "damage",
    "healing": "healing",
    "mana": "mana",
    "initiative": "initiative",
    "duration": "duration",
    "ignore": "ignore",
}
_LUCKY_PREFIX = "lucky "


class Spending(NamedTuple):
    """What the `way` of an amendment says: the change, and whether Lucky Devil paid in place of Fate."""

    change: Change
    lucky: bool = False

    @classmethod
    def of(cls, amendment: Amendment) -> Self:
        # A change that is not known here lies wholly in the stored faces, as a reroll does.
        change = _CHANGES.get(amendment.way.removeprefix(_LUCKY_PREFIX), "reroll")
        return cls(change, lucky=amendment.way.startswith(_LUCKY_PREFIX))

    def amendment(self, who: Hero, nth: int) -> Amendment:
        """Make the amendment of someone's `nth` roll or blow within a command, counting from 1."""
        way = _LUCKY_PREFIX + self.change if self.lucky else self.change
        return Amendment(who.id, way, nth)

    @property
    def is_on_check(self) -> bool:
        return self.change in ("plus", "reroll")


def is_amended(scene: WrmScene, who: Hero, change: Literal["plus", "ignore"]) -> bool:
    """Say whether Fate has since been spent on the roll or the blow of theirs that is about to be logged."""
    if not scene.ctx.amendments:
        return False
    earlier = blows_on(scene.events, who) if change == "ignore" else rolls_by(scene.events, who)
    return any(Spending.of(spent) == Spending(change) for spent in amendments_on_next(scene, who, earlier))


def are_on_same_roll(first: Amendment, second: Amendment) -> bool:
    """Say whether two amendments spend the same kind of point on the same check, die or blow."""
    if first.who != second.who or first.nth != second.nth:
        return False
    first_spending = Spending.of(first)
    second_spending = Spending.of(second)
    if first_spending.is_on_check and second_spending.is_on_check:
        return first_spending.lucky == second_spending.lucky
    return first_spending == second_spending


def is_amendable(event: Event) -> bool:
    """Say whether an event is a roll or a blow."""
    if not isinstance(event, TrackerEvent):
        return False
    return event.result is not None or event.what in ("hurt", "ignored")


def rolls_by(events: Iterable[Event], who: Hero) -> list[TrackerEvent]:
    """List the checks that someone made, and those of others that they rolled against."""
    rolls = []
    for event in events:
        if not isinstance(event, TrackerEvent) or event.result is None:
            continue
        is_opposed = isinstance(event.result.against, Throw)
        if _is(event.who, who) or (is_opposed and _is(event.whom, who)):
            rolls.append(event)
    return rolls


def blows_on(events: Iterable[Event], who: Hero) -> list[TrackerEvent]:
    """List the blows that someone took or escaped. Venom is part of the bite that brought it."""
    return [event for event in _events_of(events, who) if event.what == "ignored" or event.facts.get("blow")]


def was_felled(events: Sequence[Event], who: Hero) -> bool:
    """Say whether the last blow that someone took among these events felled them, its venom included."""
    fell = False
    for event in reversed(_events_of(events, who)):
        if event.what in ("defeated", "dies"):
            fell = True
        if event.facts.get("blow"):
            return fell
    return False


def _events_of(events: Iterable[Event], who: Hero) -> list[TrackerEvent]:
    return [event for event in events if isinstance(event, TrackerEvent) and _is(event.who, who)]


def _is(seen: Seen | None, who: Hero) -> bool:
    return seen is not None and seen.id == who.id
