"""Taking an action: an attack, a multiattack split between targets, or something that they save against."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from engine.core.commands.arguments import Ruled
from engine.core.commands.power import Power
from engine.dice.expression import Expression
from engine.generic.arguments import ACTION_NAME, Creatures, Edge, Mod, Targets
from engine.generic.block import PLAIN_ATTACK, NamedAction
from engine.generic.combat import rolls, uses
from engine.generic.combat.damage import deal, parts_of, roll_parts
from engine.generic.combat.edges import GivenEdge
from engine.generic.combat.routines import plain_attack, routine_called, usual_routine
from engine.generic.combat.saving import hurt_by_saves, roll_save
from engine.generic.options import criticals
from engine.generic.state import Creature, GenericScene
from engine.refusal import Malformed
from engine.tracker.fight.actions import spend_action
from engine.tracker.fight.sides import provoke
from engine.tracker.scene import SceneVerbs
from engine.words import counted

verb = SceneVerbs()


class _Orders(NamedTuple):
    """What the GM says of the rolls that decide an action."""

    mod: Expression
    edge: GivenEdge | None
    ruling: bool | None


@verb("Attack", seats=Power(actor="who", options=("with",)))
def attack(
    scene: GenericScene,
    who: Creatures,
    target: Annotated[list[Creature], Targets(), "Target"],
    *,
    with_: Annotated[str, ACTION_NAME, "Action, if not the usual"] = "",
    mod: Mod = 0,
    edge: Edge = None,
    result: Ruled = None,
) -> None:
    """Each makes all their attacks, until the target is down: a d20 to reach its defense, then damage.
    Several targets take one attack each in turn, and the last takes the rest. An action with a DC makes
    them all save.
    """
    for attacker in who:
        scene.ctx.require(attacker.hp > 0, f"{attacker.name} is down.")
        routine = routine_called(attacker, with_) if with_ else usual_routine(attacker)
        scene.ctx.require(routine, f"{attacker.name} has no attack.")
        # One who has no attack, and is forced to, makes one.
        routine = routine or [plain_attack(attacker)]
        if not _take(scene, attacker, routine, target, _Orders(mod, edge, result)):
            return


@verb("Use an action", seats=Power(actor="who"))
def use(
    scene: GenericScene,
    who: Creatures,
    action: Annotated[str, ACTION_NAME, "Action"],
    target: Annotated[Sequence[Creature], Targets(), "Target"] = (),
    *,
    mod: Mod = 0,
    edge: Edge = None,
    result: Ruled = None,
) -> None:
    """Take a named action, as `attack` does. One that rolls nothing, such as a parry, needs no target."""
    for user in who:
        scene.ctx.require(user.hp > 0, f"{user.name} is down.")
        routine = routine_called(user, action)
        if not target and any(step.needs_target for step in routine):
            raise Malformed(f"TARGET is missing. Say whom {user.name} uses it on.")
        _take(scene, user, routine, target, _Orders(mod, edge, result))


def _has_fallen(scene: GenericScene, target: Creature) -> bool:
    """Say whether someone has gone down since the command was given."""
    return target not in scene or (target.hp > 0 and scene[target].hp == 0)


def _take(
    scene: GenericScene,
    who: Creature,
    routine: Sequence[NamedAction],
    targets: Sequence[Creature],
    orders: _Orders,
) -> bool:
    """Take each action in turn. Return False if the targets all fell with some still to come."""
    if len(routine) > 1 and who.used:
        # A multiattack goes on without a part that is spent.
        routine = [action for action in routine if uses.is_ready(who, action)] or routine
    if len(targets) > 1 and all(action.attack is not None for action in routine):
        made = counted(len(routine), "attack")
        scene.ctx.require(
            len(targets) <= len(routine), f"{who.name} makes {made}, for {len(targets)} targets."
        )
        routine = [*routine, *[routine[-1]] * (len(targets) - len(routine))]
    fight = scene.table.fight
    if fight and fight.turn == who.id and routine[0].kind == "action":
        spend_action(scene, who)

    attacks_made = 0
    for place, action in enumerate(routine):
        if place and not uses.is_ready(scene[who], action):
            continue
        # The attacks meant for one who has fallen go to the next named, or back to an earlier one.
        turn = min(attacks_made, len(targets) - 1) if action.attack is not None else 0
        standing = [target for target in (*targets[turn:], *targets[:turn]) if not _has_fallen(scene, target)]
        if targets and not standing:
            _remark_on_the_rest(scene, who, len(routine) - place)
            return False
        left = uses.spend(scene, who, action)
        if left or action.attack is None:
            scene.say("uses", who, name=action.name, left=left)
        if action.attack is None:
            _affect_all(scene, who, action, list({target.id: target for target in standing}.values()), orders)
        else:
            _attack_once(scene, who, action, standing[0], orders)
            attacks_made += 1
    return True


def _remark_on_the_rest(scene: GenericScene, who: Creature, left: int) -> None:
    """Tell the GM that a run of attacks has stopped short, if there is still somebody to aim the rest at."""
    if scene.table.is_computer(who):
        return
    if any(other.opposes(who) and other.hp > 0 and not other.hidden for other in scene.table.present()):
        scene.ctx.remark(f"{who.name} has {counted(left, 'attack')} left for another target.")


def _attack_once(
    scene: GenericScene, attacker: Creature, action: NamedAction, target: Creature, orders: _Orders
) -> None:
    check = rolls.attack_check(
        scene, attacker, target, orders.mod, orders.ruling, action=action, edge=orders.edge
    )
    result = scene.ctx.resolve(check)
    facts = {"outcome": criticals.outcome_of_attack(check, result)}
    if action.name != PLAIN_ATTACK:
        facts["weapon"] = action.name
    if check.side.why:
        facts["why"] = check.side.why
    scene.say("attack", attacker, target, roll=None, result=result, secret=False, **facts)
    if result.success:
        _deal_hit(scene, attacker, action, target, criticals.is_critical(check, result))
        if action.dc is not None and target in scene and scene[target].hp > 0:
            roll_save(scene, target, rolls.save_check(scene, target, action.dc, action.save), action.save)
    provoke(scene, attacker, [target])


def _deal_hit(
    scene: GenericScene, attacker: Creature, action: NamedAction, target: Creature, critical: bool
) -> None:
    """Roll and deal the damage of an attack that has hit."""
    parts = parts_of(attacker, action)
    if critical:
        parts = criticals.critical_parts(scene, parts)
    if parts:
        deal(scene, target, roll_parts(scene, attacker, parts))


def _affect_all(
    scene: GenericScene, who: Creature, action: NamedAction, targets: Sequence[Creature], orders: _Orders
) -> None:
    """Have each target save, if the action allows a save, and then deal its damage."""
    if action.dc is None:
        scene.ctx.unused("mod", "edge", "result", because=f"{action.name} rolls no d20")
    saves = []
    for target in targets:
        check = rolls.action_check(
            scene, who, action, target, mod=orders.mod, ruling=orders.ruling, edge=orders.edge
        )
        saves.append((target, check is not None and roll_save(scene, target, check, action.save)))
    hurt_by_saves(scene, saves, action.half, lambda: roll_parts(scene, who, parts_of(who, action)))
    if action.needs_target:
        provoke(scene, who, [target for target in targets if target in scene])
