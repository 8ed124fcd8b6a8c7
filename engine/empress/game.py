"""Empress 2.0, as the GM's table sees it."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from engine.core.check import Throw
from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Argument, Hint
from engine.core.context import Context
from engine.core.text import hyphenated
from engine.empress.character import bestiary as foes
from engine.empress.character import choices, creation, gear, languages, levels, overrule, work
from engine.empress.character import random_character as surprise
from engine.empress.character import transfer as travel
from engine.empress.checks import d20 as checks
from engine.empress.checks import luck, reactions, skills
from engine.empress.checks import occasions as trials
from engine.empress.combat import attacks, initiative, loading, manoeuvres
from engine.empress.content import EmpressContent, Foe, Gear, Quirk
from engine.empress.events import Chanced, Transpired
from engine.empress.health import abilities, ailments, medicine, shock
from engine.empress.health import ability_verbs as harm
from engine.empress.health import damage as blows
from engine.empress.health import rest as recovery
from engine.empress.magic import cantrips, casting, foci, marks, research, spellbook
from engine.empress.sheet import card, hints
from engine.empress.sheet import lines as sheet
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, Belonging, Borne, EmpressTable, Stage
from engine.empress.tactics import EmpressTactics
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, VERBS, Tracker
from engine.tracker.roster import health
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable, Combatant, Effect, Item
from engine.tracker.time import effects
from engine.tracker.time.clock import Due
from engine.tracker.views.sheet import SheetLine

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


def _own(table: AnyTable) -> EmpressTable:
    return cast(EmpressTable, table)


def _renewed(borne: Borne, content: EmpressContent) -> Borne:
    """One that was rolled or chosen for keeps what came of that."""
    entries: dict[str, Quirk] = getattr(content, f"{borne.sort}s")
    fresh = next((one for one in entries.values() if one.name == borne.quirk.name), borne.quirk)
    return borne if borne.detail or bool(fresh.trial) != bool(borne.quirk.trial) else borne.but(quirk=fresh)


class Empress(Tracker[Adventurer]):
    id = "empress"
    title = "Empress 2.0"
    table_type = EmpressTable
    content_type = EmpressContent
    monster_type = Foe
    happening = Transpired
    events = (*EVENTS, Transpired, Chanced)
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
    delay_moves = False
    content_defaults = {"armor": {"kind": "armor"}, "gear": {"kind": "thing"}}

    def entry_faults(self, entry: Any) -> dict[str, str]:
        field, arm = ("weapon.damage", entry.weapon) if isinstance(entry, Quirk) else ("damage", entry)
        return (
            {field: "A weapon needs it."}
            if isinstance(arm, Gear) and arm.kind == "weapon" and not arm.damage
            else super().entry_faults(entry)
        )

    def character_faults(self, who: Adventurer, content: EmpressContent) -> dict[str, str]:
        return super().character_faults(who, content) | travel.faults(content.rules, who)

    def portable(self, table: AnyTable, who: Adventurer) -> Adventurer:
        return travel.portable(_own(table), super().portable(table, who))

    def resettled(self, who: Adventurer, key: str, shift: int, clock: int) -> Adventurer:
        return travel.resettled(who, key, shift, clock)

    def new_table(self, content: EmpressContent) -> EmpressTable:
        return EmpressTable(rules=content.rules)

    def take_up(self, table: AnyTable, content: EmpressContent) -> AnyTable:
        table, goods = super().take_up(table, content), {one.name: one for one in content.goods().values()}
        for who in _own(table).roster():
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

    def facts(self, entry: Any, content: EmpressContent) -> str:
        return facts(entry) or super().facts(entry, content)

    def combatant(self, scene: Stage, plain: Combatant, monster: Foe) -> Adventurer:
        return foes.from_block(scene, plain, monster)

    def as_monster(self, table: AnyTable, who: Adventurer) -> Foe:
        return foes.as_block(_own(table), who)

    def roll_initiative(self, scene: Stage, who: Sequence[Combatant]) -> None:
        initiative.roll_initiative(scene, who)

    def fight_began(self, scene: Stage) -> None:
        scene.table = scene.table.put(
            *(one.but(spent=0, warded=0, braced=False) for one in scene.table.roster())
        )
        initiative.seat(scene, scene.table.present())

    def round_ended(self, scene: Stage) -> None:
        for who in scene.table.roster():
            loading.wear_out(scene, who)

    def round_began(self, scene: Stage) -> None:
        initiative.new_round(scene)
        for who in scene.table.present():
            trials.try_again(scene, who, fighting=True)

    def fight_ended(self, scene: Stage) -> None:
        self.round_ended(scene)
        for who in scene.table.roster():
            trials.try_again(scene, scene.change(who, spent=0, warded=0, braced=False), fighting=False)

    def can_act(self, who: Adventurer) -> bool:
        return who.able

    def down(self, who: Adventurer) -> bool:
        return not who.able

    def past_harm(self, who: Adventurer) -> bool:
        return who.lost == "dead"

    def health(self, who: Adventurer) -> str:
        return "down" if not who.able else health.in_words(who) if who.hp else "near death"

    def flags(self, table: AnyTable, who: Adventurer) -> list[str]:
        return card.flags(_own(table), who)

    def hurt(self, scene: Stage, who: Adventurer, roll: Throw) -> None:
        if who.lost == "dead":
            scene.say("status", who, status="dead")
        blows.wound(scene, who, roll)

    def heal(self, scene: Stage, who: Adventurer, roll: Throw) -> None:
        scene.ctx.require(who.lost != "dead", f"{who.name} is dead.")
        if who.lost == "dead":
            scene.table = overrule.overrule(_own(scene.table), scene.ctx, who, "status", "ok")[0]
            scene.change(who, hp=0)
        blows.heal(scene, who, roll)

    def pulse(self, scene: Stage, who: Adventurer, effect: Effect) -> None:
        if who.lost == "dead":
            effects.take_off(scene, who, effect)
        else:
            super().pulse(scene, who, effect)

    def fell(self, scene: Stage, who: Adventurer) -> None:
        """What follows the last hit point is part of the blow."""

    def dues(self, scene: Stage) -> Iterable[Due]:
        return recovery.dues(scene)

    def ending(self, effect: Effect) -> str:
        return "fades" if "hex" in effect.marks else "ends"

    def effect_ended(self, scene: Stage, who: Adventurer, effect: Effect) -> None:
        if "ailment" in effect.marks:
            ailments.ended(scene, who, effect)
        abilities.settle(scene, who.but(effects=who.effects | {hyphenated(effect.name): effect}))

    def fall_asleep(self, scene: Stage) -> None:
        for who in scene.table.roster():
            trials.fall_asleep(scene, who)

    def wake(self, scene: Stage) -> None:
        for who in scene.table.roster():
            recovery.nights_rest(scene, who)

    def wares(self, ctx: Context) -> Iterable[str]:
        return [
            *gear.COINS,
            *(one.name for one in (*ctx.content.goods().values(), *ctx.content.spells.values())),
        ]

    def give(self, scene: Stage, who: Combatant, name: str, count: int, stow: bool) -> None:
        gear.give(scene, scene[who], name, count, stow)

    def equip(self, scene: Stage, who: Combatant, item: Item) -> None:
        gear.equip(scene, scene[who], cast(Belonging, item))

    def overrule(self, table: AnyTable, who: Adventurer, field: str, value: Any, ctx: Context) -> Done:
        if all(field != one.name for one in SETTABLE):
            return overrule.overrule(_own(table), ctx, who, field, value)
        ctx.require(
            field != "hp" or not value or who.lost != "dead", f"{who.name} is dead. Set status=ok first."
        )
        table, events = super().overrule(table, who, field, value, ctx)
        scene = Scene(table, ctx)
        scene.change(who, hurt_at=table.clock if field in ("hp", "max_hp") else who.hurt_at)
        abilities.settle(scene, who)
        return scene.table, events + scene.events

    def tactics(self, table: AnyTable, ctx: Context) -> EmpressTactics:
        return EmpressTactics(table, ctx)

    def fields(self, table: AnyTable, who: Adventurer) -> dict[str, Any]:
        return card.fields(_own(table), who)

    def open_fields(self, table: AnyTable, who: Adventurer) -> dict[str, Any]:
        # A secret effect may bear on any number.
        shown = who.but(effects={key: one for key, one in who.effects.items() if not one.secret})
        own, shared = self.fields(table, shown), super().open_fields(table, who)
        pools = {card.SHORT[one]: own[one] for one in card.SHORT} if who.pc else {}
        return (
            own | shared | {"counters": pools | shared["counters"], "flags": card.flags(_own(table), shown)}
        )

    def card(self, table: AnyTable, ctx: Context, who: Adventurer) -> list[str]:
        return card.card(_own(table), ctx, who)

    def sheet(self, table: AnyTable, ctx: Context, who: Adventurer) -> list[SheetLine]:
        return sheet.lines(_own(table), ctx, who)

    def hints(self, table: AnyTable, ctx: Context) -> list[Hint]:
        return hints.hints(_own(table), ctx)


GAME = Empress()
