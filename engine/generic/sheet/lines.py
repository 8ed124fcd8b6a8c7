"""The sheet of a character for any system."""

from collections.abc import Iterator
from functools import partial

from engine.core.check import Term, total
from engine.generic.combat import rolls
from engine.generic.combat.repertoire import uses_plain_numbers
from engine.generic.sheet.block_lines import (
    TARGETS,
    USUAL_TARGET,
    adding_line,
    block_lines,
    has_ability_tiles,
)
from engine.generic.state import Creature, GenericScene
from engine.tracker.roster.belongings import things_of
from engine.tracker.time.stored import Target
from engine.tracker.views import sheet
from engine.tracker.views.sheet_line import Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import chance_against, odds_by_foe, odds_by_target


def sheet_lines(scene: GenericScene, who: Creature) -> list[SheetLine]:
    table = scene.table
    numbers = list(_plain_lines(scene, who))
    return [
        sheet.title_line(who, sheet.kind_or_side(who)),
        sheet.hit_points_line(scene, who),
        _defense_line(scene, who),
        sheet.initiative_line(who)._replace(place="headline"),
        *([] if has_ability_tiles(who) else numbers),
        *block_lines(scene, who),
        *([line._replace(place="list", remarks=()) for line in numbers] if has_ability_tiles(who) else []),
        *sheet.effect_lines(table, who),
        *(sheet.thing_line(who, thing) for thing in things_of(who)),
        *sheet.bestiary_lines(scene, who),
        *sheet.closing_lines(scene, who),
        adding_line(who),
    ]


def _plain_lines(scene: GenericScene, who: Creature) -> Iterator[SheetLine]:
    """Yield the plain numbers, but for those whose place a stat block's actions have taken."""
    if uses_plain_numbers(who):
        yield _attack_line(scene, who)
        yield _damage_line(who)
    if not who.multiattack:
        yield _attacks_a_turn_line(who)
    yield _save_line(scene, who)
    yield _initiative_bonus_line(who)


def _number_line(who: Creature, label: str, field: str, base: int, *targets: Target) -> SheetLine:
    """Make the tile for a number of their own, with the effects on `targets` added in."""
    terms = [Term("their own", base), *who.modifiers(*targets)]
    value = f"{total(terms):+}"
    offers = (sheet.overrule_offer(who, field),)
    return SheetLine(
        "Numbers", label, value, offers=offers, workings=[Working(terms)], place="tile", figure=value
    )


def _defense_line(scene: GenericScene, who: Creature) -> SheetLine:
    def odds() -> list[Odds]:
        return odds_by_foe(scene, who, "They are hit by", lambda foe: rolls.attack_check(scene, foe, who))

    value = str(rolls.defense(who))
    line = _number_line(who, "Defense", "defense", who.defense, "defense")
    return line._replace(
        value=value,
        about="An attack must reach it.",
        odds=odds,
        place="headline",
        figure=value,
        caption="to hit them",
    )


def _attack_line(scene: GenericScene, who: Creature) -> SheetLine:
    attack = partial(rolls.attack_check, scene, who)

    def odds() -> list[Odds]:
        return [
            *odds_by_foe(scene, who, "They hit", attack),
            odds_by_target("They hit any", attack(who), "Defense", TARGETS),
        ]

    return _number_line(who, "Attack", "attack", who.attack, "rolls", "attack")._replace(
        about="It is added to a d20, which must reach the target's Defense.",
        odds=odds,
        chance=chance_against(attack(who), USUAL_TARGET),
        remarks=[f"to hit {USUAL_TARGET}"],
    )


def _damage_line(who: Creature) -> SheetLine:
    working = Working(who.modifiers("damage"), dice=who.damage)
    offers = (sheet.overrule_offer(who, "damage"),)
    return SheetLine(
        "Numbers",
        "Damage",
        who.damage,
        "It is rolled for each hit.",
        offers,
        workings=[working],
        place="tile",
        figure=who.damage,
        remarks=["for each hit"],
    )


def _attacks_a_turn_line(who: Creature) -> SheetLine:
    value = str(who.attacks)
    about = "They make them all, until the target is down."
    offers = (sheet.overrule_offer(who, "attacks"),)
    return SheetLine(
        "Numbers", "Attacks", value, about, offers, place="tile", figure=value, remarks=["a turn"]
    )


def _save_line(scene: GenericScene, who: Creature) -> SheetLine:
    check = rolls.save_check(scene, who, USUAL_TARGET)
    return _number_line(who, "Save", "save", who.save, "rolls", "save")._replace(
        about="It is added to a d20, which must reach the difficulty.",
        odds=lambda: [odds_by_target("They save against", check, "DC", TARGETS)],
        chance=check.known_chance,
        remarks=[f"at DC {USUAL_TARGET}"],
    )


def _initiative_bonus_line(who: Creature) -> SheetLine:
    line = _number_line(who, "Init bonus", "init_bonus", who.init_bonus, "initiative")
    return line._replace(about="It is added to a d20 for their initiative.", remarks=["on a d20"])
