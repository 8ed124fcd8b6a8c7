"""A creature at a glance, and the odds of its attacks."""

from fractions import Fraction
from functools import partial

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.dice.expression import parse
from engine.dice.odds import spread_of
from engine.generic import rolls
from engine.generic.state import Creature, GenericScene
from engine.tracker.views.card import Card, Figure, Move, Odds, dice_and_bonus, temper_remarks
from engine.tracker.views.chances import at_least_once, chance_to_deal, if_known


def card_of(scene: GenericScene, who: Creature) -> Card[Creature]:
    save = who.save + total(who.modifiers("rolls", "save"))
    initiative = who.init_bonus + total(who.modifiers("initiative"))
    attack = Move(
        "attack",
        f"Attack ×{who.attacks}" if who.attacks > 1 else "Attack",
        bonus=who.attack + total(who.modifiers("rolls", "attack")),
        effect=dice_and_bonus(who.damage, total(who.modifiers("damage"))),
        command=Offer("Attack", "attack", {"who": who.name}, ("target",)),
        odds=partial(_attack_odds, scene, who),
    )
    return Card(
        about="",
        scores=[
            Figure("Save", "Save", save, kind="bonus"),
            Figure("Initiative", "Init", initiative, kind="bonus"),
        ],
        pools=[],
        moves=[attack] if who.attacks else [],
        remarks=temper_remarks(who),
    )


def _attack_odds(scene: GenericScene, who: Creature, target: Creature) -> Odds:
    """Give the chances that any of one turn's attacks hits, and that together they fell the target."""
    hits = rolls.attack_check(scene, who, target).chance
    return Odds(at_least_once(hits, who.attacks), chance_to_fell(who, target, hits))


def chance_to_fell(who: Creature, target: Creature, hits: Fraction) -> Fraction | None:
    """Give the chance that one turn's attacks fell a standing target, when each has the chance `hits`."""
    bonus = total(who.modifiers("damage"))

    def reach(points: int) -> Fraction:
        return hits * spread_of(parse(who.damage)).at_least(points - bonus)

    return if_known(lambda: chance_to_deal(reach, target.hp + target.temp_hp, who.attacks))
