"""A fight as one of its sides knows it. Tactics are handed this, so that no secret can sway them."""

from typing import Generic, NamedTuple

from msgspec.structs import replace

from engine.tracker.computer.temper import PLAIN, Temper
from engine.tracker.hooks import GameCombatant
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, SameCombatant

WHOLE = 8
"""The hit points that every enemy is taken to have when unhurt."""
_HP_BY_LOOK = {"unhurt": WHOLE, "hurt": 6, "bloodied": 3, "near death": 1}


class Sight(NamedTuple, Generic[GameCombatant]):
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
        if not other.takes_turns or other.id == who.id:
            continue
        if other.side == who.side:
            friends.append(_without_secrets(other))
        elif not other.hidden and not health.is_down(other):
            hit_points = _HP_BY_LOOK[health.in_words(other)]
            enemies.append(replace(_without_secrets(other), hp=hit_points, max_hp=WHOLE, temp_hp=0))
    tempers = scene.ctx.content.tempers
    return Sight(_without_secrets(who), tempers.get(who.temper) or tempers[PLAIN], friends, enemies)


def _without_secrets(who: SameCombatant) -> SameCombatant:
    if not who.effects or not any(effect.secret for effect in who.effects.values()):
        return who
    return who.but(effects={key: effect for key, effect in who.effects.items() if not effect.secret})
