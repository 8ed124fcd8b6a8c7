"""A plain d20 attack and save, for systems that have them."""

from typing import Annotated

from engine.core.check import Check, Term, nonzero_terms, total
from engine.core.commands.arguments import Mod, Ruled
from engine.core.commands.kinds import Someone, Whole
from engine.core.commands.power import Power
from engine.dice.expression import Pool
from engine.dice.printed import parse_points
from engine.generic.state import Creature, GenericScene
from engine.tracker.arguments import Crowd
from engine.tracker.fight.actions import spend_action
from engine.tracker.fight.sides import provoke
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.stored import Target

verb = SceneVerbs()

D20 = Pool(1, 20)
Rollers = Annotated[list[Creature], Crowd(), "Who"]


def terms(who: Creature, base: Term, *targets: Target, mod: int = 0) -> list[Term]:
    """List what is added to a roll: a number of their own, their effects on `targets`, and the GM's `mod`."""
    return nonzero_terms(base, *who.modifiers(*targets), Term("modifier", mod))


def defense(who: Creature) -> int:
    return who.defense + total(who.modifiers("defense"))


def attack_check(
    scene: GenericScene, who: Creature, target: Creature, mod: int = 0, ruling: bool | None = None
) -> Check:
    bonuses = terms(who, Term("attack", who.attack), "rolls", "attack", mod=mod)
    defense_terms = (Term("defense", target.defense), *target.modifiers("defense"))
    return Check(
        scene.side(who, "attack", D20, bonuses), defense(target), ruling=ruling, target_terms=defense_terms
    )


@verb("Attack", seats=Power(actor="who"))
def attack(
    scene: GenericScene,
    who: Rollers,
    target: Annotated[Creature, Someone(), "Target"],
    *,
    mod: Mod = 0,
    result: Ruled = None,
) -> None:
    """Each makes all their attacks, until the target is down: a d20 to reach its defense, then damage."""
    for attacker in who:
        scene.ctx.require(attacker.hp > 0, f"{attacker.name} is down.")
        scene.ctx.require(attacker.attacks != 0, f"{attacker.name} has no attack.")
        if scene.table.fight and scene.table.fight.turn == attacker.id:
            spend_action(scene, attacker)
        # One who has no attack, and is forced to, makes one.
        for _ in range(attacker.attacks or 1):
            has_fallen = target.hp > 0 and scene[target].hp == 0
            if has_fallen:
                return
            _attack_once(scene, attacker, target, mod, result)


def _attack_once(
    scene: GenericScene, attacker: Creature, target: Creature, mod: int, ruling: bool | None
) -> None:
    result = scene.ctx.resolve(attack_check(scene, attacker, target, mod, ruling))
    scene.say("attack", attacker, target, result=result, outcome="Hit" if result.success else "Miss")
    if result.success:
        damage = scene.throw(attacker, "damage", parse_points(attacker.damage), attacker.modifiers("damage"))
        scene.game.health.hurt(scene, target, damage)
    provoke(scene, attacker, [target])


@verb("Saving throw", seats=Power(actor="who", options=("dc",)))
def save(
    scene: GenericScene,
    who: Rollers,
    *,
    dc: Annotated[int, Whole(), "Difficulty"],
    mod: Mod = 0,
    result: Ruled = None,
) -> None:
    """Each rolls a d20 that must reach the difficulty."""
    for roller in who:
        bonuses = terms(roller, Term("save", roller.save), "rolls", "save", mod=mod)
        rolled = scene.ctx.resolve(Check(scene.side(roller, "save", D20, bonuses), dc, ruling=result))
        scene.say("save", roller, result=rolled, outcome="Success" if rolled.success else "Failure")
