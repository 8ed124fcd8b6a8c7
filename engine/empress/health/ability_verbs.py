"""The verbs that reduce abilities and give them back."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.check import flat_throw
from engine.core.commands.kinds import Whole
from engine.dice.expression import Expression, Pool
from engine.empress.arguments import HARM, Abilities, Whom
from engine.empress.content import Ability, Harm
from engine.empress.health.abilities import harm_abilities, points_of, restore
from engine.empress.health.damage import COIN, deal_damage
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.arguments import Amount
from engine.tracker.scene import SceneVerbs
from engine.words import listed

verb = SceneVerbs()

WhichAbilities = Annotated[list[Ability], Abilities(), "Abilities"]


def _harm_all(
    scene: EmpressScene,
    targets: list[Adventurer],
    abilities: Sequence[Ability],
    amount: Expression,
    harm: Harm,
) -> None:
    roll = scene.throw(None, harm, amount)
    for target in targets:
        if roll.total <= 0 or target.lost == "dead":
            scene.say("privately", target, deed=f"takes no {harm}, the amount being {roll}")
        else:
            harm_abilities(scene, target, abilities, roll, harm)


@verb("Fatigue", rule="E80, E81, E82")
def fatigue(scene: EmpressScene, who: Whom, abilities: WhichAbilities, amount: Amount) -> None:
    """Tire abilities, or the `physical` or `mental` pair. Each takes it all, and regains 1 an hour."""
    _harm_all(scene, who, abilities, amount, "fatigue")


@verb("Ability damage", rule="E81, E85")
def damage(scene: EmpressScene, who: Whom, abilities: WhichAbilities, amount: Amount) -> None:
    """Damage abilities. Each regains 1 a day."""
    _harm_all(scene, who, abilities, amount, "damage")


@verb("Ability loss", rule="E81")
def loss(scene: EmpressScene, who: Whom, abilities: WhichAbilities, amount: Amount) -> None:
    """Take points from abilities for good."""
    _harm_all(scene, who, abilities, amount, "loss")


@verb("Heal abilities", rule="E84")
def mend(
    scene: EmpressScene,
    who: Whom,
    abilities: WhichAbilities,
    amount: Amount,
    *,
    of: Annotated[Harm, HARM, "Of which harm"] = "damage",
) -> None:
    """Give back points of ability damage, or of fatigue or loss."""
    scores = [patient.abilities[ability] for patient in who for ability in abilities]
    if not any(points_of(score, of) for score in scores):
        which = listed((ability.title() for ability in abilities), "or")
        patients = listed(patient.name for patient in who)
        raise Illegal(f"There is no {which} {of} on {patients}.")
    roll = scene.throw(None, "healing", amount)
    for patient in who:
        scene.ctx.require(patient.lost != "dead", f"{patient.name} is dead.")
        regained = 0
        for ability in abilities:
            regained += restore(scene, patient, ability, roll.total, of, f"{of} healed")
        if not regained:
            scene.say("privately", patient, deed=f"regains nothing from {roll}")


@verb("Falling", rule="E93")
def fall(scene: EmpressScene, who: Whom, feet: Annotated[int, Whole(0, 10_000), "Feet"]) -> None:
    """Deal a d6 for each full 10 feet fallen. Each 6 also damages Toughness or Dexterity, at random."""
    dice = Pool(feet // 10, 6) if feet >= 10 else 0
    for faller in who:
        scene.say("does", faller, deed=f"falls {feet} feet")
        roll = scene.throw(faller, "fall", dice)
        if roll.total:
            deal_damage(scene, faller, roll, ["fall"])
        for _ in range(roll.faces.count(6)):
            coin = scene.throw(faller, "1 is Toughness, 2 Dexterity", COIN)
            ability: Ability = "toughness" if coin.total == 1 else "dexterity"
            harm_abilities(scene, faller, [ability], flat_throw(1), "damage", "hurt in the fall")
