"""The chances with which a sheet explains a roll or a defense."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec.structs import replace

from engine.core.check import Check
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, SameCombatant
from engine.tracker.views.sheet_line import Odds

MOST_FOES = 5


def chance_against(check: Check, target: int) -> Fraction | None:
    """Return the chance of a check if it were made against another number."""
    return replace(check, against=target).known_chance


def odds_by_target(title: str, check: Check, name: str, targets: Iterable[int]) -> Odds:
    """List a check's chances against several numbers, each of which is a `name`, such as "DC"."""
    return Odds(title, [(f"{name} {target}", chance_against(check, target)) for target in targets])


def odds_by_foe(
    scene: Scene[GmTable, SameCombatant],
    who: SameCombatant,
    title: str,
    check_with: Callable[[SameCombatant], Check],
) -> list[Odds]:
    """List a check's chances with the first foe standing of each kind. With no foes there is no list."""
    foes: dict[str, SameCombatant] = {}
    for other in scene.table.fighters():
        foe = scene[other]
        if foe.side != who.side and not scene.game.health.is_down(foe):
            foes.setdefault(foe.kind or foe.name, foe)
    chances = [(foe.name, check_with(foe).known_chance) for foe in list(foes.values())[:MOST_FOES]]
    return [Odds(title, chances)] if chances else []
