"""Chances as cards and sheets show them. A chance with no exact odds is a question mark."""

from collections.abc import Callable
from fractions import Fraction

from engine.core.check import Check
from engine.tracker.fight.order import in_order
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, SameCombatant
from engine.words import percent

FOES_SHOWN = 4


def format_chance(check: Check, aligned: bool = False) -> str:
    chance = check.known_chance
    return "?" if chance is None else percent(chance, aligned)


def _whole_percent(chance: Fraction | None) -> str:
    """Round a chance to whole points, since a card is narrow, but never to a false certainty."""
    if chance is None:
        return "?"
    points = round(chance * 100)
    if points == 0 and chance > 0:
        return "<1%"
    if points == 100 and chance < 1:
        return ">99%"
    return f"{points}%"


def hit_chance_lines(
    scene: Scene[GmTable, SameCombatant], who: SameCombatant, attack: Callable[[SameCombatant], Check]
) -> list[str]:
    """Give a card's line on someone's chances to hit the first few foes standing, or no line at all."""
    is_down = scene.game.health.is_down
    everyone = [scene[other] for other in in_order(scene.table)]
    foes = [other for other in everyone if other.side != who.side and not is_down(other)]
    # One more takes no more room than saying that there is one.
    first = foes if len(foes) <= FOES_SHOWN + 1 else foes[:FOES_SHOWN]
    chances = [f"{foe.label}:{_whole_percent(attack(foe).known_chance)}" for foe in first]
    if len(foes) > len(first):
        chances.append(f"({len(foes) - len(first)} more)")
    if not chances or is_down(who):
        return []
    return ["Hits " + " ".join(chances)]
