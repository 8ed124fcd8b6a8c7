"""The verbs that hand characters to the computer, and that hold it back."""

from typing import Annotated, Literal

from engine.core.commands.kinds import OneOf, YesNo
from engine.core.commands.power import Power
from engine.refusal import Illegal
from engine.tracker.arguments import Who, Whom
from engine.tracker.computer.turn import undecided
from engine.tracker.events import ComputerPaused, ControlGiven, Waived
from engine.tracker.scene import Scene, SceneVerbs

verb = SceneVerbs()

PlayedBy = Annotated[Literal["computer", "person"], OneOf("player", ("computer", "person")), "Played by"]


@verb("Who plays them")
def control(scene: Scene, who: Whom, player: PlayedBy) -> None:
    """Have the computer take their turns in a fight, or a person again."""
    to_computer = player == "computer"
    changing = [character for character in who if scene.table.is_computer(character) != to_computer]
    for character in who:
        if scene.table.is_computer(scene.change(character, computer=to_computer)) != to_computer:
            raise Illegal(f"With no GM, the computer plays every foe, and so {character.name}.")
    scene.events.append(ControlGiven(tuple(character.name for character in changing or who), to_computer))


@verb("Pause the computer")
def pause(scene: Scene, on: Annotated[bool, YesNo(), "Paused"] = True) -> None:
    """Stop the computer from moving by itself, on every screen. pause no lets it go on. auto still works."""
    if scene.table.paused == on:
        raise Illegal("The computer is paused already." if on else "The computer is not paused.")
    scene.alter(paused=on)
    scene.events.append(ComputerPaused(on))


@verb("Let it stand", seats=Power(actor="who", never_waits=True))
def waive(scene: Scene, who: Who) -> None:
    """Let the computer go on, without spending Fate or Luck to change its last move."""
    if who.id not in {character.id for character in undecided(scene)}:
        raise Illegal(f"The computer is not waiting for {who.name}.")
    scene.events.append(Waived(who.id, who.name))
