"""The parts of the sheet that hold a character's attacks and gear."""

from collections.abc import Iterator

from engine.core.commands.offer import Offer
from engine.empress.character.derived import proficient
from engine.empress.character.gear import Arm, arms
from engine.empress.combat.attack_roll import (
    Strike,
    attack_check,
    dice_with_bonus,
    is_one_handed_melee,
    usual_damage,
)
from engine.empress.content import Gear
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, Belonging, EmpressScene
from engine.tracker.roster.belongings import things_of
from engine.tracker.views.sheet import thing_line, thrown_lines
from engine.tracker.views.sheet_line import Odds, SheetLine, Working
from engine.tracker.views.sheet_odds import chance_against, odds_by_foe, odds_by_target
from engine.words import listed

_HIT_CLASSES = (10, 12, 14, 16, 18)
_USUAL_HIT_CLASS = 12
"""The numbers against which the sheet shows chances. They are examples, and no rule."""


def attack_lines(scene: EmpressScene, who: Adventurer) -> Iterator[SheetLine]:
    """Yield a line for each way to attack, with bare hands last."""
    rules = scene.table.rules
    for arm in sorted(arms(rules, who), key=lambda arm: arm.gear == rules.unarmed):
        yield _attack_line(scene, who, arm)


def _attack_offer(who: Adventurer, weapon: str) -> Offer:
    return Offer("Attack with it", "attack", {"who": [who.name], "with_": weapon}, ("target",))


def _attack_line(scene: EmpressScene, who: Adventurer, arm: Arm) -> SheetLine:
    # Only the attacker's side of the check is shown, so anyone will do as its target.
    check = attack_check(scene, who, who, Strike(arm))
    to_hit = check.side
    dice, terms = usual_damage(scene, who, Strike(arm))
    label = f"{arm.name} (stowed)" if arm.item and arm.item.stowed else arm.name
    value = f"{to_hit.dice}{to_hit.bonus:+}, {dice_with_bonus(dice, terms)}"

    other_facts = facts(arm.gear).removeprefix(arm.gear.damage).lstrip(", ")

    def odds() -> list[Odds]:
        by_foe = odds_by_foe(scene, who, "It hits", lambda foe: attack_check(scene, who, foe, Strike(arm)))
        return [*by_foe, odds_by_target("It hits any", check, "Hit Class", _HIT_CLASSES)]

    offers = [_attack_offer(who, arm.name)]
    if not arm.item:
        offers.append(Offer("Improvise a weapon", "improvise", {"who": who.name}, ("name", "like")))
    return SheetLine(
        "Attacks",
        label,
        value,
        other_facts.capitalize(),
        tuple(offers),
        workings=[Working(to_hit.terms, "To hit", str(to_hit.dice)), Working(terms, "Damage", str(dice))],
        odds=odds,
        figure=f"{to_hit.bonus:+}",
        chance=chance_against(check, _USUAL_HIT_CLASS),
        legend=f"hits Hit Class {_USUAL_HIT_CLASS}",
    )


def gear_lines(who: Adventurer) -> Iterator[SheetLine]:
    for thing in things_of(who):
        line = thing_line(who, thing)
        if isinstance(thing, Belonging) and thing.gear:
            about = "\n".join(_gear_notes(who, thing, thing.gear))
            offers = (*_gear_offers(who, thing, thing.gear), *line.offers)
            line = line._replace(about=about, offers=offers, caption=facts(thing.gear))
        yield line
    yield from thrown_lines(who)
    if who.pc:
        yield _proficiencies_line(who)


def _gear_notes(who: Adventurer, item: Belonging, gear: Gear) -> Iterator[str]:
    yield from filter(None, (gear.about, facts(gear)))
    if gear.kind in ("weapon", "shield") and not proficient(who, gear):
        yield "Not proficient."
    if gear.loads:
        yield f"Loaded with {item.shots} of {gear.shots}."
    if item.misloaded:
        yield "Misloaded: it will burst."
    if item.wear:
        yield f"Battered: -{item.wear} to hit and damage."
    if gear.two_handed and who.in_use("shield"):
        yield "It needs both hands, and they carry a shield."


def _gear_offers(who: Adventurer, item: Belonging, gear: Gear) -> Iterator[Offer]:
    if gear.kind == "weapon":
        yield _attack_offer(who, item.name)
    if gear.loads and item.shots < gear.shots:
        yield Offer("Load it", "load", {"who": who.name, "weapon": item.name})
    if item.stowed and is_one_handed_melee(gear):
        yield Offer("Take it in the off hand", "dual", {"who": who.name, "second": item.name})
    if item.off_hand and not item.stowed:
        yield Offer("This round: +1 to hit", "dual", {"who": who.name, "for_": "attack"})
        yield Offer("This round: +1 HC", "dual", {"who": who.name, "for_": "hc"})


def _proficiencies_line(who: Adventurer) -> SheetLine:
    proficiencies = ["unarmed", *who.proficiencies]
    about = f"Proficient: {listed(proficiencies, most=40)}.\n"
    if who.specializations:
        about += f"Specialized: {listed(who.specializations)}."
    train = Offer("Train with a simple weapon", "train", {"who": who.name}, ("weapon",))
    return SheetLine(
        "Gear", "Proficiencies", str(len(proficiencies)), about, (train,), caption=", ".join(proficiencies)
    )
