"""Who is with the party, and who waits at a place that it has left."""

from collections.abc import Collection, Mapping

from engine.tracker.fight.order import spot
from engine.tracker.roster.verbs import join_fight
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant

ELSEWHERE = "Elsewhere"
"""Where someone waits if no place is known."""


def leave_behind(scene: Scene, who: Combatant, place: str) -> None:
    """Take someone off the board and out of any fight, to wait at a place."""
    # This is said first, since players are told nothing of those who are away.
    scene.say("stays", who, place=place)
    _put_at(scene, who, place)


def _put_at(scene: Scene, who: Combatant, place: str) -> None:
    if scene.table.fight and who.takes_turns:
        scene.alter(fight=scene.fight.mark(who.id, left=spot(who)))
    scene.change(who, waits_at=place, travels=False, init=None)


def bring_here(scene: Scene, waiting: list[Combatant]) -> None:
    """Put those who were away back on the board, and into any fight that is theirs."""
    back = [scene.change(who, waits_at="") for who in waiting]
    for who in back:
        scene.say("is here", who)
    join_fight(scene, back)


def _is_fallen_foe(scene: Scene, who: Combatant) -> bool:
    return who.side == "foes" and scene.game.health.is_down(who)


def party_moves(scene: Scene, left: str, reached: str) -> None:
    """Leave at one place those who do not come along, and meet those who wait at the next.

    Foes who are still fighting give chase. If the party has `left` no place, everyone comes along.
    """
    waiting = [who for who in scene.table.roster() if who.waits_at == reached]
    if left and left != reached:
        chasers = _chasers(scene)
        for who in scene.table.roster():
            comes_along = who.side == "party" or who.travels or who.id in chasers
            if comes_along or who.waits_at:
                continue
            if _is_fallen_foe(scene, who):
                _put_at(scene, who, left)
            else:
                leave_behind(scene, who, left)
        if chasers:
            scene.ctx.remark("The fight goes on, so its foes give chase. End it first to leave them behind.")
    # The fallen come and go without a word, which would be a line for each body at every door.
    fallen = [scene.change(who, waits_at="") for who in waiting if _is_fallen_foe(scene, who)]
    bring_here(scene, [who for who in waiting if not _is_fallen_foe(scene, who)])
    join_fight(scene, fallen)


def _chasers(scene: Scene) -> set[str]:
    if scene.table.fight is None:
        return set()
    return {foe.id for foe in scene.table.present("foes") if not scene.game.health.is_down(foe)}


def follow_renaming(scene: Scene, new_names: Mapping[str, str], places: Collection[str]) -> None:
    """Keep everyone at their place through an edit to the adventure, which now has these `places`."""
    for who in scene.table.roster():
        if who.waits_at in new_names:
            scene.change(who, waits_at=new_names[who.waits_at])
        elif who.waits_at and who.waits_at in places:
            # Their place is gone, and its heading has passed to another.
            scene.change(who, waits_at=ELSEWHERE)
