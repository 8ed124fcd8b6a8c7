"""Whether a party with no GM has fallen, and which of the GM's verbs it may use."""

from collections.abc import Mapping

from engine.core.commands.power import Power
from engine.core.context import Context
from engine.refusal import Illegal
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable, TrackerContent


def has_fallen(scene: Scene) -> bool:
    """Say whether there is a party, and all of it is down."""
    return bool(scene.table.present("party")) and not scene.standing("party")


def _require_peace(table: GmTable, ctx: Context[TrackerContent], arguments: Mapping[str, object]) -> None:
    if table.fight or table.standoff:
        raise Illegal("That must wait until the fight is over.")


def between_fights(actor: str = "") -> Power:
    """Open one of the GM's verbs to the seats of a table that has no GM, while there is no fight."""
    return Power(actor, guard=_require_peace, only_solo=True)
