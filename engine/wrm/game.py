"""Warrior, Rogue & Mage, as the GM's table sees it."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from engine.core.check import Throw, total
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Argument, Hint
from engine.core.context import Context
from engine.core.events import Overruled
from engine.dice.expression import parse
from engine.tracker.fight import turns
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, VERBS, Tracker
from engine.tracker.roster import health
from engine.tracker.roster.transfer import too_many
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable, Combatant, Counter, Effect, Item
from engine.tracker.time import effects
from engine.tracker.time.clock import Due
from engine.tracker.time.durations import DAY
from engine.tracker.views.sheet import SheetLine
from engine.wrm.character import advancement, creation
from engine.wrm.character import bestiary as beasts
from engine.wrm.character import gear as goods
from engine.wrm.character import random_character as surprise
from engine.wrm.character.derived import able, armor_penalty, defense, unable
from engine.wrm.checks import attributes as checks
from engine.wrm.checks import fate
from engine.wrm.combat import attacks, berserk
from engine.wrm.combat import initiative as sides
from engine.wrm.content import ATTRIBUTES, Beast, Gear, WrmContent
from engine.wrm.events import Befell
from engine.wrm.health import damage as harm
from engine.wrm.health import hazards, rest
from engine.wrm.magic import casting, implements, spells
from engine.wrm.sheet import lines as sheet
from engine.wrm.sheet.card import card
from engine.wrm.sheet.facts import facts
from engine.wrm.state import SILVER, Belonging, Hero, WrmTable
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


def _own(table: AnyTable) -> WrmTable:
    return cast(WrmTable, table)


class Wrm(Tracker[Hero]):
    id = "wrm"
    title = "Warrior, Rogue & Mage"
    table_type = WrmTable
    content_type = WrmContent
    monster_type = Beast
    happening = Befell
    events = (*EVENTS, Befell)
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

    def entry_faults(self, entry: Any) -> dict[str, str]:
        return (
            {"damage": "A weapon needs it."}
            if isinstance(entry, Gear) and entry.kind == "weapon" and not entry.damage
            else super().entry_faults(entry)
        )

    def character_faults(self, who: Hero, content: WrmContent) -> dict[str, str]:
        negative = (name for name in (*ATTRIBUTES, "mana", "max_mana", "fate") if getattr(who, name) < 0)
        faults = super().character_faults(who, content) | too_many(who, talents=advancement.MOST_TALENTS)
        return faults | dict.fromkeys(negative, "It cannot be negative.")

    def portable(self, table: AnyTable, who: Hero) -> Hero:
        return super().portable(table, who).but(spent=0)

    def resettled(self, who: Hero, key: str, shift: int, clock: int) -> Hero:
        active = who.exerted == (clock - shift) // DAY + 1
        return who.but(
            items={
                name: one.but(owner=key if one.owner == who.id else "") for name, one in who.items.items()
            },
            effects={
                name: one.but(source="") if "summoned" in one.marks else one
                for name, one in who.effects.items()
            },
            died=None if who.died is None else who.died + shift,
            exerted=(clock // DAY + 1) * active,
        )

    def new_table(self, content: WrmContent) -> WrmTable:
        return WrmTable(rules=content.rules)

    def take_up(self, table: AnyTable, content: WrmContent) -> AnyTable:
        table, goods, talents = (
            super().take_up(table, content),
            content.goods(),
            {one.name: one for one in content.talents.values()},
        )
        for who in _own(table).roster():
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

    def facts(self, entry: Any, content: WrmContent) -> str:
        return facts(entry, content.rules) or super().facts(entry, content)

    def improvise(self, name: str) -> Beast:
        return beasts.improvised(name)

    def overridden(self, monster: Beast, values: dict[str, Any], ctx: Context) -> Beast:
        return beasts.overridden(monster, values, ctx)

    def combatant(self, scene: Scene[Hero], plain: Combatant, monster: Beast) -> Hero:
        return beasts.hero_from(scene, plain, monster)

    def as_monster(self, table: AnyTable, who: Hero) -> Beast:
        return beasts.beast_from(_own(table), who)

    def roll_initiative(self, scene: Scene[Hero], who: Sequence[Combatant]) -> None:
        sides.roll_initiative(scene, who)

    def can_act(self, who: Hero) -> bool:
        return able(who)

    def hurt(self, scene: Scene[Hero], who: Hero, roll: Throw) -> None:
        harm.wound(scene, who, roll)

    def heal(self, scene: Scene[Hero], who: Hero, roll: Throw) -> None:
        scene.ctx.require(who.died is None and not who.marked("stasis"), unable(who))
        health.regain(scene, scene.change(who, died=None), roll)

    def pulse(self, scene: Scene[Hero], who: Hero, effect: Effect) -> None:
        assert effect.pulse
        if not effect.pulse.heals:
            hazards.recur(scene, who, effect)
        elif who.died is None:
            spells.heal(scene, who, scene.throw(who, effect.name, parse(effect.pulse.amount)))
        else:
            effects.take_off(scene, who, effect)

    def ending(self, effect: Effect) -> str:
        return "is sustained for 1 mana" if effect.marks.get("sustained") else "ends"

    def fell(self, scene: Scene[Hero], who: Hero) -> None:
        harm.stop_sustaining(scene, who)
        if who.pc:
            super().fell(scene, who)
        else:
            harm.kill(scene, who)

    def flags(self, table: AnyTable, who: Hero) -> list[str]:
        return [] if who.hp else ["down" if who.died is None else "dead"]

    def hints(self, table: AnyTable, ctx: Context) -> list[Hint]:
        return fate.hints(_own(table), ctx)

    def expire(self, scene: Scene[Hero], who: Hero, effect: Effect, quiet_until: int) -> None:
        casting.lapse(scene, who, effect)

    def timeless(self, who: Combatant, effect: Effect) -> bool:
        return "stasis" not in effect.marks and cast(Hero, who).marked("stasis") is not None

    def dues(self, scene: Scene[Hero]) -> Iterable[Due]:
        return rest.days_ends(scene)

    def effect_ended(self, scene: Scene[Hero], who: Hero, effect: Effect) -> None:
        if "rage" in effect.marks:
            berserk.rage_ends(scene, who, effect)
        if "summoned" in effect.marks:
            turns.depart(scene, [who], for_good=True)

    def fight_began(self, scene: Scene[Hero]) -> None:
        sides.refresh(scene, fought=True)

    def fight_ended(self, scene: Scene[Hero]) -> None:
        sides.refresh(scene, fought=True)
        for who in scene.table.present():
            if enchantment := who.marked("enchant"):
                effects.take_off(scene, who, enchantment)

    def fall_asleep(self, scene: Scene[Hero]) -> None:
        rest.fall_asleep(scene)

    def wake(self, scene: Scene[Hero]) -> None:
        rest.wake(scene)

    def wares(self, ctx: Context) -> Iterable[str]:
        return [SILVER, *(one.name for one in ctx.content.wares().values())]

    def give(self, scene: Scene[Hero], who: Combatant, name: str, count: int, stow: bool) -> None:
        goods.give(scene, scene[who], name, count, stow)

    def equip(self, scene: Scene[Hero], who: Combatant, item: Item) -> None:
        goods.equip(scene, scene[who], cast(Belonging, item))

    def overrule(self, table: AnyTable, who: Hero, field: str, value: Any, ctx: Context) -> Done:
        if field == "silver":
            changed, was = who.but(counters=who.counters | {SILVER: Counter(SILVER, value)}), who.silver
        elif field == "defense":
            was = total(defense(_own(table), who))
            changed = who.but(listed_defense=value - total(defense(_own(table), who.but(listed_defense=0))))
        else:
            table, events = super().overrule(table, who, field, value, ctx)
            scene = Scene(table, ctx)
            if not scene[who].hp:
                harm.stop_sustaining(scene, who)
            table, events, who = scene.table, events + scene.events, scene[who]
            died = None if who.hp else who.died if who.pc or who.died is not None else table.clock
            return table.put(
                who.but(died=died, mana=min(who.mana, who.max_mana) if field == "max_mana" else who.mana)
            ), events
        return table.put(changed), [Overruled(who.name, field, str(was), str(value))]

    def tactics(self, table: AnyTable, ctx: Context) -> WrmTactics:
        return WrmTactics(table, ctx)

    def fields(self, table: AnyTable, who: Hero) -> dict[str, Any]:
        return {
            **{key: getattr(who, key) for key in (*ATTRIBUTES, "mana", "max_mana", "fate", "silver", "race")},
            "defense": total(defense(_own(table), who)),
            "armor_penalty": total(armor_penalty(who)),
            "dead": who.died is not None,
            "skills": sorted(one.name for one in who.skills.values()),
            "talents": [one.name for one in who.talents],
            "spells": sorted(one.name for one in who.spells.values()),
        }

    def open_fields(self, table: AnyTable, who: Hero) -> dict[str, Any]:
        pools = {"mana": who.mana, "Fate": who.fate} if who.pc else {}
        shared = super().open_fields(table, who)
        # Defense may hold a secret effect's modifier.
        own = {key: value for key, value in self.fields(table, who).items() if key != "defense"}
        return own | shared | {"counters": pools | shared["counters"]}

    def card(self, table: AnyTable, ctx: Context, who: Hero) -> list[str]:
        return card(_own(table), ctx, who)

    def sheet(self, table: AnyTable, ctx: Context, who: Hero) -> list[SheetLine]:
        return sheet.lines(_own(table), ctx, who)


GAME = Wrm()
