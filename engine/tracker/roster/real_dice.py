"""Whose dice are asked for, and whose are rolled."""

from typing import Annotated, Literal

from engine.core.commands.kinds import OneOf
from engine.core.commands.verb import Verbs
from engine.core.context import Context
from engine.tracker.arguments import Whom
from engine.tracker.roster.verbs import OnSide
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable

verb = Verbs()

Roller = Literal["real", "rolled", "default"]
_ROLLERS = {"real": True, "rolled": False, "default": None}
_HOW = {"real": "real dice", "rolled": "dice rolled by the program", "default": "dice as for everyone else"}
ROLLER = OneOf("way", tuple(_ROLLERS))


@verb("Real dice for a side")
def side_dice(
    table: AnyTable, ctx: Context, side: OnSide, way: Annotated[Roller, ROLLER, "Their dice"]
) -> Done:
    """Whether the app asks for a side's dice or rolls them. The default follows the app's switch."""
    sides = table.real_dice | {side: _ROLLERS[way]}
    scene = Scene(table.but(real_dice={team: real for team, real in sides.items() if real is not None}), ctx)
    scene.say("real dice", name=f"The {side}", how=_HOW[way])
    return scene.done


@verb("Real dice for a character")
def own_dice(table: AnyTable, ctx: Context, who: Whom, way: Annotated[Roller, ROLLER, "Their dice"]) -> Done:
    """Whether the app asks for a character's dice or rolls them. The default follows their side."""
    scene = Scene(table, ctx)
    for one in who:
        scene.say("real dice", name=scene.change(one, real_dice=_ROLLERS[way]).name, how=_HOW[way])
    return scene.done
