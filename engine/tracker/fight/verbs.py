"""The verbs of a fight."""

from typing import Annotated, Literal

from engine.core.commands.kinds import DiceExpression, OneOf, YesNo
from engine.core.commands.offer import Offer
from engine.dice.expression import Expression
from engine.refusal import Illegal
from engine.tracker.arguments import Who, Whom
from engine.tracker.fight import turns
from engine.tracker.fight.initiative import set_initiative
from engine.tracker.fight.order import in_order, spot, standing
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, Fight
from engine.tracker.time import effects

verb = SceneVerbs()


def start_fight(scene: Scene) -> None:
    if scene.table.fight:
        raise Illegal("A fight is on already. Those you add join it.")
    if not turns.anyone_can_act(scene):
        raise Illegal("There is nobody here who can fight. Add someone first.")
    scene.say("fight")
    scene.game.fight.roll_initiative(scene, [one for one in scene.table.present() if one.init is None])
    scene.alter(fight=Fight(round=1))
    scene.game.fight.fight_began(scene)
    turns.advance(scene)


def offers(scene: Scene) -> list[Offer]:
    """List the commands that start a fight or move it on, as far as they would be accepted."""
    someone_can_act = turns.anyone_can_act(scene)
    if scene.table.fight is None:
        return [Offer("Start a fight", "fight")] if someone_can_act else []
    found = []
    if someone_can_act:
        found.append(Offer("Next turn", "next"))
    if scene.table.actor:
        found.append(Offer("Delay", "delay"))
    found.append(Offer("End the fight", "end"))
    return found


@verb("Start a fight")
def fight(scene: Scene) -> None:
    """Start a fight, rolling initiative for those who have none."""
    start_fight(scene)


@verb("Next turn")
def next_(scene: Scene) -> None:
    """End this turn and start the next, skipping the defeated. A finished round adds 6 seconds."""
    if scene.fight and not turns.anyone_can_act(scene):
        raise Illegal("Nobody can act. Heal or add someone, or end the fight.")
    turns.advance(scene)


@verb("End the fight")
def end(scene: Scene) -> None:
    """End the fight. Initiative is cleared, and effects' rounds become clock time."""
    scene.say("fight ends", round=scene.fight.round)
    effects.rounds_to_clock(scene)
    scene.alter(fight=None)
    scene.table = scene.table.put(*(one.but(init=None) for one in scene.table.roster()))
    scene.game.fight.fight_ended(scene)


@verb("Initiative")
def init(
    scene: Scene,
    who: Whom,
    n: Annotated[Expression | None, DiceExpression(), "Number or dice, or none"] = None,
    *,
    together: Annotated[bool, YesNo(), "One roll for all of them"] = False,
) -> None:
    """Type or roll initiative. Anyone moved above the present turn waits for the next round."""
    table = scene.table
    rollers = who[:1] if together else who
    if n is None:
        scene.game.fight.roll_initiative(scene, rollers)
    else:
        for one in rollers:
            set_initiative(scene, one, scene.throw(one, "initiative", n))
    for one in who[len(rollers) :]:
        set_initiative(scene, one, scene.throw(one, "initiative", scene[who[0]].init))
    # The one acting first, so that the others are placed against where the turn really is.
    for one in sorted(who, key=lambda one: one is not table.actor):
        if not one.sitting_out:
            turns.placed(scene, one, spot(one))


def _seat_beside(scene: Scene, who: Combatant, other: Combatant, before: bool) -> None:
    """Takes the other's initiative, and deals the seats of all who have it out again."""
    tied = [one for one in in_order(scene.table) if one.init == other.init and one.id != who.id]
    tied.insert([one.id for one in tied].index(other.id) + (not before), who)
    for one, seat in zip(tied, sorted(one.seat for one in tied), strict=True):
        scene.change(one, init=other.init, seat=seat)


@verb("Move in the order")
def move(
    scene: Scene,
    who: Who,
    way: Annotated[Literal["up", "down"], OneOf("way", ("up", "down")), "Up or down"],
) -> None:
    """Change places with the next in the order, taking their initiative. The order of a tie lasts."""
    table = scene.table
    order = [one.id for one in in_order(table)]
    if scene.fight and who.id not in order:
        raise Illegal(f"{who.name} is sitting out.")
    place = order.index(who.id) + (1 if way == "down" else -1)
    if not 0 <= place < len(order):
        raise Illegal(f"{who.name} is {'last' if way == 'down' else 'first'} already.")
    other = table.characters[order[place]]
    _seat_beside(scene, who, other, before=way == "up")
    turns.placed(scene, who, spot(who))
    scene.say("moved", who, other, where="before" if way == "up" else "after")


@verb("Delay")
def delay(scene: Scene) -> None:
    """The one acting holds their turn, to take it with `act` before it lapses."""
    table = scene.table
    if not (scene.fight.turn and table.actor):
        raise Illegal("Nobody is acting.")
    scene.alter(fight=scene.fight.but(turn=None).mark(table.actor.id, delayed=scene.fight.round))
    scene.say("delays", table.actor)
    turns.advance(scene)


@verb("Act now")
def act(scene: Scene, who: Who) -> None:
    """Take a turn now, ahead of whoever is acting. One who delayed stays there, if the game allows."""
    table = scene.table
    state = standing(table, who)
    actor = table.actor
    if scene.fight.turn == who.id or who.sitting_out:
        raise Illegal(f"{who.name} is {'sitting out' if who.sitting_out else 'acting already'}.")
    scene.ctx.require(state != "acted", f"{who.name} has acted this round.")
    scene.ctx.require(scene.game.fight.can_act(who), f"{who.name} cannot act.")
    if state == "delaying" and actor and scene.game.fight.delay_moves:
        _seat_beside(scene, who, actor, before=True)
    if actor:
        scene.say("cuts in", who, actor)
    turns.take_turn(scene, who)
