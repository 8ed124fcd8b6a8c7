"""All that the clock does to a character: rest, healing, Luck tests, saves and the end of long work."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.empress.character import work
from engine.empress.checks import duties, occasions, rolls, spoilage
from engine.empress.content import ABILITIES, Ability
from engine.empress.health import ailments, burns
from engine.empress.health.abilities import has_unstable_crisis, restore, settle_status
from engine.empress.magic import research
from engine.empress.magic.stored import Work
from engine.empress.state import Adventurer, EmpressScene, Score
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY, HOUR, ROUND
from engine.words import listed


def dues(scene: EmpressScene, until: float) -> Iterator[Due[EmpressScene]]:
    """List what is next to fall due for each living character. Recovery after `until` is left out."""
    for who in scene.table.characters.values():
        if who.lost == "dead":
            continue
        arrival = int(who.id)
        if who.build.next_point_back <= until:
            rests = {ability: who.abilities[ability].rests for ability in ABILITIES}
            yield from _next_point_back(who, rests, "fatigue eases", _ease_fatigue)
            heals = {ability: who.abilities[ability].heals for ability in ABILITIES}
            yield from _next_point_back(who, heals, "heals", _heal_abilities)
        if who.hp < who.max_hp and who.hurt_at + DAY <= until:
            yield Due(who.hurt_at + DAY, Phase.RECOVERY, arrival, "", partial(_day_unhurt, who), listed=False)
        if who.courses:
            yield from ailments.dues(who)
        if who.crises and has_unstable_crisis(who):
            what = f"{who.name}'s Luck test"
            yield Due(who.next_test, Phase.PULSE, arrival, what, partial(_test_crisis, who))
        if who.quirks:
            yield from occasions.dues(who)
            yield from duties.dues(who)
            yield from burns.dues(who)
            yield from spoilage.dues(who)
        if who.studies:
            yield from research.dues(scene, who)
        for task in who.works:
            if not task.attended:
                what = f"{who.name} is done {task.title}"
                yield Due(task.ends, Phase.ENDING, arrival, what, partial(_finish_work, who, task))


def _next_point_back(
    who: Adventurer,
    times: dict[Ability, int],
    words: str,
    happen: Callable[[Adventurer, list[Ability], EmpressScene, int], None],
) -> Iterator[Due[EmpressScene]]:
    """Yield one due for the abilities whose time is the soonest. A time of 0 means that none is set."""
    soonest = min((time for time in times.values() if time), default=None)
    if soonest is None:
        return
    abilities = [ability for ability, time in times.items() if time == soonest]
    if abilities == ["luck"] and words == "heals":
        words = "returns"
    what = f"{who.name}'s {listed(ability.title() for ability in abilities)} {words}"
    give_back = partial(happen, who, abilities)
    yield Due(soonest, Phase.RECOVERY, int(who.id), what, give_back, listed=who.side == "party")


def _put_score(scene: EmpressScene, who: Adventurer, ability: Ability, score: Score) -> None:
    scene.change(who, abilities=scene[who].abilities | {ability: score})


def _ease_fatigue(who: Adventurer, abilities: list[Ability], scene: EmpressScene, quiet_until: int) -> None:
    """Give each ability a point of fatigue back, unless a drug is still adding to it."""
    drugged: set[Ability] = set()
    for active in scene[who].courses.values():
        if active.left and active.harm == "fatigue":
            drugged.update(active.ailment.abilities)
    for ability in abilities:
        score = scene[who].abilities[ability]
        _put_score(scene, who, ability, score.but(rests=scene.table.clock + HOUR))
        if ability not in drugged:
            restore(scene, who, ability, 1, "fatigue", "rested")


def daily_healing(who: Adventurer, ability: Ability) -> int:
    """Return how many points of damage an ability will regain at its next daily healing."""
    if ability == "luck":
        return 1
    by_magic = max((effect.marks["recovery"] for effect in who.effects_marked("recovery")), default=0)
    if who.perk("no_healing"):
        return max(0, by_magic)
    points = max(1, by_magic)
    if who.abilities[ability].tended:
        points += 1
    return points


def _heal_abilities(who: Adventurer, abilities: list[Ability], scene: EmpressScene, quiet_until: int) -> None:
    now = scene.table.clock
    for ability in abilities:
        points = daily_healing(scene[who], ability)
        days_to_next = 1
        if points == 0:
            # One who does not heal skips the days on which nothing could change that.
            days_to_next += (quiet_until - now) // DAY
        score = scene[who].abilities[ability]
        _put_score(scene, who, ability, score.but(heals=now + days_to_next * DAY, tended=False))
        restore(scene, who, ability, points, "damage", "healed")


def _day_unhurt(who: Adventurer, scene: EmpressScene, quiet_until: int) -> None:
    """A whole day since the last damage has held a night's rest."""
    nights_rest(scene, who)


def nights_rest(scene: EmpressScene, who: Adventurer) -> None:
    """Give back all hit points, unless a mark or disorder spoils their sleep."""
    before = scene[who]
    if before.hp >= before.max_hp or before.lost == "dead":
        return
    scene.change(who, hurt_at=scene.table.clock)
    if all(occasions.run_trials(scene, before, "sleep")):
        rested = scene.change(who, hp=before.max_hp)
        scene.say("restored", rested, ability="hit points", why="rested", before=before.hp, after=rested.hp)
        settle_status(scene, before)


def _test_crisis(who: Adventurer, scene: EmpressScene, quiet_until: int) -> None:
    """Roll the round's Luck test of one in critical condition. A failure counts in each unstable crisis."""
    before = scene.change(who, next_test=scene.table.clock + ROUND)
    if rolls.luck_test(scene, before, own_die=before.pc).success:
        return
    crises = dict(before.crises)
    for ability, crisis in before.crises.items():
        if not crisis.stable:
            crises[ability] = crisis.but(failures=crisis.failures + 1)
    who = scene.change(who, crises=crises)
    failures = max(crisis.failures for crisis in crises.values())
    scene.say("privately", who, deed=f"sinks: {failures} of {scene.table.rules.failures} tests failed")
    settle_status(scene, before)


def _finish_work(who: Adventurer, done: Work, scene: EmpressScene, quiet_until: int) -> None:
    # The first frame lists what is due, and does without the casting of spells.
    from engine.empress.magic.finishing import FINISHERS

    work.remove_work(scene, who, done)
    FINISHERS[done.task](scene, scene[who], done)
