"""Actions that run out, and how they come back: on a roll, at their owner's turn, or with sleep."""

from contextlib import nullcontext

from engine.core.commands.offer import Offer
from engine.dice.expression import parse
from engine.generic.block import RECHARGE_DIE, NamedAction
from engine.generic.state import Creature, GenericScene
from engine.tracker.fight.actions import has_spent_action
from engine.words import counted

# Actions' keys are in lower case, so these cannot be mistaken for one.
LEGENDARY = "Legendary"
REACTION = "Reaction"
POOLS = {"legendary": LEGENDARY, "reaction": REACTION}
USUAL_LEGENDARY = 3
"""The legendary actions in a round, for a creature that has some and does not say how many."""


def legendary_left(who: Creature) -> int:
    return max(0, (who.legendary or USUAL_LEGENDARY) - who.used.get(LEGENDARY, 0))


def uses_left(who: Creature, action: NamedAction) -> int | None:
    """Count an action's own uses, or return None if it has no limit."""
    return max(0, action.limit - who.used.get(action.key, 0)) if action.limit else None


def why_spent(who: Creature, action: NamedAction) -> str:
    """Say why an action is not ready, or nothing if it is."""
    if uses_left(who, action) == 0:
        return f"{who.name}'s {action.name} is spent until {_comes_back(action)}."
    if action.kind == "reaction" and who.used.get(REACTION):
        return f"{who.name}'s reaction is spent until their next turn."
    if action.kind == "legendary" and legendary_left(who) < action.cost:
        left = counted(legendary_left(who), "legendary action")
        return f"{who.name} has {left} left until their next turn, and {action.name} takes {action.cost}."
    return ""


def is_ready(who: Creature, action: NamedAction) -> bool:
    return not why_spent(who, action)


def _comes_back(action: NamedAction) -> str:
    if action.recharge:
        return f"it recharges, on {action.recharge} or more"
    return "their next turn" if action.refill == "turn" else "they sleep"


def is_counted(action: NamedAction) -> bool:
    return bool(action.limit) or action.kind in POOLS


def spend(scene: GenericScene, who: Creature, action: NamedAction) -> str:
    """Take one use of an action, or refuse. Return what is left, in words for the log."""
    if not is_counted(action):
        return ""
    who = scene[who]
    reason = why_spent(who, action)
    scene.ctx.require(not reason, reason)
    used = dict(who.used)
    if action.limit:
        used[action.key] = min(action.limit, used.get(action.key, 0) + 1)
    if pool := POOLS.get(action.kind):
        used[pool] = used.get(pool, 0) + action.cost
    who = scene.change(who, used=used)
    if uses_left(who, action) == 0:
        return ", now spent"
    if action.limit:
        return f", {uses_left(who, action)} of {action.limit} left"
    return f", {legendary_left(who)} legendary left" if action.kind == "legendary" else ", as a reaction"


def give_back(scene: GenericScene, who: Creature, *keys: str) -> None:
    used = scene[who].used
    if any(key in used for key in keys):
        scene.change(who, used={key: count for key, count in used.items() if key not in keys})


def turn_began(scene: GenericScene, who: Creature) -> None:
    """Refill what comes back each turn, and roll to recharge. A turn that is resumed does neither again."""
    if who.refilled == scene.fight.round or not any(map(is_counted, who.actions)):
        return
    scene.change(who, refilled=scene.fight.round)
    give_back(scene, who, LEGENDARY, REACTION)
    for action in who.actions:
        if action.key in who.used and action.recharge:
            _roll_to_recharge(scene, who, action)
        elif action.refill == "turn":
            give_back(scene, who, action.key)


def _roll_to_recharge(scene: GenericScene, who: Creature, action: NamedAction) -> None:
    # A player who ends their turn must not be the one to give this die, or learn that it fell.
    with scene.ctx.dice.aside() if scene.ctx.seat else nullcontext():
        roll = scene.throw(who, "recharge", parse(f"d{RECHARGE_DIE}"))
    if roll.total >= action.recharge:
        give_back(scene, who, action.key)
        scene.say("recharged", who, roll=roll, name=action.name)
    else:
        scene.say("not recharged", who, roll=roll, name=action.name, needs=action.recharge)


def fight_ended(scene: GenericScene) -> None:
    """Give back all that a few more rounds would have."""
    for who in scene.table.roster():
        if who.used or who.refilled:
            quick = [action.key for action in who.actions if action.recharge or action.refill == "turn"]
            give_back(scene, scene.change(who, refilled=0), LEGENDARY, REACTION, *quick)


def wake(scene: GenericScene) -> None:
    scene.put(*(who.but(used={}) for who in scene.table.roster() if who.used))


def hints(scene: GenericScene) -> list[Offer]:
    """Offer the limited actions that are ready: those of whoever acts, and then others' answers to them."""
    table = scene.table
    actor = table.actor
    if actor is None:
        return []
    offers = []
    if not table.is_computer(actor):
        kinds = ("bonus",) if has_spent_action(table, actor) else ("action", "bonus")
        limited = [action for action in actor.actions if action.limit and action.kind in kinds]
        offers += [_offer(actor, action, "is ready") for action in limited if is_ready(actor, action)]
    others = [who for who in table.characters.values() if who.actions and who.opposes(actor)]
    for who in others:
        if who.hp > 0 and who.is_here and not table.is_computer(who):
            # The hint line has room for one, which should be a blow before a look around.
            for action in sorted(who.actions, key=lambda action: not action.damage):
                if action.kind in POOLS and is_ready(who, action):
                    is_legendary = action.kind == "legendary"
                    note = f"(legendary, {legendary_left(who)} left)" if is_legendary else "(reaction)"
                    offers.append(_offer(who, action, note))
    return offers


def _offer(who: Creature, action: NamedAction, note: str) -> Offer:
    title = f"{who.name}'s {action.name} {note}"
    if action.needs_target:
        return Offer(title, "attack", {"who": who.name, "with_": action.name}, ("target",))
    return Offer(title, "use", {"who": who.name, "action": action.name})
