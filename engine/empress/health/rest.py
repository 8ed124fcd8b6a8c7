"""All that the clock does to a character: rest, healing, Luck tests, saves and the end of long work."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.empress.character import work
from engine.empress.checks import occasions as trials
from engine.empress.checks import rolls
from engine.empress.content import ABILITIES, Ability
from engine.empress.health import ailments
from engine.empress.health.abilities import restore, settle
from engine.empress.magic import cantrips, casting, foci, marks, spellbook
from engine.empress.magic.research import study_dues
from engine.empress.state import Adventurer, EmpressScene, Work
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, ROUND
from engine.words import listed

_FINISH: dict[str, Callable[[EmpressScene, Adventurer, Work], None]] = {
    "store": foci.stored,
    "focus": foci.made,
    "learn": spellbook.learnt,
    "cast": casting.cast_at_last,
    "mend": casting.cast_at_last,
    "cleanse": marks.cleansed,
    "hex": cantrips.worked,
}


def dues(scene: EmpressScene) -> Iterator[Due[EmpressScene]]:
    for who in scene.table.characters.values():
        if who.lost == "dead":
            continue
        arrival = int(who.id)
        for timer, happen, does in (("rests", _rest, "fatigue eases"), ("heals", _heal, "heals")):
            if times := {one: at for one in ABILITIES if (at := getattr(who.abilities[one], timer))}:
                soonest = min(times.values())
                which = [one for one in times if times[one] == soonest]
                what = f"{who.name}'s {listed(one.title() for one in which)} {does}"
                yield Due(
                    soonest,
                    Phase.RECOVERY,
                    arrival,
                    what,
                    partial(happen, who, which),
                    listed=who.side == "party",
                )
        if who.hp < who.max_hp:
            yield Due(who.hurt_at + DAY, Phase.RECOVERY, arrival, "", partial(_night, who), listed=False)
        yield from ailments.dues(who)
        if who.status == "critical" or any(not one.stable for one in who.crises.values()):
            yield Due(who.next_test, Phase.PULSE, arrival, f"{who.name}'s Luck test", partial(_cling, who))
        yield from trials.dues(who)
        yield from study_dues(scene, who)
        for one in who.works:
            if not one.attended:
                yield Due(
                    one.ends,
                    Phase.ENDING,
                    arrival,
                    f"{who.name} is done {one.title}",
                    partial(_finish, who, one),
                )


def _postpone(scene: EmpressScene, who: Adventurer, ability: Ability, **changes: object) -> None:
    scores = scene[who].abilities
    scene.change(who, abilities=scores | {ability: scores[ability].but(**changes)})


def _rest(who: Adventurer, which: list[Ability], scene: EmpressScene, quiet_until: int) -> None:
    """Not while a drug is still adding to it."""
    drugged = {
        one
        for course in scene[who].courses.values()
        if course.left and course.harm == "fatigue"
        for one in course.ailment.abilities
    }
    for ability in which:
        _postpone(scene, who, ability, rests=scene.table.clock + HOUR)
        restore(scene, who, ability, int(ability not in drugged), "fatigue", "rested")


def daily_healing(who: Adventurer, ability: Ability) -> int:
    if ability == "luck":
        return 1
    quickened = max((one.marks["recovery"] for one in who.marked("recovery")), default=0)
    natural = 0 if who.perk("no_healing") else 1
    return max(natural, quickened) + natural * who.abilities[ability].tended


def _heal(who: Adventurer, which: list[Ability], scene: EmpressScene, quiet_until: int) -> None:
    for ability in which:
        points = daily_healing(scene[who], ability)
        idle_days = 0 if points else (quiet_until - scene.table.clock) // DAY
        _postpone(scene, who, ability, heals=scene.table.clock + (1 + idle_days) * DAY, tended=False)
        restore(scene, who, ability, points, "damage", "healed")


def _night(who: Adventurer, scene: EmpressScene, quiet_until: int) -> None:
    """A whole day since the last blow has held a night's rest."""
    nights_rest(scene, who)


def nights_rest(scene: EmpressScene, who: Adventurer) -> None:
    who = scene[who]
    if who.hp < who.max_hp and who.lost != "dead":
        scene.change(who, hurt_at=scene.table.clock)
        if all(trials.occasion(scene, who, "sleep")):
            scene.say(
                "restored",
                scene.change(who, hp=who.max_hp),
                ability="hit points",
                why="rested",
                before=who.hp,
                after=who.max_hp,
            )
            settle(scene, who)


def _cling(who: Adventurer, scene: EmpressScene, quiet_until: int) -> None:
    before = scene.change(who, next_test=scene.table.clock + ROUND)
    if not rolls.luck_test(scene, before).success:
        crises = {
            key: one.but(failures=one.failures + (not one.stable)) for key, one in before.crises.items()
        }
        failed = f"{max(one.failures for one in crises.values())} of {scene.table.rules.failures}"
        scene.say("privately", scene.change(who, crises=crises), deed=f"sinks: {failed} tests failed")
        settle(scene, before)


def _finish(who: Adventurer, done: Work, scene: EmpressScene, quiet_until: int) -> None:
    work.take(scene, who, done)
    _FINISH[done.task](scene, scene[who], done)
