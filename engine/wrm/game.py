"""Warrior, Rogue & Mage as a game of the GM's table: its verbs, options and hooks, gathered."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from engine.core.chart import Chart
from engine.core.check import total
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Argument, Outcome, Verb
from engine.core.events import Overruled
from engine.core.text import hyphenated
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, Tracker
from engine.tracker.roster.transfer import too_many
from engine.tracker.state import Counter
from engine.wrm.character.derived import defense
from engine.wrm.checks.by_skill import with_attribute
from engine.wrm.content import SILVER, Gear, Hazard, WrmContent, WrmMonster
from engine.wrm.events import WrmEvent
from engine.wrm.hooks import WrmFight, WrmGear, WrmHealth, WrmRoster, WrmTime, WrmViews
from engine.wrm.magic import sustaining
from engine.wrm.sheet.charts import charts
from engine.wrm.sheet.facts import facts
from engine.wrm.state import MAX_TALENTS, Belonging, Hero, WrmContext, WrmScene, WrmTable

if TYPE_CHECKING:
    from engine.wrm.sheet.seat_offers import WrmOffers
    from engine.wrm.tactics import WrmTactics

_WRM_SETTABLE = (
    Argument("warrior", Whole(0), "Warrior"),
    Argument("rogue", Whole(0), "Rogue"),
    Argument("mage", Whole(0), "Mage"),
    Argument("scholar", Whole(0), "Or Scholar"),
    Argument("max_mana", Whole(0), "Max mana"),
    Argument("mana", Whole(0), "Mana"),
    Argument("fate", Whole(0), "Fate"),
    Argument("silver", Whole(0), "Silver"),
    Argument("defense", Whole(0), "Defense"),
)
_WRM_OPTIONS = (
    Argument("second_skill", YesNo(), "A second skill adds too"),
    Argument("fixed_opposed", YesNo(), "Opponents add 3, not a die"),
    Argument("awareness_initiative", YesNo(), "Awareness aids initiative"),
    Argument("serious_wounds", YesNo(), "-3 under half hit points"),
    Argument("no_extra_damage", YesNo(), "Explosions add no damage"),
    Argument("spell_attacks", YesNo(), "Attack spells face Defense"),
    Argument("more_silver", YesNo(), "Start with 250 silver"),
    Argument("flat_advance", YesNo(), "Advances give 3, not a d6"),
    Argument("double_attack", YesNo(), "The Double Attack talent"),
    Argument("mounts", YesNo(), "Riding and driving checks"),
    Argument("scholar", YesNo(), "Low magic: the Scholar"),
    Argument("no_magic", YesNo(), "No magic at all"),
)


class Wrm(Tracker[WrmTable, Hero, WrmContent, WrmMonster]):
    id = "wrm"
    title = "Warrior, Rogue & Mage"
    check_die = 6
    table_type = WrmTable
    content_type = WrmContent
    monster_type = WrmMonster
    event_type = WrmEvent
    events = (*EVENTS, WrmEvent)
    import_verbs = ("add", "pc")
    settable = (*SETTABLE, *_WRM_SETTABLE)
    options = (*_WRM_OPTIONS, *OPTIONS)
    content_defaults = {"weapons": {"kind": "weapon"}, "armor": {"kind": "armor"}}

    roster = WrmRoster()
    health = WrmHealth()
    fight = WrmFight()
    time = WrmTime()
    gear = WrmGear()
    views = WrmViews()

    def spelled_out(self, scene: WrmScene, command: str) -> str:
        return with_attribute(command, scene.ctx.content)

    def awards(self, scene: WrmScene, beaten: str, hours: float) -> list[Offer]:
        living = [who.name for who in scene.table.present("party") if not who.is_dead]
        if not living:
            return []
        reason = f"for beating {beaten}" if beaten else "for playing their parts well"
        fate = Offer("Fate for the party", "award", {"who": living, "points": "1"}, ("points", "who"), reason)
        advances = [
            Offer(f"An advance for {name}", "advance", {"who": name}, ("gain", "name")) for name in living
        ]
        return [fate, *advances]

    def open_table_fields(self, scene: WrmScene, party: Sequence[Hero]) -> dict[str, Any]:
        return {"rules": scene.table.rules}

    def tactics(self, scene: WrmScene) -> "WrmTactics":
        from engine.wrm.tactics import WrmTactics

        return WrmTactics(scene)

    def seat_offers(self) -> "WrmOffers":
        from engine.wrm.sheet.seat_offers import WrmOffers

        return WrmOffers()

    def archetype_type(self) -> type[Struct]:
        from engine.wrm.character.archetypes import WrmArchetype

        return WrmArchetype

    def own_verbs(self) -> list[Verb]:
        from engine.wrm.verb_list import VERBS

        return VERBS

    def new_table(self, content: WrmContent) -> WrmTable:
        return WrmTable(rules=content.rules)

    def with_content(self, table: WrmTable, content: WrmContent) -> WrmTable:
        table = super().with_content(table, content)
        characters = [_with_fresh_entries(who, content) for who in table.roster()]
        return table.put(*characters).but(rules=content.rules)

    def charts(self, content: WrmContent) -> list[Chart]:
        return charts(content.rules)

    def facts(self, entry: Struct, content: WrmContent) -> str:
        return facts(entry, content.rules) or super().facts(entry, content)

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        if isinstance(entry, Gear) and entry.kind == "weapon" and not entry.damage:
            return {"damage": "A weapon needs it."}
        return super().entry_faults(entry)

    def character_faults(self, who: Hero, content: WrmContent) -> dict[str, str]:
        faults = super().character_faults(who, content) | too_many(who, talents=MAX_TALENTS)
        numbers = {
            "warrior": who.warrior,
            "rogue": who.rogue,
            "mage": who.mage,
            "mana": who.mana,
            "max_mana": who.max_mana,
            "fate": who.fate,
        }
        for field, number in numbers.items():
            if number < 0:
                faults[field] = "It cannot be negative."
        return faults

    def portable(self, table: WrmTable, who: Hero) -> Hero:
        return super().portable(table, who).but(spent=0)

    def overrule(
        self, table: WrmTable, who: Hero, field: str, value: Any, ctx: WrmContext
    ) -> Outcome[WrmTable]:
        if field == "scholar":
            field = "mage"
        if field == "silver":
            return _overrule_silver(table, who, value)
        if field == "defense":
            return _overrule_defense(table, who, value)
        table, events = super().overrule(table, who, field, value, ctx)
        scene = WrmScene(table, ctx)
        _match_death_to_hit_points(scene, scene[who])
        if field == "max_mana":
            scene.change(who, mana=min(scene[who].mana, value))
        if field == "mana" and value > who.max_mana:
            ctx.remark(f"That puts {who.name}'s mana past its maximum of {who.max_mana}.")
        return scene.table, [*events, *scene.events]


def _with_fresh_entries(who: Hero, content: WrmContent) -> Hero:
    """Replace a character's copies of content entries. A copy whose entry is gone stays as it is."""
    skills = {key: content.skills.get(key, skill) for key, skill in who.skills.items()}
    spells = {key: content.spells.get(key, spell) for key, spell in who.spells.items()}

    talents_by_name = {talent.name: talent for talent in content.talents.values()}
    talents = [talents_by_name.get(talent.name, talent).but(chosen=talent.chosen) for talent in who.talents]

    return who.but(
        skills=skills,
        spells=spells,
        talents=tuple(talents),
        items={key: _fresh_item(key, item, content) for key, item in who.items.items()},
        thrown={key: _fresh_item(key, item, content) for key, item in who.thrown.items()},
        venoms={name: _fresh_venom(name, venom, content) for name, venom in who.venoms.items()},
    )


