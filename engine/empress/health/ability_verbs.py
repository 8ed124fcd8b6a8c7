"""The verbs that reduce abilities and give them back."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Throw, flat
from engine.core.commands.kinds import Whole
from engine.dice.expression import Expression, Pool
from engine.empress.arguments import HARM, Abilities, Whom
from engine.empress.content import Ability, Harm
from engine.empress.health.abilities import reduce, restore
from engine.empress.health.damage import COIN, wound
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.arguments import Amount
from engine.tracker.scene import SceneVerbs
from engine.words import listed

verb = SceneVerbs()

Which = Annotated[list[Ability], Abilities(), "Abilities"]


def _deal(
    scene: EmpressScene,
    who: list[Adventurer],
    abilities: Sequence[Ability],
    amount: Expression,
    harm: Harm,
) -> None:
    roll = scene.throw(None, harm, amount)
    for one in who:
        reduce(scene, one, abilities, roll, harm)
        if roll.total <= 0 or one.lost == "dead":
            scene.say("privately", one, deed=f"takes no {harm} from {roll}")


@verb("Fatigue", rule="E80, E81, E82")
def fatigue(scene: EmpressScene, who: Whom, abilities: Which, amount: Amount) -> None:
    """Tire abilities, or the `physical` or `mental` pair. Each takes it all, and regains 1 an hour."""
    _deal(scene, who, abilities, amount, "fatigue")


@verb("Ability damage", rule="E81, E85")
def damage(scene: EmpressScene, who: Whom, abilities: Which, amount: Amount) -> None:
    """Damage abilities. Each regains 1 a day."""
    _deal(scene, who, abilities, amount, "damage")


@verb("Ability loss", rule="E81")
def loss(scene: EmpressScene, who: Whom, abilities: Which, amount: Amount) -> None:
    """Take points from abilities for good."""
    _deal(scene, who, abilities, amount, "loss")


@verb("Heal abilities", rule="E84")
def mend(
    scene: EmpressScene,
    who: Whom,
    abilities: Which,
    amount: Amount,
    *,
    of: Annotated[Harm, HARM, "Of which harm"] = "damage",
) -> None:
    """Give back points of ability damage, or of fatigue or loss."""
    if not any(getattr(one.abilities[ability], of) for one in who for ability in abilities):
        names = listed((one.title() for one in abilities), "or")
        raise Illegal(f"There is no {names} {of} on {listed(one.name for one in who)}.")
    roll = scene.throw(None, "healing", amount)
    for one in who:
        scene.ctx.require(one.lost != "dead", f"{one.name} is dead.")
        if not sum(restore(scene, one, ability, roll.total, of, f"{of} healed") for ability in abilities):
            scene.say("privately", one, deed=f"regains nothing from {roll}")


@verb("Falling", rule="E93")
def fall(scene: EmpressScene, who: Whom, feet: Annotated[int, Whole(0, 10_000), "Feet"]) -> None:
    """A d6 of damage for each full 10 feet. Each 6 also damages Toughness or Dexterity, on a coin."""
    for one in who:
        scene.say("does", one, deed=f"falls {feet} feet")
        roll: Throw = scene.throw(one, "fall", Pool(feet // 10, 6) if feet >= 10 else 0)
        if roll.total:
            wound(scene, one, roll)
        for _ in range(roll.faces.count(6)):
            coin = scene.throw(one, "1 is Toughness, 2 Dexterity", COIN)
            reduce(
                scene,
                one,
                ["toughness" if coin.total == 1 else "dexterity"],
                flat(1),
                "damage",
                "hurt in the fall",
            )
