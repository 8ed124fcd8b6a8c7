"""The bookkeeping for points spent after the roll, such as Fate and Luck.

This finds the roll and runs its command again. What counts as a roll, what a point does to it and what
the point costs are each game's own rules.
"""

from collections.abc import Callable, Sequence
from typing import Generic, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.amending import EventTest, RecentEntry, amend
from engine.core.events import Amendment, Event
from engine.dice.source import Face
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, SameCombatant

RollT = TypeVar("RollT", bound=Event)

Charge: TypeAlias = Callable[[GmTable, SameCombatant, Amendment], SameCombatant]
"""Returns a character as they are after paying for an amendment of theirs."""


class LatestRoll(Struct, Generic[RollT], frozen=True):
    """Someone's latest roll, the `entry` that holds it, and all the `entries` that are open to amending."""

    entries: Sequence[RecentEntry]
    entry: RecentEntry
    rolls: Sequence[RollT]
    """All their rolls in that entry, of which the latest is the last."""

    @property
    def event(self) -> RollT:
        return self.rolls[-1]

    def keeping(self, faces: tuple[Face, ...]) -> Self:
        """Keep only these of the entry's faces, so that amending it rolls the others afresh."""
        return replace(self, entry=replace(self.entry, faces=faces))


def latest_roll(
    entries: Sequence[RecentEntry], select: Callable[[Sequence[Event]], Sequence[RollT]], refusal: str
) -> LatestRoll[RollT]:
    """Find the last roll that `select` picks from an entry's events, or raise `Illegal` with `refusal`."""
    for entry in reversed(entries):
        rolls = select(entry.events)
        if rolls:
            return LatestRoll(entries, entry, rolls)
    raise Illegal(refusal)


def last_entry_with(entries: Sequence[RecentEntry], is_wanted: EventTest) -> RecentEntry | None:
    for entry in reversed(entries):
        if any(is_wanted(event) for event in entry.events):
            return entry
    return None


def amend_roll(
    scene: Scene[GmTable[SameCombatant], SameCombatant],
    roll: LatestRoll[RollT],
    amendment: Amendment,
    charge: Charge[SameCombatant],
) -> None:
    """Run a roll's command again with an amendment, and leave the scene as everything then turns out.

    Raise `Illegal` if a later command cannot be carried along.
    """
    # The first frame looks for rolls to amend, and opens sooner without this.
    from engine.tracker.adventure.amending import with_story_of, without_late_edits

    def pay(table: GmTable[SameCombatant], owed: Amendment) -> GmTable[SameCombatant]:
        who = table.characters.get(owed.who)
        if who is None:
            return table
        return table.put(charge(table, who, owed))

    entries = without_late_edits(roll.entries)
    amended, events = amend(scene.table, scene.ctx, entries, roll.entry, amendment, pay)
    scene.table = with_story_of(amended, scene.table, scene.ctx.game)
    scene.events += events


def amendments_on_next(scene: Scene, who: Combatant, earlier: Sequence[Event]) -> list[Amendment]:
    """List someone's amendments that fall on the roll after these `earlier` ones of the same command."""
    nth = len(earlier) + 1
    return [
        amendment for amendment in scene.ctx.amendments if (amendment.who, amendment.nth) == (who.id, nth)
    ]
