"""The GM's table for any system."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.core.chart import Chart
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Argument, Outcome, Verb
from engine.core.context import Context
from engine.generic.arguments import with_typed_damage
from engine.generic.block import MAX_USES
from engine.generic.combat.edges import with_conditions_as_played
from engine.generic.hooks import GenericFight, GenericRoster, GenericTime, GenericViews
from engine.generic.options import dying
from engine.generic.options.health import GenericHealth
from engine.generic.state import (
    CONDITION_EDGES,
    Creature,
    GenericContent,
    GenericEvent,
    GenericMonster,
    GenericTable,
    block_faults,
)
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, Tracker
from engine.tracker.roster.bestiary import MAX_ATTACKS, MONSTER_NUMBERS
from engine.tracker.scene import Scene
from engine.tracker.standard import StandardGear
from engine.tracker.time.effects import describe_edges
from engine.tracker.time.stored import Condition

if TYPE_CHECKING:
    from engine.generic.sheet.seat_offers import GenericOffers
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
    settable = (
        *SETTABLE,
        *with_typed_damage(MONSTER_NUMBERS),
        Argument("legendary", Whole(0, MAX_USES), "Legendary actions"),
    )
    options = (
        *OPTIONS,
        Argument("group_initiative", YesNo(), "Copies of a monster share one initiative roll"),
        Argument("condition_edges", YesNo(), "Conditions give advantage, not numbers"),
        Argument("criticals", YesNo(), "A natural 20 is a critical, and a 1 misses"),
        Argument("concentration", YesNo(), "Damage calls for a save to concentrate"),
        Argument("death_saves", YesNo(), "Heroes who are down make death saves"),
        Argument("morale", YesNo(), "Foes test morale"),
        Argument("ties_by_bonus", YesNo(), "Ties in initiative go to the higher bonus"),
    )

    plays_edges = True

    roster = GenericRoster()
    health = GenericHealth()
    fight = GenericFight()
    time = GenericTime()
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
        from engine.generic.sheet.seat_offers import GenericOffers

        return GenericOffers()

    def own_verbs(self) -> list[Verb]:
        from engine.generic.verb_list import VERBS

        return VERBS

    def with_content(self, table: GenericTable, content: GenericContent) -> GenericTable:
        return with_conditions_as_played(super().with_content(table, content), content.conditions)

    def settle(
        self, before: GenericTable, after: GenericTable, ctx: Context[GenericContent]
    ) -> Outcome[GenericTable]:
        if (CONDITION_EDGES in before.options) != (CONDITION_EDGES in after.options):
            after = with_conditions_as_played(after, ctx.content.conditions)
        return super().settle(before, dying.all_in_step(after), ctx)

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        from engine.generic.creation import opened_to_seats

        return opened_to_seats(super().verbs.values())

    def portable(self, table: GenericTable, who: Creature) -> Creature:
        return (
            super()
            .portable(table, who)
            .but(spent=0, refilled=0, tested=(), death_saves=dying.out_of_fight(who))
        )

    def character_faults(self, who: Creature, content: GenericContent) -> dict[str, str]:
        faults = super().character_faults(who, content)
        if not 0 <= who.attacks <= MAX_ATTACKS:
            faults["attacks"] = f"It must be from 0 to {MAX_ATTACKS}."
        return faults | block_faults(who)

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        faults = super().entry_faults(entry)
        return faults | block_faults(entry) if isinstance(entry, GenericMonster) else faults

    def charts(self, content: GenericContent) -> list[Chart]:
        return [_conditions_chart(content)]

    def facts(self, entry: Struct, content: GenericContent) -> str:
        if isinstance(entry, Condition) and entry.mods and entry.edges:
            edges = ", ".join(describe_edges(entry.edges))
            return f"{super().facts(entry, content)}. With the option {CONDITION_EDGES}: {edges}"
        if not isinstance(entry, GenericMonster):
            return super().facts(entry, content)
        if entry.actions:
            names = ", ".join(action.name for action in entry.actions)
            return f"{entry.hp} hp, defense {entry.defense}: {names}"
        times = f" x{entry.attacks}" if entry.attacks != 1 else ""
        return f"{entry.hp} hp, defense {entry.defense}, {entry.attack:+}{times} for {entry.damage}"


GAME = GenericGame()
