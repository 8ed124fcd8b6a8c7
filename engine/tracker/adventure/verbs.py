"""Running an adventure: going from place to place, reading aloud, and hooks."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import Prose, Ruling, Whole, YesNo
from engine.core.commands.verb import Answer
from engine.core.scope import Scope
from engine.refusal import Illegal, Unknown
from engine.tracker.adventure import reciting
from engine.tracker.adventure.current import adventure_of, with_verbs
from engine.tracker.adventure.events import HookRun, PassageRead, PlaceEntered
from engine.tracker.adventure.lookup import find_place, search
from engine.tracker.adventure.markdown.links import without_remarks
from engine.tracker.adventure.parsed import Adventure, Hook, Place
from engine.tracker.adventure.running import ask_for_hook, run_hook
from engine.tracker.adventure.stored import Visit
from engine.tracker.arguments import Crowd
from engine.tracker.roster.whereabouts import party_moves
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable
from engine.words import counted

verb = SceneVerbs()


class PlaceName(Prose):
    shape = "PLACE"

    def choices(self, scope: Scope) -> Sequence[str]:
        table = scope.table
        if not isinstance(table, GmTable) or table.adventure is None:
            return ()
        return list(with_verbs(table.adventure, frozenset(scope.verb_names)).places)


def the_adventure(scene: Scene) -> Adventure:
    """Return the table's adventure, or refuse the command."""
    adventure = adventure_of(scene.table, scene.ctx.game)
    if adventure is None:
        raise Illegal("This table has no adventure. Import a Markdown file first.")
    return adventure


def _here(scene: Scene) -> Place:
    adventure = the_adventure(scene)
    return adventure.places.get(scene.table.progress.place, adventure.opening)


def _too_few(place: Place, count: int, noun: str) -> Unknown:
    has = f"only {counted(count, noun)}" if count else f"no {noun}"
    if place.name:
        return Unknown(f"{place.name} has {has}.")
    return Unknown(f"The party is at no place yet, and the adventure's opening has {has}. Use: enter PLACE")


def hook_numbered(scene: Scene, number: int) -> Hook:
    """Return a hook of the present place, or refuse."""
    place = _here(scene)
    if number > len(place.hooks):
        raise _too_few(place, len(place.hooks), "hook")
    return place.hooks[number - 1]


def note_visit(scene: Scene, place: Place, visit: Visit) -> None:
    progress = scene.table.progress
    scene.alter(progress=progress.but(visits=progress.visits | {place.name: visit}))


@verb("Go to a place")
def enter(scene: Scene, place: Annotated[str, PlaceName(), "Place"]) -> None:
    """Take the party to a place of the adventure, by its heading, its number or its name alone."""
    go_to(scene, find_place(the_adventure(scene), place))


def go_to(scene: Scene, there: Place) -> None:
    progress = scene.table.progress
    again = there.name in progress.visits
    if there.name != progress.place:
        scene.alter(progress=progress.but(place=there.name, came_from=progress.place, showing=0, sequel=None))
    if scene.table.solo and again:
        scene.alter(progress=scene.table.progress.but(returning=True))
    if not again:
        latest = max((visit.order for visit in progress.visits.values()), default=0)
        note_visit(scene, there, Visit(order=latest + 1))
    scene.events.append(PlaceEntered(there.name, without_remarks(there.title) or "another place", again))
    party_moves(scene, progress.place, there.name)


@verb("Read aloud")
def read(scene: Scene, n: Annotated[int | None, Whole(1), "Which passage"] = None) -> None:
    """Show the players this place's first passage that has not been read, or the one of that number."""
    place = _here(scene)
    visit = scene.table.progress.at(place.name)
    if (n or 1) > len(place.passages):
        raise _too_few(place, len(place.passages), "passage")
    unread = [passage.number for passage in place.gm_passages() if passage.number not in visit.read]
    if n is None and not unread:
        raise Illegal("Every passage here has been read. read 1 shows the first again.")
    number = n or unread[0]
    note_visit(scene, place, visit.but(read=tuple(sorted({*visit.read, number}))))
    scene.alter(progress=scene.table.progress.but(showing=number))
    scene.events.append(PassageRead(place.passages[number - 1].text))


@verb("Run a hook")
def hook(
    scene: Scene,
    n: Annotated[int, Whole(1), "Which hook"],
    *,
    who: Annotated[list[Combatant] | None, Crowd(), "Who, if it names nobody or the party"] = None,
    mod: Annotated[int | None, Whole(), "Modifier to its roll"] = None,
    result: Annotated[bool | None, Ruling(), "Rule how its roll goes"] = None,
    ask: Annotated[bool, YesNo(), "Ask the players to make its roll"] = False,
) -> Answer | None:
    """Run one of this place's hooks, which are the commands in its text. `place` shows their numbers."""
    place = _here(scene)
    chosen = hook_numbered(scene, n)
    visit = scene.table.progress.at(place.name)
    if n in visit.spent:
        scene.ctx.remark("This hook had been run before.")
    note_visit(scene, place, visit.but(spent=tuple(sorted({*visit.spent, n}))))
    scene.events.append(HookRun(n, chosen.command))
    ruling = None if result is None else ("success" if result else "failure")
    more = spell("", mod=mod, result=ruling).strip()
    if ask and not scene.ctx.odds_only:
        ask_for_hook(scene, chosen.command, who or (), more)
        return None
    return run_hook(scene, chosen.command, who or (), more)


@verb("Look at a place", name="place")
def place_(scene: Scene, place: Annotated[str | None, PlaceName(), "Place"] = None) -> Answer:
    """The text of the present place or another, with its passages and hooks numbered, and its exits."""
    adventure = the_adventure(scene)
    shown = find_place(adventure, place) if place else _here(scene)
    progress = scene.table.progress
    return Answer(reciting.place_in_words(adventure, shown, progress), reciting.place_fields(shown, progress))


@verb("List or search the places")
def places(scene: Scene, words: Annotated[str | None, Prose(), "What to look for"] = None) -> Answer:
    """List the adventure's places, or search its whole text."""
    adventure = the_adventure(scene)
    if words is None:
        return Answer(reciting.contents(adventure, scene.table.progress), {"places": list(adventure.places)})
    found = [
        {"place": match.place.name or None, "line": match.line, "text": match.excerpt}
        for match in search(adventure, words)
    ]
    lines = [f"{match['place'] or adventure.title}, line {match['line']}: {match['text']}" for match in found]
    return Answer("\n".join(lines) or "Nothing matches.", {"matches": found})
