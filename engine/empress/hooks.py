"""What the rules of Empress add to the GM's table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.core.check import Term, Throw, total
from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.empress.character import bestiary, creatures, gear, overrule, transfer
from engine.empress.character.derived import hit_class
from engine.empress.checks import luck, occasions
from engine.empress.checks.modifiers import encounter_terms
from engine.empress.combat import initiative, loading
from engine.empress.content import EmpressMonster
from engine.empress.health import abilities, ailments, damage, rest
from engine.empress.lasting import course, endings, reading
from engine.empress.magic.release import durations
from engine.empress.sheet import card, hints
from engine.empress.state import Adventurer, Belonging, EmpressScene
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


class EmpressRoster(RosterHooks[EmpressScene, Adventurer, EmpressMonster]):
    d20_reading = "Armor class is read as Hit Class, with no armor."
    highest_own_ac = 9

    def from_d20(self, numbers: Mapping[str, int]) -> dict[str, int]:
        return {"hc" if key == "defense" else key: number for key, number in numbers.items()}

    def improvise(self, name: str) -> EmpressMonster:
        return EmpressMonster(name=name)

    def with_values(
        self, scene: EmpressScene, monster: EmpressMonster, values: Mapping[str, Any]
    ) -> EmpressMonster:
        changed = monster.but(**values)
        if "hp" in values and monster.kinds and not changed.hit_dice:
            # A goblin with more hit points is still a goblin to a spell.
            changed = changed.but(hit_dice=min(creatures.hit_dice_of_block(monster), 100))
        return changed.but(kinds=tuple(changed.kinds), spells=tuple(changed.spells))

    def from_monster(self, scene: EmpressScene, plain: Combatant, monster: EmpressMonster) -> Adventurer:
        return bestiary.from_block(scene, plain, monster)

    def to_monster(self, scene: EmpressScene, who: Adventurer) -> EmpressMonster:
        return bestiary.to_block(scene.table.rules, who)

    def resettled(self, who: Adventurer, key: str, shift: int, clock: int) -> Adventurer:
        return transfer.Arrival(key, shift, clock).fit(who)


class EmpressHealth(StandardHealth[EmpressScene, Adventurer]):
    def hurt(self, scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
        damage.hurt(scene, who, roll)

    def heal(self, scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
        if who.lost == "dead":
            scene.ctx.require(False, f"{who.name} is dead.")
            overrule.revive(scene, who)
        damage.heal(scene, who, roll)

    def pulse(self, scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
        if who.lost == "dead":
            effects.take_off(scene, who, effect)
        elif effect.does:
            course.round_passes(scene, who, effect, effect.does)
        else:
            super().pulse(scene, who, effect)

    def bring_round(self, scene: EmpressScene, who: Adventurer) -> None:
        overrule.revive(scene, who)
        scene.change(who, hp=1)

    def fell(self, scene: EmpressScene, who: Adventurer) -> None:
        """Do nothing, since dealing the damage settles what follows the last hit point."""

    def is_down(self, who: Adventurer) -> bool:
        return not who.able

    def is_known_dead(self, who: Adventurer) -> bool:
        return who.lost == "dead"

    def is_past_harm(self, who: Adventurer) -> bool:
        return who.lost == "dead"

    def in_words(self, who: Adventurer) -> str:
        if not who.able:
            return "down"
        if not who.hp:
            return "near death"
        return health.in_words(who)


class EmpressFight(StandardFight[EmpressScene, Adventurer]):
    delay_moves = False

    def roll_initiative(self, scene: EmpressScene, who: Sequence[Adventurer]) -> None:
        initiative.roll_initiative(scene, who)

    def can_act(self, who: Adventurer) -> bool:
        return who.can_act

    gets_turn = can_act

    def only_loses_turns(self, who: Adventurer) -> bool:
        return who.able and reading.stopped_by(who) is not None

    def turn_began(self, scene: EmpressScene, who: Adventurer) -> None:
        if who.lasting:
            course.turn_begins(scene, who)

    def rolls_each_round(self, scene: EmpressScene) -> bool:
        return scene.table.order != "fixed"

    def fight_began(self, scene: EmpressScene) -> None:
        scene.put(*(who.out_of_fight() for who in scene.table.roster()))
        initiative.assign_seats(scene, scene.table.fighters())

    def round_ended(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            if who.build.has_swung:
                loading.wear_out(scene, who)

    def round_began(self, scene: EmpressScene) -> None:
        initiative.new_round(scene)
        for who in scene.table.roster():
            if who.quirks and who.is_here:
                occasions.retry_failed_trials(scene, who, fighting=True)

    def fight_ended(self, scene: EmpressScene) -> None:
        self.round_ended(scene)
        for who in scene.table.roster():
            scene.put(scene[who].out_of_fight())
            occasions.retry_failed_trials(scene, scene[who], fighting=False)
            endings.trigger(scene, who, "fight ends")


class EmpressTime(StandardTime[EmpressScene, Adventurer]):
    def dues(self, scene: EmpressScene, until: float) -> Iterable[Due[EmpressScene]]:
        return rest.dues(scene, until)

    def emergencies(self, scene: EmpressScene) -> list[str]:
        dying = [who for who in scene.table.roster() if who.side == "party" and who.status == "critical"]
        return [f"{who.name} is {abilities.STATUS_WORDS['critical']}" for who in dying]

    def emergency_offers(self, scene: EmpressScene) -> list[Offer]:
        return list(hints.first_aid_hints(scene, with_chance=False))

    def ending(self, effect: Effect) -> str:
        return "fades" if "hex" in effect.marks else "ends"

    def readied(self, scene: EmpressScene, who: Adventurer, effect: Effect) -> Effect:
        return course.readied(scene, who, effect)

    def effect_began(self, scene: EmpressScene, before: Adventurer, effect: Effect) -> None:
        if effect.does:
            abilities.settle_status(scene, before)

    def effect_ended(self, scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
        if "ailment" in effect.marks:
            ailments.forget_ailment(scene, who, effect)
        before = who.but(effects=who.effects | {hyphenated(effect.name): effect})
        abilities.settle_status(scene, before)
        if effect.does:
            course.ended(scene, scene[who], effect, effect.does)
        durations.spell_ended(scene, who, effect)

    def timer_terms(self, scene: EmpressScene, reminder: str) -> list[Term]:
        return encounter_terms(scene, reminder)

    def fall_asleep(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            occasions.fall_asleep(scene, who)

    def sleep_on(self, scene: EmpressScene, seconds: int) -> None:
        for who in scene.table.roster():
            occasions.sleep_on(scene, who, seconds)

    def wake(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            rest.nights_rest(scene, who)


class EmpressGear(StandardGear[EmpressScene, Adventurer]):
    def is_armed(self, who: Adventurer) -> bool:
        return bool(who.in_use("weapon"))

    def give(self, scene: EmpressScene, who: Adventurer, name: str, count: int, stow: bool) -> None:
        gear.give(scene, scene[who], name, count, stow)

    def equip(self, scene: EmpressScene, who: Adventurer, item: Item) -> None:
        assert isinstance(item, Belonging)
        gear.equip(scene, scene[who], item)


class EmpressViews(StandardViews[EmpressScene, Adventurer]):
    defense_titles = ("Hit Class", "HC")
    resource_title = "Luck"

    def fields(self, scene: EmpressScene, who: Adventurer) -> dict[str, object]:
        return card.fields(scene.table, who)

    def open_fields(self, scene: EmpressScene, who: Adventurer) -> dict[str, object]:
        # A secret effect may bear on any number.
        shown = who.but(effects={key: effect for key, effect in who.effects.items() if not effect.secret})
        fields = self.fields(scene, shown) | super().open_fields(scene, who)
        scores = {}
        if who.pc:
            scores = {short: shown.current(ability) for ability, short in card.SHORT_NAMES.items()}
        fields["counters"] = scores | counts_of(who)
        fields["flags"] = card.flags(scene.table, shown)
        return fields

    def flags(self, scene: EmpressScene, who: Adventurer) -> list[str]:
        return card.flags(scene.table, who)

    def defense(self, scene: EmpressScene, who: Adventurer) -> int:
        return total(hit_class(scene.table.rules, who))

    def resource(self, who: Adventurer) -> Figure | None:
        return card.score_of(who, "luck") if who.pc else None

    def regard(self, scene: EmpressScene, who: Adventurer) -> dict[str, int]:
        if not who.regard:
            return {}
        return {other.name: who.regard[other.id] for other in scene.table.roster() if other.id in who.regard}

    def meetings(self, scene: EmpressScene, who: Adventurer) -> list[Offer]:
        heroes = [hero.name for hero in scene.table.present("party") if hero.able]
        if not heroes or not who.able:
            return []
        given = {"who": heroes[0], "npc": who.name}
        return [Offer("Roll their reaction to someone", "react", given, ("who", "skill", "mod"))]

    def felling_word(self, who: Adventurer) -> str:
        # Whether the fallen die is settled afterwards, by a coin or by tests of Luck.
        return "fells"

    def card(self, scene: EmpressScene, who: Adventurer) -> Card[Adventurer]:
        return card.card_of(scene, who)

    def sheet(self, scene: EmpressScene, who: Adventurer) -> list[SheetLine]:
        from engine.empress.sheet.lines import sheet_lines

        return sheet_lines(scene, who)

    def hints(self, scene: EmpressScene) -> list[Offer]:
        return hints.hints(scene)

    point_name = "Luck"

    def could_amend(self, scene: EmpressScene, entry: int) -> list[Adventurer]:
        return luck.could_spend(scene.table, scene.ctx, entry)
