"""Telling the players a foe's numbers."""

from typing import Annotated

from engine.core.commands.kinds import YesNo
from engine.refusal import Illegal
from engine.tracker.arguments import Whom
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()


@verb("Tell the players their numbers")
def disclose(scene: Scene, who: Whom, known: Annotated[bool, YesNo(), "Known"] = True) -> None:
    """Let seats see what it takes to hit them, and the odds against them. Their hit points stay secret."""
    outsiders = [character for character in who if character.side != "party"]
    if not outsiders:
        raise Illegal("The players know the party's numbers already.")
    changed = [character for character in outsiders if character.disclosed != known]
    if not changed:
        state = "known" if known else "secret"
        raise Illegal(f"{outsiders[0].name}'s numbers are {state} already.")
    for character in changed:
        scene.say("disclosed" if known else "undisclosed", scene.change(character, disclosed=known))
