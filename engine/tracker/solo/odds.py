"""What `odds` answers for a choice and for the oracle, neither of which is one check."""

from engine.core.commands.verb import Answer
from engine.core.seating.powers import permitted_call
from engine.tracker.scene import Scene
from engine.tracker.solo.oracle import odds_of_oracle
from engine.tracker.solo.verbs import odds_of_pick


def own_odds(scene: Scene, command: str) -> Answer | None:
    name = command.split()[0].lower()
    if name not in ("oracle", "pick"):
        return None
    arguments = permitted_call(command, scene.table, scene.ctx).arguments
    if name == "oracle":
        return odds_of_oracle(scene, str(arguments.get("likelihood") or ""))
    # The GM's own modifier or ruling is for the hook's check to reckon with.
    is_adjusted = any(arguments.get(key) is not None for key in ("mod", "result"))
    return None if is_adjusted and scene.ctx.seat is None else odds_of_pick(scene, arguments)
