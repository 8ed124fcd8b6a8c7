"""Ending an evening: its awards, and the writing of its recap."""

from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile
from typing import Annotated

from engine.core.commands.kinds import Prose, Whole
from engine.core.commands.offer import Offer, line_of
from engine.core.commands.verb import Answer
from engine.core.history import Entry
from engine.core.text import name_from
from engine.refusal import Illegal
from engine.tracker.adventure.events import PlaceEntered
from engine.tracker.events import TrackerEvent
from engine.tracker.memory.deeds import MAX_ENTRIES, Chronicle
from engine.tracker.memory.events import EveningEnded
from engine.tracker.memory.nouns import Nouns, sentence
from engine.tracker.memory.recaps import find_recap, gist, recap_of
from engine.tracker.memory.story import tell
from engine.tracker.roster.notes import notes_since
from engine.tracker.scene import Scene, SceneVerbs
from engine.words import listed

verb = SceneVerbs()

_MOST_SECRET_NOTES = 8


def tonights_entries(scene: Scene) -> Iterator[Entry]:
    """Yield the entries since the last evening ended, newest first."""
    since = takewhile(lambda entry: entry.number > scene.table.memory.ended, scene.ctx.past.standing())
    return islice(since, MAX_ENTRIES)


def _is_award(event: TrackerEvent) -> bool:
    return event.what in ("xp", "awarded") or (event.what == "counter" and event.facts["name"] == "XP")


class Evening:
    """The evening that is being played, as it would be told if it ended now."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._chronicle = Chronicle(scene.table, scene.ctx.past)
        adventure = scene.table.adventure
        self._nouns = Nouns(scene.ctx.content.bestiary, adventure.text if adventure else "")
        events = [
            event for entry in list(tonights_entries(scene))[::-1] for event in entry.of_kind(TrackerEvent)
        ]
        self.awarded = list(dict.fromkeys(str(event.who) for event in events if _is_award(event)))
        """The names of those who have had an award."""

    def awards(self, hours: float = 0) -> list[Offer]:
        """List what the game awards at the end of an evening that took about so many `hours`, if known."""
        return self._scene.game.awards(self._scene, self._nouns.people(self._chronicle.beaten()), hours)

    def ended(self, title: str = "") -> EveningEnded:
        table = self._scene.table
        story = tell(self._chronicle, self._nouns, table, self._place())
        day = self._scene.ctx.today.isoformat()
        return EveningEnded(
            table.memory.evenings + 1, day, story, title, table.memory.threads, self._asides()
        )

    def _place(self) -> str:
        """Give the title of the place where the players last saw the party arrive."""
        table = self._scene.table
        if not table.progress.place:
            return ""
        # A veil's number may be that of an undo, from which no walk can start.
        veil = table.veil
        entries = dropwhile(lambda entry: veil and entry.number > veil.entry, self._scene.ctx.past.standing())
        arrivals = (event for entry in islice(entries, MAX_ENTRIES) for event in entry.of_kind(PlaceEntered))
        return next((arrival.title for arrival in arrivals), "")

    def _asides(self) -> tuple[str, ...]:
        table = self._scene.table
        notes = notes_since(self._scene.ctx.past, table.memory.ended)
        secret = [note for note in notes if note.secret and not table.memory.is_thread(note.number)]
        asides = [f"You noted: {gist(note.title, note.text)}" for note in secret[:_MOST_SECRET_NOTES][::-1]]
        if hidden := [who.name for who in table.roster() if who.hidden]:
            asides.append(sentence(f"still hidden: {listed(hidden, most=6)}"))
        if hurt := [who for who in table.present("party") if who.hp < who.max_hp]:
            asides.append(f"Hurt: {listed(f'{who.name} ({who.hp} of {who.max_hp} hp)' for who in hurt)}.")
        if self.awarded:
            asides.append(sentence(f"awards went to {listed(self.awarded)}"))
        asides.append(f"The clock stood at {table.time}.")
        return tuple(asides)


def _award_lines(scene: Scene, evening: Evening) -> list[str]:
    """Word each award with its command, in which capitals stand for what the GM must fill in."""
    lines = []
    for offer in evening.awards():
        given = dict(offer.given)
        if offer.asks and given.get(offer.asks[0], "") in ("", "+"):
            first = offer.asks[0]
            given[first] = f"{given.get(first, '')}{first.strip('_').upper()}"
        reason = f" ({offer.note})" if offer.note else ""
        lines.append(f"- {offer.title}{reason}: {line_of(scene.ctx.game.verbs[offer.verb], given)}")
    return lines


@verb("The evening so far")
def evening(scene: Scene) -> Answer:
    """Preview the evening's recap, and list the awards on offer with their commands."""
    tonight = Evening(scene)
    parts = [recap_of(tonight.ended(), {}).as_text()]
    if awards := _award_lines(scene, tonight):
        parts.append("\n".join(["Awards on offer:", *awards]))
    return Answer("\n\n".join(parts))


@verb("End the evening")
def end_evening(scene: Scene, title: Annotated[str, Prose(), "A title for it"] = "") -> None:
    """End the evening and write its recap. Give any awards first, so that the recap includes them."""
    if next(tonights_entries(scene), None) is None:
        raise Illegal("Nothing has happened since the last evening ended, or the table was made.")
    tonight = Evening(scene)
    ended = tonight.ended(name_from(title) if title else "")
    scene.events.append(ended)
    memory = scene.table.memory.but(evenings=ended.number, ended=scene.ctx.past.next_number, handout=None)
    scene.alter(memory=memory)
    if not scene.ctx.attended and not tonight.awarded and (awards := _award_lines(scene, tonight)):
        scene.ctx.remark("\n".join(["No award was given. These are on offer:", *awards]))


@verb("Read a recap")
def recap(
    scene: Scene, n: Annotated[int | None, Whole(1), "Which evening, if not the last"] = None
) -> Answer:
    """The recap of an evening that has ended, with the part that is for the GM alone."""
    return Answer(find_recap(scene.table, scene.ctx.past, n).as_text())
