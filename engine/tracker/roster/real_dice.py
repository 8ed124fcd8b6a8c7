"""Whose dice are asked for, and whose are rolled."""

from typing import Annotated, Literal

from engine.core.commands.kinds import OneOf
from engine.tracker.arguments import Whom
from engine.tracker.roster.verbs import OnSide
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()

Roller = Literal["real", "rolled", "default"]
_ROLLERS = {"real": True, "rolled": False, "default": None}
_HOW = {"real": "real dice", "rolled": "dice rolled by the program", "default": "dice as for everyone else"}
ROLLER = OneOf("way", tuple(_ROLLERS))


@verb("Real dice for a side")
def side_dice(scene: Scene, side: OnSide, way: Annotated[Roller, ROLLER, "Their dice"]) -> None:
    """Whether the app asks for a side's dice or rolls them. The default follows the app's switch."""
    table = scene.table
    sides = table.real_dice | {side: _ROLLERS[way]}
    scene.alter(real_dice={team: real for team, real in sides.items() if real is not None})
    scene.say("real dice", name=f"The {side}", how=_HOW[way])


@verb("Real dice for a character")
def own_dice(scene: Scene, who: Whom, way: Annotated[Roller, ROLLER, "Their dice"]) -> None:
    """Whether the app asks for a character's dice or rolls them. The default follows their side."""
    for one in who:
        scene.say("real dice", name=scene.change(one, real_dice=_ROLLERS[way]).name, how=_HOW[way])
