"""A fight as one of its sides knows it. Tactics are handed this, so that no secret can sway them."""

from typing import Any, Generic

from msgspec import Struct

from engine.tracker.builds import by_build, by_copy
from engine.tracker.computer.temper import PLAIN, Temper
from engine.tracker.hooks import GameCombatant, HealthHooks
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, SameCombatant

WHOLE = 8
"""The hit points that every enemy is taken to have when unhurt."""
_HP_BY_LOOK = {"unhurt": WHOLE, "hurt": 6, "bloodied": 3, "near death": 1}


class Sight(Struct, Generic[GameCombatant], frozen=True):
    """What someone knows as they choose. Nobody in it has a secret effect."""

    who: GameCombatant
    temper: Temper
    friends: list[GameCombatant]
    """The others of their side who are here, standing or not."""
    enemies: list[GameCombatant]
    """Those in view and standing, with hit points out of `WHOLE` by how hurt they look."""


def sight_of(scene: Scene, who: Combatant) -> Sight:
    health = scene.game.health
    friends = []
    enemies = []
    for other in scene.table.roster():
        if other.side != who.side:
            if enemy := _as_enemy(health, other):
                enemies.append(enemy)
        elif other.takes_turns and other.id != who.id:
            friends.append(_without_secrets(other) if other.has_secrets else other)
    tempers = scene.ctx.content.tempers
    return Sight(_without_secrets(who), tempers.get(who.temper) or tempers[PLAIN], friends, enemies)


@by_copy
def _as_enemy(health: HealthHooks[Any, Combatant], who: Combatant) -> Combatant | None:
    """Return someone as the other side sees them, or None if they are nobody to strike."""
    if not who.takes_turns or who.hidden or health.is_down(who):
        return None
    return _as_seen(health.in_words(who), who)


@by_build
def _as_seen(look: str, enemy: Combatant) -> Combatant:
    return _without_secrets(enemy).but(hp=_HP_BY_LOOK[look], max_hp=WHOLE)


def _without_secrets(who: SameCombatant) -> SameCombatant:
    if not who.has_secrets:
        return who
    return who.but(effects={key: effect for key, effect in who.effects.items() if not effect.secret})
