"""The dice that are no part of a check and can still be rerolled: initiative, Sixth Sense and potions."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from engine.core.amending import RecentEntry
from engine.core.events import Event
from engine.tracker.events import TrackerEvent
from engine.tracker.fight.actions import has_spent_action
from engine.wrm.state import Hero, WrmTable

LoneKind: TypeAlias = Literal["initiative", "healing", "mana"]

_PHRASES = ("side initiative", "sixth sense", "uses")


class LoneDie(NamedTuple):
    """A die in an entry, with the name and purpose under which its faces are stored."""

    entry: RecentEntry
    kind: LoneKind
    roller: str
    purpose: str


def may_have_lone_die(event: Event) -> bool:
    return isinstance(event, TrackerEvent) and event.what in _PHRASES


def lone_dice(entries: Iterable[RecentEntry], who: Hero) -> list[LoneDie]:
    """List someone's lone dice, oldest first. A side's initiative is the die of each of its members."""
    found = []
    for entry in entries:
        if not any(may_have_lone_die(event) for event in entry.events):
            continue
        for face in entry.faces:
            if kind := _kind_of(face.purpose, face.who, who):
                found.append(LoneDie(entry, kind, face.who, face.purpose))
    return found


def _kind_of(purpose: str, roller: str, who: Hero) -> LoneKind | None:
    if purpose == f"initiative for the {who.side}":
        return "initiative"
    if roller != who.name:
        return None
    match purpose:
        case "Sixth Sense":
            return "initiative"
        case "healing":
            return "healing"
        case "mana":
            return "mana"
        case _:
            return None


def anyone_has_acted(table: WrmTable) -> bool:
    """Say whether anyone has used their action or ended their turn in this round."""
    fight = table.fight
    if fight is None:
        return False
    standing = [who for who in table.fighters() if who.hp]
    has_ended_turn = any(fight.place(who.id).acted == fight.round for who in standing)
    return has_ended_turn or any(has_spent_action(table, who) for who in table.fighters())
