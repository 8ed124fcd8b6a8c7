"""Fights prepared ahead. Starting one copies from it, so it can be run again."""

from typing import Annotated, Any

from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Answer
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested
from engine.tracker.fight.verbs import start_fight
from engine.tracker.roster.bestiary import IMPROVISED, monster_called
from engine.tracker.roster.verbs import Count, Hidden, Hp, Init, Kind, OnSide, bring_in, join_fight
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Encounter, GmTable, Group
from engine.words import counted, listed

verb = SceneVerbs()

MAX_ENCOUNTERS = 500
MAX_LINES = 100

Title = Annotated[
    str, Suggested(lambda scope: (one.name for one in scope.table.encounters.values())), "Encounter"
]


def in_words(group: Group) -> str:
    notes = ["hidden"] * group.hidden + ["ally"] * (group.side == "party")
    return (
        f"{group.monster.name}{f' x{group.count}' * (group.count > 1)}{f' ({listed(notes)})' * bool(notes)}"
    )


def contents(encounter: Encounter) -> str:
    return listed(map(in_words, encounter.groups))


def found(table: GmTable, name: str) -> Encounter:
    return find(name, [(one.name, key, one) for key, one in table.encounters.items()], "encounter")


def _store(scene: Scene, encounter: Encounter) -> None:
    stored = scene.table.encounters | {hyphenated(encounter.name): encounter}
    scene.alter(encounters={key: one for key, one in stored.items() if one.groups})
    scene.say(
        "prepared" if encounter.groups else "unprepared", name=encounter.name, groups=contents(encounter)
    )


@verb("Prepare an encounter", more=IMPROVISED)
def prepare(
    scene: Scene,
    encounter: Title,
    name: Kind,
    xn: Count = 0,
    *,
    hp: Hp = None,
    init: Init = None,
    side: OnSide = "foes",
    hidden: Hidden = False,
    **values: Any,
) -> None:
    """Put monsters, as `add` takes them, in an encounter for later. A new name makes a new encounter."""
    table = scene.table
    group = Group(monster_called(scene, name, {"hp": hp, **values}), xn, side, init, hidden)
    known = table.encounters.get(hyphenated(encounter), Encounter(encounter, ()))
    if not known.groups and len(table.encounters) >= MAX_ENCOUNTERS:
        raise Illegal(f"A table has at most {MAX_ENCOUNTERS} encounters.")
    if len(known.groups) >= MAX_LINES:
        raise Illegal(f"An encounter has at most {MAX_LINES} lines.")
    _store(scene, known.but(groups=(*known.groups, group)))


@verb("Discard an encounter")
def unprepare(
    scene: Scene,
    encounter: Title,
    line: Annotated[int | None, Whole(1), "Only this line of it"] = None,
) -> None:
    """Discard a prepared encounter, or one line of it."""
    table = scene.table
    known = found(table, encounter)
    if line and line > len(known.groups):
        raise Illegal(f"{known.name} has only {counted(len(known.groups), 'line')}.")
    _store(scene, known.but(groups=known.groups[: line - 1] + known.groups[line:] if line else ()))


@verb("Start an encounter")
def start(scene: Scene, encounter: Title) -> None:
    """Bring in a prepared encounter and start the fight, or have it join the one that is on."""
    table = scene.table
    known = found(table, encounter)
    scene.say("encounter", name=known.name)
    join_fight(scene, [one for group in known.groups for one in bring_in(scene, group)])
    if not table.fight:
        start_fight(scene)


@verb("List the encounters")
def encounters(scene: Scene) -> Answer:
    """List the prepared encounters."""
    table = scene.table
    lines = [f"{one.name}: {contents(one)}" for _, one in sorted(table.encounters.items())]
    return Answer("\n".join(lines) or "No encounter is prepared.")
