"""What acting uses up: the turn in this round, a once-a-fight talent, and the day's rest."""

from engine.tracker.fight import turns
from engine.tracker.fight.actions import has_spent_action, spend_action, warn_of_second_action
from engine.tracker.fight.order import turn_status
from engine.wrm.content import Perk
from engine.wrm.state import Hero, WrmContext, WrmScene, day_at


def take_action(scene: WrmScene, who: Hero, *, is_part: bool = False) -> None:
    """Note that someone acts in this round. A side goes in any order, so they may take over the turn.

    What `is_part` of an action, such as one claw of two, may follow another part without a warning.
    """
    if not is_part:
        warn_of_second_action(scene, scene[who])
    actor = scene.table.actor
    if actor is None:
        return
    goes_with_actor = actor.id != who.id and actor.side == who.side and actor.init == who.init
    if goes_with_actor and turn_status(scene.table, who) == "due":
        if has_spent_action(scene.table, actor):
            turns.finish_turn(scene, actor.id)
        turns.take_turn(scene, who)
    # The change of turn may have ended a summons.
    if who in scene:
        spend_action(scene, who)


def has_unused_perk(who: Hero, perk: Perk) -> bool:
    """Say whether someone has a once-a-fight perk, and has yet to use it."""
    return bool(who.perk(perk)) and perk not in who.used


def require_unused_perk(ctx: WrmContext, who: Hero, perk: Perk, feat: str) -> None:
    """Refuse a once-a-fight `feat` to anyone who lacks its perk, or has used it."""
    ctx.require(who.perk(perk), f"{who.name} has no talent for {feat}.")
    ctx.require(perk not in who.used, f"{who.name} has used {feat} in this fight already.")


def use_perk(scene: WrmScene, who: Hero, perk: Perk) -> None:
    scene.change(who, used=(*who.used, perk))


def refresh_everyone(scene: WrmScene) -> None:
    """Ready once-a-fight talents and load all weapons, as a fight or a scene begins or ends."""
    for who in scene.table.present():
        if who.used or who.spent or who.build.has_unloaded:
            loaded = {key: item.but(unloaded=0) if item.unloaded else item for key, item in who.items.items()}
            scene.change(who, used=(), spent=0, items=loaded)


def mark_active(scene: WrmScene, who: Hero) -> None:
    """Note that today is no day of rest for someone."""
    today = day_at(scene.table.clock)
    if scene[who].exerted != today:
        scene.change(who, exerted=today)


def mark_everyone_active(scene: WrmScene) -> None:
    today = day_at(scene.table.clock)
    scene.put(*[who.changed({"exerted": today}) for who in scene.table.present() if who.exerted != today])
