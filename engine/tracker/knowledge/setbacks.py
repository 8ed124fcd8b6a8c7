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

Told = list[tuple[Entry, TrackerEvent]]


def this_round(scene: Scene, seat: Seat) -> Told:
    """List what a seat has been told since the last chance to amend a roll closed, newest first."""
    log = public_events(scene.table, scene.ctx.past, seat, scene.ctx.reuse)
    latest = list(islice((read for read in log if read.events), MAX_CARRIED))
    return scene.ctx.reuse.result("this round", latest, lambda: _told_in(latest))


def _told_in(newest_first: list[Read]) -> Told:
    told: Told = []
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


def setback_of(known: Scene, who: Combatant, told: Told) -> Setback:
    own = [(entry, event) for entry, event in told if event.who and event.who.id == who.id]
    felled = who.hp == 0 and any(event.what == "hurt" for _, event in own)
    rolls = [(entry, event) for entry, event in told if event.result and "outcome" in event.facts]
    for entry, event in own:
        if event.result is None or "outcome" not in event.facts:
            continue
        is_fresh = entry is rolls[0][0]
        if event.result.success or not is_fresh:
            break
        return Setback(
            failed=True,
            short=_shortfall(known, entry, event),
            amended=bool(entry.of_kind(Amended)),
            can_be_raised=event.facts.get("task") != "Luck test",
            felled=felled,
        )
    return Setback(felled=felled)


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
