"""Work that takes hours or weeks. Each character does theirs in order, while the one clock runs."""

from collections.abc import Sequence

from engine.empress.arguments import ROLL_KEYS, Who
from engine.empress.health.abilities import require_able
from engine.empress.magic.stored import Work
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import format_duration
from engine.tracker.time.verbs import Stops, pass_time, wait_for
from engine.words import listed

verb = SceneVerbs()

MOST_WORKS = 100


def begin(scene: EmpressScene, who: Adventurer, work: Work, seconds: int) -> Work:
    """Queue work behind what they have in hand, and return it with the time at which it ends."""
    in_hand = scene[who].works
    clock = scene.table.clock
    require_able(scene, who)
    if len(in_hand) >= MOST_WORKS:
        raise Illegal(f"A character has at most {MOST_WORKS} pieces of work in hand.")
    start = clock
    # Mending is the rest of a spell that is already released, so it waits for nothing.
    if work.task != "mend":
        for earlier in in_hand:
            start = max(start, earlier.ends)
    work = work.but(ends=start + seconds)
    scene.change(who, works=(*in_hand, work))
    scene.say("begins", who, title=work.title, time=f"in {format_duration(work.ends - clock)}")
    return work


def wait_out(scene: EmpressScene, works: Sequence[Work], wait: bool) -> None:
    """If `wait` is true, let time pass until all of these works have ended."""
    if wait:
        pass_time(scene, _time_to_wait(scene, works))


def _time_to_wait(scene: EmpressScene, works: Sequence[Work]) -> int:
    scene.ctx.require(
        not scene.table.fight, "That takes long, and a fight is on. With wait=no it begins now."
    )
    last_end = max(work.ends for work in works)
    return last_end - scene.table.clock


def remove_work(scene: EmpressScene, who: Adventurer, work: Work) -> bool:
    """Take work off someone's list. Return False if it was broken off, or they have left the table."""
    if who not in scene or work not in scene[who].works:
        return False
    scene.change(who, works=tuple(other for other in scene[who].works if other != work))
    return True


def attend(scene: EmpressScene, who: Adventurer, work: Work, seconds: int, wait: bool) -> bool:
    """Begin work that ends in a roll. Return True if its time has passed and the caller is to finish it."""
    work = begin(scene, who, work.but(attended=wait), seconds)
    if not wait:
        return False
    wait_out(scene, [work], wait=True)
    return remove_work(scene, who, work)


def say_roll_is_later(scene: EmpressScene) -> None:
    """Say that what was typed for a roll is lost, when the work that ends in it is left to the clock."""
    scene.ctx.unused(*ROLL_KEYS, because="the roll is made later, when the work is done")


@verb("Abandon long work", rule="E98")
def abandon(scene: EmpressScene, who: Who) -> None:
    """Give up their long work, such as learning or storing spells. The time spent on it is lost."""
    if not who.works:
        raise Illegal(f"{who.name} has no long work in hand.")
    titles = listed(work.title for work in who.works)
    who = scene.change(who, works=())
    scene.say("privately", who, deed=f"gives up {titles}")


@verb("Wait for long work", rule="E98")
def finish(scene: EmpressScene, *, stop: Stops = None) -> None:
    """Let time pass until everyone's long work is done. It stops as `wait` does."""
    works = [work for who in scene.table.roster() for work in who.works]
    if not works:
        raise Illegal("Nobody has long work in hand.")
    wait_for(scene, _time_to_wait(scene, works), stop)
