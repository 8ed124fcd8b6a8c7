"""Fatigue, damage and loss, and what becomes of someone whose abilities run out."""

from collections.abc import Collection, Sequence

from engine.core.check import Throw
from engine.empress.content import VITAL, Ability, Harm
from engine.empress.state import Adventurer, Crisis, EmpressScene, Score
from engine.tracker.events import TrackerEvent
from engine.tracker.time.durations import DAY, HOUR, ROUND

STATUS_WORDS = {
    "ok": "able to act again",
    "incapacitated": "incapacitated",
    "critical": "in critical condition",
    "stable": "stable",
    "dead": "dead",
    "mad": "lost to madness",
}
_HARM_WORDS = {"fatigue": "fatigue", "damage": "ability damage", "loss": "permanent loss"}


def require_able(scene: EmpressScene, who: Adventurer) -> None:
    now = scene[who]
    if not now.able:
        scene.ctx.require(False, f"{who.name} is {STATUS_WORDS[now.status]}.")
    if stopped := now.stopped_by:
        scene.ctx.require(False, f"{who.name} cannot act ({stopped.name}).")


def points_of(score: Score, harm: Harm) -> int:
    """Return how many points of one kind of harm a score has taken."""
    return {"fatigue": score.fatigue, "damage": score.damage, "loss": score.loss}[harm]


def with_harm(who: Adventurer, ability: Ability, harm: Harm, points: int, clock: int) -> Adventurer:
    """Return someone with that many more points of harm, or fewer if negative. Luck never goes below 0."""
    if ability == "luck" and points > 0:
        points = min(points, who.current("luck"))
    score = who.abilities[ability]
    score = score.but(**{harm: max(0, points_of(score, harm) + points)})
    # The wait for a point to come back counts from the first point taken.
    if not score.fatigue:
        score = score.but(rests=0)
    elif not score.rests:
        score = score.but(rests=clock + HOUR)
    if not score.damage:
        score = score.but(heals=0, tended=False)
    elif not score.heals:
        score = score.but(heals=clock + DAY)
    return who.but(abilities=who.abilities | {ability: score})


def add_harm(scene: EmpressScene, who: Adventurer, ability: Ability, harm: Harm, points: int) -> Adventurer:
    """Add points of harm, or take them away, with nothing logged or settled. Return them as changed."""
    scene.put(with_harm(scene[who], ability, harm, points, scene.table.clock))
    return scene[who]


def harm_abilities(
    scene: EmpressScene, who: Adventurer, abilities: Sequence[Ability], roll: Throw, harm: Harm, why: str = ""
) -> None:
    """Harm each of the abilities by the whole roll, log it and settle what follows."""
    before = scene[who]
    if roll.total <= 0 or before.lost == "dead":
        return
    for ability in abilities:
        add_harm(scene, who, ability, harm, roll.total)
    if not scene.ctx.unlogged:
        _log_harm(scene, who, before, abilities, roll, harm, why)
    settle_status(scene, before, harmed=abilities)


def _log_harm(
    scene: EmpressScene,
    who: Adventurer,
    before: Adventurer,
    abilities: Sequence[Ability],
    roll: Throw,
    harm: Harm,
    why: str,
) -> None:
    after = scene[who]
    changes = [
        f"{ability.title()} {before.current(ability)} → {after.current(ability)}" for ability in abilities
    ]
    scene.say(
        "reduced",
        who,
        roll=roll,
        harm=_HARM_WORDS[harm],
        why=f" ({why})" if why else "",
        changes=", ".join(changes),
        when=scene.when,
    )


def restore(scene: EmpressScene, who: Adventurer, ability: Ability, points: int, harm: Harm, why: str) -> int:
    """Give back up to that many points of one kind of harm, and return how many were given."""
    before = scene[who]
    points = min(points, points_of(before.abilities[ability], harm))
    if points <= 0:
        return 0
    after = add_harm(scene, who, ability, harm, -points)
    _log_restored(scene, who, ability.title(), why, before.current(ability), after.current(ability))
    settle_status(scene, before)
    return points


