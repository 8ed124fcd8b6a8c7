"""Who goes when. A lower spot goes first."""

from typing import TypeAlias

from engine.tracker.state import Combatant, Fight, GmTable, SameCombatant

Spot: TypeAlias = tuple[int, int]


def spot(who: Combatant) -> Spot:
    return -(who.init or 0), who.seat


def in_order(table: GmTable[SameCombatant]) -> list[SameCombatant]:
    """Outside a fight: the party, then foes."""
    present = (one for one in table.characters.values() if not one.sitting_out)
    return sorted(present, key=spot if table.fight else lambda one: (one.side == "foes", int(one.id)))


def slots(table: GmTable, fight: Fight) -> list[str]:
    """The ids in order, with those who have left but whose turns still end effects."""
    spots = {one.id: spot(one) for one in table.characters.values() if not one.sitting_out}
    spots |= {who: place.left for who, place in fight.places.items() if place.left}
    return sorted(spots, key=spots.__getitem__)


def is_due(fight: Fight, who: str) -> bool:
    """Whether their turn is still to come this round."""
    place = fight.place(who)
    return who != fight.turn and fight.round not in (place.acted, place.waited, place.delayed)


def present_spot(table: GmTable) -> Spot | None:
    if table.fight and table.fight.point:
        return table.fight.point
    return spot(table.actor) if table.actor else None


def standing(table: GmTable, who: Combatant) -> str:
    """One of acting, acted, delaying, waiting (for the next round) and due; empty outside a fight."""
    fight = table.fight
    if fight is None or who.sitting_out:
        return ""
    place = fight.place(who.id)
    if fight.turn == who.id:
        return "acting"
    if place.delayed:
        return "delaying"
    return "acted" if place.acted == fight.round else "waiting" if place.waited == fight.round else "due"
