"""Empress 2.0, as the GM's table sees it."""

from typing import Any

from msgspec import Struct

from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Argument, Outcome
from engine.empress.character import bestiary as foes
from engine.empress.character import choices, creation, gear, languages, levels, overrule, work
from engine.empress.character import random_character as surprise
from engine.empress.character import transfer as travel
from engine.empress.checks import d20 as checks
from engine.empress.checks import luck, reactions, skills
from engine.empress.checks import occasions as trials
from engine.empress.combat import attacks, initiative, loading, manoeuvres
from engine.empress.content import EmpressContent, Foe, Gear, Quirk
from engine.empress.events import Chanced, EmpressEvent
from engine.empress.health import abilities, ailments, medicine, shock
from engine.empress.health import ability_verbs as harm
from engine.empress.hooks import (
    EmpressFight,
    EmpressGear,
    EmpressHealth,
    EmpressRoster,
    EmpressTime,
    EmpressViews,
)
from engine.empress.magic import cantrips, casting, foci, marks, research, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressContext, EmpressTable, HeldQuirk
from engine.empress.tactics import EmpressTactics
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, VERBS, Tracker

_MODULES = (
    *(creation, surprise, levels, choices, checks, skills, research, languages, reactions, luck),
    *(attacks, manoeuvres, loading, gear, initiative, harm, shock, ailments, medicine, trials),
    *(casting, foci, spellbook, marks, cantrips, work),
)
_OPTIONS = {
    "mended_xp": "Level 4 takes 95 XP, not 80",
    "damage_steps": "Modifiers step the damage die",
    "side_die": "Simplified initiative adds a d6",
}


def _renewed(borne: HeldQuirk, content: EmpressContent) -> HeldQuirk:
    """One that was rolled or chosen for keeps what came of that."""
    entries: dict[str, Quirk] = getattr(content, f"{borne.sort}s")
    fresh = next((one for one in entries.values() if one.name == borne.quirk.name), borne.quirk)
    return borne if borne.detail or bool(fresh.trial) != bool(borne.quirk.trial) else borne.but(quirk=fresh)


class Empress(Tracker[EmpressTable, Adventurer, EmpressContent, Foe]):
    id = "empress"
    title = "Empress 2.0"
    table_type = EmpressTable
    content_type = EmpressContent
    monster_type = Foe
    tactics_type = EmpressTactics
    event_type = EmpressEvent
    events = (*EVENTS, EmpressEvent, Chanced)
    own_verbs = [
        *map(foes.with_own_numbers, VERBS),
        *(one for module in _MODULES for one in module.verb.declared),
    ]
    import_verbs = ("add", "pc")
    settable = (*SETTABLE, *overrule.FIELDS)
    options = (
        *(Argument(name, YesNo(), label) for name, label in _OPTIONS.items()),
        *(one for one in OPTIONS if one.name != "initiative_each_round"),
    )
    content_defaults = {"armor": {"kind": "armor"}, "gear": {"kind": "thing"}}

    roster = EmpressRoster()
    health = EmpressHealth()
    fight = EmpressFight()
    time = EmpressTime()
    gear = EmpressGear()
    views = EmpressViews()

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        field, arm = ("weapon.damage", entry.weapon) if isinstance(entry, Quirk) else ("damage", entry)
        return (
            {field: "A weapon needs it."}
            if isinstance(arm, Gear) and arm.kind == "weapon" and not arm.damage
            else super().entry_faults(entry)
        )

    def character_faults(self, who: Adventurer, content: EmpressContent) -> dict[str, str]:
        return super().character_faults(who, content) | travel.faults(content.rules, who)

    def portable(self, table: EmpressTable, who: Adventurer) -> Adventurer:
        return travel.portable(table, super().portable(table, who))

    def new_table(self, content: EmpressContent) -> EmpressTable:
        return EmpressTable(rules=content.rules)

    def with_content(self, table: EmpressTable, content: EmpressContent) -> EmpressTable:
        table, goods = (
            super().with_content(table, content),
            {one.name: one for one in content.goods().values()},
        )
        for who in table.roster():
            fresh = who.but(
                items={
                    key: one.but(gear=one.gear and goods.get(one.name, one.gear))
                    for key, one in who.items.items()
                },
                spells=tuple(one.but(spell=content.spells.get(one.key, one.spell)) for one in who.spells),
                quirks=tuple(_renewed(one, content) for one in who.quirks),
            )
            table = table.put(fresh)
        return table.but(rules=content.rules)

    def facts(self, entry: Struct, content: EmpressContent) -> str:
        return facts(entry) or super().facts(entry, content)

    def overrule(
        self, table: EmpressTable, who: Adventurer, field: str, value: Any, ctx: EmpressContext
    ) -> Outcome[EmpressTable]:
        if all(field != one.name for one in SETTABLE):
            return overrule.overrule(table, ctx, who, field, value)
        ctx.require(
            field != "hp" or not value or who.lost != "dead", f"{who.name} is dead. Set status=ok first."
        )
        table, events = super().overrule(table, who, field, value, ctx)
        scene = self.scene(table, ctx)
        scene.change(who, hurt_at=table.clock if field in ("hp", "max_hp") else who.hurt_at)
        abilities.settle(scene, who)
        return scene.table, [*events, *scene.events]


GAME = Empress()
