"""The verbs of a fight."""

from collections.abc import Mapping
from typing import Annotated, Literal

from engine.core.commands.kinds import OneOf, YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.power import Power
from engine.core.context import Context
from engine.dice.expression import Expression
from engine.refusal import Illegal
from engine.tracker.arguments import Who, Whom
from engine.tracker.fight import missiles, turns
from engine.tracker.fight.initiative import InitiativeOrDice
from engine.tracker.fight.order import in_order, spot, turn_status
from engine.tracker.fight.stored import Fight
from engine.tracker.roster.verbs import fallen_foes
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time import effects

verb = SceneVerbs()


def _require_fight(scene: Scene) -> Fight:
    """Refuse the command if there is no fight, before anything else can be found wrong with it."""
    return scene.fight


def _require_turns(who: Combatant) -> None:
    if reason := who.why_no_turns():
        remedy = " Draw them in on a side first." if who.is_here else ""
        raise Illegal(f"{reason}.{remedy}")


def start_fight(scene: Scene) -> None:
    if scene.table.fight:
        raise Illegal("A fight is on already. Those you add join it.")
    if not turns.anyone_can_act(scene):
        raise Illegal("There is nobody here who can fight. Add someone first.")
    scene.say("fight")
    scene.game.fight.roll_initiative(scene, [who for who in scene.table.fighters() if who.init is None])
    turns.break_ties(scene, scene.table.fighters())
    fallen = fallen_foes(scene) if scene.table.needs_tactics() else []
    scene.alter(fight=Fight(round=1, fallen_before=tuple(foe.id for foe in fallen)))
    scene.game.fight.fight_began(scene)
    turns.advance(scene)


def offers(scene: Scene) -> list[Offer]:
    """List the commands that start a fight or move it on, as far as they would be accepted."""
    someone_can_act = turns.anyone_can_act(scene)
    if scene.table.fight is None:
        return [Offer("Start a fight", "fight")] if someone_can_act else []
    found = []
    if turns.can_go_on(scene):
        found.append(Offer("Next turn", "next"))
    if scene.table.actor:
        found.append(Offer("Delay", "delay"))
    found.append(Offer("End the fight", "end"))
    return found


@verb("Start a fight")
def fight(scene: Scene) -> None:
    """Start a fight, rolling initiative for those who have none."""
    start_fight(scene)


def _own_turn(table: GmTable, ctx: Context, arguments: Mapping[str, object]) -> None:
    # The refusal does not say whose turn it is, since they may be hidden.
    if ctx.seat is None or table.actor is None or not ctx.seat.holds(table.actor.id):
        raise Illegal("It is not your turn.")


@verb("Next turn", seats=Power(guard=_own_turn))
def next_(scene: Scene) -> None:
    """End this turn and start the next, skipping the defeated. A finished round adds 6 seconds."""
    _require_fight(scene)
    if not turns.can_go_on(scene):
        raise Illegal("Nobody can act. Heal or add someone, or end the fight.")
    turns.advance(scene)


@verb("End the fight")
def end(scene: Scene) -> None:
    """End the fight. Initiative is cleared, and effects' rounds become clock time."""
    scene.say("fight ends", round=scene.fight.round)
    effects.rounds_to_clock(scene)
    scene.alter(fight=None)
    scene.put(*(who.but(init=None) for who in scene.table.roster()))
    scene.game.fight.fight_ended(scene)
    missiles.remind_of_thrown(scene)


@verb("Initiative")
def init(
    scene: Scene,
    who: Whom,
    n: Annotated[Expression | float | None, InitiativeOrDice(), "Number or dice, or none"] = None,
    *,
    together: Annotated[bool, YesNo(), "One roll for all of them"] = False,
) -> None:
    """Type initiative, such as 12 or 12.5, or roll it. Anyone moved above this turn waits a round."""
    if all(character.side == "neutral" for character in who):
        _require_turns(who[0])
    who = [character for character in who if character.side != "neutral"]
    actor = scene.table.actor
    rollers = who[:1] if together else who
    if n is None:
        scene.game.fight.roll_initiative(scene, rollers)
    else:
        for roller in rollers:
            turns.give_initiative(scene, roller, n)
    if together:
        shared = scene[who[0]].init
        for follower in who[1:]:
            assert shared is not None
            turns.give_initiative(scene, follower, shared)
    turns.break_ties(scene, who)
    # The actor goes first, so that the others are placed against where the turn really is.
    for moved in sorted(who, key=lambda character: character is not actor):
        if moved.takes_turns:
            turns.fit_into_round(scene, moved, old_spot=spot(moved))


def _seat_beside(scene: Scene, who: Combatant, other: Combatant, before: bool) -> None:
    """Put someone next to another in the order, by joining their tie and dealing out its seats again."""
    tied = [rival for rival in in_order(scene.table) if rival.init == other.init and rival.id != who.id]
    place = [rival.id for rival in tied].index(other.id)
    tied.insert(place if before else place + 1, who)
    seats = sorted(character.seat for character in tied)
    for character, seat in zip(tied, seats, strict=True):
        scene.change(character, init=other.init, seat=seat)


@verb("Move in the order")
def move(
    scene: Scene,
    who: Who,
    way: Annotated[Literal["up", "down"], OneOf("way", ("up", "down")), "Up or down"],
) -> None:
    """Move someone up or down the order of turns. They take the initiative of the one they pass."""
    _require_fight(scene)
    _require_turns(who)
    order = in_order(scene.table)
    place = [character.id for character in order].index(who.id)
    upwards = way == "up"
    if upwards and place == 0:
        raise Illegal(f"{who.name} is first already.")
    if not upwards and place == len(order) - 1:
        raise Illegal(f"{who.name} is last already.")
    other = order[place - 1] if upwards else order[place + 1]
    _seat_beside(scene, who, other, before=upwards)
    turns.fit_into_round(scene, who, old_spot=spot(who))
    scene.say("moved", who, other, where="before" if upwards else "after")


@verb("Delay")
def delay(scene: Scene) -> None:
    """Put off the present turn. The character can take it with `act` at any time before their next."""
    current = _require_fight(scene)
    actor = scene.table.actor
    if actor is None:
        raise Illegal("Nobody is acting.")
    scene.alter(fight=current.but(turn=None).mark(actor.id, delayed=current.round))
    scene.say("delays", actor)
    turns.advance(scene)


@verb("Act now")
def act(scene: Scene, who: Who) -> None:
    """Take a turn now, ahead of whoever is acting. One who delayed stays there, if the game allows."""
    _require_fight(scene)
    _require_turns(who)
    status = turn_status(scene.table, who)
    if status == "acting":
        raise Illegal(f"{who.name} is acting already.")
    scene.ctx.require(status != "acted", f"{who.name} has acted this round.")
    scene.ctx.require(scene.game.fight.gets_turn(who), f"{who.name} cannot act.")
    if actor := scene.table.actor:
        if status == "delaying" and scene.game.fight.delay_moves:
            _seat_beside(scene, who, actor, before=True)
        scene.say("cuts in", who, actor)
    turns.take_turn(scene, who)
