"""The verbs of a fight."""

from typing import Annotated, Any, Literal

from engine.core.commands.kinds import DiceExpression, OneOf, YesNo
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.dice.expression import Expression
from engine.refusal import Illegal
from engine.tracker.arguments import Who, Whom
from engine.tracker.fight import turns
from engine.tracker.fight.initiative import set_initiative
from engine.tracker.fight.order import in_order, spot, standing
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable, Combatant, Fight
from engine.tracker.time import effects

verb = Verbs()


def start_fight(scene: Scene[Any]) -> None:
    if scene.table.fight:
        raise Illegal("A fight is on already. Those you add join it.")
    if not turns.anyone_can_act(scene):
        raise Illegal("There is nobody here who can fight. Add someone first.")
    scene.say("fight")
    scene.game.roll_initiative(scene, [one for one in scene.table.present() if one.init is None])
    scene.alter(fight=Fight(round=1))
    scene.game.fight_began(scene)
    turns.advance(scene)


@verb("Start a fight")
def fight(table: AnyTable, ctx: Context) -> Done:
    """Start a fight, rolling initiative for those who have none."""
    scene = Scene(table, ctx)
    start_fight(scene)
    return scene.done


@verb("Next turn")
def next_(table: AnyTable, ctx: Context) -> Done:
    """End this turn and start the next, skipping the defeated. A finished round adds 6 seconds."""
    scene = Scene(table, ctx)
    if scene.fight and not turns.anyone_can_act(scene):
        raise Illegal("Nobody can act. Heal or add someone, or end the fight.")
    turns.advance(scene)
    return scene.done


@verb("End the fight")
def end(table: AnyTable, ctx: Context) -> Done:
    """End the fight. Initiative is cleared, and effects' rounds become clock time."""
    scene = Scene(table, ctx)
    scene.say("fight ends", round=scene.fight.round)
    effects.rounds_to_clock(scene)
    scene.alter(fight=None)
    scene.table = scene.table.put(*(one.but(init=None) for one in scene.table.roster()))
    scene.game.fight_ended(scene)
    return scene.done


@verb("Initiative")
def init(
    table: AnyTable,
    ctx: Context,
    who: Whom,
    n: Annotated[Expression | None, DiceExpression(), "Number or dice, or none"] = None,
    *,
    together: Annotated[bool, YesNo(), "One roll for all of them"] = False,
) -> Done:
    """Type or roll initiative. Anyone moved above the present turn waits for the next round."""
    scene = Scene(table, ctx)
    rollers = who[:1] if together else who
    if n is None:
        scene.game.roll_initiative(scene, rollers)
    else:
        for one in rollers:
            set_initiative(scene, one, scene.throw(one, "initiative", n))
    for one in who[len(rollers) :]:
        set_initiative(scene, one, scene.throw(one, "initiative", scene[who[0]].init))
    # The one acting first, so that the others are placed against where the turn really is.
    for one in sorted(who, key=lambda one: one is not table.actor):
        if not one.sitting_out:
            turns.placed(scene, one, spot(one))
    return scene.done


def _seat_beside(scene: Scene[Any], who: Combatant, other: Combatant, before: bool) -> None:
    """Takes the other's initiative, and deals the seats of all who have it out again."""
    tied = [one for one in in_order(scene.table) if one.init == other.init and one.id != who.id]
    tied.insert([one.id for one in tied].index(other.id) + (not before), who)
    for one, seat in zip(tied, sorted(one.seat for one in tied), strict=True):
        scene.change(one, init=other.init, seat=seat)


@verb("Move in the order")
def move(
    table: AnyTable,
    ctx: Context,
    who: Who,
    way: Annotated[Literal["up", "down"], OneOf("way", ("up", "down")), "Up or down"],
) -> Done:
    """Change places with the next in the order, taking their initiative. The order of a tie lasts."""
    scene = Scene(table, ctx)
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
    return scene.done


@verb("Delay")
def delay(table: AnyTable, ctx: Context) -> Done:
    """The one acting holds their turn, to take it with `act` before it lapses."""
    scene = Scene(table, ctx)
    if not (scene.fight.turn and table.actor):
        raise Illegal("Nobody is acting.")
    scene.alter(fight=scene.fight.but(turn=None).mark(table.actor.id, delayed=scene.fight.round))
    scene.say("delays", table.actor)
    turns.advance(scene)
    return scene.done


@verb("Act now")
def act(table: AnyTable, ctx: Context, who: Who) -> Done:
    """Take a turn now, ahead of whoever is acting. One who delayed stays there, if the game allows."""
    scene, state, actor = Scene(table, ctx), standing(table, who), table.actor
    if scene.fight.turn == who.id or who.sitting_out:
        raise Illegal(f"{who.name} is {'sitting out' if who.sitting_out else 'acting already'}.")
    ctx.require(state != "acted", f"{who.name} has acted this round.")
    ctx.require(scene.game.can_act(who), f"{who.name} cannot act.")
    if state == "delaying" and actor and scene.game.delay_moves:
        _seat_beside(scene, who, actor, before=True)
    if actor:
        scene.say("cuts in", who, actor)
    turns.take_turn(scene, who)
    return scene.done