def _fresh_item(key: str, item: Belonging, content: WrmContent) -> Belonging:
    if item.spell:
        return item.but(spell=content.spells.get(hyphenated(item.spell.name), item.spell))
    if item.gear:
        return item.but(gear=content.all_gear().get(key, item.gear))
    return item


def _fresh_venom(name: str, venom: Hazard, content: WrmContent) -> Hazard:
    """Find a venom by the id or the name that the attack gives it, or else by its own name."""
    for key in (hyphenated(name), hyphenated(venom.name)):
        if key in content.hazards:
            return content.hazards[key]
    return venom


def _overrule_silver(table: WrmTable, who: Hero, silver: int) -> Outcome[WrmTable]:
    changed = who.but(counters=who.counters | {SILVER: Counter(SILVER, silver)})
    return table.put(changed), [Overruled(who.name, "silver", str(who.silver), str(silver))]


def _overrule_defense(table: WrmTable, who: Hero, wanted: int) -> Outcome[WrmTable]:
    """List whatever Defense comes to `wanted` once their present armor and effects are added."""
    before = total(defense(table, who))
    bonuses = total(defense(table, who.but(listed_defense=0)))
    changed = who.but(listed_defense=wanted - bonuses)
    return table.put(changed), [Overruled(who.name, "defense", str(before), str(wanted))]


def _match_death_to_hit_points(scene: WrmScene, who: Hero) -> None:
    """Whoever has hit points is alive. With none a monster is dead, and a player character only down."""
    if who.hp:
        scene.change(who, died=None)
        return
    sustaining.stop_sustaining(scene, who)
    if not who.pc and not who.is_dead:
        scene.change(who, died=scene.table.clock)


GAME = Wrm()
