"""Food that rots in the keeping of one whose mark spoils it."""

from collections.abc import Iterator
from functools import partial

from engine.dice.printed import parse_points
from engine.empress.character import quirks, timetable
from engine.empress.state import Adventurer, EmpressScene
from engine.tracker.roster.belongings import describe_thing, take
from engine.tracker.time.due import Due, Phase
from engine.tracker.time.durations import DAY


def dues(who: Adventurer) -> Iterator[Due[EmpressScene]]:
    for index, held in enumerate(who.quirks):
        if held.quirk.spoils and held.rots:
            what = f"{who.name}'s {held.quirk.spoils.thing} may rot"
            yield Due(held.rots, Phase.PULSE, int(who.id), what, partial(_rot, who, index))


def _rot(who: Adventurer, index: int, scene: EmpressScene, quiet_until: int) -> None:
    """Roll how long the food keeps once it has been carried for a day, and take it when that time is up."""
    held = scene[who].quirks[index]
    spoils = held.quirk.spoils
    assert spoils
    food = timetable.spoiling_thing(scene[who], held)
    if food and not held.rot_rolled:
        days = scene.throw(who, f"days that {food.name} keep", parse_points(spoils.days)).total
        if days > 1:
            later = held.but(rots=held.rots + (days - 1) * DAY, rot_rolled=True)
            quirks.replace_quirk(scene, who, held, [later])
            return
    quirks.replace_quirk(scene, who, held, [held.but(rots=0, rot_rolled=False)])
    if food:
        take(scene, who, food, food.count)
        text = f"they lose {describe_thing(food, food.count)} to rot"
        scene.say("trial", who, name=held.quirk.name, text=text, when=scene.when)
