"""What a seat is offered in Empress."""

from collections.abc import Iterator, Sequence

from engine.core.history import Entry
from engine.core.seat_view import Action, Args, Field, Target
from engine.empress.arguments import GRADES
from engine.empress.character import derived
from engine.empress.checks import rolls
from engine.empress.content import SAVES as ABILITIES_THAT_SAVE
from engine.empress.sheet import seat_creation
from engine.empress.sheet.seat_advances import advances
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.knowledge.making import (
    CHECKS,
    SAVES,
    SECOND_CHANCES,
    Setback,
    against_each,
    chances,
    field_for,
    ways_to_make_a_character,
)
from engine.tracker.knowledge.offers import SeatOffers


class EmpressOffers(SeatOffers[EmpressScene, Adventurer]):
    verbs_kept_off_sheets = ("level", "promote", "choose", "learn", "invest", "luck", "stabilise")

    def bearing_on(self, scene: EmpressScene, who: Adventurer) -> list[str]:
        everyone = scene.table.characters.values()
        auras = [
            other.id for other in everyone for held in other.quirks for edge in held.quirk.edges if edge.aura
        ]
        return [*auras, *who.regard]

    def counts_time(self, scene: EmpressScene, who: Adventurer) -> bool:
        is_mending = any(score.rests or score.heals for score in who.abilities.values())
        has_just_loaded = any(
            item.shots and item.loaded_at >= scene.table.clock for item in who.items.values()
        )
        return (
            super().counts_time(scene, who) or is_mending or has_just_loaded or bool(who.courses or who.works)
        )

    def actions(self, scene: EmpressScene, who: Adventurer) -> list[Action]:
        found = [*_first_aid(scene, who), *self.from_own_corner(scene, who, _rolls, timeless=True)]
        if who.pc and who.current("luck"):
            fields = (Field("n", "Points", "number"), field_for(scene, "luck", "on"))
            found.append(
                Action("Spend Luck on my last roll", "luck", {"who": who.name}, "Moves", fields=fields)
            )
        return [*found, *advances(scene, who)]

    def second_chances(self, scene: EmpressScene, who: Adventurer, setback: Setback) -> list[Action]:
        available = who.current("luck")
        if not (setback.failed and setback.can_be_raised and who.pc and available):
            return []
        given: Args = {"who": who.name}
        note = f"{available} Luck left"
        if setback.short is None:
            amounts = tuple(
                Target(f"{points} Luck", {"n": str(points)}) for points in range(1, available + 1)
            )
            title = "Add Luck to that roll"
            return [Action(title, "luck", given, SECOND_CHANCES, note=note, targets=amounts, urgent=True)]
        if setback.short > available:
            return []
        given["n"] = str(setback.short)
        title = f"Spend {setback.short} Luck and succeed"
        return [Action(title, "luck", given, SECOND_CHANCES, note=note, urgent=True)]

    def new_characters(self, scene: EmpressScene) -> list[Action]:
        return ways_to_make_a_character(scene)

    def own_character(self, scene: EmpressScene, acts: Sequence[Entry]) -> list[Action]:
        return seat_creation.own_character(scene, acts)


def _first_aid(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    if not who.able:
        return
    for patient in scene.table.present("party"):
        if patient.status == "critical":
            odds = chances(rolls.skill_check(scene, who, "medicine").known_chance)
            given: Args = {"who": who.name, "patient": patient.name}
            yield Action(f"Stabilise {patient.name}", "stabilise", given, "Moves", chances=odds, urgent=True)


def _rolls(scene: EmpressScene, who: Adventurer) -> list[Action]:
    return [*_checks_and_saves(scene, who), *_skill_and_luck(scene, who)]


def _checks_and_saves(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    rules = scene.table.rules
    for ability in ABILITIES_THAT_SAVE:
        for verb, group, check in (
            ("check", CHECKS, rolls.ability_check(scene, who, ability, 0)),
            ("save", SAVES, rolls.save_check(scene, who, ability, 0)),
        ):
            given: Args = {"who": who.name, "ability": ability}
            targets = against_each(check, "dc", rules.difficulties)
            title = f"{ability.title()} {verb}"
            yield Action(title, verb, given, group, note=f"{check.side.bonus:+}", targets=targets)


def _skill_and_luck(scene: EmpressScene, who: Adventurer) -> Iterator[Action]:
    rules = scene.table.rules
    levels = {skill: derived.skill_level(rules, who, skill) for skill in scene.ctx.content.skills}
    skills = []
    for skill in sorted(levels, key=lambda skill: (-levels[skill], skill)):
        odds = chances(rolls.skill_check(scene, who, skill).known_chance, "if normal")
        skills.append(Target(derived.skill_title(skill), {"skill": skill}, str(levels[skill]), odds))
    grade = Field("difficulty", "Difficulty", "choice", choices=tuple(GRADES), value="normal")
    yield Action("Skill check", "skill", {"who": who.name}, CHECKS, targets=tuple(skills), fields=(grade,))
    luck = chances(rolls.luck_check(scene, who).known_chance)
    yield Action("Luck test", "luck-test", {"who": who.name}, CHECKS, chances=luck)
