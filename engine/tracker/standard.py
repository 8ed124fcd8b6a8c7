"""The hooks of a GM's table with no rules added. A game subclasses each one that it changes."""

from typing_extensions import TypeVar

from engine.core.check import Throw
from engine.dice.printed import parse_points
from engine.tracker.fight import turns
from engine.tracker.hooks import FightHooks, GameCombatant, GearHooks, HealthHooks, TimeHooks, ViewHooks
from engine.tracker.roster import equipment, health
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Item
from engine.tracker.time import effects
from engine.tracker.time.stored import Effect

SceneT = TypeVar("SceneT", bound=Scene, default=Scene)


class StandardHealth(HealthHooks[SceneT, GameCombatant]):
    def hurt(self, scene: SceneT, who: GameCombatant, roll: Throw) -> None:
        health.lose(scene, who, roll, roll.total)

    def heal(self, scene: SceneT, who: GameCombatant, roll: Throw) -> None:
        health.regain(scene, who, roll)

    def pulse(self, scene: SceneT, who: GameCombatant, effect: Effect) -> None:
        assert effect.pulse
        roll = scene.throw(who, effect.name, parse_points(effect.pulse.amount))
        if effect.pulse.heals:
            self.heal(scene, who, roll)
        else:
            self.hurt(scene, who, roll)

    def bring_round(self, scene: SceneT, who: GameCombatant) -> None:
        scene.change(who, hp=max(1, who.hp))

    def fell(self, scene: SceneT, who: GameCombatant) -> None:
        scene.say("defeated", who)

    def in_words(self, who: GameCombatant) -> str:
        return health.in_words(who)


class StandardFight(FightHooks[SceneT, GameCombatant]):
    def rolls_each_round(self, scene: SceneT) -> bool:
        return "initiative-each-round" in scene.table.options

    def round_began(self, scene: SceneT) -> None:
        if self.rolls_each_round(scene):
            scene.game.fight.roll_initiative(scene, scene.table.fighters())
            turns.break_ties(scene, scene.table.fighters())


class StandardTime(TimeHooks[SceneT, GameCombatant]):
    def expire(self, scene: SceneT, who: GameCombatant, effect: Effect) -> None:
        effects.take_off(scene, who, effect)


class StandardGear(GearHooks[SceneT, GameCombatant]):
    def give(self, scene: SceneT, who: GameCombatant, name: str, count: int, stow: bool) -> None:
        equipment.grant(scene, who, Item(name=name), count, stow)

    def equip(self, scene: SceneT, who: GameCombatant, item: Item) -> None:
        equipment.put_in_use(scene, who, item)


class StandardViews(ViewHooks[SceneT, GameCombatant]):
    def open_fields(self, scene: SceneT, who: GameCombatant) -> dict[str, object]:
        items = [{"name": item.name, "count": item.count} for _, item in sorted(who.items.items())]
        return {"counters": counts_of(who), "items": items}

    def flags(self, scene: SceneT, who: GameCombatant) -> list[str]:
        return ["down"] if scene.game.health.is_down(who) else []


def counts_of(who: Combatant) -> dict[str, int]:
    """Return what each of someone's counters stands at, by its name."""
    return {counter.name: counter.count for _, counter in sorted(who.counters.items())}
