"""Falls, fire, drowning and poison."""

from typing import Annotated

from engine.core.commands.kinds import Listed, Whole
from engine.dice.expression import Sum, parse
from engine.refusal import Malformed
from engine.tracker.scene import SceneVerbs
from engine.tracker.state import Effect, Pulse
from engine.tracker.time import effects
from engine.tracker.time.durations import ROUND
from engine.wrm.arguments import Whom
from engine.wrm.character.derived import perk_terms
from engine.wrm.checks.attributes import plain_check
from engine.wrm.content import Hazard
from engine.wrm.health.damage import damage_dice, wound
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def suffer(scene: WrmScene, who: Hero, hazard: Hazard, yards: int = 0, venom: bool = False) -> None:
    scene.say("hazard", who, name=hazard.name)
    if hazard.per_yards and (cloak := perk_terms(who, "no_falling")):
        scene.say("untouched", who, why=cloak[0].name)
    elif hazard.damage:
        times = yards // hazard.per_yards if hazard.per_yards else 1
        dice = Sum((damage_dice(hazard.damage),) * times) if times else 0
        wound(scene, who, scene.throw(who, hazard.name, dice), attack=False, blow=not venom)
    if hazard.each_round and who in scene and scene[who].died is None:
        pulse = Pulse(hazard.each_round, ROUND, scene.table.clock + ROUND)
        marks = {"hazard": hazard.resist}
        effects.put_on(scene, who, Effect(name=hazard.name, about=hazard.about, pulse=pulse, marks=marks))


def recur(scene: WrmScene, who: Hero, effect: Effect) -> None:
    assert effect.pulse
    resist = effect.marks.get("hazard")
    if resist and plain_check(scene, who, f"resisting {effect.name}", "warrior", resist):
        effects.take_off(scene, who, effect)
    else:
        dice = parse(effect.pulse.amount) if resist is None else damage_dice(effect.pulse.amount)
        wound(scene, who, scene.throw(who, effect.name, dice), attack=False, blow=False)


@verb("Hazard or poison")
def hazard(
    scene: WrmScene,
    who: Whom,
    what: Annotated[tuple[str, Hazard], Listed(lambda scope: scope.content.hazards, "hazard"), "Hazard"],
    *,
    yards: Annotated[int | None, Whole(0, 1_000), "Yards, for a fall"] = None,
) -> None:
    """A fall, fire, drowning or poison. Those that last deal their damage as each round ends, until cured."""
    if what[1].per_yards and yards is None:
        raise Malformed("A fall needs its yards.")
    for one in who:
        suffer(scene, one, what[1], yards or 0)
