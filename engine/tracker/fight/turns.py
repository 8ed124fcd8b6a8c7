"""Moving the turn on. It belongs to a character, never to a place in the list.

A `slot` is the id of someone in the order, who may have left the table since the fight began.
"""

from collections.abc import Sequence

from engine.core.check import Throw
from engine.dice.expression import Expression
from engine.tracker.fight.order import current_spot, has_begun, is_due, slots, spot
from engine.tracker.fight.stored import Fight, Initiative, Spot
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.time import clock, effects
from engine.tracker.time.durations import ROUND
from engine.words import listed


def anyone_can_act(scene: Scene) -> bool:
    can_act = scene.game.fight.can_act
    for who in scene.table.characters.values():  # noqa: SIM110  Each turn asks, and `any` is slower.
        if can_act(who) and who.takes_turns:
            return True
    return False


def can_go_on(scene: Scene) -> bool:
    """Say whether anyone can act, or may once the effects that cost them their turns have run down."""
    if anyone_can_act(scene):
        return True
    hooks = scene.game.fight
    return any(hooks.gets_turn(who) or hooks.only_loses_turns(who) for who in scene.table.fighters())


def advance(scene: Scene) -> None:
    """End the current turn and begin that of the next who can act, in a new round if need be."""
    fight = scene.fight
    first_round = fight.round
    if fight.turn:
        scene.table = scene.table.but(fight=fight.with_turn_taken(fight.turn).but(turn=None))
        effects.cue_reached(scene, fight.turn, "end")
    if fight.point:
        scene.alter(fight=scene.fight.but(point=None))
    while can_go_on(scene):
        if _begin_next_in_round(scene):
            return
        if scene.fight.round > first_round and not anyone_can_act(scene):
            # While everyone loses their turns, each command passes one round.
            break
        _next_round(scene)
    scene.say("nobody")


def _begin_next_in_round(scene: Scene) -> bool:
    """Pass over the turns of those who get none, begin the next, and say whether the round had one left."""
    fight = scene.fight
    for slot in slots(scene.table, fight, only_to_come=True):
        if not is_due(fight, slot):
            continue
        _reach(scene, fight, slot)
        who = scene.table.characters.get(slot)
        if who and who.takes_turns and scene.game.fight.gets_turn(who):
            _begin(scene, who)
            return True
        finish_turn(scene, slot)
        fight = scene.fight
    return False


def _reach(scene: Scene, fight: Fight, slot: str) -> None:
    """End the effects that last until this turn starts: once a round, however often it is put off."""
    if not has_begun(fight, slot):
        scene.table = scene.table.but(fight=fight.with_turn_reached(slot))
        effects.cue_reached(scene, slot, "start")


def _begin(scene: Scene, who: Combatant) -> None:
    fight = scene.fight
    place = fight.places[who.id]
    if place.delayed or place.waited:
        fight = fight.mark(who.id, delayed=0, waited=0)
    scene.table = scene.table.but(fight=fight.but(turn=who.id))
    scene.say("turn", who)
    scene.game.fight.turn_began(scene, scene[who])


def finish_turn(scene: Scene, slot: str) -> None:
    """Record that a turn has been taken, and end the effects that lasted through it."""
    scene.table = scene.table.but(fight=scene.fight.with_turn_taken(slot))
    effects.cue_reached(scene, slot, "end")


def _next_round(scene: Scene) -> None:
    scene.game.fight.round_ended(scene)
    clock.run(scene, ROUND, waiting=False)
    scene.alter(fight=scene.fight.but(round=scene.fight.round + 1))
    scene.say("round", round=scene.fight.round)
    scene.game.fight.round_began(scene)


def use_up_turn(scene: Scene, who: Combatant) -> None:
    """Count someone's turn as taken, in the middle of someone else's."""
    _reach(scene, scene.fight, who.id)
    scene.alter(fight=scene.fight.mark(who.id, delayed=0))
    finish_turn(scene, who.id)


