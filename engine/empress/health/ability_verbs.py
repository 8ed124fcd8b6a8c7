"""The verbs that reduce abilities and give them back."""

from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Throw, flat
from engine.core.commands.kinds import Whole
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.dice.expression import Expression, Pool
from engine.empress.arguments import HARM, Abilities, Whom
from engine.empress.content import Ability, Harm
from engine.empress.health.abilities import reduce, restore
from engine.empress.health.damage import COIN, wound
from engine.empress.state import Adventurer, EmpressTable
from engine.refusal import Illegal
from engine.tracker.arguments import Amount
from engine.tracker.scene import Done, Scene
from engine.words import listed

verb = Verbs()

Which = Annotated[list[Ability], Abilities(), "Abilities"]


def _dealt(
    table: EmpressTable,
    ctx: Context,
    who: list[Adventurer],
    abilities: Sequence[Ability],
    amount: Expression,
    harm: Harm,
) -> Done:
    scene = Scene(table, ctx)
    roll = scene.throw(None, harm, amount)
    for one in who:
        reduce(scene, one, abilities, roll, harm)
        if roll.total <= 0 or one.lost == "dead":
            scene.say("privately", one, deed=f"takes no {harm} from {roll}")
    return scene.done


@verb("Fatigue", rule="E80, E81, E82")
def fatigue(table: EmpressTable, ctx: Context, who: Whom, abilities: Which, amount: Amount) -> Done:
    """Tire abilities, or the `physical` or `mental` pair. Each takes it all, and regains 1 an hour."""
    return _dealt(table, ctx, who, abilities, amount, "fatigue")


@verb("Ability damage", rule="E81, E85")
def damage(table: EmpressTable, ctx: Context, who: Whom, abilities: Which, amount: Amount) -> Done:
    """Damage abilities. Each regains 1 a day."""
    return _dealt(table, ctx, who, abilities, amount, "damage")


@verb("Ability loss", rule="E81")
def loss(table: EmpressTable, ctx: Context, who: Whom, abilities: Which, amount: Amount) -> Done:
    """Take points from abilities for good."""
    return _dealt(table, ctx, who, abilities, amount, "loss")


@verb("Heal abilities", rule="E84")
def mend(
    table: EmpressTable,
    ctx: Context,
    who: Whom,
    abilities: Which,
    amount: Amount,
    *,
    of: Annotated[Harm, HARM, "Of which harm"] = "damage",
) -> Done:
    """Give back points of ability damage, or of fatigue or loss."""
    if not any(getattr(one.abilities[ability], of) for one in who for ability in abilities):
        names = listed((one.title() for one in abilities), "or")
        raise Illegal(f"There is no {names} {of} on {listed(one.name for one in who)}.")
    scene = Scene(table, ctx)
    roll = scene.throw(None, "healing", amount)
    for one in who:
        ctx.require(one.lost != "dead", f"{one.name} is dead.")
        if not sum(restore(scene, one, ability, roll.total, of, f"{of} healed") for ability in abilities):
            scene.say("privately", one, deed=f"regains nothing from {roll}")
    return scene.done


@verb("Falling", rule="E93")
def fall(
    table: EmpressTable, ctx: Context, who: Whom, feet: Annotated[int, Whole(0, 10_000), "Feet"]
) -> Done:
    """A d6 of damage for each full 10 feet. Each 6 also damages Toughness or Dexterity, on a coin."""
    scene = Scene(table, ctx)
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
    return scene.done
