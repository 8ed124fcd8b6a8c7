"""What a seat is sent of a story with no GM: what has been told, and what may be done next."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from engine.core.events import Amended, Event
from engine.core.history import Entry
from engine.core.seat_view import Action, Chance, Target, chance_of
from engine.core.story_view import CHOICES, Beat, Ending, Story
from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.events import AdventureTakenUp, PassageRead, PlaceEntered
from engine.tracker.adventure.parsed import Adventure, Branch, Exit, Passage
from engine.tracker.events import TrackerEvent
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.scene import Scene
from engine.tracker.solo.choices import Choice, chance_at, chances_by_hero, choices_now, heroes_of, needs_hero
from engine.tracker.solo.events import ChoiceTaken, OracleAnswered, SoloSet, StoryEnded
from engine.tracker.solo.routes import remembered_by
from engine.tracker.views import players_log

REST = "Rest"
NOT_YET = "Not yet: find a way."
TOO_LATE = "Too late for that."
BEEN_THERE = "been there"
MOST_BEATS = 60
_MOST_ENTRIES = 1_000
_TELLING = (ChoiceTaken, PassageRead, PlaceEntered, StoryEnded, TableRolled, OracleAnswered)
_BOOKKEEPING = ("initiative", "stays", "is here", "round")
_FIRST_SENTENCE = re.compile(r".{30,}?[.!?][\"”]?(?= |$)|.+")
"""It takes in the next sentence too if it is very short, which also gets it past a "Mr." or a "St."."""


def story_of(scene: Scene) -> Story | None:
    adventure = adventure_of(scene.table, scene.ctx.game) if scene.table.solo else None
    if adventure is None:
        return None
    past = scene.ctx.past
    sources = (scene.table, past, past.next_number)
    beats = scene.ctx.reuse.result("story", sources, lambda: _so_far(scene, adventure))
    ending = scene.table.progress.ending
    return Story(adventure.title, beats, Ending(ending.title, ending.won) if ending else None)


def _so_far(scene: Scene, adventure: Adventure) -> tuple[Beat, ...]:
    beats: list[Beat] = []
    for _, events in players_log.public_among(_telling_entries(scene), scene.table):
        is_fresh = not beats
        lines = players_log.lines_of(events)
        # The log leaves out a line that another says better, as "is down" is by "is dead".
        kept = [event for event in events if isinstance(event, _TELLING) or event.for_players() in lines]
        told = [beat for event in kept if (beat := _beat(event, is_fresh))]
        if revisit := _untold_return(kept):
            after_heading = max(place for place, beat in enumerate(told) if beat.kind == "place") + 1
            told.insert(after_heading, Beat("outcome", _recollection(scene, adventure, revisit), is_fresh))
        beats[:0] = told
        if len(beats) >= MOST_BEATS:
            break
    return tuple(beats)


def _untold_return(events: Sequence[Event]) -> PlaceEntered | None:
    """Find where these events leave the party, if it has been there before and no passage greets it."""
    for event in reversed(events):
        if isinstance(event, PassageRead):
            break
        if isinstance(event, PlaceEntered):
            return event if event.again else None
    return None


def _recollection(scene: Scene, adventure: Adventure, revisit: PlaceEntered) -> str:
    """Recall how a place was first described. That is put in the past, since it may no longer be so."""
    place = adventure.places.get(revisit.place)
    read = scene.table.progress.at(revisit.place).read
    for step in place.on_arrival() if place else ():
        if isinstance(step, Passage) and step.number in read and (start := _FIRST_SENTENCE.match(step.text)):
            return f"You are back. When you first came: “{start[0]}”"
    return "You have been here before."


def _telling_entries(scene: Scene) -> Iterator[Entry]:
    """Yield the entries that tell of this story, newest first, but for those that a point has rewritten."""
    rewritten = set()
    for entry in islice(scene.ctx.past.standing(), _MOST_ENTRIES):
        amended = entry.of_kind(Amended)
        original = amended[0].entry if amended else entry.number
        if original not in rewritten and any(map(_tells, entry.events)):
            yield entry
        rewritten.add(original)
        if any(not event.edited for event in entry.of_kind(AdventureTakenUp)):
            return


def _tells(event: Event) -> bool:
    return isinstance(event, _TELLING) or (isinstance(event, TrackerEvent) and event.what == "fight ends")


def _beat(event: Event, fresh: bool) -> Beat | None:
    match event:
        case PlaceEntered():
            return Beat("place", event.title, fresh)
        case PassageRead():
            return Beat("passage", event.text, fresh)
        case ChoiceTaken():
            return Beat("choice", event.for_players(), fresh)
        case TableRolled():
            return Beat("outcome", f"{event.told.rstrip('.')}.", fresh) if event.told else None
        case SoloSet() | StoryEnded():
            return None
        case TrackerEvent() if event.what in _BOOKKEEPING:
            return None
        case TrackerEvent(what="healed") if event.facts.get("before") == event.facts.get("after"):
            return None
    return Beat("outcome", event.for_players(), fresh) if event.for_players() else None


def choice_actions(scene: Scene, known: Scene) -> list[Action]:
    """Offer the choices to the seat that knows this table. Its odds come from that table alone."""
    scene = Scene(scene.table, known.ctx)
    if not scene.table.solo or not heroes_of(scene):
        return []
    return [choice_action(scene, known, choice) for choice in choices_now(scene)]


def choice_action(scene: Scene, known: Scene, choice: Choice) -> Action:
    if not choice.number:
        return Action(choice.label, "pick", group=CHOICES, barred=_why_locked(scene, choice.branch))
    args: dict[str, str | tuple[str, ...]] = {"n": str(choice.number)}
    note = BEEN_THERE if _leads_back(scene, choice.branch) else ""
    if not needs_hero(scene, choice.branch):
        chances = _chances(chance_at(scene, known, choice.branch, None))
        confirm = "End the story here?" if choice.purpose == "stop" else ""
        return Action(choice.label, "pick", args, CHOICES, note=note, chances=chances, confirm=confirm)
    targets = [
        Target(hero.name, {"who": hero.name}, chances=_chances(chance))
        for hero, chance in chances_by_hero(scene, known, choice.branch)
    ]
    return Action(choice.label, "pick", args, CHOICES, note=note, targets=tuple(targets))


def _why_locked(scene: Scene, branch: Branch) -> str:
    """Say whether a locked choice is still worth working for. What it needs would give the plot away."""
    lasting = set(scene.table.progress.remembered)
    adventure = adventure_of(scene.table, scene.ctx.game)
    if adventure is None or not branch.needs.is_ruled_out_by(lasting):
        return NOT_YET
    for place in (adventure.opening, *adventure.places.values()):
        changes = filter(None, map(remembered_by, (*place.hooks, *place.row_hooks)))
        lasting -= {name for name, is_kept in changes if not is_kept}
    return TOO_LATE if branch.needs.is_ruled_out_by(lasting) else NOT_YET


def _leads_back(scene: Scene, branch: Branch) -> bool:
    """Say whether a choice's own words link to a place that the party has visited."""
    ways = [step.place for step in branch.steps if isinstance(step, Exit)]
    return branch.is_way and bool(ways) and all(place in scene.table.progress.visits for place in ways)


def _chances(chance: Fraction | None) -> tuple[Chance, ...]:
    return () if chance is None else (chance_of(chance),)


def other_actions(scene: Scene, known: Scene) -> list[Action]:
    """Offer what a GM would otherwise allow: to rest between fights, and to give up."""
    if not scene.table.solo or scene.table.progress.ending:
        return []
    give_up = Action("Give up", "ending", {"how": "lost"}, "Story", confirm="End the story here, as a loss?")
    if known.table.fight or known.table.standoff:
        return [give_up]
    if emergencies := known.game.time.emergencies(known):
        return [Action("Let a round pass", "wait", {"time": "6s"}, REST, note=emergencies[0]), give_up]
    return [
        Action("Rest for an hour", "wait", {"time": "1h"}, REST),
        Action("Sleep for the night", "sleep", group=REST),
        Action("Rest for a day", "wait", {"time": "1d"}, REST),
        give_up,
    ]
