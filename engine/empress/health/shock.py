"""Psychological shock, and the madness that may follow."""

from typing import Annotated, Any

from engine.core.check import flat
from engine.core.commands.kinds import Listed
from engine.core.text import hyphenated
from engine.dice.expression import Pool
from engine.empress.arguments import ASKED, PLAIN, Asked, Dc, Who, Whom
from engine.empress.character import quirks
from engine.empress.character.derived import modifier
from engine.empress.checks import rolls
from engine.empress.checks.kinds import botched
from engine.empress.content import Quirk
from engine.empress.health.abilities import reduce
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect
from engine.tracker.time import effects
from engine.tracker.time.durations import ROUND, Duration, read_duration

verb = SceneVerbs()

D6 = Pool(1, 6)


def suffer(scene: EmpressScene, who: Adventurer, dc: int, asked: Asked = PLAIN) -> None:
    rules, check = scene.table.rules, rolls.save_check(scene, who, "spirit", dc, asked.during("shock"))
    result = rolls.make(scene, who, "save", check, "Spirit save (shock)")
    if result.success:
        reduce(scene, who, ["spirit"], flat(0 if check.critical(result) else 1), "damage", "shock")
        return
    traumatic = botched(result) or who.perk("unstable")
    harm = scene.throw(who, "shock", D6)
    face = scene.throw(who, "behaviour", Pool(1, len(rules.behaviours))).within(len(rules.behaviours))
    reduce(scene, who, ["spirit"], harm, "damage", "shock")
    if traumatic:
        reduce(scene, who, ["spirit"], flat(1), "loss", "shock")
    if not scene[who].lost:
        unit = read_duration(rules.turn).seconds if traumatic else ROUND
        lasts = Duration(max(1, harm.total) * unit, in_rounds=not (traumatic or scene.time_passing))
        panic = Effect(name=rules.behaviours[face - 1], about="Out of control after a shock.")
        earlier = scene[who].effects.get(hyphenated(panic.name))
        if not (earlier and (earlier.ends or 0) > scene.table.clock + lasts.seconds):
            effects.put_on(scene, who, effects.timed(scene.table, panic, lasts))
    if botched(result):
        if who.perk("trauma"):
            scene.say("privately", who, deed="becomes yet another person", when=scene.when)
        madden(scene, who)


def madden(scene: EmpressScene, who: Adventurer) -> None:
    table: list[Quirk] = list(scene.ctx.content.disorders.values())
    spirit = modifier(scene.table.rules, scene[who], "spirit").value
    level = min({one.level for one in table}, key=lambda level: abs(level - spirit))
    row = [one for one in table if one.level == level]
    for _ in range(2):
        disorder = row[(scene.throw(who, "madness", Pool(1, 2 * len(row))).within(2 * len(row)) - 1) // 2]
        if not quirks.has(scene[who], disorder):
            break
    if quirks.has(scene[who], disorder) and not disorder.loses:
        scene.say("trial", who, name=disorder.name, text="it deepens, as the GM sees fit", when=scene.when)
    else:
        quirks.take(scene, who, "disorder", disorder)


@verb("Shock", rule="E87, E88, E89, E91", more=ASKED)
def shock(scene: EmpressScene, who: Whom, *, dc: Dc, **more: Any) -> None:
    """A Spirit save. A success costs 1 Spirit, unless critical; a failure, a d6 and self-control.
    The rules' own shocks have DCs of 12 and 22.
    """
    for one in who:
        suffer(scene, scene[one], dc, Asked(**more))


@verb("Give a disorder", rule="E90, E91")
def disorder(
    scene: EmpressScene,
    who: Who,
    name: Annotated[
        tuple[str, Quirk] | None,
        Listed(lambda scope: scope.content.disorders, "disorder"),
        "Which, unless rolled",
    ] = None,
) -> None:
    """Strike someone with a disorder: the one named, or one rolled for their Spirit."""
    if name:
        scene.ctx.require(
            name[1].loses or not quirks.has(who, name[1]), f"{who.name} has {name[1].name} already."
        )
        quirks.take(scene, who, "disorder", name[1])
    else:
        madden(scene, who)
