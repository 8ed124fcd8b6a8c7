"""What a seat is offered in Warrior, Rogue & Mage."""

from collections.abc import Iterator, Sequence

from engine.core.check import Check
from engine.core.history import Entry
from engine.core.seat_view import Action, Args, Field, Target
from engine.tracker.knowledge.making import (
    ADVANCE,
    CHECKS,
    SECOND_CHANCES,
    Setback,
    against_each,
    ways_to_make_a_character,
)
from engine.tracker.knowledge.offers import SeatOffers
from engine.wrm.character.advancement import points_gained, skills_to_learn, talents_to_learn
from engine.wrm.character.derived import attribute_title
from engine.wrm.checks.rolls import attribute_side
from engine.wrm.content import ATTRIBUTES, Attribute
from engine.wrm.sheet import seat_creation
from engine.wrm.state import Hero, WrmScene


class WrmOffers(SeatOffers[WrmScene, Hero]):
    verbs_kept_off_sheets = ("fate", "lucky", "advance")

    def bearing_on(self, scene: WrmScene, who: Hero) -> list[str]:
        bonds = {
            id_: other.marked("follower") for id_, other in scene.table.characters.items() if other.effects
        }
        return [id_ for id_, bond in bonds.items() if bond and bond.source == who.id]

    def actions(self, scene: WrmScene, who: Hero) -> list[Action]:
        found = list(self.from_own_corner(scene, who, _checks, timeless=True))
        if who.fate:
            given: Args = {"who": who.name, "way": "detail"}
            detail = (Field("text", "The detail"),)
            found.append(Action("Spend Fate to change a detail", "fate", given, "Moves", fields=detail))
        if who.pc and not scene.table.fight:
            found += _advances(scene, who)
        return found

    def second_chances(self, scene: WrmScene, who: Hero, setback: Setback) -> list[Action]:
        def fate(title: str, way: str) -> Action:
            given: Args = {"who": who.name, "way": way}
            note = f"costs 1 of {who.fate} Fate"
            return Action(title, "fate", given, SECOND_CHANCES, note=note, urgent=True)

        found = []
        if setback.felled and who.fate:
            found.append(fate("Escape that blow", "ignore"))
        if not setback.failed:
            return found
        if who.fate and not setback.amended:
            bonus = scene.table.rules.fate_bonus
            if setback.short is None:
                found.append(fate(f"Add {bonus} to that roll", "plus"))
            elif setback.short <= bonus:
                found.append(fate(f"Add {bonus} and succeed", "plus"))
            found.append(fate("Reroll it", "reroll"))
        if who.perk("reroll") and "reroll" not in who.used:
            found.append(Action("Lucky reroll", "lucky", {"who": who.name}, SECOND_CHANCES, urgent=True))
        return found

    def new_characters(self, scene: WrmScene) -> list[Action]:
        return ways_to_make_a_character(scene)

    def own_character(self, scene: WrmScene, acts: Sequence[Entry]) -> list[Action]:
        return [seat_creation.own_character(scene)]


def _checks(scene: WrmScene, who: Hero) -> list[Action]:
    plain = [_check(scene, who, attribute) for attribute in ATTRIBUTES]
    return plain + [_check(scene, who, who.skills[key].attribute, key) for key in sorted(who.skills)]


def _check(scene: WrmScene, who: Hero, attribute: Attribute, skill: str = "") -> Action:
    side = attribute_side(scene, who, "check", attribute, [skill] if skill else [])
    given: Args = {"who": who.name, "attribute": attribute}
    title = attribute_title(scene.table, attribute)
    if skill:
        given["skill"] = title = who.skills[skill].name
    targets = against_each(Check(side, 0), "dl", scene.table.rules.difficulties)
    return Action(title, "check", given, CHECKS, note=f"{side.bonus:+}", targets=targets)


def _advances(scene: WrmScene, who: Hero) -> Iterator[Action]:
    table = scene.table
    gains = [
        Target(attribute_title(table, attribute), {"gain": attribute}, f"to {who.base_level(attribute) + 1}")
        for attribute in ATTRIBUTES
    ]
    gains.append(Target("Hit points", {"gain": "hp"}, f"+{points_gained(table, who, 'hp')}"))
    gains.append(Target("Mana", {"gain": "mana"}, f"+{points_gained(table, who, 'mana')}"))
    yield Action("Raise a number", "advance", {"who": who.name}, ADVANCE, targets=tuple(gains))

    for gain, entries in (("skill", skills_to_learn(scene, who)), ("talent", talents_to_learn(scene, who))):
        targets = [
            Target(entry.name, {"name": entry.name}, entry.about) for entry in entries if not entry.barred
        ]
        if targets:
            given: Args = {"who": who.name, "gain": gain}
            yield Action(f"Learn a {gain}", "advance", given, ADVANCE, targets=tuple(targets))
