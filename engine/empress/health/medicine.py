"""The three uses of Medicine."""

from typing import Annotated, Unpack

from engine.core.commands.kinds import Name, Someone
from engine.core.commands.power import Power
from engine.core.lookup import find
from engine.empress.arguments import ROLL_OPTIONS, SAVE, Grade, RollAdjustments, RollOptions, Who
from engine.empress.character.derived import skill_level
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.content import SAVES, Ability
from engine.empress.health import abilities, ailments
from engine.empress.state import ActiveAilment, Adventurer, EmpressScene, EmpressTable
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.solo.standing import between_fights
from engine.tracker.time.durations import DAY, format_duration

verb = SceneVerbs()

Patient = Annotated[Adventurer, Someone(), "Patient"]


def to_stabilise(table: EmpressTable) -> list[Adventurer]:
    return [who for who in table.present() if who.status == "critical"]


def to_treat(table: EmpressTable) -> list[Adventurer]:
    """List the living who have a failed save that is yet to be treated."""
    return [
        who
        for who in table.present()
        if who.lost != "dead"
        and any(active.open_to_treatment(table.clock) for active in who.courses.values())
    ]


def to_tend(table: EmpressTable) -> list[Adventurer]:
    """List the party's living who have ability damage, with those tended today last."""
    living = [who for who in table.present("party") if who.lost != "dead"]
    damaged = [who for who in living if any(who.abilities[ability].damage for ability in SAVES)]
    return sorted(damaged, key=lambda who: who.tended_until > table.clock)


def best_healer(table: EmpressTable, patient: Adventurer) -> Adventurer | None:
    """Choose another of the party who can act: the one whose turn it is, or else the most skilled."""

    def unfitness(healer: Adventurer) -> tuple[bool, bool, int]:
        return not healer.able, healer is not table.actor, -skill_level(table.rules, healer, "medicine")

    others = [who for who in table.present("party") if who.id != patient.id]
    return min(others, key=unfitness, default=None)


@verb("Medicine: stabilise", rule="E83, E84", more=ROLL_OPTIONS, seats=Power(actor="who"))
def stabilise(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    *,
    difficulty: Grade = "normal",
    **more: Unpack[RollOptions],
) -> None:
    """A Medicine check ends the Luck tests of one in critical condition. A healer has one try a round."""
    if patient.status != "critical":
        raise Illegal(f"{patient.name} is not in critical condition.")
    take_action(scene, who, "aid")
    now = scene.table.clock
    scene.ctx.require(who.aided_at != now, f"{who.name} has tried in this round. Let a round pass first.")
    who = scene.change(who, aided_at=now)
    if rolls.use_skill(scene, who, "medicine", difficulty, RollAdjustments(**more)).success:
        abilities.stabilise(scene, patient)


@verb("Medicine: treat poison or disease", rule="E44", more=ROLL_OPTIONS, seats=between_fights("who"))
def treat(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    ailment: Annotated[str | None, Name(), "Which, if several"] = None,
    *,
    difficulty: Grade = "normal",
    **more: Unpack[RollOptions],
) -> None:
    """A Medicine check earns another try at a failed save. Each save is treated once, by anyone."""
    active = _find_untreated(patient, ailment, scene.table.clock)
    in_time = active.open_to_treatment(scene.table.clock)
    scene.ctx.require(in_time, f"It is too late: {active.ailment.name} has done all its harm.")
    take_action(scene, who, "aid")
    ailments.store_ailment(scene, patient, active.but(treatable=""))
    if rolls.use_skill(scene, who, "medicine", difficulty, RollAdjustments(**more)).success:
        ailments.second_chance(scene, patient, active)


def _find_untreated(patient: Adventurer, name: str | None, clock: int) -> ActiveAilment:
    """Return the ailment of that name that is untreated, or else the first. Those still open come first."""
    untreated: dict[str, ActiveAilment] = {}
    courses = [active for _, active in sorted(patient.courses.items()) if active.treatable]
    for active in courses:
        if active.open_to_treatment(clock):
            untreated[active.ailment.name] = active
    for active in courses:
        untreated.setdefault(active.ailment.name, active)
    if not untreated or patient.lost == "dead":
        raise Illegal(
            f"{patient.name} has no failed save against poison or disease that is yet to be treated."
        )
    if not name:
        return next(iter(untreated.values()))
    return find(name, [(title, "", active) for title, active in untreated.items()], "untreated ailment")


@verb("Medicine: tend for the day", rule="E45", more=ROLL_OPTIONS, seats=between_fights("who"))
def tend(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    ability: Annotated[Ability | None, SAVE, "Ability, if not the worst"] = None,
    *,
    difficulty: Grade = "normal",
    **more: Unpack[RollOptions],
) -> None:
    """A Medicine check adds a point to another's next daily healing of one ability. Once a day."""
    if ability is None:
        ability = max(SAVES, key=lambda candidate: patient.abilities[candidate].damage)
    score = patient.abilities[ability]
    if not score.damage or patient.lost == "dead":
        raise Illegal(f"{patient.name} has no {ability.title()} damage to tend.")
    abilities.require_able(scene, who)
    scene.ctx.require(who.id != patient.id, "A healer tends only others.")
    wait = max(0, patient.tended_until - scene.table.clock)
    scene.ctx.require(
        wait == 0, f"{patient.name} has been tended today. The next try is in {format_duration(wait, 2)}."
    )
    scene.change(patient, tended_until=scene.table.clock + DAY)
    if rolls.use_skill(scene, who, "medicine", difficulty, RollAdjustments(**more)).success:
        scene.change(patient, abilities=patient.abilities | {ability: score.but(tended=True)})
        scene.say("privately", patient, deed=f"will heal 1 more {ability.title()} this day")