def take_turn(scene: Scene, who: Combatant) -> None:
    """Begin someone's turn out of order. Whoever was acting gets their turn back afterwards."""
    scene.alter(fight=scene.fight.but(point=current_spot(scene.table), turn=None))
    _reach(scene, scene.fight, who.id)
    # An effect that has just ended may have taken them off the table.
    if who in scene:
        _begin(scene, who)


def fit_into_round(scene: Scene, who: Combatant, old_spot: Spot | None = None) -> None:
    """Settle when someone with a new spot acts. Above the current turn, they wait for the next round."""
    fight = scene.table.fight
    if fight is None:
        return
    if fight.turn == who.id:
        scene.alter(fight=fight.but(point=fight.point or old_spot))
        return
    here = current_spot(scene.table)
    must_wait = here is not None and spot(scene[who]) < here and not has_begun(fight, who.id)
    scene.alter(fight=fight.mark(who.id, waited=fight.round if must_wait else 0, left=None))
    effects.follow_anchor(scene, who)


def depart(scene: Scene, leaving: list[Combatant], for_good: bool) -> None:
    """Take characters off the table, or only have them sit out.

    The turn stays put until `fill_vacancy`, so that it never lands on another of those leaving.
    """
    for who in leaving:
        if scene.table.fight and who.takes_turns:
            scene.alter(fight=scene.fight.mark(who.id, left=spot(scene[who])))
        if for_good:
            _remove(scene, who)
        else:
            scene.change(who, sitting_out=True)
            scene.say("sits out", who)


def _remove(scene: Scene, who: Combatant) -> None:
    scene.table = scene.table.without(who)
    if who.hidden:
        scene.alter(unseen=(*scene.table.unseen, who.id))
    if scene.table.solo and scene.table.adventure is None and who.side == "party":
        # The party is still gathering, and sets out without them.
        scene.say("stays", who, place="at home")
        return
    loot = listed(belongings.describe_thing(thing) for thing in belongings.things_of(who) if thing.count)
    scene.say("leaves", who, loot=f", with {loot}" if loot else "")


def fill_vacancy(scene: Scene) -> None:
    """Begin the next turn if the character who was acting has just left."""
    fight = scene.table.fight
    actor = scene.table.actor
    if fight and fight.turn and (actor is None or not actor.takes_turns):
        advance(scene)


def set_initiative(scene: Scene, who: Combatant, roll: Throw) -> None:
    scene.change(who, init=roll.total)
    scene.say("initiative", who, roll=roll)


def give_initiative(scene: Scene, who: Combatant, number: Expression | float) -> None:
    """Set someone's initiative to a number, which may have decimals, or to a roll of some dice."""
    if isinstance(number, float):
        scene.change(who, init=number)
        scene.say("decimal initiative", who, number=str(number))
    else:
        set_initiative(scene, who, scene.throw(who, "initiative", number))


def break_ties(scene: Scene, placed: Sequence[Combatant]) -> None:
    """Seat those who have just got their initiative within any tie, if the game has a rule for ties.

    The others of a tie keep their order, which the GM may have chosen.
    """
    if not scene.game.fight.breaks_ties(scene):
        return
    rank = scene.game.fight.rank_in_tie
    placed_ids = {who.id for who in placed}
    ties: dict[Initiative, list[Combatant]] = {}
    for who in sorted(scene.table.fighters(), key=spot):
        if who.init is not None:
            ties.setdefault(who.init, []).append(who)
    for tied in ties.values():
        order = [who for who in tied if who.id not in placed_ids]
        for newcomer in sorted(tied, key=rank, reverse=True):
            if newcomer.id in placed_ids:
                slower = (place for place, other in enumerate(order) if rank(other) < rank(newcomer))
                order.insert(next(slower, len(order)), newcomer)
        scene.put(*(who.but(seat=holder.seat) for who, holder in zip(order, tied, strict=True)))
