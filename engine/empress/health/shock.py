"""Psychological shock, and the madness that may follow."""

from collections.abc import Mapping
from typing import Annotated, Unpack

from engine.core.check import flat_throw
from engine.core.commands.kinds import Listed
from engine.core.text import hyphenated
from engine.dice.expression import Pool
from engine.empress.arguments import NO_ADJUSTMENTS, ROLL_OPTIONS, Dc, RollAdjustments, RollOptions, Who, Whom
from engine.empress.character import quirks
from engine.empress.character.derived import modifier
from engine.empress.checks import rolls
from engine.empress.checks.kinds import is_botch
from engine.empress.content import Quirk
from engine.empress.health.abilities import harm_abilities
from engine.empress.state import Adventurer, EmpressScene, EmpressScope
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.durations import ROUND, Duration, read_duration
from engine.tracker.time.stored import Effect

verb = SceneVerbs()

D6 = Pool(1, 6)
FACES_A_DISORDER = 2
SHOCK_SAVE = "Spirit save (shock)"


def suffer_shock(
    scene: EmpressScene, who: Adventurer, dc: int, asked: RollAdjustments = NO_ADJUSTMENTS
) -> None:
    check = rolls.save_check(scene, who, "spirit", dc, asked.during("shock"))
    result = rolls.roll_check(scene, who, "save", check, SHOCK_SAVE)
    if result.success:
        if not check.critical(result):
            harm_abilities(scene, who, ["spirit"], flat_throw(1), "damage", "shock")
        return

    traumatic = is_botch(result) or who.perk("unstable") > 0
    damage = scene.throw(who, "shock", D6)
    behaviour = rolls.roll_on_table(scene, who, "behaviour", scene.table.rules.behaviours)
    harm_abilities(scene, who, ["spirit"], damage, "damage", "shock")
    if traumatic:
        harm_abilities(scene, who, ["spirit"], flat_throw(1), "loss", "shock")
    if not scene[who].lost:
        _lose_control(scene, who, behaviour, _time_out_of_control(scene, damage.total, traumatic))
    if is_botch(result):
        if who.perk("trauma"):
            scene.say("privately", who, deed="becomes yet another person", when=scene.when)
        _gain_random_disorder(scene, who)


def _time_out_of_control(scene: EmpressScene, damage: int, traumatic: bool) -> Duration:
    """Return a round for each point of damage, or after a traumatic shock a turn."""
    points = max(1, damage)
    if traumatic:
        return Duration(points * read_duration(scene.table.rules.turn).seconds, in_rounds=False)
    return Duration(points * ROUND, in_rounds=not scene.time_passing)


def _lose_control(scene: EmpressScene, who: Adventurer, behaviour: str, lasts: Duration) -> None:
    """Put on the effect of a behaviour, unless they have it already for longer."""
    earlier = scene[who].effects.get(hyphenated(behaviour))
    if earlier and earlier.ends and earlier.ends > scene.table.clock + lasts.seconds:
        return
    effect = Effect(name=behaviour, about="Out of control after a shock.")
    effects.put_on(scene, who, effects.with_duration(scene.table, effect, lasts))


def _gain_random_disorder(scene: EmpressScene, who: Adventurer) -> None:
    """Roll a disorder on the row for their Spirit. One that they have already is rolled again, once."""
    disorders = scene.ctx.content.disorders.values()
    spirit = modifier(scene.table.rules, scene[who], "spirit").value
    levels = {disorder.level for disorder in disorders}
    nearest = min(levels, key=lambda level: abs(level - spirit))
    by_face: list[Quirk] = []
    for disorder in disorders:
        if disorder.level == nearest:
            by_face += [disorder] * FACES_A_DISORDER

    rolled = rolls.roll_on_table(scene, who, "madness", by_face)
    if quirks.has_quirk(scene[who], rolled):
        rolled = rolls.roll_on_table(scene, who, "madness", by_face)
    if _can_gain(scene[who], rolled):
        quirks.gain_quirk(scene, who, "disorder", rolled)
    else:
        scene.say("trial", who, name=rolled.name, text="it deepens, as the GM sees fit", when=scene.when)


def _can_gain(who: Adventurer, disorder: Quirk) -> bool:
    """Only a disorder that costs points of an ability can be gained twice."""
    return bool(disorder.loses) or not quirks.has_quirk(who, disorder)


@verb("Shock", rule="E87, E88, E89, E91", more=ROLL_OPTIONS)
def shock(scene: EmpressScene, who: Whom, *, dc: Dc, **more: Unpack[RollOptions]) -> None:
    """A Spirit save. A success costs 1 Spirit, unless critical; a failure, a d6 and self-control.
    The rules' own shocks have DCs of 12 and 22.
    """
    for victim in who:
        suffer_shock(scene, scene[victim], dc, RollAdjustments(**more))


def _disorders(scope: EmpressScope) -> Mapping[str, Quirk]:
    return scope.content.disorders


@verb("Give a disorder", rule="E90, E91")
def disorder(
    scene: EmpressScene,
    who: Who,
    name: Annotated[tuple[str, Quirk] | None, Listed(_disorders, "disorder"), "Which, unless rolled"] = None,
) -> None:
    """Strike someone with a disorder: the one named, or one rolled for their Spirit."""
    if name is None:
        _gain_random_disorder(scene, who)
        return
    _, chosen = name
    scene.ctx.require(_can_gain(who, chosen), f"{who.name} has {chosen.name} already.")
    quirks.gain_quirk(scene, who, "disorder", chosen)
