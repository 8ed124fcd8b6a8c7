"""Chances as cards and sheets show them. One that cannot be reckoned is a question mark."""

from collections.abc import Callable
from fractions import Fraction

from engine.core.check import Check
from engine.tracker.fight.order import in_order
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, SameCombatant
from engine.words import percent

FOES_SHOWN = 4


def shown(check: Check, aligned: bool = False) -> str:
    chance = check.known_chance
    return "?" if chance is None else percent(chance, aligned)


def _brief(chance: Fraction | None) -> str:
    """In whole points, as a card is narrow, but never a certainty that is not one."""
    if chance is None:
        return "?"
    points = round(chance * 100)
    return "<1%" if points == 0 < chance else ">99%" if points == 100 and chance < 1 else f"{points}%"


def hits(
    scene: Scene[GmTable, SameCombatant], who: SameCombatant, attack: Callable[[SameCombatant], Check]
) -> list[str]:
    """The card's line on the first few foes who stand, for one who stands too."""
    foes = [
        one for one in in_order(scene.table) if one.side != who.side and not scene.game.health.is_down(one)
    ]
    # One more takes no more room than saying that there is one.
    first = foes[: FOES_SHOWN + (len(foes) == FOES_SHOWN + 1)]
    chances = [f"{one.label}:{_brief(attack(one).known_chance)}" for one in first]
    chances += [f"({len(foes) - len(first)} more)"] * (len(foes) > len(first))
    return [f"Hits {' '.join(chances)}"] if chances and not scene.game.health.is_down(who) else []
