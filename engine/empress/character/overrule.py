"""What `set` may change in Empress beyond the tracker's own fields, and how."""

from typing import Any, Literal

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, Whole
from engine.core.commands.verb import Argument
from engine.core.events import Overruled
from engine.empress.arguments import ALIGNMENT
from engine.empress.character import creatures, foe_magic
from engine.empress.character.bestiary import NUMBERS
from engine.empress.character.derived import hit_class, xp
from engine.empress.character.levels import Hours
from engine.empress.content import ABILITIES, HARMS, SAVES, Ability, EmpressMonster
from engine.empress.health import abilities
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, EmpressScene, Score
from engine.refusal import Illegal

FIELDS = (
    *(Argument(ability, Whole(-100, 100), ability.title()) for ability in SAVES),
    Argument("luck", Whole(0, 100), "Luck"),
    Argument("xp", Hours(), "XP"),
    *NUMBERS,
    Argument("status", OneOf("status", ("ok", "stable", "dead", "mad")), "Status"),
    Argument("alignment", ALIGNMENT, "Alignment"),
    Argument("player", Name(), "Player"),
)


def _set_magic(
    scene: EmpressScene, who: Adventurer, block: EmpressMonster, field: str, value: Any
) -> tuple[str, str]:
    """Give a monster other spells, or another way to cast. Return the field in words, before and after."""
    block = foe_magic.with_known_spells(scene.table.rules, block, who)
    if field == "casts_as":
        scene.put(foe_magic.with_block_spells(scene, who, block.but(casts_as=value)))
        return block.casts_as, value
    scene.put(foe_magic.with_block_spells(scene, who, block.but(spells=tuple(value))))
    return _spell_names(who), _spell_names(scene[who])


def _spell_names(who: Adventurer) -> str:
    return ", ".join(known.spell.name for known in who.spells) or "none"


def set_field(scene: EmpressScene, who: Adventurer, field: str, value: Any) -> None:
    """Set one of `FIELDS` to a value that its kind has read, and log that it was overruled."""
    before: object
    after = value
    if field in ABILITIES:
        before = who.current(field)
        _set_score(scene, who, field, value)
    elif field == "xp":
        before = xp(who)
        after = xp(scene.change(who, played=value))
    elif field == "hc":
        before = total(hit_class(scene.table.rules, reading.without_fixed_hit_class(who)))
        scene.change(who, extra_hc=who.extra_hc + value - before)
    elif field == "status":
        before = who.status
        _set_status(scene, who, value)
    elif field in ("alignment", "player", "full_rules"):
        before = getattr(who, field)
        scene.change(who, **{field: value})
    elif field == "kinds" and who.block:
        before = ", ".join(who.block.kinds) or "unknown"
        after = ", ".join(value)
        scene.change(who, block=who.block.but(kinds=tuple(value)))
    elif field == "hit_dice" and who.block:
        before = creatures.hit_dice(who)
        scene.change(who, block=who.block.but(hit_dice=value))
    elif field in ("spells", "casts_as") and who.block:
        before, after = _set_magic(scene, who, who.block, field, value)
    elif field == "spells":
        raise Illegal(f"{who.name}'s spells change with learn, give and unlearn.")
    elif who.block:
        before = getattr(who.block, field)
        scene.change(who, block=who.block.but(**{field: value}))
    else:
        raise Illegal(
            f"{who.name}'s {field.replace('_', ' ')} follows from their levels and gear. "
            "An effect can modify it."
        )
    scene.events.append(Overruled(who.name, field, str(before), str(after)))
    abilities.settle_status(scene, who, scars=False)


def revive(scene: EmpressScene, who: Adventurer) -> None:
    """Bring the dead back at 0 hit points with nothing logged, for healing that the GM has forced."""
    unlogged = EmpressScene(scene.table, scene.ctx)
    set_field(unlogged, who, "status", "ok")
    scene.table = unlogged.table
    scene.change(who, hp=0)


def _set_score(scene: EmpressScene, who: Adventurer, ability: Ability, value: int) -> None:
    """Make an ability stand at this value, with no harm on it."""
    score = Score(value - total(who.shifts(ability)))
    scene.change(who, abilities=who.abilities | {ability: score})


def _set_status(scene: EmpressScene, who: Adventurer, status: Literal["ok", "stable", "dead", "mad"]) -> None:
    match status:
        case "ok":
            for ability in SAVES:
                if who.current(ability) <= 0:
                    _raise_to_1(scene, who, ability)
            scene.change(who, lost="", crises={}, hp=max(1, who.hp), hurt_at=scene.table.clock)
        case "stable":
            if not who.crises:
                raise Illegal(f"{who.name} is not in critical condition.")
            crises = {vital: crisis.but(failures=0, stable=True) for vital, crisis in who.crises.items()}
            scene.change(who, crises=crises)
        case "dead":
            abilities.die_or_go_mad(scene, who, "toughness")
        case "mad":
            abilities.die_or_go_mad(scene, who, "spirit")


def _raise_to_1(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    """Take off just enough harm, the mildest first. If that is not enough, raise the score itself."""
    for harm in HARMS:
        shortfall = max(0, 1 - scene[who].current(ability))
        abilities.add_harm(scene, who, ability, harm, -shortfall)
    if scene[who].current(ability) <= 0:
        _set_score(scene, scene[who], ability, 1)
