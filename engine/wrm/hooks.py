"""What the rules of Warrior, Rogue & Mage add to the GM's table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.core.check import Throw, total
from engine.core.commands.offer import Offer
from engine.dice.printed import parse_points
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
from engine.tracker.state import Combatant, Item
from engine.tracker.time import effects
from engine.tracker.time.due import Due
from engine.tracker.time.stored import Effect
from engine.tracker.views.card import Card, Figure
from engine.tracker.views.sheet_line import SheetLine
from engine.wrm.character import bestiary, gear
from engine.wrm.character.derived import armor_penalty, defense, is_able, why_unable
from engine.wrm.checks.hints import could_spend_fate, fate_hints
from engine.wrm.combat import actions, berserk, initiative
from engine.wrm.content import WrmMonster
from engine.wrm.health import damage, hazards, rest
from engine.wrm.magic import enchanting, spells, sustaining
from engine.wrm.sheet.card import card_of, mana_of
from engine.wrm.state import Belonging, Hero, WrmScene, day_at


class WrmRoster(RosterHooks[WrmScene, Hero, WrmMonster]):
    d20_reading = (
        "Numbers for a d20 are scaled to a d6: Defense is 2 more than half the armor class, "
        "and an attack or a save is 3 more than half its bonus."
    )
    highest_own_ac = 12

    def from_d20(self, numbers: Mapping[str, int]) -> dict[str, int]:
        # Initiative is rolled by side, so a bonus to it is dropped.
        bases = {"defense": 2, "attack": 3, "save": 3}
        return {key: bases[key] + number // 2 for key, number in numbers.items() if key in bases}

    def improvise_with(self, name: str, values: Mapping[str, Any]) -> WrmMonster:
        plain = self.improvise(name)
        attack = plain.attacks[0].but(damage=values["damage"], times=values["attacks"] or 1)
        numbers = {key: values[key] for key in ("hp", "defense", "attack")}
        return plain.but(**numbers, attacks=(attack,) if values["attacks"] else ())

    def improvise(self, name: str) -> WrmMonster:
        return bestiary.improvise(name)

    def with_values(self, scene: WrmScene, monster: WrmMonster, values: Mapping[str, Any]) -> WrmMonster:
        return bestiary.with_values(monster, values, scene.ctx.content)

    def from_monster(self, scene: WrmScene, plain: Combatant, monster: WrmMonster) -> Hero:
        return bestiary.from_monster(scene, plain, monster)

    def to_monster(self, scene: WrmScene, who: Hero) -> WrmMonster:
        return bestiary.to_monster(scene, who)

    def resettled(self, who: Hero, key: str, shift: int, clock: int) -> Hero:
        # The ids of other owners, and of a summoner, would mean someone else at the new table.
        items = {}
        for item_key, item in who.items.items():
            items[item_key] = item.but(owner=key if item.owner == who.id else "")
        own_effects = {}
        for effect_key, effect in who.effects.items():
            has_master = "summoned" in effect.marks or "follower" in effect.marks
            own_effects[effect_key] = effect.but(source="") if has_master else effect

        was_active_today = who.exerted == day_at(clock - shift)
        return who.but(
            items=items,
            effects=own_effects,
            died=None if who.died is None else who.died + shift,
            exerted=day_at(clock) if was_active_today else 0,
        )


class WrmHealth(StandardHealth[WrmScene, Hero]):
    def is_known_dead(self, who: Hero) -> bool:
        return who.is_dead

    def hurt(self, scene: WrmScene, who: Hero, roll: Throw) -> None:
        damage.deal_damage(scene, who, roll)

    def heal(self, scene: WrmScene, who: Hero, roll: Throw) -> None:
        scene.ctx.require(not who.is_dead and not who.marked("stasis"), why_unable(who))
        # If the GM forces it, healing raises the dead.
        alive = scene.change(who, died=None)
        health.regain(scene, alive, roll)

    def pulse(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        assert effect.pulse
        if not effect.pulse.heals:
            hazards.deal_recurring_damage(scene, who, effect)
        elif who.is_dead:
            effects.take_off(scene, who, effect)
        else:
            roll = scene.throw(who, effect.name, parse_points(effect.pulse.amount))
            spells.heal(scene, who, roll)

    def bring_round(self, scene: WrmScene, who: Hero) -> None:
        scene.change(who, hp=max(1, who.hp), died=None)

    def fell(self, scene: WrmScene, who: Hero) -> None:
        sustaining.stop_sustaining(scene, who)
        if who.pc:
            super().fell(scene, who)
        else:
            damage.kill(scene, who)


class WrmFight(StandardFight[WrmScene, Hero]):
    def roll_initiative(self, scene: WrmScene, who: Sequence[Hero]) -> None:
        initiative.roll_initiative(scene, who)

    can_act = gets_turn = staticmethod(is_able)

    def fight_began(self, scene: WrmScene) -> None:
        actions.refresh_everyone(scene)
        actions.mark_everyone_active(scene)

    def fight_ended(self, scene: WrmScene) -> None:
        actions.refresh_everyone(scene)
        actions.mark_everyone_active(scene)
        for who in scene.table.present():
            for enchantment in who.all_marked("enchant"):
                effects.take_off(scene, who, enchantment)


class WrmTime(StandardTime[WrmScene, Hero]):
    def dues(self, scene: WrmScene, until: float) -> Iterable[Due[WrmScene]]:
        return rest.daily_healing(scene, until)

    def is_frozen(self, who: Hero, effect: Effect) -> bool:
        return "stasis" not in effect.marks and who.marked("stasis") is not None

    def ending(self, effect: Effect) -> str:
        return "is sustained for 1 mana" if effect.marks.get("sustained") else "ends"

    def expire(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        sustaining.renew_or_end(scene, who, effect)

    def effect_ended(self, scene: WrmScene, who: Hero, effect: Effect) -> None:
        if "rage" in effect.marks:
            berserk.take_held_damage(scene, who, effect)
        if "summoned" in effect.marks:
            turns.depart(scene, [who], for_good=True)

    def fall_asleep(self, scene: WrmScene) -> None:
        scene.ctx.require(not scene.table.fight, "Nobody can sleep in a fight. End it first.")
        rest.fall_asleep(scene)

    def sleep_on(self, scene: WrmScene, seconds: int) -> None:
        self.fall_asleep(scene)

    def wake(self, scene: WrmScene) -> None:
        rest.wake(scene)


class WrmGear(StandardGear[WrmScene, Hero]):
    def is_armed(self, who: Hero) -> bool:
        return bool(who.in_use("weapon"))

    def handed_over(self, scene: WrmScene, who: Hero, name: str, to: Hero) -> None:
        enchanting.follow_weapon(scene, who, name, to)

    def give(self, scene: WrmScene, who: Hero, name: str, count: int, stow: bool) -> None:
        gear.give(scene, scene[who], name, count, stow)

    def equip(self, scene: WrmScene, who: Hero, item: Item) -> None:
        assert isinstance(item, Belonging)
        gear.equip(scene, scene[who], item)


class WrmViews(StandardViews[WrmScene, Hero]):
    resource_title = "Mana"

    def fields(self, scene: WrmScene, who: Hero) -> dict[str, object]:
        return {
            "warrior": who.warrior,
            "rogue": who.rogue,
            "mage": who.mage,
            "mana": who.mana,
            "max_mana": who.max_mana,
            "fate": who.fate,
            "silver": who.silver,
            "race": who.race,
            "defense": total(defense(scene.table, who)),
            "armor_penalty": total(armor_penalty(who)),
            "dead": who.is_dead,
            "skills": sorted(skill.name for skill in who.skills.values()),
            "talents": [talent.name for talent in who.talents],
            "spells": sorted(spell.name for spell in who.spells.values()),
        }

    def open_fields(self, scene: WrmScene, who: Hero) -> dict[str, object]:
        fields = self.fields(scene, who)
        # Defense may hold a secret effect's modifier.
        del fields["defense"]
        fields |= super().open_fields(scene, who)
        pools = {"mana": who.mana, "Fate": who.fate} if who.pc else {}
        fields["counters"] = pools | counts_of(who)
        return fields

    def flags(self, scene: WrmScene, who: Hero) -> list[str]:
        if who.hp:
            return []
        return ["dead" if who.is_dead else "down"]

    def defense(self, scene: WrmScene, who: Hero) -> int:
        return total(defense(scene.table, who))

    def resource(self, who: Hero) -> Figure | None:
        return mana_of(who)

    def felling_word(self, who: Hero) -> str:
        return "fells" if who.pc else "kills"

    def card(self, scene: WrmScene, who: Hero) -> Card[Hero]:
        return card_of(scene, who)

    def sheet(self, scene: WrmScene, who: Hero) -> list[SheetLine]:
        from engine.wrm.sheet.lines import sheet_lines

        return sheet_lines(scene, who)

    def hints(self, scene: WrmScene) -> list[Offer]:
        return fate_hints(scene.table, scene.ctx)

    point_name = "Fate"

    def could_amend(self, scene: WrmScene, entry: int) -> list[Hero]:
        return could_spend_fate(scene.table, scene.ctx, entry)
