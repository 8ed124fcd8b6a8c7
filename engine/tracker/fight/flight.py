"""Running from a fight."""

from engine.refusal import Illegal
from engine.tracker.arguments import Whom
from engine.tracker.fight.order import spot
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.state import FLED

verb = SceneVerbs()


@verb("Flee the fight")
def flee(scene: Scene, who: Whom) -> None:
    """They run from the fight and leave the board, and a foe counts as beaten. `fetch` brings one back."""
    if scene.table.fight is None:
        raise Illegal("There is no fight to flee from.")
    for runner in who:
        if reason := runner.why_no_turns():
            raise Illegal(f"{reason}.")
        scene.ctx.require(scene.game.fight.can_act(runner), f"{runner.name} cannot run.")
        # This is said first, since players are told nothing of those who are away.
        scene.say("flees", runner)
        scene.alter(fight=scene.fight.mark(runner.id, left=spot(runner)))
        scene.change(runner, waits_at=FLED, travels=False, init=None)
