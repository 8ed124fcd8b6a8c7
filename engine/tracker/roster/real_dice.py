"""Whose dice are asked for, and whose are rolled."""

from typing import Annotated, Literal

from engine.core.commands.kinds import OneOf
from engine.tracker.arguments import Whom
from engine.tracker.roster.verbs import OnSide
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()

Way = Literal["real", "rolled", "default"]
_IS_REAL: dict[Way, bool | None] = {"real": True, "rolled": False, "default": None}
_IN_WORDS: dict[Way, str] = {
    "real": "real dice",
    "rolled": "dice rolled by the program",
    "default": "dice as for everyone else",
}
TheirDice = Annotated[Way, OneOf("way", tuple(_IS_REAL)), "Their dice"]


@verb("Real dice for a side")
def side_dice(scene: Scene, side: OnSide, way: TheirDice) -> None:
    """Choose real or rolled dice for a side. With default, they follow the R key's setting."""
    sides = scene.table.real_dice | {side: _IS_REAL[way]}
    scene.alter(real_dice={team: real for team, real in sides.items() if real is not None})
    scene.say("real dice", name="Neutrals" if side == "neutral" else f"The {side}", how=_IN_WORDS[way])


@verb("Real dice for a character")
def own_dice(scene: Scene, who: Whom, way: TheirDice) -> None:
    """Choose real or rolled dice for a character. With default, they follow their side."""
    for character in who:
        scene.change(character, real_dice=_IS_REAL[way])
        scene.say("real dice", name=character.name, how=_IN_WORDS[way])
