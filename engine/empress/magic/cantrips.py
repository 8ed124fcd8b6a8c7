"""Folk magic: Luck laid on someone's roll to come, at double its worth."""

from itertools import count
from typing import Annotated, Any, Literal

from engine.core.check import flat
from engine.core.commands.kinds import Name, OneOf, Someone, Whole, YesNo
from engine.core.text import MAX_NAME, hyphenated
from engine.empress.arguments import ASKED, PLAIN, Asked, Waits, Who
from engine.empress.character import work
from engine.empress.character.derived import skill_level
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.content import ROLL_KINDS
from engine.empress.health.abilities import reduce
from engine.empress.state import Adventurer, EmpressScene, Work
from engine.refusal import Illegal, Malformed
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import YEAR, read_duration

verb = SceneVerbs()

Way = Literal["quick", "banked", "permanent"]
WAYS = ("quick", "banked", "permanent")
CURSE_CAP = 21
COSTLY = 3


def room(who: Adventurer, curse: bool) -> int:
    """Blessings and curses are capped apart."""
    laid = sum(abs(one.marks["hex"]) for one in who.marked("hex") if (one.marks["hex"] < 0) == curse)
    return (CURSE_CAP - who.whole("luck") if curse else who.whole("luck")) - laid


def _grade(hex_: Effect) -> str:
    if "permanent" in hex_.marks:
        return "very-hard" if abs(hex_.marks["hex"]) >= 2 * COSTLY else "hard"
    return "hard" if "quick" in hex_.marks else "normal"


@verb("Work a cantrip", rule="E117, E118, E119, E120, E121", more=ASKED)
def cantrip(
    scene: EmpressScene,
    who: Who,
    target: Annotated[Adventurer, Someone(), "On whom"],
    luck: Annotated[int, Whole(1, 1_000), "Luck to spend"],
    *,
    way: Annotated[Way, OneOf("way", WAYS), "How"] = "quick",
    curse: Annotated[bool, YesNo(), "A curse, not a blessing"] = False,
    on: Annotated[str, OneOf("roll", ("any", *ROLL_KINDS)), "On which roll"] = "any",
    trigger: Annotated[str | None, Name(), "Only in this situation"] = None,
    theirs: Annotated[bool, YesNo(), "Permanent: the target pays"] = False,
    wait: Waits = True,
    **more: Any,
) -> None:
    """A Cantrips check lays twice the Luck on a roll to come. Failing, or passing the target's cap,
    wastes it.
    """
    table = scene.table
    if theirs and way != "permanent":
        raise Malformed("Only a permanent hex can take the target's Luck.")
    asked = Asked(**more)
    rules = table.rules
    payer = target if theirs else who
    if luck > payer.current("luck"):
        raise Illegal(f"{payer.name} has only {payer.current('luck')} Luck.")
    skilled = skill_level(rules, who, "cantrips") >= rules.permanent_skill
    scene.ctx.require(
        way != "permanent" or skilled,
        f"A permanent hex takes Cantrips {rules.permanent_skill} (a house rule).",
    )
    points = -2 * luck if curse else 2 * luck
    name = f"{'curse' if curse else 'charm'} {points:+}{f' {on}' * (on != 'any')}"
    name += f" if {trigger}" * bool(trigger)
    hex_ = Effect(name=name[:MAX_NAME], source=trigger or "", marks={"hex": points, on: 1, way: 1})
    take_action(scene, who)
    rolls.foresee(scene.ctx, rolls.skill_check(scene, who, "cantrips", _grade(hex_), asked))
    task = Work(task="hex", title=f"a {way} cantrip", hex=hex_, others=(target.id, payer.id))
    seconds = read_duration(rules.permanent_time if way == "permanent" else rules.turn).seconds
    if way == "quick" or work.attend(scene, who, task, seconds, wait):
        worked(scene, who, task, asked)


def worked(scene: EmpressScene, who: Adventurer, done: Work, asked: Asked = PLAIN) -> None:
    assert done.hex
    hex_, luck = done.hex, abs(done.hex.marks["hex"]) // 2
    target, payer = (scene.table.characters.get(key) for key in done.others)
    if not (target and payer and payer.current("luck") >= luck):
        scene.say("privately", who, deed=f"can no longer finish {done.title}", when=scene.when)
        return
    made = rolls.use_skill(scene, who, "cantrips", _grade(hex_), asked).success
    # The cap is that of the Luck they had, which this very hex may lower.
    left = room(scene[target], hex_.marks["hex"] < 0)
    holds = made and 2 * luck <= left
    reduce(
        scene,
        payer,
        ["luck"],
        flat(luck),
        "loss" if holds and "permanent" in hex_.marks else "damage",
        "cantrip",
    )
    if made and not holds:
        scene.say(
            "privately", target, deed=f"has room for only {max(0, left)} more, so the cantrip is wasted"
        )
    if holds:
        names = (hex_.name + f" ({n})" * (n > 1) for n in count(1))
        hex_ = hex_.but(name=next(name for name in names if hyphenated(name) not in scene[target].effects))
        if "quick" in hex_.marks:
            hex_ = effects.tied(scene.table, hex_, scene[who], "start")
        effects.put_on(
            scene, target, hex_.but(ends=scene.table.clock + YEAR) if "banked" in hex_.marks else hex_
        )