def _log_restored(scene: EmpressScene, who: Adventurer, ability: str, why: str, old: int, new: int) -> None:
    """Log a rise in a score. While time passes, days of steady healing are merged into one line."""
    start: int | str = old
    if scene.time_passing:
        leads_up_to_this = {"ability": ability, "why": why, "after": old}
        for event in reversed(scene.events):
            if not isinstance(event, TrackerEvent) or event.about() != {who.id}:
                continue
            if leads_up_to_this.items() <= event.facts.items():
                scene.events.remove(event)
                start = event.facts["before"]
                break
    scene.say("restored", who, after=new, ability=ability, why=why, before=start)


def settle_status(
    scene: EmpressScene, before: Adventurer, harmed: Collection[Ability] = (), scars: bool = True
) -> None:
    """Draw the consequences of whatever has changed in someone since they were as `before`.

    A crisis may begin or end, or they may be lost. Harm to one of the `harmed` abilities makes a stable
    crisis critical again. Coming out of a crisis leaves a scar, unless `scars` is false.
    """
    who = scene[before]
    rules = scene.table.rules
    if who.crises or who.build.lowest_score <= max(rules.critical_at, rules.lost_at):
        for ability in VITAL:
            _settle_vital(scene, scene[before], ability, ability in harmed, scars)
        who = scene[before]
    if who.status == before.status:
        return
    status = STATUS_WORDS[who.status]
    if before.crises and who.status == "incapacitated":
        status = f"out of danger, but {status}"
    scene.say("status", who, status=status, when=scene.when)
    if who.works and not who.able:
        title = who.works[0].title
        who = scene.change(who, works=())
        scene.say("privately", who, deed=f"breaks off {title}")


def _settle_vital(scene: EmpressScene, who: Adventurer, ability: Ability, harmed: bool, scars: bool) -> None:
    if who.lost == "dead" or (who.lost == "mad" and ability == "spirit"):
        return
    rules = scene.table.rules
    score = who.current(ability)
    crisis = who.crises.get(ability)
    if score <= rules.lost_at or (crisis and crisis.failures >= rules.failures):
        die_or_go_mad(scene, who, ability)
    elif score <= rules.critical_at:
        if crisis is None or (crisis.stable and harmed):
            _begin_crisis(scene, who, ability)
    elif crisis:
        scene.change(who, crises=_crises_without(who, ability))
        if scars:
            _scar(scene, who, ability)


def has_unstable_crisis(who: Adventurer) -> bool:
    """Say whether someone must test their Luck each round."""
    return any(not crisis.stable for crisis in who.crises.values())


def _begin_crisis(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    next_test = who.next_test if has_unstable_crisis(who) else scene.table.clock + ROUND
    scene.change(who, crises=who.crises | {ability: Crisis()}, next_test=next_test)
    if who.side == "party":
        scene.interrupt(f"{who.name} is {STATUS_WORDS['critical']}")


def _crises_without(who: Adventurer, ended: Ability) -> dict[Ability, Crisis]:
    return {ability: crisis for ability, crisis in who.crises.items() if ability != ended}


def die_or_go_mad(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    """Lose someone for good: to death if the ability is Toughness, and otherwise to madness."""
    if ability == "toughness":
        scene.change(who, lost="dead", hp=0, crises={})
    else:
        scene.change(who, lost="mad", crises=_crises_without(scene[who], ability))


def _scar(scene: EmpressScene, who: Adventurer, vital: Ability) -> None:
    """Take a point for good from the other of the pair, where it cannot bring the crisis back.

    The player may move it to the vital ability later.
    """
    other = VITAL[vital]
    who = add_harm(scene, who, other, "loss", 1)
    scene.change(who, open=who.open.but(scars=(*who.open.scars, vital)))
    deed = f"pulls through, losing 1 {other.title()} for good, or 1 {vital.title()} if they choose"
    scene.say("privately", who, deed=deed, when=scene.when)


def stabilise(scene: EmpressScene, who: Adventurer) -> None:
    before = scene[who]
    scene.change(who, crises=dict.fromkeys(before.crises, Crisis(stable=True)))
    settle_status(scene, before)
