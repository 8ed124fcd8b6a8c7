"""What a temper makes of a fight, in every game: whom to strike, whom to heal, and when to run."""

from collections.abc import Iterable
from operator import attrgetter
from zlib import crc32

from engine.tracker.computer.sight import Sight
from engine.tracker.fight.stored import Fight
from engine.tracker.scene import Scene
from engine.tracker.state import FLED, SameCombatant

share_left = attrgetter("share_left")


def in_order_of_attack(fight: Fight, sight: Sight[SameCombatant]) -> list[SameCombatant]:
    """List someone's enemies, starting with the one whom they most want to strike."""
    aim = sight.temper.strikes
    # A party has one mind, and finishes foes off.
    if aim == "weakest" or (aim == "anyone" and sight.who.side == "party"):
        return sorted(sight.enemies, key=share_left)
    enemies = _from_anyone(fight, sight)
    if aim == "attacker":
        return sorted(enemies, key=lambda enemy: (fight.place(enemy.id).struck != sight.who.id, -enemy.hp))
    if aim == "menace":
        need = {friend.id: share_left(friend) for friend in sight.friends if friend.hp}
        return sorted(enemies, key=lambda enemy: need.get(fight.place(enemy.id).struck, float("inf")))
    return enemies


def _from_anyone(fight: Fight, sight: Sight[SameCombatant]) -> list[SameCombatant]:
    """Start the list at an enemy who seems picked at random, and who is the same for the same table."""
    who = sight.who
    if len(sight.enemies) < 2:
        return sight.enemies
    whim = crc32(f"{who.name} {who.init} {who.hp} {fight.round}".encode())
    first = whim % len(sight.enemies)
    return sight.enemies[first:] + sight.enemies[:first]


def patient_of(sight: Sight[SameCombatant], curable: Iterable[SameCombatant]) -> SameCombatant | None:
    """Choose whom to heal: the worst hurt of themselves and these friends, if their temper cares."""
    temper = sight.temper
    hurt = [friend for friend in curable if 100 * friend.hp < temper.heals_friends * friend.max_hp]
    if 100 * sight.who.hp < temper.heals_self * sight.who.max_hp:
        hurt.append(sight.who)
    return min(hurt, key=share_left) if hurt else None


def is_beaten(scene: Scene, sight: Sight[SameCombatant]) -> bool:
    """Say whether someone has come to one of the points at which their temper breaks."""
    who = sight.who
    bearable = [
        breaking.friends_lost
        for breaking in sight.temper.flees
        if 100 * who.hp <= breaking.hp_left * who.max_hp
    ]
    return bool(bearable) and _percent_lost(scene, sight) >= min(bearable)


def _percent_lost(scene: Scene, sight: Sight[SameCombatant]) -> float:
    """Return how many of someone's friends have fallen or fled in this fight. It is 0 for a loner."""
    fight = scene.fight
    friends = sight.friends
    if fight.fallen_before:
        friends = [friend for friend in friends if friend.id not in fight.fallen_before]
    fallen = sum(map(scene.game.health.is_down, friends))
    fled = 0
    for other in scene.table.characters.values():
        if other.waits_at == FLED and other.side == sight.who.side and other.id in fight.places:
            fled += 1
    if not fallen and not fled:
        return 0
    return 100 * (fallen + fled) / (len(friends) + fled)
