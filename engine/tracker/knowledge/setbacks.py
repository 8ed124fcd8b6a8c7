"""Finds what a point of Luck or Fate could put right, from the log that the players have read."""

from dataclasses import replace
from itertools import islice

from engine.core.amending import MAX_CARRIED
from engine.core.events import Amended
from engine.core.history import Entry
from engine.core.play import check_for
from engine.core.seat import Seat
from engine.refusal import Refusal
from engine.tracker.events import TrackerEvent, closes_round
from engine.tracker.knowledge.log import Read, public_events
from engine.tracker.knowledge.making import Setback
from engine.tracker.scene import Scene
from engine.tracker.solo.events import ChoiceTaken
from engine.tracker.state import Combatant

ToldEvents = list[tuple[Entry, TrackerEvent]]


def this_round(scene: Scene, seat: Seat) -> ToldEvents:
    """List what a seat has been told since the last chance to amend a roll closed, newest first."""
    log = public_events(scene.table, scene.ctx.past, seat, scene.ctx.reuse)
    latest = list(islice((read for read in log if read.events), MAX_CARRIED))
    return scene.ctx.reuse.result("this round", latest, lambda: _told_in(latest))


def _told_in(newest_first: list[Read]) -> ToldEvents:
    told: ToldEvents = []
    for entry, events, _ in newest_first:
        is_whole = any(event.keeps_entry_open for event in events)
        for event in reversed(events):
            if closes_round(event) and not is_whole:
                return told
            if isinstance(event, TrackerEvent) and event.for_players():
                told.append((entry, event))
        if is_whole:
            break
    return told


def setback_of(known: Scene, who: Combatant, told: ToldEvents) -> Setback:
    felled = (who.hp == 0 and _was_last_hurt_by_a_blow(who, told)) or _has_just_lost_the_fight(who, told)
    failure = open_failure(who, told)
    if failure is None:
        return Setback(felled=felled)
    entry, event = failure
    return Setback(
        failed=True,
        short=_shortfall(known, entry, event),
        amended=_has_amended(who, _first_number(entry), told),
        can_be_raised=event.facts.get("task") != "Luck test",
        felled=felled,
    )


def _was_last_hurt_by_a_blow(who: Combatant, told: ToldEvents) -> bool:
    """Say whether the latest command that hurt someone struck them, which a fall or a fire does not."""
    hurts = [
        (entry, event)
        for entry, event in told
        if event.what == "hurt" and event.who and event.who.id == who.id
    ]
    return any(entry is hurts[0][0] and event.facts.get("blow") for entry, event in hurts)


def _has_just_lost_the_fight(who: Combatant, told: ToldEvents) -> bool:
    """Say whether the latest command struck someone down, and the story then brought them round."""
    has_come_round = False
    for entry, event in told:
        if entry is not told[0][0]:
            break
        if event.who and event.who.id == who.id:
            if has_come_round and event.facts.get("blow"):
                return True
            has_come_round = has_come_round or event.what == "comes round"
    return False


def open_failure(who: Combatant, told: ToldEvents) -> tuple[Entry, TrackerEvent] | None:
    """Find someone's latest roll, if it failed and play has not moved on from it."""
    rolls = [(entry, event) for entry, event in told if event.result and "outcome" in event.facts]
    for entry, event in rolls:
        if event.result and event.who and event.who.id == who.id:
            is_open = not event.result.success and _is_fresh(entry, event, rolls)
            return (entry, event) if is_open else None
    return None


def _is_fresh(entry: Entry, event: TrackerEvent, rolls: ToldEvents) -> bool:
    """Say whether the only rolls since are of the same command, or are other heroes' tries at the same task.

    So when the party rolls together, each player keeps their chance, whoever is quickest.
    """
    for later_entry, later in rolls:
        if later is event:
            break
        is_same_task = "task" in event.facts and later.facts.get("task") == event.facts["task"]
        is_hero = later.who is not None and not (later.who.foe or later.who.neutral)
        is_shared = is_same_task and is_hero and not later.whom
        if not is_shared and _first_number(later_entry) != _first_number(entry):
            return False
    return True


def _first_number(entry: Entry) -> int:
    """Give the number of the entry whose roll this one amends, or else its own."""
    return next((spent.entry for spent in entry.of_kind(Amended)), entry.number)


def _has_amended(who: Combatant, number: int, told: ToldEvents) -> bool:
    spendings = (spent for entry, _ in told for spent in entry.of_kind(Amended))
    return any(spent.entry == number and spent.amendment.who == who.id for spent in spendings)


def _shortfall(known: Scene, entry: Entry, event: TrackerEvent) -> int | None:
    """Work out a miss from known numbers alone. Those of the GM's own commands are not known."""
    total = event.open_total
    if not entry.seat or total is None:
        return None
    if event.whom:
        target = known.table.characters.get(event.whom.id)
        if target is None or not known.table.numbers_are_known(target):
            return None
    if event.what not in ("attack", "check", "over"):
        return None
    if entry.of_kind(ChoiceTaken):
        # Its odds were shown, so what it had to reach is no secret.
        against = event.result.against if event.result else None
        return against - total if isinstance(against, int) and against > total else None
    try:
        check = check_for(f"{entry.command} force=yes", known.table, replace(known.ctx, seat=None))
    except Refusal:
        return None
    if check is None or not isinstance(check.against, int):
        return None
    short = check.against + check.needs - total
    return short if short > 0 else None
