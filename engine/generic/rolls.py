"""A plain d20 attack and save, for systems that have them."""

from typing import Annotated

from engine.core.check import Check, Term, total
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, Whole
from engine.dice.expression import Pool, parse
from engine.generic.state import Creature, GenericScene
from engine.tracker.arguments import Crowd
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Target

verb = SceneVerbs()

D20 = Pool(1, 20)
Rollers = Annotated[list[Creature], Crowd(), "Who"]


def terms(who: Creature, base: Term, *targets: Target, mod: int = 0) -> list[Term]:
    return [term for term in (base, *who.modifiers(*targets), Term("modifier", mod)) if term.value]


def defense(who: Creature) -> int:
    return who.defense + total(who.modifiers("defense"))


def attack_check(
    scene: GenericScene, who: Creature, target: Creature, mod: int = 0, ruling: bool | None = None
) -> Check:
    side = scene.side(who, "attack", D20, terms(who, Term("attack", who.attack), "rolls", "attack", mod=mod))
    return Check(
        side,
        defense(target),
        ruling=ruling,
        target_terms=(Term("defense", target.defense), *target.modifiers("defense")),
    )


@verb("Attack")
def attack(
    scene: GenericScene,
    who: Rollers,
    target: Annotated[Creature, Someone(), "Target"],
    *,
    mod: Mod = 0,
    result: Ruled = None,
) -> None:
    """Each makes all their attacks, until the target is down: a d20 to reach its defense, then damage."""
    for one in who:
        scene.ctx.require(one.hp, f"{one.name} is down.")
        scene.ctx.require(one.attacks, f"{one.name} has no attack.")
        for _ in range(one.attacks or 1):
            if target.hp and not scene[target].hp:
                return
            rolled = scene.ctx.resolve(attack_check(scene, one, target, mod, result))
            scene.say("attack", one, target, result=rolled, outcome="Hit" if rolled.success else "Miss")
            if rolled.success:
                scene.game.health.hurt(
                    scene, target, scene.throw(one, "damage", parse(one.damage), one.modifiers("damage"))
                )


@verb("Saving throw")
def save(
    scene: GenericScene,
    who: Rollers,
    *,
    dc: Annotated[int, Whole(), "Difficulty"],
    mod: Mod = 0,
    result: Ruled = None,
) -> None:
    """Each rolls a d20 that must reach the difficulty."""
    for one in who:
        side = scene.side(one, "save", D20, terms(one, Term("save", one.save), "rolls", "save", mod=mod))
        rolled = scene.ctx.resolve(Check(side, dc, ruling=result))
        scene.say("save", one, result=rolled, outcome="Success" if rolled.success else "Failure")
