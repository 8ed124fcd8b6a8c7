"""What `set` may change, and how."""

from typing import Any

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, Whole
from engine.core.commands.verb import Argument, Outcome
from engine.core.events import Overruled
from engine.empress.arguments import ALIGNMENT
from engine.empress.character.bestiary import NUMBERS
from engine.empress.character.derived import hit_class, xp
from engine.empress.character.levels import Hours
from engine.empress.content import ABILITIES, Ability
from engine.empress.health import abilities
from engine.empress.state import Adventurer, EmpressContext, EmpressScene, EmpressTable, Score
from engine.refusal import Illegal
from engine.tracker.scene import Scene

FIELDS = (
    *(Argument(one, Whole(0 if one == "luck" else -100, 100), one.title()) for one in ABILITIES),
    Argument("xp", Hours(), "XP"),
    *NUMBERS,
    Argument("status", OneOf("status", ("ok", "stable", "dead", "mad")), "Status"),
    Argument("alignment", ALIGNMENT, "Alignment"),
    Argument("player", Name(), "Player"),
)


def _score(scene: EmpressScene, who: Adventurer, ability: Ability, value: int) -> None:
    """It becomes their score, with no harm on it."""
    scene.change(who, abilities=who.abilities | {ability: Score(value - total(who.shifts(ability)))})


def _status(scene: EmpressScene, who: Adventurer, status: str) -> None:
    if status == "stable":
        if not who.crises:
            raise Illegal(f"{who.name} is not in critical condition.")
        scene.change(who, crises={key: one.but(failures=0, stable=True) for key, one in who.crises.items()})
    elif status != "ok":
        abilities.lose(scene, who, "toughness" if status == "dead" else "spirit")
    else:
        for ability in (one for one in ABILITIES[:4] if who.current(one) <= 0):
            for harm in ("fatigue", "damage", "loss"):
                abilities.tally(scene, who, ability, harm, min(0, scene[who].current(ability) - 1))
            if scene[who].current(ability) <= 0:
                _score(scene, scene[who], ability, 1)
        scene.change(who, lost="", crises={}, hp=max(1, who.hp), hurt_at=scene.table.clock)


def overrule(
    table: EmpressTable, ctx: EmpressContext, who: Adventurer, field: str, value: Any
) -> Outcome[EmpressTable]:
    scene: EmpressScene = Scene(table, ctx)
    was: object
    if ability := next((one for one in ABILITIES if one == field), None):
        was = who.current(ability)
        _score(scene, who, ability, value)
    elif field == "xp":
        was, value = xp(who), xp(scene.change(who, played=value))
    elif field == "hc":
        was = hc = total(hit_class(table.rules, who))
        scene.change(who, extra_hc=who.extra_hc + value - hc)
    elif field == "status":
        was = who.status
        _status(scene, who, value)
    elif field in ("alignment", "player", "full_rules"):
        was = getattr(who, field)
        scene.change(who, **{field: value})
    elif who.block:
        was = getattr(who.block, field)
        scene.change(who, block=who.block.but(**{field: value}))
    else:
        raise Illegal(
            f"{who.name}'s {field.replace('_', ' ')} follows from their levels and gear. "
            "An effect can modify it."
        )
    scene.events.append(Overruled(who.name, field, str(was), str(value)))
    abilities.settle(scene, who, scars=False)
    return scene.outcome
