"""The three uses of Medicine."""

from typing import Annotated, Any

from engine.core.commands.kinds import Name, Someone
from engine.core.lookup import find
from engine.empress.arguments import ASKED, SAVE, Asked, Grade, Who
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.content import SAVES, Ability
from engine.empress.health import abilities, ailments
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import DAY, spelled

verb = SceneVerbs()

Patient = Annotated[Adventurer, Someone(), "Patient"]


@verb("Medicine: stabilise", rule="E83, E84", more=ASKED)
def stabilise(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    *,
    difficulty: Grade = "normal",
    **more: Any,
) -> None:
    """A Medicine check ends the Luck tests of one in critical condition. A healer has one try a round."""
    table = scene.table
    if patient.status != "critical":
        raise Illegal(f"{patient.name} is not in critical condition.")
    take_action(scene, who)
    scene.ctx.require(
        who.aided_at != table.clock, f"{who.name} has tried in this round. Let a round pass first."
    )
    if rolls.use_skill(
        scene, scene.change(who, aided_at=table.clock), "medicine", difficulty, Asked(**more)
    ).success:
        abilities.stabilise(scene, patient)


@verb("Medicine: treat poison or disease", rule="E44", more=ASKED)
def treat(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    ailment: Annotated[str | None, Name(), "Which, if several"] = None,
    *,
    difficulty: Grade = "normal",
    **more: Any,
) -> None:
    """A Medicine check earns another try at a failed save. Each save is treated once, by anyone."""
    table = scene.table
    doses = (one for _, one in sorted(patient.courses.items()) if one.open_to_treatment(table.clock))
    failed = [(name, "", one) for name, one in {one.ailment.name: one for one in doses}.items()]
    if not failed or patient.lost == "dead":
        raise Illegal(
            f"{patient.name} has no failed save against poison or disease that is yet to be treated."
        )
    course = find(ailment, failed, "untreated ailment") if ailment else failed[0][2]
    take_action(scene, who)
    ailments.keep(scene, patient, course.but(treatable=""))
    if rolls.use_skill(scene, who, "medicine", difficulty, Asked(**more)).success:
        ailments.second_chance(scene, patient, course)


@verb("Medicine: tend for the day", rule="E45", more=ASKED)
def tend(
    scene: EmpressScene,
    who: Who,
    patient: Patient,
    ability: Annotated[Ability | None, SAVE, "Ability, if not the worst"] = None,
    *,
    difficulty: Grade = "normal",
    **more: Any,
) -> None:
    """A Medicine check adds a point to another's next daily healing of one ability. Once a day."""
    table = scene.table
    ability = ability or max(SAVES, key=lambda one: patient.abilities[one].damage)
    score, wait = patient.abilities[ability], patient.tended_until - table.clock
    if not score.damage or patient.lost == "dead":
        raise Illegal(f"{patient.name} has no {ability.title()} damage to tend.")
    abilities.require_able(scene, who)
    scene.ctx.require(who.id != patient.id, "A healer tends only others.")
    scene.ctx.require(
        wait <= 0, f"{patient.name} has been tended today. The next try is in {spelled(max(wait, 0), 2)}."
    )
    scene.change(patient, tended_until=table.clock + DAY)
    if rolls.use_skill(scene, who, "medicine", difficulty, Asked(**more)).success:
        scene.change(patient, abilities=patient.abilities | {ability: score.but(tended=True)})
        scene.say("privately", patient, deed=f"will heal 1 more {ability.title()} this day")
