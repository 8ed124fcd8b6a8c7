"""Fights prepared ahead. Starting one copies from it, so it can be run again."""

from typing import Annotated, Any

from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Answer, Verbs
from engine.core.context import Context
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.arguments import Known
from engine.tracker.fight.verbs import start_fight
from engine.tracker.roster.bestiary import IMPROVISED, monster_called
from engine.tracker.roster.verbs import Count, Hidden, Hp, Init, Kind, OnSide, bring_in, join_fight
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable, Encounter, Group
from engine.words import counted, listed

verb = Verbs()

MAX_ENCOUNTERS = 500
MAX_LINES = 100

Title = Annotated[str, Known(lambda table, ctx: (one.name for one in table.encounters.values())), "Encounter"]


def in_words(group: Group[Any]) -> str:
    notes = ["hidden"] * group.hidden + ["ally"] * (group.side == "party")
    return (
        f"{group.monster.name}{f' x{group.count}' * (group.count > 1)}{f' ({listed(notes)})' * bool(notes)}"
    )


def contents(encounter: Encounter[Any]) -> str:
    return listed(map(in_words, encounter.groups))


def found(table: AnyTable, name: str) -> Encounter[Any]:
    return find(name, [(one.name, key, one) for key, one in table.encounters.items()], "encounter")


def _stored(table: AnyTable, ctx: Context, encounter: Encounter[Any]) -> Done:
    stored = table.encounters | {hyphenated(encounter.name): encounter}
    scene = Scene(table.but(encounters={key: one for key, one in stored.items() if one.groups}), ctx)
    scene.say(
        "prepared" if encounter.groups else "unprepared", name=encounter.name, groups=contents(encounter)
    )
    return scene.done


@verb("Prepare an encounter", more=IMPROVISED)
def prepare(
    table: AnyTable,
    ctx: Context,
    encounter: Title,
    name: Kind,
    xn: Count = 0,
    *,
    hp: Hp = None,
    init: Init = None,
    side: OnSide = "foes",
    hidden: Hidden = False,
    **values: Any,
) -> Done:
    """Put monsters, as `add` takes them, in an encounter for later. A new name makes a new encounter."""
    group = Group(monster_called(ctx, name, {"hp": hp, **values}), xn, side, init, hidden)
    known = table.encounters.get(hyphenated(encounter), Encounter(encounter, ()))
    if not known.groups and len(table.encounters) >= MAX_ENCOUNTERS:
        raise Illegal(f"A table has at most {MAX_ENCOUNTERS} encounters.")
    if len(known.groups) >= MAX_LINES:
        raise Illegal(f"An encounter has at most {MAX_LINES} lines.")
    return _stored(table, ctx, known.but(groups=(*known.groups, group)))


@verb("Discard an encounter")
def unprepare(
    table: AnyTable,
    ctx: Context,
    encounter: Title,
    line: Annotated[int | None, Whole(1), "Only this line of it"] = None,
) -> Done:
    """Discard a prepared encounter, or one line of it."""
    known = found(table, encounter)
    if line and line > len(known.groups):
        raise Illegal(f"{known.name} has only {counted(len(known.groups), 'line')}.")
    return _stored(
        table, ctx, known.but(groups=known.groups[: line - 1] + known.groups[line:] if line else ())
    )


@verb("Start an encounter")
def start(table: AnyTable, ctx: Context, encounter: Title) -> Done:
    """Bring in a prepared encounter and start the fight, or have it join the one that is on."""
    known, scene = found(table, encounter), Scene(table, ctx)
    scene.say("encounter", name=known.name)
    join_fight(scene, [one for group in known.groups for one in bring_in(scene, group)])
    if not table.fight:
        start_fight(scene)
    return scene.done


@verb("List the encounters")
def encounters(table: AnyTable, ctx: Context) -> Answer:
    """List the prepared encounters."""
    lines = [f"{one.name}: {contents(one)}" for _, one in sorted(table.encounters.items())]
    return Answer("\n".join(lines) or "No encounter is prepared.")
