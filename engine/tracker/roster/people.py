"""The people whom the party has met: finding them again, and saying where they go."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from engine.core.commands.kinds import Kind, Prose, YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Answer
from engine.core.scope import Scope
from engine.core.text import folded, name_from
from engine.refusal import Illegal
from engine.tracker.adventure.current import with_verbs
from engine.tracker.adventure.lookup import find_place
from engine.tracker.adventure.parsed import Adventure
from engine.tracker.arguments import Whom
from engine.tracker.roster.whereabouts import ELSEWHERE, bring_here, leave_behind
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable
from engine.tracker.views.card import regard_in_words

verb = SceneVerbs()

_STANDINGS = {"party": "of the party", "foes": "foe", "neutral": "neutral"}


class Whereabouts(Kind[str, GmTable]):
    """A place of the table's adventure, or any name at a table that has none."""

    shape = "PLACE"
    open = True

    def _adventure(self, scope: Scope[GmTable]) -> Adventure | None:
        manuscript = scope.table.adventure
        return with_verbs(manuscript, frozenset(scope.verb_names)) if manuscript else None

    def value(self, text: str, scope: Scope[GmTable]) -> str:
        if folded(text) == folded(ELSEWHERE):
            return ELSEWHERE
        if adventure := self._adventure(scope):
            return find_place(adventure, text).name
        known = {folded(place): place for place in self.choices(scope)}
        return known.get(folded(text)) or name_from(text)

    def choices(self, scope: Scope[GmTable]) -> Sequence[str]:
        if adventure := self._adventure(scope):
            return [*adventure.places, ELSEWHERE]
        return sorted({who.waits_at for who in scope.table.roster() if who.waits_at})


class Person(NamedTuple):
    """Someone as the list of people has them. `regard` is what they think of others, by name."""

    who: Combatant
    is_down: bool
    regard: dict[str, int]

    @property
    def where(self) -> str:
        return self.who.waits_at or "Here"

    @property
    def standing(self) -> str:
        """Say what they are to the party, as in "neutral, travels along"."""
        words = [_STANDINGS[self.who.side]]
        if self.is_down:
            words.append("down")
        if self.who.travels:
            words.append("travels along")
        if self.who.hidden:
            words.append("hidden")
        return ", ".join(words)

    def is_found_by(self, words: str) -> bool:
        """Say whether every one of these words is in their name, place, standing or notes."""
        notes = " ".join(note.text for note in self.who.notes)
        searched = folded(f"{self.who.name} {self.where} {self.standing} {notes}")
        return all(word in searched for word in folded(words).split())


def everyone_met(scene: Scene, with_party: bool = False) -> list[Person]:
    """List those who are here, and then the rest place by place, with foes last in each.

    Those of the party who are here are listed only `with_party`, as for a search.
    """
    met = [who for who in scene.table.roster() if with_party or who.side != "party" or who.waits_at]
    found = [Person(who, scene.game.health.is_down(who), scene.game.views.regard(scene, who)) for who in met]
    # Places come in the order in which the party first met someone who is there.
    places = {place: rank for rank, place in enumerate(dict.fromkeys(["", *(who.waits_at for who in met)]))}
    return sorted(found, key=lambda person: (places[person.who.waits_at], person.who.side == "foes"))


def dealings(scene: Scene, who: Combatant) -> list[Offer]:
    """List what the GM may decide about someone, the likeliest first."""
    them = {"who": [who.name]}
    offers = []
    if who.waits_at:
        offers.append(Offer("Bring them here", "fetch", them))
    elif who.side != "party":
        offers += scene.game.views.meetings(scene, who)
    if who.travels:
        offers.append(Offer("They travel no further", "travel", {**them, "along": False}))
    elif who.side != "party":
        offers.append(Offer("They travel with the party", "travel", them))
    offers.append(Offer("They wait at another place", "stay", them, ("at",)))
    titles = {
        "neutral": "Make them neutral",
        "party": "They side with the party",
        "foes": "They side with the foes",
    }
    offers += [
        Offer(title, "side", {**them, "side": side}) for side, title in titles.items() if side != who.side
    ]
    offers.append(Offer("Add a secret note", "note", {"about": who.name, "secret": True}, ("text", "secret")))
    return offers


@verb("Leave someone behind")
def stay(
    scene: Scene, who: Whom, *, at: Annotated[str | None, Whereabouts(), "Where, if not here"] = None
) -> None:
    """Leave them behind at this place or another. They reappear when the party next enters it."""
    place = at or scene.table.progress.place or ELSEWHERE
    moving = [character for character in who if character.waits_at != place]
    if not moving:
        raise Illegal(f"{who[0].name} is waiting there already.")
    for character in moving:
        leave_behind(scene, character, place)


@verb("Bring someone here")
def fetch(scene: Scene, who: Whom) -> None:
    """Bring back someone who was left at another place or has fled. A foe joins any fight."""
    waiting = [character for character in who if character.waits_at]
    if not waiting:
        raise Illegal(f"{who[0].name} is here already.")
    bring_here(scene, waiting)


@verb("Travel with the party")
def travel(scene: Scene, who: Whom, along: Annotated[bool, YesNo(), "They come along"] = True) -> None:
    """Have a neutral or a captive foe follow the party from place to place. Add no to stop them."""
    outsiders = [character for character in who if character.side != "party"]
    if not outsiders:
        raise Illegal(f"{who[0].name} is of the party, and goes wherever it does. stay leaves them behind.")
    changing = [character for character in outsiders if character.travels != along]
    if not changing:
        habit = "travels with the party already" if along else "does not travel with the party"
        raise Illegal(f"{outsiders[0].name} {habit}.")
    bring_here(scene, [character for character in changing if character.waits_at])
    for character in changing:
        scene.say("travels" if along else "travels no more", scene.change(character, travels=along))


@verb("List or search the people met")
def people(scene: Scene, words: Annotated[str | None, Prose(), "What to look for"] = None) -> Answer:
    """List or search everyone whom the party has met, with their places and notes."""
    found = [
        person for person in everyone_met(scene, with_party=bool(words)) if person.is_found_by(words or "")
    ]
    lines = []
    for person in found:
        lines.append(f"{person.who.name} ({person.standing}): {person.where}")
        details = [regard_in_words(person.regard), *(note.text for note in person.who.notes)]
        lines += [f"  {detail}" for detail in details if detail]
    fields = [
        {
            "name": person.who.name,
            "side": person.who.side,
            "waits_at": person.who.waits_at or None,
            "travels": person.who.travels,
            "notes": [note.text for note in person.who.notes],
            "regard": person.regard,
        }
        for person in found
    ]
    nobody = "Nobody matches." if words else "The party has met nobody yet."
    return Answer("\n".join(lines) or nobody, {"people": fields})
