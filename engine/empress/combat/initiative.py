"""The ways of ordering a round, who has acted in it, and what acting first is worth."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Term, Throw, flat_throw, total
from engine.core.commands.kinds import OneOf, Several
from engine.dice.expression import Expression, Pool
from engine.empress.character.derived import initiative
from engine.empress.combat import compulsions
from engine.empress.combat.content import Conduct
from engine.empress.content import TEAMS, Order, Rules
from engine.empress.health.abilities import require_able
from engine.empress.lasting import pace
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.refusal import Illegal
from engine.tracker.arguments import FIGHTING_SIDE
from engine.tracker.builds import by_build
from engine.tracker.fight import turns
from engine.tracker.fight.actions import has_spent_action, spend_action, warn_of_second_action
from engine.tracker.fight.order import spot, turn_status
from engine.tracker.fight.stored import as_initiative
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Combatant, Team

verb = SceneVerbs()

ORDERS: tuple[Order, ...] = ("individual", "fixed", "group", "simplified")

# The initiative values of the two sides in simplified order, where the higher goes first.
GOES_FIRST = 2
GOES_SECOND = 1

D6 = Pool(1, 6)

_SEATS_A_RANK = 10**7
"""More than any character's id, so that ids only break ties within a rank."""


def initiative_score(table: EmpressTable, who: Adventurer) -> int:
    return total(initiative(table.rules, who))


def by_sides(table: EmpressTable) -> bool:
    """Say whether each side acts as one."""
    return table.order in ("group", "simplified")


def _side_score(table: EmpressTable, side: Team) -> int:
    """Return a side's best score. In disarray it is the worst, or in simplified order the commonest."""
    members = table.present(side)
    able = [member for member in members if member.able]
    scores = [initiative_score(table, member) for member in able or members]
    if not scores:
        return 0
    if side not in table.disarray:
        return max(scores)
    if table.order != "simplified":
        return min(scores)
    counts = Counter(scores)
    commonest = [score for score, count in counts.items() if count == max(counts.values())]
    return min(commonest)


def assign_seats(scene: EmpressScene, combatants: Sequence[Combatant]) -> None:
    """Give each the seat that breaks ties of initiative: the higher score first, and then the party."""
    table = scene.table
    side_scores = {side: _side_score(table, side) for side in TEAMS} if by_sides(table) else {}
    moved = []
    for combatant in combatants:
        who = scene[combatant]
        _, _, new_seat = _own_standing(table.rules, who)
        if who.side in side_scores:
            new_seat = _seat_for(who, side_scores[who.side])
        if new_seat != who.seat:
            moved.append(who.but(seat=new_seat))
    if moved:
        scene.put(*moved)


@by_build
def _own_standing(rules: Rules, who: Adventurer) -> tuple[tuple[Term, ...], int, int]:
    """Return the terms of someone's own initiative, their score, and the seat that it earns."""
    terms = tuple(initiative(rules, who))
    return terms, total(terms), _seat_for(who, total(terms))


def _seat_for(who: Adventurer, score: int) -> int:
    rank = -2 * score
    if who.side == "foes":
        rank += 1
    return rank * _SEATS_A_RANK + int(who.id)


def roll_initiative(scene: EmpressScene, combatants: Sequence[Combatant]) -> None:
    if by_sides(scene.table):
        _roll_by_sides(scene, combatants)
    else:
        _roll_individually(scene, combatants)


def _roll_individually(scene: EmpressScene, combatants: Sequence[Combatant]) -> None:
    table = scene.table
    moved = []
    for combatant in combatants:
        who = scene[combatant]
        terms, value, seat = _own_standing(table.rules, who)
        if table.order != "fixed" and who.able:
            value = scene.throw(who, "initiative", D6, terms).total
        if value != who.init or seat != who.seat:
            moved.append(who.changed({"init": value, "seat": seat}))
    scene.put(*moved)
    if scene.ctx.unlogged:
        return
    in_order = sorted((scene[who] for who in combatants), key=spot)
    values = [f"{who.name}: {who.init}" for who in in_order if who.able]
    if values:
        scene.say("initiatives", rolls=", ".join(values))


def _roll_by_sides(scene: EmpressScene, combatants: Sequence[Combatant]) -> None:
    table = scene.table
    values = _settled_side_values(table, rolling={who.id for who in combatants})
    throws = {side: _roll_for_side(scene, side) for side in TEAMS if side not in values}
    values |= {side: throw.total for side, throw in throws.items()}
    if throws and table.order == "simplified":
        first = max(TEAMS, key=lambda side: (values[side], _side_score(table, side)))
        values = {side: GOES_FIRST if side == first else GOES_SECOND for side in TEAMS}

    for combatant in combatants:
        who = scene[combatant]
        scene.change(who, init=values.get(who.side, initiative_score(table, who)))
    assign_seats(scene, combatants)
    if throws:
        shown = [f"The {side}: {throw if throw.faces else throw.total}" for side, throw in throws.items()]
        scene.say("initiatives", rolls=", ".join(shown))


def _settled_side_values(table: EmpressTable, rolling: set[str]) -> dict[Team, float]:
    """Return the initiative of each side that needs no roll. Latecomers take their side's value."""
    values = {
        who.side: who.init for who in table.fighters() if who.id not in rolling and who.init is not None
    }
    if table.order != "simplified":
        return values
    if values:
        taken = next(iter(values.values()))
        left_over = GOES_SECOND if taken >= GOES_FIRST else GOES_FIRST
        return dict.fromkeys(TEAMS, left_over) | values
    if table.fight and table.fight.round > 1:
        return {"party": GOES_FIRST, "foes": GOES_SECOND}
    return {}


