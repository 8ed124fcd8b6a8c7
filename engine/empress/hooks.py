"""What the rules of Empress add to the GM's table."""

from collections.abc import Iterable, Sequence
from typing import cast

from engine.core.check import Throw
from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.empress.character import bestiary as foes
from engine.empress.character import gear, overrule
from engine.empress.character import transfer as travel
from engine.empress.checks import occasions as trials
from engine.empress.combat import initiative, loading
from engine.empress.content import Foe
from engine.empress.health import abilities, ailments
from engine.empress.health import damage as blows
from engine.empress.health import rest as recovery
from engine.empress.sheet import card, hints
from engine.empress.sheet import lines as sheet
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
from engine.tracker.state import Combatant, Effect, Item
from engine.tracker.time import effects
from engine.tracker.time.due import Due
from engine.tracker.views.sheet_line import SheetLine


class EmpressRoster(RosterHooks[EmpressScene, Adventurer, Foe]):
    def improvise(self, name: str) -> Foe:
        return Foe(name=name)

    def from_monster(self, scene: EmpressScene, plain: Combatant, monster: Foe) -> Adventurer:
        return foes.from_block(scene, plain, monster)

    def to_monster(self, scene: EmpressScene, who: Adventurer) -> Foe:
        return foes.as_block(scene.table, who)

    def resettled(self, who: Adventurer, key: str, shift: int, clock: int) -> Adventurer:
        return travel.resettled(who, key, shift, clock)


class EmpressHealth(StandardHealth[EmpressScene, Adventurer]):
    def hurt(self, scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
        if who.lost == "dead":
            scene.say("status", who, status="dead")
        blows.wound(scene, who, roll)

    def heal(self, scene: EmpressScene, who: Adventurer, roll: Throw) -> None:
        scene.ctx.require(who.lost != "dead", f"{who.name} is dead.")
        if who.lost == "dead":
            scene.table = overrule.overrule(scene.table, scene.ctx, who, "status", "ok")[0]
            scene.change(who, hp=0)
        blows.heal(scene, who, roll)

    def pulse(self, scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
        if who.lost == "dead":
            effects.take_off(scene, who, effect)
        else:
            super().pulse(scene, who, effect)

    def fell(self, scene: EmpressScene, who: Adventurer) -> None:
        """What follows the last hit point is part of the blow."""

    def is_down(self, who: Adventurer) -> bool:
        return not who.able

    def is_past_harm(self, who: Adventurer) -> bool:
        return who.lost == "dead"

    def in_words(self, who: Adventurer) -> str:
        return "down" if not who.able else health.in_words(who) if who.hp else "near death"


class EmpressFight(StandardFight[EmpressScene, Adventurer]):
    delay_moves = False

    def roll_initiative(self, scene: EmpressScene, who: Sequence[Adventurer]) -> None:
        initiative.roll_initiative(scene, who)

    def can_act(self, who: Adventurer) -> bool:
        return who.able

    def fight_began(self, scene: EmpressScene) -> None:
        scene.table = scene.table.put(
            *(one.but(spent=0, warded=0, braced=False) for one in scene.table.roster())
        )
        initiative.seat(scene, scene.table.present())

    def round_ended(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            loading.wear_out(scene, who)

    def round_began(self, scene: EmpressScene) -> None:
        initiative.new_round(scene)
        for who in scene.table.present():
            trials.try_again(scene, who, fighting=True)

    def fight_ended(self, scene: EmpressScene) -> None:
        self.round_ended(scene)
        for who in scene.table.roster():
            trials.try_again(scene, scene.change(who, spent=0, warded=0, braced=False), fighting=False)


class EmpressTime(StandardTime[EmpressScene, Adventurer]):
    def dues(self, scene: EmpressScene) -> Iterable[Due[EmpressScene]]:
        return recovery.dues(scene)

    def ending(self, effect: Effect) -> str:
        return "fades" if "hex" in effect.marks else "ends"

    def effect_ended(self, scene: EmpressScene, who: Adventurer, effect: Effect) -> None:
        if "ailment" in effect.marks:
            ailments.ended(scene, who, effect)
        abilities.settle(scene, who.but(effects=who.effects | {hyphenated(effect.name): effect}))

    def fall_asleep(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            trials.fall_asleep(scene, who)

    def wake(self, scene: EmpressScene) -> None:
        for who in scene.table.roster():
            recovery.nights_rest(scene, who)


class EmpressGear(StandardGear[EmpressScene, Adventurer]):
    def give(self, scene: EmpressScene, who: Adventurer, name: str, count: int, stow: bool) -> None:
        gear.give(scene, scene[who], name, count, stow)

    def equip(self, scene: EmpressScene, who: Adventurer, item: Item) -> None:
        gear.equip(scene, scene[who], cast(Belonging, item))


class EmpressViews(StandardViews[EmpressScene, Adventurer]):
    def fields(self, scene: EmpressScene, who: Adventurer) -> dict[str, object]:
        return card.fields(scene.table, who)

    def open_fields(self, scene: EmpressScene, who: Adventurer) -> dict[str, object]:
        # A secret effect may bear on any number.
        shown = who.but(effects={key: one for key, one in who.effects.items() if not one.secret})
        own, shared = self.fields(scene, shown), super().open_fields(scene, who)
        pools = {card.SHORT[one]: own[one] for one in card.SHORT} if who.pc else {}
        return own | shared | {"counters": pools | counts_of(who), "flags": card.flags(scene.table, shown)}

    def flags(self, scene: EmpressScene, who: Adventurer) -> list[str]:
        return card.flags(scene.table, who)

    def card(self, scene: EmpressScene, who: Adventurer) -> list[str]:
        return card.card(scene.table, scene.ctx, who)

    def sheet(self, scene: EmpressScene, who: Adventurer) -> list[SheetLine]:
        return sheet.lines(scene.table, scene.ctx, who)

    def hints(self, scene: EmpressScene) -> list[Offer]:
        return hints.hints(scene.table, scene.ctx)
