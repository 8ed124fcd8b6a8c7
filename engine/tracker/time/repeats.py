"""Keeps the log of a long wait short, when damage or healing recurs all through it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.events import Event
from engine.tracker.events import TrackerEvent

REPEATS_LISTED = 24
"""How often a repeating timer or effect is logged in one wait, before the rest are only counted."""


class Beat(NamedTuple):
    """One beat of a recurring effect, and the `places` in the log of the events that it brought about."""

    effect: tuple[str, str]
    places: range
    passed_over: int = 0
    """It stands for this many beats that were never played, since they would have changed nothing."""


def abridged(events: Sequence[Event], beats: Sequence[Beat]) -> list[Event]:
    """Return a log with a count in place of each effect's repeated beats."""
    by_effect = defaultdict(list)
    passed_over: Counter[tuple[str, str]] = Counter()
    for beat in beats:
        passed_over[beat.effect] += beat.passed_over
        if beat.places:
            by_effect[beat.effect].append(beat)
    kept = dict(enumerate(events))
    for (bearer, name), effect_beats in by_effect.items():
        repeats = _repeats(events, effect_beats[REPEATS_LISTED:])
        for beat in repeats:
            for place in beat.places:
                del kept[place]
        if repeats:
            place = repeats[0].places[0]
            kept[place] = _count(events[place], name, len(repeats) + passed_over[bearer, name])
    return [kept[place] for place in sorted(kept)]


def _repeats(events: Sequence[Event], beats: Sequence[Beat]) -> list[Beat]:
    """List the beats that a later one is like, so that a fall or a death, and the last beat, stay logged."""
    last_of_kind = {_kind(events, beat): beat for beat in beats}
    return [beat for beat in beats if beat is not last_of_kind[_kind(events, beat)]]


def _kind(events: Sequence[Event], beat: Beat) -> tuple[str, ...]:
    logged = (events[place] for place in beat.places)
    return tuple(event.what for event in logged if isinstance(event, TrackerEvent))


def _count(pulse: Event, name: str, times: int) -> Event:
    """Make the line that counts beats, for the same audience as the `pulse` event that opens one."""
    assert isinstance(pulse, TrackerEvent)
    facts: dict[str, int | str] = {"text": f"{pulse.who}'s {name}", "times": times}
    return TrackerEvent("timer repeats", pulse.who, facts=facts, secret=pulse.secret)
