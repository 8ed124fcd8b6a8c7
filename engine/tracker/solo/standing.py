"""Who is on their feet, and what that leaves a party with no GM free to do."""

from collections.abc import Mapping

from engine.core.commands.power import Power
from engine.core.context import Context
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, Team, TrackerContent


def standing(scene: Scene, side: Team) -> list[Combatant]:
    return [who for who in scene.table.present(side) if not scene.game.health.is_down(who)]


def has_fallen(scene: Scene) -> bool:
    """Say whether there is a party, and all of it is down."""
    return bool(scene.table.present("party")) and not standing(scene, "party")


def _require_peace(table: GmTable, ctx: Context[TrackerContent], arguments: Mapping[str, object]) -> None:
    if table.fight or table.standoff:
        raise Illegal("That must wait until the fight is over.")


def between_fights(actor: str = "") -> Power:
    """Open one of the GM's verbs to the seats of a table that has no GM, while there is no fight."""
    return Power(actor, guard=_require_peace, only_solo=True)
