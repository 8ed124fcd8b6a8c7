"""What a seat is offered at a table for any game."""

from engine.core.check import Check, Term
from engine.core.seat_view import Action, Field
from engine.generic import rolls
from engine.generic.options import prompts
from engine.generic.state import Creature, GenericScene
from engine.tracker.knowledge.making import ADVANCE, NEW_CHARACTER, SAVES, against_each, chances, field_for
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
        side = scene.side(who, "save", rolls.D20, rolls.terms(who, Term("save", who.save), "rolls", "save"))
        given = {"who": who.name}
        targets = against_each(Check(side, 0), "dc", _DIFFICULTIES)
        numbers = tuple(field_for(scene, "set", name) for name in ("max_hp", *_NUMBERS))
        return [
            *_owed(scene, who),
            Action("Saving throw", "save", {**given}, SAVES, note=f"{side.bonus:+}", targets=targets),
            Action(
                "Save against a number", "save", {**given}, SAVES, fields=(field_for(scene, "save", "dc"),)
            ),
            Action("Change my numbers", "set", {**given}, ADVANCE, fields=numbers),
        ]

    def new_characters(self, scene: GenericScene) -> list[Action]:
        numbers = [field_for(scene, "add", name) for name in _NUMBERS]
        fields = (Field("name", "Name"), Field("hp", "Hit points", "number", value="10"), *numbers)
        return [Action("Make a character", "add", {"side": "party"}, NEW_CHARACTER, fields=fields)]
