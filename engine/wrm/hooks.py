"""What the rules of Warrior, Rogue & Mage add to the GM's table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from engine.core.check import Throw, total
from engine.core.commands.offer import Offer
from engine.dice.expression import parse
from engine.tracker.fight import turns
from engine.tracker.hooks import RosterHooks
from engine.tracker.roster import health
from engine.tracker.standard import (
    StandardFight,
    StandardGear,
    StandardHealth,
    StandardTime,
    StandardViews,
    counts_of,
)
from engine.tracker.state import Combatant, Effect, Item
from engine.tracker.time import effects
from engine.tracker.time.due import Due
from engine.tracker.time.durations import DAY
from engine.tracker.views.sheet_line import SheetLine
from engine.wrm.character import bestiary as beasts
from engine.wrm.character import gear as goods
from engine.wrm.character.derived import able, armor_penalty, defense, unable
from engine.wrm.checks import fate
from engine.wrm.combat import berserk
from engine.wrm.combat import initiative as sides
from engine.wrm.content import ATTRIBUTES, Beast
from engine.wrm.health import damage as harm
from engine.wrm.health import hazards, rest
from engine.wrm.magic import casting, spells
from engine.wrm.sheet import lines as sheet
from engine.wrm.sheet.card import card
from engine.wrm.state import Belonging, Hero, WrmScene


class WrmRoster(RosterHooks[WrmScene, Hero, Beast]):
    def improvise(self, name: str) -> Beast:
        return beasts.improvised(name)

    def with_values(self, scene: WrmScene, monster: Beast, values: Mapping[str, Any]) -> Beast:
        return beasts.overridden(monster, dict(values), scene.ctx)

    def from_monster(self, scene: WrmScene, plain: Combatant, monster: Beast) -> Hero:
        return beasts.hero_from(scene, plain, monster)

    def to_monster(self, scene: WrmScene, who: Hero) -> Beast:
        return beasts.beast_from(scene.table, who)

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


class WrmHealth(StandardHealth[WrmScene, Hero]):
    def hurt(self, scene: WrmScene, who: Hero, roll: Throw) -> None:
        harm.wound(scene, who, roll)

    def heal(self, scene: WrmScene, who: Hero, roll: Throw) -> None:
        scene.ctx.require(who.died is None and not who.marked("stasis"), unable(who))
        health.regain(scene, scene.change(who, died=None), roll)

    def pulse(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        assert effect.pulse
        if not effect.pulse.heals:
            hazards.recur(scene, who, effect)
        elif who.died is None:
            spells.heal(scene, who, scene.throw(who, effect.name, parse(effect.pulse.amount)))
        else:
            effects.take_off(scene, who, effect)

    def fell(self, scene: WrmScene, who: Hero) -> None:
        harm.stop_sustaining(scene, who)
        if who.pc:
            super().fell(scene, who)
        else:
            harm.kill(scene, who)


class WrmFight(StandardFight[WrmScene, Hero]):
    def roll_initiative(self, scene: WrmScene, who: Sequence[Hero]) -> None:
        sides.roll_initiative(scene, who)

    def can_act(self, who: Hero) -> bool:
        return able(who)

    def fight_began(self, scene: WrmScene) -> None:
        sides.refresh(scene, fought=True)

    def fight_ended(self, scene: WrmScene) -> None:
        sides.refresh(scene, fought=True)
        for who in scene.table.present():
            if enchantment := who.marked("enchant"):
                effects.take_off(scene, who, enchantment)


class WrmTime(StandardTime[WrmScene, Hero]):
    def dues(self, scene: WrmScene) -> Iterable[Due[WrmScene]]:
        return rest.days_ends(scene)

    def is_frozen(self, who: Hero, effect: Effect) -> bool:
        return "stasis" not in effect.marks and who.marked("stasis") is not None

    def ending(self, effect: Effect) -> str:
        return "is sustained for 1 mana" if effect.marks.get("sustained") else "ends"

    def expire(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        casting.lapse(scene, who, effect)

    def effect_ended(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        if "rage" in effect.marks:
            berserk.rage_ends(scene, who, effect)
        if "summoned" in effect.marks:
            turns.depart(scene, [who], for_good=True)

    def fall_asleep(self, scene: WrmScene) -> None:
        rest.fall_asleep(scene)

    def wake(self, scene: WrmScene) -> None:
        rest.wake(scene)


class WrmGear(StandardGear[WrmScene, Hero]):
    def give(self, scene: WrmScene, who: Hero, name: str, count: int, stow: bool) -> None:
        goods.give(scene, scene[who], name, count, stow)

    def equip(self, scene: WrmScene, who: Hero, item: Item) -> None:
        goods.equip(scene, scene[who], cast(Belonging, item))


class WrmViews(StandardViews[WrmScene, Hero]):
    def fields(self, scene: WrmScene, who: Hero) -> dict[str, object]:
        return {
            **{key: getattr(who, key) for key in (*ATTRIBUTES, "mana", "max_mana", "fate", "silver", "race")},
            "defense": total(defense(scene.table, who)),
            "armor_penalty": total(armor_penalty(who)),
            "dead": who.died is not None,
            "skills": sorted(one.name for one in who.skills.values()),
            "talents": [one.name for one in who.talents],
            "spells": sorted(one.name for one in who.spells.values()),
        }

    def open_fields(self, scene: WrmScene, who: Hero) -> dict[str, object]:
        pools = {"mana": who.mana, "Fate": who.fate} if who.pc else {}
        shared = super().open_fields(scene, who)
        # Defense may hold a secret effect's modifier.
        own = {key: value for key, value in self.fields(scene, who).items() if key != "defense"}
        return own | shared | {"counters": pools | counts_of(who)}

    def flags(self, scene: WrmScene, who: Hero) -> list[str]:
        return [] if who.hp else ["down" if who.died is None else "dead"]

    def card(self, scene: WrmScene, who: Hero) -> list[str]:
        return card(scene.table, scene.ctx, who)

    def sheet(self, scene: WrmScene, who: Hero) -> list[SheetLine]:
        return sheet.lines(scene.table, scene.ctx, who)

    def hints(self, scene: WrmScene) -> list[Offer]:
        return fate.hints(scene.table, scene.ctx)
