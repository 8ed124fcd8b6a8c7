"""Choosing how a character looks. A part that is not chosen is dealt from their name when it is drawn."""

from typing import Annotated

from engine.core.commands.kinds import OneOf, YesNo
from engine.refusal import Illegal
from engine.tracker.arguments import Who
from engine.tracker.events import PortraitChosen
from engine.tracker.roster.stored import Portrait
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()

# These names are commands' words and are stored, so they stay. A test checks that each has its art.
HEADS = (
    "hat", "hood", "helm", "hair", "band", "mask", "horns", "circlet", "bald", "cap", "braids",
    "beast", "skull", "goblin", "spider", "drake", "golem", "corpse", "serpent", "bird",
)  # fmt: skip
ROBES = ("blue", "red", "violet", "green", "teal", "amber", "slate", "rose", "gold", "white")
HAIR = ("white", "red", "brown", "black", "fair", "grey")
SKINS = ("pale", "tan", "olive", "brown", "dark")


@verb("Choose a portrait")
def portrait(
    scene: Scene,
    who: Who,
    *,
    head: Annotated[str | None, OneOf("head", HEADS), "Head"] = None,
    robe: Annotated[str | None, OneOf("robe", ROBES), "Robe"] = None,
    hair: Annotated[str | None, OneOf("hair", HAIR), "Hair"] = None,
    skin: Annotated[str | None, OneOf("skin", SKINS), "Skin"] = None,
    reset: Annotated[bool, YesNo(), "Forget the earlier choices"] = False,
) -> None:
    """Choose any parts of a character's portrait. The others stay as they are."""
    old = Portrait() if reset else who.portrait
    new = Portrait(head or old.head, robe or old.robe, hair or old.hair, skin or old.skin)
    if new == who.portrait:
        raise Illegal(f"{who.name} looks like that already. Choose another head, robe, hair or skin.")
    scene.change(who, portrait=new)
    scene.events.append(PortraitChosen(who.name, new))
