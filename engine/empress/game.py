"""Empress 2.0, as the GM's table sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from engine.core.chart import Chart
from engine.core.commands.kinds import YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Argument, Outcome, Verb
from engine.empress.character import (
    overrule,
    timetable,
    transfer,
)
from engine.empress.character.derived import level_due
from engine.empress.character.refresh import refresh_table
from engine.empress.checks import duties
from engine.empress.content import EmpressContent, EmpressMonster, Gear, Quirk, Spell
from engine.empress.events import EmpressEvent, LuckOpening
from engine.empress.health import abilities, burns
from engine.empress.hooks import (
    EmpressFight,
    EmpressGear,
    EmpressHealth,
    EmpressRoster,
    EmpressTime,
    EmpressViews,
)
from engine.empress.sheet.charts import charts
from engine.empress.sheet.facts import facts
from engine.empress.sheet.spell_words import book_facts
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, Tracker

if TYPE_CHECKING:
    from engine.empress.sheet.seat_offers import EmpressOffers
    from engine.empress.tactics import EmpressTactics


def _is_weapon_without_damage(entry: Struct | None) -> bool:
    return isinstance(entry, Gear) and entry.kind == "weapon" and not entry.damage


class Empress(Tracker[EmpressTable, Adventurer, EmpressContent, EmpressMonster]):
    id = "empress"
    title = "Empress 2.0"
    table_type = EmpressTable
    content_type = EmpressContent
    monster_type = EmpressMonster
    event_type = EmpressEvent
    events = (*EVENTS, EmpressEvent, LuckOpening)
    plays_lasting_effects = True
    import_verbs = ("add", "pc")
    settable = (*SETTABLE, *overrule.FIELDS)
    options = (
        Argument("mended_xp", YesNo(), "Level 4 takes 95 XP, not 80"),
        Argument("damage_steps", YesNo(), "Modifiers step the damage die"),
        Argument("side_die", YesNo(), "Simplified initiative adds a d6"),
        # The `order` verb says how often initiative is rolled.
        *(option for option in OPTIONS if option.name != "initiative_each_round"),
    )
    content_defaults = {"armor": {"kind": "armor"}, "gear": {"kind": "thing"}}

    roster = EmpressRoster()
    health = EmpressHealth()
    fight = EmpressFight()
    time = EmpressTime()
    gear = EmpressGear()
    views = EmpressViews()

    def awards(self, scene: EmpressScene, beaten: str, hours: float) -> list[Offer]:
        heroes = [who for who in scene.table.present("party") if who.pc and not who.lost]
        if not heroes:
            return []
        given = {"who": [who.name for who in heroes], "n": f"{hours:g}" if hours else ""}
        played = f"; you played for about {hours:g}" if hours else ""
        offers = [Offer("XP for the party", "xp", given, ("n", "who"), f"one for each hour of play{played}")]
        for who in heroes:
            if level_due(scene.table, who):
                offers.append(
                    Offer(f"Level {who.level + 1} for {who.name}", "level", {"who": who.name}, ("class_",))
                )
        return offers

    def open_table_fields(self, scene: EmpressScene, party: Sequence[Adventurer]) -> dict[str, Any]:
        table = scene.table
        # The GM's other spells may have been written for a foe.
        known = {known.key for who in party for known in who.spells}
        spells = {key: spell for key, spell in table.spells.items() if key in known}
        return {"rules": table.rules, "order": table.order, "spells": spells}

    def tactics(self, scene: EmpressScene) -> "EmpressTactics":
        from engine.empress.tactics import EmpressTactics

        return EmpressTactics(scene)

    def seat_offers(self) -> "EmpressOffers":
        from engine.empress.sheet.seat_offers import EmpressOffers

        return EmpressOffers()

    def archetype_type(self) -> type[Struct]:
        from engine.empress.creating.archetypes import EmpressArchetype

        return EmpressArchetype

    def own_verbs(self) -> list[Verb]:
        from engine.empress.verb_list import VERBS

        return VERBS

    def new_table(self, content: EmpressContent) -> EmpressTable:
        return EmpressTable(rules=content.rules)

    def settle(self, before: EmpressTable, after: EmpressTable, ctx: EmpressContext) -> Outcome[EmpressTable]:
        scene = self.scene(after, ctx)
        burns.warn_of_new_burns(scene)
        duties.warn_of_things_put_away(scene, before)
        timetable.keep_timetables(scene, before)
        return super().settle(before, scene.table, ctx)

    def with_content(self, table: EmpressTable, content: EmpressContent) -> EmpressTable:
        return refresh_table(super().with_content(table, content), content)

    def charts(self, content: EmpressContent) -> list[Chart]:
        return charts(content)

    def facts(self, entry: Struct, content: EmpressContent) -> str:
        if isinstance(entry, Spell):
            return ", ".join(book_facts(entry))
        return facts(entry) or super().facts(entry, content)

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        if _is_weapon_without_damage(entry):
            return {"damage": "A weapon needs it."}
        if isinstance(entry, Quirk) and _is_weapon_without_damage(entry.weapon):
            return {"weapon.damage": "A weapon needs it."}
        return super().entry_faults(entry)

    def character_faults(self, who: Adventurer, content: EmpressContent) -> dict[str, str]:
        return super().character_faults(who, content) | transfer.faults(content.rules, who)

    def portable(self, table: EmpressTable, who: Adventurer) -> Adventurer:
        return transfer.portable(table, super().portable(table, who))

    def overrule(
        self, table: EmpressTable, who: Adventurer, field: str, value: Any, ctx: EmpressContext
    ) -> Outcome[EmpressTable]:
        scene = self.scene(table, ctx)
        if field not in (argument.name for argument in SETTABLE):
            overrule.set_field(scene, who, field, value)
            return scene.outcome

        if field == "hp" and value:
            ctx.require(who.lost != "dead", f"{who.name} is dead. Set status=ok first.")
        scene.table, events = super().overrule(table, who, field, value, ctx)
        scene.events += events
        if field in ("hp", "max_hp"):
            scene.change(who, hurt_at=scene.table.clock)
        abilities.settle_status(scene, who)
        return scene.outcome


GAME = Empress()
