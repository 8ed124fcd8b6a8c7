"""Moving the turn on. It belongs to a character, never to a place in the list."""

from engine.tracker.fight.order import Spot, is_due, present_spot, slots, spot
from engine.tracker.roster.belongings import in_words, things_of
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant
from engine.tracker.time import clock, effects
from engine.tracker.time.durations import ROUND
from engine.words import listed


def anyone_can_act(scene: Scene) -> bool:
    return any(
        not one.sitting_out and scene.game.fight.can_act(one) for one in scene.table.characters.values()
    )


def advance(scene: Scene) -> None:
    if turn := scene.fight.turn:
        scene.alter(fight=scene.fight.but(turn=None))
        finish(scene, turn)
    if scene.fight.point:
        scene.alter(fight=scene.fight.but(point=None))
    while anyone_can_act(scene):
        for slot in slots(scene.table, scene.fight):
            if not is_due(scene.fight, slot):
                continue
            _open(scene, slot)
            who = scene.table.characters.get(slot)
            if who and not who.sitting_out and scene.game.fight.can_act(who):
                begin(scene, who)
                return
            finish(scene, slot)
        _next_round(scene)
    scene.say("nobody")


def _open(scene: Scene, slot: str) -> None:
    """Once a round, however often the turn is put off and taken up."""
    fight = scene.fight
    if fight.place(slot).began != fight.round:
        scene.alter(fight=fight.mark(slot, began=fight.round, delayed=0))
        effects.cue_reached(scene, slot, "start")


def begin(scene: Scene, who: Combatant) -> None:
    _open(scene, who.id)
    if who in scene:
        scene.alter(fight=scene.fight.but(turn=who.id).mark(who.id, delayed=0, waited=0))
        scene.say("turn", who)


def finish(scene: Scene, slot: str) -> None:
    scene.alter(fight=scene.fight.mark(slot, acted=scene.fight.round))
    effects.cue_reached(scene, slot, "end")


def _next_round(scene: Scene) -> None:
    scene.game.fight.round_ended(scene)
    clock.run(scene, ROUND, waiting=False)
    scene.alter(fight=scene.fight.but(round=scene.fight.round + 1))
    scene.say("round", round=scene.fight.round)
    scene.game.fight.round_began(scene)


def use_up(scene: Scene, who: Combatant) -> None:
    """They have had their turn, in the middle of someone else's."""
    _open(scene, who.id)
    scene.alter(fight=scene.fight.mark(who.id, delayed=0))
    finish(scene, who.id)


def take_turn(scene: Scene, who: Combatant) -> None:
    """Out of order. Whoever was acting gets their turn back afterwards."""
    scene.alter(fight=scene.fight.but(point=present_spot(scene.table), turn=None))
    begin(scene, who)


def placed(scene: Scene, who: Combatant, was: Spot | None = None) -> None:
    """After a change of spot in a fight: above the present turn, they wait for the next round."""
    if not (fight := scene.table.fight):
        return
    if fight.turn == who.id:
        scene.alter(fight=fight.but(point=fight.point or was))
        return
    here = present_spot(scene.table)
    above = here is not None and spot(scene[who]) < here and fight.place(who.id).began != fight.round
    scene.alter(fight=fight.mark(who.id, waited=fight.round if above else 0, left=None))
    effects.follow(scene, who)


def depart(scene: Scene, leaving: list[Combatant], for_good: bool) -> None:
    """The turn stays put until `fill_vacancy`, so that it never lands on one of those leaving."""
    for who in leaving:
        if scene.table.fight and not who.sitting_out:
            scene.alter(fight=scene.fight.mark(who.id, left=spot(scene[who])))
        if for_good:
            scene.table = scene.table.without(who)
            scene.alter(unseen=scene.table.unseen + (who.id,) * who.hidden)
            loot = listed(in_words(thing) for thing in things_of(who) if thing.count)
            scene.say("leaves", who, loot=f", with {loot}" * bool(loot))
        else:
            scene.change(who, sitting_out=True)
            scene.say("sits out", who)


def fill_vacancy(scene: Scene) -> None:
    """If the one acting has just left, the next one's turn starts."""
    fight, actor = scene.table.fight, scene.table.actor
    if fight and fight.turn and (actor is None or actor.sitting_out):
        advance(scene)
