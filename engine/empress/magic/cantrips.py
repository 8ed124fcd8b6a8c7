"""Folk magic: Luck laid on someone's roll to come, at double its worth.

A hex is an effect. Its "hex" mark holds the bonus or penalty, and its other marks name the kind of roll
that it is on and the way it was worked. Its `source` is the situation that triggers it, if any.
"""

from typing import Annotated, Literal, Unpack

from engine.core.check import flat_throw
from engine.core.commands.kinds import Name, OneOf, Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.text import MAX_NAME, hyphenated
from engine.empress.arguments import NO_ADJUSTMENTS, ROLL_OPTIONS, RollAdjustments, RollOptions, Waits, Who
from engine.empress.character import work
from engine.empress.character.derived import skill_level
from engine.empress.checks import rolls
from engine.empress.combat.initiative import take_action
from engine.empress.content import ROLL_KINDS, Harm
from engine.empress.health.abilities import harm_abilities
from engine.empress.lasting import pace
from engine.empress.magic.stored import Work
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Illegal, Malformed
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.durations import YEAR, read_duration
from engine.tracker.time.stored import Effect

verb = SceneVerbs()

Way = Literal["quick", "banked", "permanent"]
WAYS: tuple[Way, ...] = ("quick", "banked", "permanent")
POINTS_A_LUCK = 2
CURSE_CAP = 21
"""Less the target's Luck, this is the most that curses on them may total."""
VERY_HARD_LUCK = 3
"""A permanent hex of this much Luck or more is very hard."""


@verb(
    "Work a cantrip",
    rule="E117, E118, E119, E120, E121",
    more=ROLL_OPTIONS,
    seats=Power(actor="who", options=("way", "curse", "on", "trigger", "wait")),
)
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
    **more: Unpack[RollOptions],
) -> None:
    """Roll Cantrips to put twice the Luck spent on a later roll. It is wasted on a failure, or past the
    target's cap.
    """
    if theirs and way != "permanent":
        raise Malformed("Only a permanent hex can take the target's Luck.")
    if way == "quick":
        scene.ctx.unused("wait", because="a quick cantrip takes no time")
    rules = scene.table.rules
    payer = target if theirs else who
    if luck > payer.current("luck"):
        raise Illegal(f"{payer.name} has only {payer.current('luck')} Luck.")
    if way == "permanent":
        skilled = skill_level(rules, who, "cantrips") >= rules.permanent_skill
        scene.ctx.require(skilled, f"A permanent hex takes Cantrips {rules.permanent_skill} (a house rule).")
    pace.require_free(scene, who, "cast")
    take_action(scene, who)

    asked = RollAdjustments(**more)
    hex_ = _new_hex(luck, way, curse, on, trigger or "")
    rolls.answer_odds(scene.ctx, rolls.skill_check(scene, who, "cantrips", _difficulty(hex_), asked))
    task = Work(task="hex", title=f"a {way} cantrip", hex=hex_, others=(target.id, payer.id))
    time = read_duration(rules.permanent_time if way == "permanent" else rules.turn)
    if way == "quick" or work.attend(scene, who, task, time.seconds, wait):
        finish_cantrip(scene, who, task, asked)
    else:
        work.say_roll_is_later(scene)


def _new_hex(luck: int, way: Way, curse: bool, on: str, trigger: str) -> Effect:
    points = POINTS_A_LUCK * (-luck if curse else luck)
    name = f"curse {points:+}" if curse else f"charm {points:+}"
    if on != "any":
        name += f" {on}"
    if trigger:
        name += f" if {trigger}"
    return Effect(name=name[:MAX_NAME].rstrip(), source=trigger, marks={"hex": points, on: 1, way: 1})


def _strength(hex_: Effect) -> int:
    return abs(hex_.marks["hex"])


def _luck_cost(hex_: Effect) -> int:
    return _strength(hex_) // POINTS_A_LUCK


def _is_curse(hex_: Effect) -> bool:
    return hex_.marks["hex"] < 0


def _difficulty(hex_: Effect) -> str:
    if "permanent" in hex_.marks:
        return "very-hard" if _luck_cost(hex_) >= VERY_HARD_LUCK else "hard"
    return "hard" if "quick" in hex_.marks else "normal"


def _room_for_hexes(who: Adventurer, curse: bool) -> int:
    """Return how many more points of curses, or of blessings, someone can bear. They are capped apart."""
    cap = CURSE_CAP - who.unharmed_score("luck") if curse else who.unharmed_score("luck")
    laid = sum(_strength(hex_) for hex_ in who.effects_marked("hex") if _is_curse(hex_) == curse)
    return cap - laid


def finish_cantrip(
    scene: EmpressScene, who: Adventurer, done: Work, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    """Roll the Cantrips check, take the Luck whatever comes of it, and lay the hex if it holds."""
    hex_ = done.hex
    assert hex_
    luck = _luck_cost(hex_)
    target_id, payer_id = done.others
    target = scene.table.characters.get(target_id)
    payer = scene.table.characters.get(payer_id)
    if target is None or payer is None or payer.current("luck") < luck:
        scene.say("privately", who, deed=f"can no longer finish {done.title}", when=scene.when)
        return
    passed = rolls.use_skill(scene, who, "cantrips", _difficulty(hex_), asked).success
    # The cap is that of the Luck they had, which paying for this very hex may lower.
    room = _room_for_hexes(scene[target], _is_curse(hex_))
    holds = passed and _strength(hex_) <= room
    harm: Harm = "loss" if holds and "permanent" in hex_.marks else "damage"
    harm_abilities(scene, payer, ["luck"], flat_throw(luck), harm, "cantrip")
    if holds:
        _lay_hex(scene, who, target, hex_)
    elif passed:
        deed = f"has room for only {max(0, room)} more, so the cantrip is wasted"
        scene.say("privately", target, deed=deed)


def _lay_hex(scene: EmpressScene, who: Adventurer, target: Adventurer, hex_: Effect) -> None:
    hex_ = hex_.but(name=_unused_name(scene[target], hex_.name))
    if "quick" in hex_.marks:
        hex_ = effects.tied_to_turn(scene.table, hex_, scene[who], "start")
    elif "banked" in hex_.marks:
        hex_ = hex_.but(ends=scene.table.clock + YEAR)
    effects.put_on(scene, target, hex_)


def _unused_name(target: Adventurer, name: str) -> str:
    """Number a hex if the target has one of that name, so that it does not replace the other."""
    candidate = name
    number = 1
    while hyphenated(candidate) in target.effects:
        number += 1
        suffix = f" ({number})"
        candidate = name[: MAX_NAME - len(suffix)].rstrip() + suffix
    return candidate
