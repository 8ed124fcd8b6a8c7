"""Warrior, Rogue & Mage, as the GM's table sees it."""

from typing import Any

from msgspec import Struct

from engine.core.check import total
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Argument, Outcome
from engine.core.events import Overruled
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, VERBS, Tracker
from engine.tracker.roster.transfer import too_many
from engine.tracker.state import Counter
from engine.wrm.character import advancement, creation
from engine.wrm.character import gear as goods
from engine.wrm.character import random_character as surprise
from engine.wrm.character.derived import defense
from engine.wrm.checks import attributes as checks
from engine.wrm.checks import fate
from engine.wrm.combat import attacks, berserk
from engine.wrm.combat import initiative as sides
from engine.wrm.content import ATTRIBUTES, SILVER, Beast, Gear, WrmContent
from engine.wrm.events import WrmEvent
from engine.wrm.health import damage as harm
from engine.wrm.health import hazards, rest
from engine.wrm.hooks import WrmFight, WrmGear, WrmHealth, WrmRoster, WrmTime, WrmViews
from engine.wrm.magic import casting, implements
from engine.wrm.sheet.facts import facts
from engine.wrm.state import Hero, WrmContext, WrmTable
from engine.wrm.tactics import WrmTactics

_MODULES = (
    creation,
    surprise,
    checks,
    attacks,
    casting,
    fate,
    hazards,
    harm,
    berserk,
    sides,
    rest,
    goods,
    implements,
    advancement,
)
_OPTIONS = {
    "second_skill": "A second skill adds too",
    "fixed_opposed": "Opponents add 3, not a die",
    "awareness_initiative": "Awareness aids initiative",
    "serious_wounds": "-3 under half hit points",
    "no_extra_damage": "Explosions add no damage",
    "spell_attacks": "Attack spells face Defense",
    "more_silver": "Start with 250 silver",
    "flat_advance": "Advances give 3, not a d6",
    "double_attack": "The Double Attack talent",
    "mounts": "Riding and driving checks",
    "scholar": "Low magic: the Scholar",
    "no_magic": "No magic at all",
}


class Wrm(Tracker[WrmTable, Hero, WrmContent, Beast]):
    id = "wrm"
    title = "Warrior, Rogue & Mage"
    table_type = WrmTable
    content_type = WrmContent
    monster_type = Beast
    tactics_type = WrmTactics
    event_type = WrmEvent
    events = (*EVENTS, WrmEvent)
    own_verbs = [*VERBS, *(one for module in _MODULES for one in module.verb.declared)]
    import_verbs = ("add", "pc")
    settable = (
        *SETTABLE,
        *(
            Argument(name, Whole(0), name.replace("_", " ").capitalize())
            for name in (*ATTRIBUTES, "max_mana", "mana", "fate", "silver", "defense")
        ),
    )
    options = (*(Argument(name, YesNo(), label) for name, label in _OPTIONS.items()), *OPTIONS)

    content_defaults = {"weapons": {"kind": "weapon"}, "armor": {"kind": "armor"}}

    roster = WrmRoster()
    health = WrmHealth()
    fight = WrmFight()
    time = WrmTime()
    gear = WrmGear()
    views = WrmViews()

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        return (
            {"damage": "A weapon needs it."}
            if isinstance(entry, Gear) and entry.kind == "weapon" and not entry.damage
            else super().entry_faults(entry)
        )

    def character_faults(self, who: Hero, content: WrmContent) -> dict[str, str]:
        negative = (name for name in (*ATTRIBUTES, "mana", "max_mana", "fate") if getattr(who, name) < 0)
        faults = super().character_faults(who, content) | too_many(who, talents=advancement.MOST_TALENTS)
        return faults | dict.fromkeys(negative, "It cannot be negative.")

    def portable(self, table: WrmTable, who: Hero) -> Hero:
        return super().portable(table, who).but(spent=0)

    def new_table(self, content: WrmContent) -> WrmTable:
        return WrmTable(rules=content.rules)

    def with_content(self, table: WrmTable, content: WrmContent) -> WrmTable:
        table, goods, talents = (
            super().with_content(table, content),
            content.goods(),
            {one.name: one for one in content.talents.values()},
        )
        for who in table.roster():
            fresh = who.but(
                skills={key: content.skills.get(key, one) for key, one in who.skills.items()},
                spells={key: content.spells.get(key, one) for key, one in who.spells.items()},
                talents=tuple(talents.get(one.name, one).but(chosen=one.chosen) for one in who.talents),
                items={
                    key: one.but(gear=one.gear and goods.get(key, one.gear)) for key, one in who.items.items()
                },
            )
            table = table.put(fresh)
        return table.but(rules=content.rules)

    def facts(self, entry: Struct, content: WrmContent) -> str:
        return facts(entry, content.rules) or super().facts(entry, content)

    def overrule(
        self, table: WrmTable, who: Hero, field: str, value: Any, ctx: WrmContext
    ) -> Outcome[WrmTable]:
        if field == "silver":
            changed, was = who.but(counters=who.counters | {SILVER: Counter(SILVER, value)}), who.silver
        elif field == "defense":
            was = total(defense(table, who))
            changed = who.but(listed_defense=value - total(defense(table, who.but(listed_defense=0))))
        else:
            table, events = super().overrule(table, who, field, value, ctx)
            scene = self.scene(table, ctx)
            if not scene[who].hp:
                harm.stop_sustaining(scene, who)
            table, events, who = scene.table, [*events, *scene.events], scene[who]
            died = None if who.hp else who.died if who.pc or who.died is not None else table.clock
            return table.put(
                who.but(died=died, mana=min(who.mana, who.max_mana) if field == "max_mana" else who.mana)
            ), events
        return table.put(changed), [Overruled(who.name, field, str(was), str(value))]


GAME = Wrm()
