"""Work that takes hours or weeks. Each character does theirs in order, while the one clock runs."""

from collections.abc import Sequence

from engine.empress.arguments import Who
from engine.empress.health.abilities import require_able
from engine.empress.state import Adventurer, EmpressScene, Work
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import spelled
from engine.tracker.time.verbs import pass_time
from engine.words import listed

verb = SceneVerbs()

MOST_WORKS = 100


def begin(scene: EmpressScene, who: Adventurer, work: Work, seconds: int) -> Work:
    """After any that they have in hand, except the rest of a spell already released."""
    works, clock = scene[who].works, scene.table.clock
    require_able(scene, who)
    if len(works) >= MOST_WORKS:
        raise Illegal(f"A character has at most {MOST_WORKS} pieces of work in hand.")
    work = work.but(ends=max([clock, *(one.ends for one in works if work.task != "mend")]) + seconds)
    scene.change(who, works=(*works, work))
    scene.say("begins", who, title=work.title, time=f"in {spelled(work.ends - clock)}")
    return work


def wait_out(scene: EmpressScene, works: Sequence[Work], wait: bool) -> None:
    if wait:
        scene.ctx.require(
            not scene.table.fight, "That takes long, and a fight is on. With wait=no it begins now."
        )
        pass_time(scene, max(one.ends for one in works) - scene.table.clock)


def take(scene: EmpressScene, who: Adventurer, work: Work) -> bool:
    """Takes it off their list, if it has not been broken off."""
    works = scene[who].works if who in scene else ()
    if work in works:
        scene.change(who, works=tuple(one for one in works if one != work))
    return work in works


def attend(scene: EmpressScene, who: Adventurer, work: Work, seconds: int, wait: bool) -> bool:
    """For work that ends in a roll. True if its time has passed and the caller is to finish it."""
    work = begin(scene, who, work.but(attended=wait), seconds)
    wait_out(scene, [work], wait)
    return wait and take(scene, who, work)


@verb("Abandon long work", rule="E98")
def abandon(scene: EmpressScene, who: Who) -> None:
    """Give up all the long work that they have in hand. The time spent on it is lost."""
    if not who.works:
        raise Illegal(f"{who.name} has no long work in hand.")
    scene.say(
        "privately", scene.change(who, works=()), deed=f"gives up {listed(one.title for one in who.works)}"
    )


@verb("Wait for long work", rule="E98")
def finish(scene: EmpressScene) -> None:
    """Let time pass until everyone's long work is done."""
    table = scene.table
    if not (works := [one for who in table.roster() for one in who.works]):
        raise Illegal("Nobody has long work in hand.")
    wait_out(scene, works, True)
