"""The GM's table for any system."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.core.chart import Chart
from engine.core.commands.kinds import YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Argument, Verb
from engine.generic import rolls
from engine.generic.hooks import GenericFight, GenericRoster, GenericViews
from engine.generic.state import Creature, GenericContent, GenericEvent, GenericMonster, GenericTable
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, Tracker
from engine.tracker.roster.bestiary import MAX_ATTACKS, MONSTER_NUMBERS
from engine.tracker.scene import Scene
from engine.tracker.standard import StandardGear, StandardHealth, StandardTime

if TYPE_CHECKING:
    from engine.generic.seat_offers import GenericOffers
    from engine.generic.tactics import PlainTactics


def _conditions_chart(content: GenericContent) -> Chart:
    rows = tuple((condition.name.capitalize(), condition.about) for condition in content.conditions.values())
    return Chart("Conditions", "e puts one on the selected row.", ("Condition", "Meaning"), rows)


class GenericGame(Tracker[GenericTable, Creature, GenericContent, GenericMonster]):
    id = "generic"
    title = "GM's table"
    table_type = GenericTable
    content_type = GenericContent
    monster_type = GenericMonster
    event_type = GenericEvent
    events = (*EVENTS, GenericEvent)
    settable = (*SETTABLE, *MONSTER_NUMBERS)
    options = (
        *OPTIONS,
        Argument("group_initiative", YesNo(), "Copies of a monster share one initiative roll"),
    )

    roster = GenericRoster()
    health = StandardHealth()
    fight = GenericFight()
    time = StandardTime()
    gear = StandardGear()
    views = GenericViews()

    def awards(
        self, scene: Scene[GenericTable, Creature, GenericContent], beaten: str, hours: float
    ) -> list[Offer]:
        party = [who.name for who in scene.table.present("party")]
        if not party:
            return []
        reason = f"for {beaten}" if beaten else "no foe was beaten"
        return [Offer("XP for each hero", "count", {"who": party, "name": "XP", "n": "+"}, ("n",), reason)]

    def tactics(self, scene: Scene[GenericTable, Creature, GenericContent]) -> "PlainTactics":
        from engine.generic.tactics import PlainTactics

        return PlainTactics(scene)

    def seat_offers(self) -> "GenericOffers":
        from engine.generic.seat_offers import GenericOffers

        return GenericOffers()

    def own_verbs(self) -> list[Verb]:
        from engine.tracker.verb_list import VERBS

        return [*VERBS, *rolls.verb.declared]

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        from engine.generic.creation import opened_to_seats

        return opened_to_seats(super().verbs.values())

    def portable(self, table: GenericTable, who: Creature) -> Creature:
        return super().portable(table, who).but(spent=0)

    def character_faults(self, who: Creature, content: GenericContent) -> dict[str, str]:
        faults = super().character_faults(who, content)
        if not 0 <= who.attacks <= MAX_ATTACKS:
            faults["attacks"] = f"It must be from 0 to {MAX_ATTACKS}."
        return faults

    def charts(self, content: GenericContent) -> list[Chart]:
        return [_conditions_chart(content)]

    def facts(self, entry: Struct, content: GenericContent) -> str:
        if not isinstance(entry, GenericMonster):
            return super().facts(entry, content)
        times = f" x{entry.attacks}" if entry.attacks != 1 else ""
        return f"{entry.hp} hp, defense {entry.defense}, {entry.attack:+}{times} for {entry.damage}"


GAME = GenericGame()
