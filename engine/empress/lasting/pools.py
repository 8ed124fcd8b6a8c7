"""Spending the pool of points that a lasting effect such as Bless gives."""

from typing import Annotated

from engine.core.commands.kinds import Whole
from engine.empress.arguments import Who
from engine.empress.state import EmpressScene
from engine.refusal import Illegal
from engine.tracker.lasting import DECLARED
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.words import counted

verb = SceneVerbs()


@verb("Spend points of a blessing")
def boost(scene: EmpressScene, who: Who, points: Annotated[int, Whole(0), "Points"]) -> None:
    """Put points of a pool, such as Bless's, on their next attack, save or check. 0 takes them back."""
    pools = [(effect, int(does.pool)) for effect, does in who.lasting if does.pool]
    if not pools:
        raise Illegal(f"{who.name} is under no effect that gives points to spend.")
    available = sum(pool for _, pool in pools)
    if points > available:
        raise Illegal(f"{who.name} has only {counted(available, 'point')} to spend.")
    wanted = points
    for effect, pool in pools:
        marks = {mark: value for mark, value in effect.marks.items() if mark != DECLARED}
        if wanted:
            marks[DECLARED] = min(wanted, pool)
            wanted -= marks[DECLARED]
        effects.update_effect(scene, who, effect.but(marks=marks))
    secret = any(effect.secret for effect, _ in pools)
    scene.say("privately", who, secret=secret, deed=f"puts {counted(points, 'point')} on their next roll")
