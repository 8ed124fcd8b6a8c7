"""Who goes when in a fight."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from engine.tracker.fight.stored import NO_PLACE, Fight, Spot
from engine.tracker.state import Combatant, GmTable, SameCombatant

TurnStatus: TypeAlias = Literal["", "acting", "acted", "delaying", "waiting", "due"]
"""Where someone's turn stands this round. "waiting" is for the next round, and "" is out of the fight."""


def spot(who: Combatant) -> Spot:
    return -(who.init or 0), who.seat


def in_order(table: GmTable[SameCombatant]) -> list[SameCombatant]:
    """List those who take turns, in their order. Outside a fight, list the party and then the foes."""
    present = [who for who in table.characters.values() if who.takes_turns]
    if table.fight:
        return sorted(present, key=spot)
    return sorted(present, key=lambda who: (who.side == "foes", int(who.id)))


def slots(table: GmTable, fight: Fight, only_to_come: bool = False) -> list[str]:
    """List ids in the order of turns, including those who have left, since their turns still end effects.

    With `only_to_come`, leave out the turns that have been taken in this round.
    """
    taken = set()
    left = {}
    for slot, place in fight.places.items():
        if only_to_come and place.acted == fight.round:
            taken.add(slot)
        elif place.left:
            left[slot] = place.left
    spots = {key: spot(who) for key, who in table.characters.items() if key not in taken and who.takes_turns}
    spots.update(left)
    return sorted(spots, key=spots.__getitem__)


def is_due(fight: Fight, slot: str) -> bool:
    """Say whether the turn of the character with this id is still to come this round."""
    place = fight.places.get(slot, NO_PLACE)
    return slot != fight.turn and fight.round not in (place.acted, place.waited, place.delayed)


def has_begun(fight: Fight, slot: str) -> bool:
    """Say whether the turn of the character with this id has started this round, even if it was put off."""
    return fight.places.get(slot, NO_PLACE).began == fight.round


def current_spot(table: GmTable) -> Spot | None:
    """Return how far down the order the round has come."""
    if table.fight and table.fight.point:
        return table.fight.point
    return spot(table.actor) if table.actor else None


def turn_status(table: GmTable, who: Combatant) -> TurnStatus:
    fight = table.fight
    if fight is None or not who.takes_turns:
        return ""
    if fight.turn == who.id:
        return "acting"
    place = fight.place(who.id)
    if place.delayed:
        return "delaying"
    if place.acted == fight.round:
        return "acted"
    if place.waited == fight.round:
        return "waiting"
    return "due"


def next_up(table: GmTable[SameCombatant], can_act: Callable[[SameCombatant], bool]) -> SameCombatant | None:
    """Find whose turn comes after this one, if nothing changes the order or who can act."""
    fight = table.fight
    if fight is None:
        return None
    able = [who for who in in_order(table) if can_act(who)]
    still_due = [who for who in able if is_due(fight, who.id)]
    return next(iter(still_due or able), None)
