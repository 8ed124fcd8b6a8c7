"""Who has acted in this round, for games in which using one's action is not the same as ending one's turn."""

from typing import Protocol

from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, SameCombatant


class SpendsActions(Protocol):
    """A character of such a game. The field is the game's own, so that other games' saves go without it."""

    @property
    def name(self) -> str: ...

    @property
    def spent(self) -> int:
        """The last round in which they used their action."""


def has_spent_action(table: GmTable, who: SpendsActions) -> bool:
    """Say whether someone has used their action in this round of a fight."""
    return table.fight is not None and who.spent == table.fight.round


def warn_of_second_action(scene: Scene[GmTable, SameCombatant], who: SpendsActions) -> None:
    """Warn if someone has used their action in this round already. The GM may have a reason to allow it."""
    if not scene.ctx.unlogged and has_spent_action(scene.table, who):
        scene.ctx.remark(f"That is {who.name}'s second action in this round.")


def spend_action(scene: Scene[GmTable, SameCombatant], who: SameCombatant) -> SameCombatant:
    """Note that one who `SpendsActions` has used theirs in this round, and return them as changed."""
    return scene.change(who, spent=scene.fight.round)