def _roll_for_side(scene: EmpressScene, side: Team) -> Throw:
    members = scene.table.present(side)
    purpose = f"the {side}'s initiative"
    bonus = [Term("Initiative", _side_score(scene.table, side))]
    if not members:
        return scene.throw(None, purpose, 0, bonus)
    return scene.throw(members[0], purpose, _side_die(scene.table, side), bonus)


def _side_die(table: EmpressTable, side: Team) -> Expression:
    if table.order == "simplified":
        return D6 if "side-die" in table.options else 0
    return Pool(1, 10) if side in table.disarray else Pool(1, 20)


def new_round(scene: EmpressScene) -> None:
    """Roll initiative anew. An action that was delayed and never taken lapses."""
    for key, place in scene.fight.places.items():
        if place.delayed:
            scene.alter(fight=scene.fight.mark(key, delayed=0))
    roll_initiative(scene, scene.table.fighters())


def why_settled(scene: EmpressScene) -> str:
    """Say why nothing can be added to a roll for this round's initiative. Empty if something can."""
    table = scene.table
    if not table.fight:
        return "There is no fight, and so no roll for initiative."
    if table.order not in ("individual", "group"):
        return f"In {table.order} order there is no roll for initiative to add to."
    for who in table.fighters():
        # The turns of those who cannot act are passed over, and count as taken.
        if has_spent_action(table, who) or (scene.game.fight.can_act(who) and has_acted(table, who)):
            return f"{who.name} has acted, so this round's initiative stands."
    return ""


def raise_initiative(scene: EmpressScene, who: Adventurer, bonus: Term) -> None:
    """Add to someone's roll for initiative, or to their side's, and give the turn to whoever now leads."""
    if settled := why_settled(scene):
        raise Illegal(settled)
    if who.init is None or not who.takes_turns:
        raise Illegal(f"{who.name} has rolled no initiative in this round.")
    for raised in scene.table.present(who.side) if by_sides(scene.table) else [who]:
        if isinstance(raised.init, float):
            turns.give_initiative(scene, raised, as_initiative(raised.init + bonus.value))
        else:
            turns.set_initiative(scene, raised, flat_throw(raised.init or 0, bonus))
    scene.alter(fight=scene.fight.but(turn=None, point=None))
    turns.advance(scene)


def initiative_edge(table: EmpressTable, who: Adventurer, target: Adventurer) -> Term:
    """Return the bonus or penalty to hit for being quicker or slower than a target who has yet to act."""
    if not table.fight or has_acted(table, target) or who.init is None or target.init is None:
        return Term("initiative", 0)
    lead: float
    if table.order == "simplified":
        lead = initiative_score(table, who) - initiative_score(table, target)
    else:
        lead = who.init - target.init
    if lead == 0:
        return Term("initiative", 0)
    return Term("initiative", table.rules.quicker if lead > 0 else table.rules.slower)


def has_acted(table: EmpressTable, who: Adventurer) -> bool:
    """Say whether someone has used their action, moved or had their turn, in this round of a fight."""
    fight = table.fight
    return fight is not None and fight.round in (who.spent, who.moved, fight.place(who.id).acted)


def require_fit_for(scene: EmpressScene, who: Adventurer, deed: Conduct) -> None:
    """Refuse a deed to someone who is helpless, and warn if their state of mind or a vow forbids it."""
    require_able(scene, who)
    for condition in scene.table.rules.helpless:
        if condition in who.effects:
            scene.ctx.require(False, f"{who.name} is {condition}.")
    compulsions.warn(scene, who, deed)


def take_action(scene: EmpressScene, who: Adventurer, deed: Conduct = "other") -> None:
    """Use someone's action, or refuse if they cannot act.

    One who was delaying, or whose side is up, has thereby had their turn.
    """
    require_fit_for(scene, who, deed)
    table = scene.table
    if not table.fight:
        return
    if scene[who].lasting and pace.takes_extra_action(scene, who):
        return
    warn_of_second_action(scene, scene[who])
    who = spend_action(scene, who)
    if table.fight.turn == who.id:
        return
    turn_state = turn_status(table, who)
    if turn_state == "delaying" or (turn_state == "due" and _side_is_up(table, who)):
        turns.use_up_turn(scene, who)


def _side_is_up(table: EmpressTable, who: Adventurer) -> bool:
    return by_sides(table) and table.actor is not None and table.actor.side == who.side


@verb("How initiative works", rule="E48, E49, E50", name="order")
def order_(
    scene: EmpressScene,
    way: Annotated[Order, OneOf("way", ORDERS), "Way"],
    *,
    disarray: Annotated[list[Team] | None, Several(FIGHTING_SIDE), "Sides in disarray"] = None,
) -> None:
    """Set how initiative works: a d6 each, scores alone, a roll per side, or party first after round 1."""
    scene.alter(order=way, disarray=tuple(disarray or ()))
    table = scene.table
    if not by_sides(table):
        scene.ctx.unused("disarray", because="in this order everyone has an initiative of their own")
    round_begun = any(who.able and has_acted(table, who) for who in table.fighters())
    scene.say("order", order=way, start="the next round" if round_begun else "now on")
    if table.fight and not round_begun:
        scene.alter(fight=table.fight.but(turn=None, point=None))
        roll_initiative(scene, table.fighters())
        turns.advance(scene)
