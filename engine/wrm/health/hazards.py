"""Falls, fire, drowning and poison."""

from typing import Annotated

from engine.core.commands.kinds import Whole
from engine.dice.expression import Expression, Sum
from engine.dice.printed import parse_points
from engine.refusal import Malformed
from engine.tracker.scene import SceneVerbs
from engine.tracker.time import effects
from engine.tracker.time.durations import ROUND
from engine.tracker.time.stored import Effect, Pulse
from engine.wrm.arguments import HAZARD, Whom
from engine.wrm.character.derived import perk_terms
from engine.wrm.checks.rolls import roll_check
from engine.wrm.content import Hazard
from engine.wrm.health.damage import damage_dice, deal_damage
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()


def suffer(scene: WrmScene, who: Hero, hazard: Hazard, *, yards: int = 0) -> None:
    """Deal a hazard's first damage, and start any that recurs. It is no attack, so Fate cannot turn it."""
    scene.say("hazard", who, name=hazard.name)
    protections = perk_terms(who, "no_falling")
    if hazard.per_yards and protections:
        scene.say("untouched", who, why=protections[0].name)
    elif hazard.damage:
        roll = scene.throw(who, hazard.name, first_damage(hazard, yards))
        deal_damage(scene, who, roll, is_attack=False, is_blow=False)

    if hazard.each_round and who in scene and not scene[who].is_dead:
        pulse = Pulse(hazard.each_round, every=ROUND, next=scene.table.clock + ROUND)
        effect = Effect(name=hazard.name, about=hazard.about, pulse=pulse, marks={"hazard": hazard.resist})
        effects.put_on(scene, who, effect)


def first_damage(hazard: Hazard, yards: int) -> Expression:
    times = yards // hazard.per_yards if hazard.per_yards else 1
    if not times:
        return 0
    return Sum((damage_dice(hazard.damage),) * times)


def deal_recurring_damage(scene: WrmScene, who: Hero, effect: Effect) -> None:
    """Deal one beat of an effect's damage, unless it is a hazard and they now shake it off."""
    assert effect.pulse
    resist_dl = effect.marks.get("hazard")
    if resist_dl and roll_check(scene, who, f"resisting {effect.name}", "warrior", resist_dl):
        effects.take_off(scene, who, effect)
        return
    # A hazard's dice explode, but those of the GM's own effects are rolled as they were typed.
    dice = damage_dice(effect.pulse.amount) if "hazard" in effect.marks else parse_points(effect.pulse.amount)
    deal_damage(scene, who, scene.throw(who, effect.name, dice), is_attack=False, is_blow=False)


@verb("Hazard or poison")
def hazard(
    scene: WrmScene,
    who: Whom,
    what: Annotated[tuple[str, Hazard], HAZARD, "Hazard"],
    *,
    yards: Annotated[int | None, Whole(0, 1_000), "Yards, for a fall"] = None,
) -> None:
    """A fall, fire, drowning or poison. Those that last deal their damage as each round ends, until cured."""
    _, entry = what
    if entry.per_yards and yards is None:
        raise Malformed("A fall needs its yards.")
    if not entry.per_yards:
        scene.ctx.unused("yards", because=f"{entry.name} is no fall")
    for victim in who:
        suffer(scene, victim, entry, yards=yards or 0)
