"""The three ways of ordering a round, and what acting first is worth."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from engine.core.check import Term, total
from engine.core.commands.kinds import OneOf, Several
from engine.dice.expression import Pool
from engine.empress.character.derived import initiative
from engine.empress.content import TEAMS, Order
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.arguments import SIDE
from engine.tracker.fight import turns
from engine.tracker.fight.order import spot, standing
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Combatant, Team

verb = SceneVerbs()

ORDERS: tuple[Order, ...] = ("individual", "fixed", "group", "simplified")
_SEATS = 10**7
FIRST, SECOND = 2, 1


def score(table: EmpressTable, who: Adventurer) -> int:
    return total(initiative(table.rules, who))


def by_sides(table: EmpressTable) -> bool:
    return table.order in ("group", "simplified")


def _side_score(table: EmpressTable, side: Team) -> int:
    members = table.present(side)
    scores = Counter(score(table, one) for one in [one for one in members if one.able] or members)
    if side not in table.disarray:
        return max(scores, default=0)
    return min(scores, key=lambda one: (-scores[one] * (table.order == "simplified"), one), default=0)


def seat(scene: EmpressScene, who: Sequence[Combatant]) -> None:
    """A tie goes to the higher score, and then to the party."""
    table = scene.table
    sides = {side: _side_score(table, side) for side in TEAMS} if by_sides(table) else {}
    moved = []
    for one in map(scene.__getitem__, who):
        place = (-2 * sides.get(one.side, score(table, one)) + (one.side == "foes")) * _SEATS + int(one.id)
        if place != one.seat:
            moved.append(one.but(seat=place))
    scene.table = table.put(*moved)


def roll_initiative(scene: EmpressScene, who: Sequence[Combatant]) -> None:
    table, rolls = scene.table, list[str]()
    sides = _sides(scene, {one.id for one in who}, rolls) if by_sides(table) else {}

    def value(one: Adventurer) -> int:
        if sides or table.order == "fixed" or not one.able:
            return sides.get(one.side, score(table, one))
        return scene.throw(one, "initiative", Pool(1, 6), initiative(table.rules, one)).total

    scene.table = table.put(*(scene[one].but(init=value(scene[one])) for one in who))
    seat(scene, who)
    if not (sides or scene.ctx.unlogged):
        rolls = [
            f"{one.name}: {one.init}" for one in sorted(map(scene.__getitem__, who), key=spot) if one.able
        ]
    if rolls:
        scene.say("initiatives", rolls=", ".join(rolls))


def _sides(scene: EmpressScene, rolling: set[str], rolls: list[str]) -> dict[Team, int]:
    """Latecomers take the value that their side has."""
    table = scene.table
    values = {one.side: one.init for one in table.present() if one.id not in rolling and one.init is not None}
    if table.order == "simplified" and values:
        side, value = next(iter(values.items()))
        return dict.fromkeys(TEAMS, SECOND if value >= FIRST else FIRST) | {side: value} | values
    if table.order == "simplified" and table.fight and table.fight.round > 1:
        return {"party": FIRST, "foes": SECOND}
    for side in (side for side in TEAMS if side not in values):
        die = (
            6 * ("side-die" in table.options)
            if table.order == "simplified"
            else 10
            if side in table.disarray
            else 20
        )
        members, bonus = table.present(side), Term("Initiative", _side_score(table, side))
        roll = scene.throw(
            members[0] if members else None,
            f"the {side}'s initiative",
            Pool(1, die) if die and members else 0,
            [bonus],
        )
        values[side] = roll.total
        rolls.append(f"The {side}: {roll if roll.faces else roll.total}")
    if table.order == "group":
        return values
    first = max(TEAMS, key=lambda side: (values[side], _side_score(table, side)))
    return dict.fromkeys(TEAMS, SECOND) | {first: FIRST}


def new_round(scene: EmpressScene) -> None:
    """An action that was held and never taken lapses."""
    for key, place in scene.fight.places.items():
        if place.delayed:
            scene.alter(fight=scene.fight.mark(key, delayed=0))
    roll_initiative(scene, scene.table.present())


def has_acted(table: EmpressTable, who: Adventurer) -> bool:
    return table.fight is not None and table.fight.round in (who.spent, table.fight.place(who.id).acted)


def edge(table: EmpressTable, who: Adventurer, target: Adventurer) -> Term:
    if not table.fight or has_acted(table, target) or who.init is None or target.init is None:
        return Term("initiative", 0)
    lead = score(table, who) - score(table, target) if table.order == "simplified" else who.init - target.init
    return Term("initiative", table.rules.quicker if lead > 0 else table.rules.slower if lead < 0 else 0)


def take_action(scene: EmpressScene, who: Adventurer) -> None:
    """One who was delaying, or whose side is up, has thereby had their turn."""
    require_able(scene, who)
    table = scene.table
    for name in table.rules.helpless:
        scene.ctx.require(name not in who.effects, f"{who.name} is {name}.")
    if table.fight:
        state, actor = standing(table, scene.change(who, spent=table.fight.round)), table.actor
        if state == "delaying" or (state == "due" and by_sides(table) and actor and actor.side == who.side):
            turns.use_up(scene, who)


@verb("How initiative works", rule="E48, E49, E50", name="order")
def order_(
    scene: EmpressScene,
    way: Annotated[Order, OneOf("way", ORDERS), "Way"],
    *,
    disarray: Annotated[list[Team] | None, Several(SIDE), "Sides in disarray"] = None,
) -> None:
    """A d6 each round for everyone, scores alone, a roll for each side, or the party first after round 1."""
    table = scene.table
    scene.alter(order=way, disarray=tuple(disarray or ()))
    fight = table.fight
    begun = fight and any(has_acted(table, one) and one.able for one in table.present())
    scene.say("order", order=way, start="the next round" if begun else "now on")
    if fight and not begun:
        scene.alter(fight=fight.but(turn=None, point=None))
        roll_initiative(scene, table.present())
        turns.advance(scene)
