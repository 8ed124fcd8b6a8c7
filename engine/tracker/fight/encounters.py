"""Fights prepared ahead. Starting one copies from it, so it can be run again."""

from typing import Annotated

from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Answer
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.refusal import Illegal
from engine.tracker.arguments import Suggested, TrackerScope
from engine.tracker.fight.verbs import start_fight
from engine.tracker.roster.bestiary import MONSTER_OPTIONS, find_or_improvise
from engine.tracker.roster.verbs import (
    CountOrDice,
    Hidden,
    Hp,
    Init,
    MonsterName,
    OnSide,
    bring_in,
    fallen_foes,
    join_fight,
    remove,
    with_count,
)
from engine.tracker.roster.whereabouts import ELSEWHERE, leave_behind
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Encounter, GmTable, Group
from engine.words import counted, listed

verb = SceneVerbs()

MAX_ENCOUNTERS = 500
MAX_LINES = 100


def _encounter_names(scope: TrackerScope) -> list[str]:
    return [encounter.name for encounter in scope.table.encounters.values()]


EncounterName = Annotated[str, Suggested(_encounter_names), "Encounter"]


def describe_group(group: Group) -> str:
    """Describe a line of an encounter, as in "Goblin x3 (hidden)"."""
    text = group.monster.name
    if group.count_dice:
        text += f" x{group.count_dice}"
    elif group.count > 1:
        text += f" x{group.count}"
    remarks = []
    if group.hidden:
        remarks.append("hidden")
    if group.side == "party":
        remarks.append("ally")
    if group.side == "neutral":
        remarks.append("neutral")
    if remarks:
        text += f" ({listed(remarks)})"
    return text


def _contents(encounter: Encounter) -> str:
    return listed(describe_group(group) for group in encounter.groups)


def find_encounter(table: GmTable, name: str) -> Encounter:
    candidates = [(encounter.name, key, encounter) for key, encounter in table.encounters.items()]
    return find(name, candidates, "encounter")


def _store(scene: Scene, encounter: Encounter) -> None:
    """Keep an encounter in place of any of its name, or discard it if it has no lines."""
    stored = scene.table.encounters | {hyphenated(encounter.name): encounter}
    scene.alter(encounters={key: kept for key, kept in stored.items() if kept.groups})
    phrase = "prepared" if encounter.groups else "unprepared"
    scene.say(phrase, name=encounter.name, groups=_contents(encounter))


@verb("Prepare an encounter", more=MONSTER_OPTIONS)
def prepare(
    scene: Scene,
    encounter: EncounterName,
    name: MonsterName,
    xn: CountOrDice = 0,
    *,
    hp: Hp = None,
    init: Init = None,
    side: OnSide = "foes",
    hidden: Hidden = False,
    **values: object,
) -> None:
    """Put monsters, as `add` takes them, in an encounter for later. A new name makes a new encounter."""
    monster = find_or_improvise(scene, name, {"hp": hp, **values})
    group = with_count(Group(monster, side=side, init=init, hidden=hidden), xn)
    known = scene.table.encounters.get(hyphenated(encounter), Encounter(encounter, ()))
    if not known.groups and len(scene.table.encounters) >= MAX_ENCOUNTERS:
        raise Illegal(f"A table has at most {MAX_ENCOUNTERS} encounters.")
    if len(known.groups) >= MAX_LINES:
        raise Illegal(f"An encounter has at most {MAX_LINES} lines.")
    _store(scene, known.but(groups=(*known.groups, group)))


@verb("Discard an encounter")
def unprepare(
    scene: Scene,
    encounter: EncounterName,
    line: Annotated[int | None, Whole(1), "Only this line of it"] = None,
) -> None:
    """Discard a prepared encounter, or one line of it."""
    known = find_encounter(scene.table, encounter)
    if line is None:
        _store(scene, known.but(groups=()))
        return
    if line > len(known.groups):
        raise Illegal(f"{known.name} has only {counted(len(known.groups), 'line')}.")
    _store(scene, known.but(groups=known.groups[: line - 1] + known.groups[line:]))


@verb("Start an encounter")
def start(
    scene: Scene,
    encounter: EncounterName,
    *,
    alone: Annotated[bool | None, YesNo(), "Other foes wait aside"] = None,
    clear: Annotated[bool, YesNo(), "Clear away the fallen first"] = False,
) -> None:
    """Bring in a prepared encounter and start the fight, or have it join the one that is on.

    In an adventure, a new fight is with its own foes alone unless you say otherwise.
    """
    known = find_encounter(scene.table, encounter)
    is_new_fight = scene.table.fight is None and not is_peaceful(known)
    if alone is None:
        alone = starts_alone(scene.table, known)
    if fallen := fallen_foes(scene):
        if clear:
            remove(scene, fallen)
        elif is_new_fight:
            scene.ctx.remark("The last fight's fallen are still here, until you clear them.")
    if alone:
        _set_foes_aside(scene)
    scene.say("encounter", name=known.name)
    arrived = []
    for group in known.groups:
        arrived += bring_in(scene, group)
    if scene.table.fight:
        join_fight(scene, arrived)
    elif is_new_fight and arrived:
        start_fight(scene)


def starts_alone(table: GmTable, encounter: Encounter) -> bool:
    """Say whether the foes on the board would wait aside if an encounter were started with no `alone=`."""
    return table.adventure is not None and table.fight is None and not is_peaceful(encounter)


def is_peaceful(encounter: Encounter) -> bool:
    """Say whether an encounter has only neutrals, and so starts no fight."""
    return all(group.side == "neutral" for group in encounter.groups)


def standing_foes(scene: Scene) -> list[Combatant]:
    return scene.standing("foes")


def _set_foes_aside(scene: Scene) -> None:
    foes = standing_foes(scene)
    for foe in foes:
        leave_behind(scene, foe, scene.table.progress.place or ELSEWHERE)
    if foes:
        scene.ctx.remark(f"Left out until you fetch them: {listed((foe.name for foe in foes), most=4)}.")


@verb("List the encounters")
def encounters(scene: Scene) -> Answer:
    """List the prepared encounters."""
    lines = [f"{known.name}: {_contents(known)}" for _, known in sorted(scene.table.encounters.items())]
    return Answer("\n".join(lines) or "No encounter is prepared.")
