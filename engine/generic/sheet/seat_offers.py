"""What a seat is offered at a table for any game."""

from collections.abc import Iterator

from engine.core.check import Check
from engine.core.seat_view import Action, Args, Field
from engine.generic.block import ability_key
from engine.generic.combat import rolls
from engine.generic.options import dying, prompts
from engine.generic.state import Creature, GenericScene
from engine.tracker.knowledge.making import (
    ADVANCE,
    CHECKS,
    NEW_CHARACTER,
    SAVES,
    against_each,
    chances,
    field_for,
)
from engine.tracker.knowledge.offers import SeatOffers

_DIFFICULTIES = {"easy": 10, "medium": 15, "hard": 20}
"""Examples to roll against, and no rule."""
_NUMBERS = ("defense", "attack", "damage", "attacks", "save", "init_bonus")


def _owed(scene: GenericScene, who: Creature) -> list[Action]:
    return [
        Action(
            owed.title,
            owed.verb,
            {"who": who.name},
            SAVES,
            note=f"DC {owed.check.against}",
            chances=chances(owed.check.known_chance),
            urgent=True,
        )
        for owed in prompts.owed_by(scene, who)
    ]


class GenericOffers(SeatOffers[GenericScene, Creature]):
    def actions(self, scene: GenericScene, who: Creature) -> list[Action]:
        given = {"who": who.name}
        numbers = tuple(field_for(scene, "set", name) for name in ("max_hp", *_NUMBERS))
        return [
            *_owed(scene, who),
            _roll("Saving throw", "save", {**given}, SAVES, rolls.save_check(scene, who, 0)),
            Action("Save against a number", "save", {**given}, SAVES, fields=_save_fields(scene, who)),
            *_named_rolls(scene, who),
            Action("Change my numbers", "set", {**given}, ADVANCE, fields=numbers),
        ]

    def must_roll_first(self, scene: GenericScene, who: Creature) -> bool:
        return who.is_here and dying.is_due(scene.table, who)

    def new_characters(self, scene: GenericScene) -> list[Action]:
        numbers = [field_for(scene, "add", name) for name in _NUMBERS]
        fields = (Field("name", "Name"), Field("hp", "Hit points", "number", value="10"), *numbers)
        return [Action("Make a character", "add", {"side": "party"}, NEW_CHARACTER, fields=fields)]


def _roll(title: str, verb: str, args: Args, group: str, check: Check) -> Action:
    targets = against_each(check, "dc", _DIFFICULTIES)
    return Action(title, verb, args, group, note=f"{check.side.bonus:+}", targets=targets)


def _keys(*numbers: dict[str, int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ability_key(name) for named in numbers for name in named))


def _save_fields(scene: GenericScene, who: Creature) -> tuple[Field, ...]:
    difficulty = field_for(scene, "save", "dc")
    names = _keys(who.abilities, who.saves)
    return (difficulty, Field("ability", "Which save", "choice", False, names)) if names else (difficulty,)


def _named_rolls(scene: GenericScene, who: Creature) -> Iterator[Action]:
    """Offer each named save and each skill. A bare ability's check is in the form that follows them."""
    for name in _keys(who.abilities, who.saves):
        check = rolls.save_check(scene, who, 0, name)
        yield _roll(f"{name.capitalize()} save", "save", {"who": who.name, "ability": name}, SAVES, check)
    for name in _keys(who.skills):
        check = rolls.ability_check(scene, who, 0, name)
        yield _roll(name.capitalize(), "check", {"who": who.name, "ability": name}, CHECKS, check)
    if names := _keys(who.abilities, who.skills):
        fields = (
            Field("ability", "Ability or skill", "choice", True, names),
            field_for(scene, "check", "dc"),
        )
        yield Action("Check against a number", "check", {"who": who.name}, CHECKS, fields=fields)
