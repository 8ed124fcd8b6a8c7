"""Growing, one advance at a time."""

from typing import Annotated, Literal

from engine.core.check import Term
from engine.core.commands.kinds import OneOf, Prose
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated, name_from
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.wrm.arguments import Who
from engine.wrm.character.creation import skill_barred, talent_barred
from engine.wrm.character.derived import perk_terms, title
from engine.wrm.checks.attributes import D6
from engine.wrm.content import ATTRIBUTES
from engine.wrm.state import Hero, WrmScene

verb = SceneVerbs()

MOST_TALENTS = 200

Gain = Literal["warrior", "rogue", "mage", "hp", "mana", "skill", "talent"]
GAINS = (*ATTRIBUTES, "hp", "mana", "skill", "talent")
_LEARNED = Suggested(
    lambda scope: (one.name for one in (*scope.content.skills.values(), *scope.content.talents.values()))
)


def _grow(scene: WrmScene, who: Hero, pool: str) -> str:
    terms: list[Term] = perk_terms(who, "hp_advance") if pool == "hp" else []
    roll = scene.throw(
        who, "advance", scene.table.rules.flat_advance if "flat-advance" in scene.table.options else D6, terms
    )
    gain, most = max(1, roll.total), f"max_{pool}"
    scene.change(
        who, **{most: getattr(who, most) + gain, pool: getattr(who, pool) + gain * (who.died is None)}
    )
    return f"{roll}, for {getattr(who, most)} → {getattr(who, most) + gain} {pool}"


def _learn(scene: WrmScene, who: Hero, gain: str, name: str) -> str:
    content, table = scene.ctx.content, scene.table
    key, entry = entry_called(name, content.skills if gain == "skill" else content.talents, gain)
    if key in who.skills or (
        gain == "talent" and not entry.repeatable and any(one.name == entry.name for one in who.talents)
    ):
        raise Illegal(f"{who.name} has {entry.name} already.")
    if gain == "talent" and len(who.talents) >= MOST_TALENTS:
        raise Illegal(f"A character has at most {MOST_TALENTS} talents.")
    barred = (
        skill_barred(table, who, entry)
        if gain == "skill"
        else talent_barred(table, content, who, entry, starting=False)
    )
    scene.ctx.require(not barred, barred)
    scene.change(
        who,
        **({"skills": who.skills | {key: entry}} if gain == "skill" else {"talents": (*who.talents, entry)}),
    )
    return f"the {gain} {entry.name}"


@verb("Advance", rule="W4, W11")
def advance(
    scene: WrmScene,
    who: Who,
    gain: Annotated[Gain, OneOf("advance", GAINS), "What is gained"],
    name: Annotated[str, _LEARNED, "Which skill or talent"] = "",
) -> None:
    """One advance: a level in an attribute, a d6 of hit points or mana, a skill, or a talent."""
    table = scene.table
    if bool(name) != (gain in ("skill", "talent")):
        raise Malformed(f"Name the {gain}." if not name else "Only a skill or a talent takes a name.")
    if gain == "skill" or gain == "talent":
        gained = _learn(scene, who, gain, name)
    elif gain == "hp" or gain == "mana":
        gained = _grow(scene, who, gain)
    else:
        gained = f"{title(table, gain)} {getattr(scene.change(who, **{gain: getattr(who, gain) + 1}), gain)}"
    scene.say(
        "advances", who, gain=gained + " (hit points, mana and Fate do not follow)" * (gain in ATTRIBUTES)
    )


@verb("Name a craft or cause")
def choose(
    scene: WrmScene,
    who: Who,
    talent: Annotated[str, _LEARNED, "Talent"],
    text: Annotated[str, Prose(), "Their choice"],
) -> None:
    """Settle the choice that a talent leaves open, such as a Craftsman's craft."""
    asking = {
        one.name: place
        for place, one in sorted(enumerate(who.talents), key=lambda pair: not pair[1].chosen)
        if one.asks
    }
    place = find(
        talent,
        [(name, hyphenated(name), place) for name, place in asking.items()],
        f"talent of {who.name}'s with a choice",
    )
    talents = list(who.talents)
    talents[place] = talents[place].but(chosen=name_from(text))
    scene.say(
        "chooses",
        scene.change(who, talents=tuple(talents)),
        talent=talents[place].name,
        chosen=talents[place].chosen,
    )


@verb("Strike out a skill, talent or spell")
def unlearn(scene: WrmScene, who: Who, name: Annotated[str, _LEARNED, "Name"]) -> None:
    """Take a skill, talent or spell off a sheet, as when a spell book is lost."""
    known = {one.name for one in (*who.skills.values(), *who.talents, *who.spells.values())}
    gone = find(
        name,
        [(one, hyphenated(one), one) for one in sorted(known)],
        f"skill, talent or spell of {who.name}'s",
    )
    last = max((place for place, one in enumerate(who.talents) if one.name == gone), default=None)
    scene.change(
        who,
        skills={key: one for key, one in who.skills.items() if one.name != gone},
        spells={key: one for key, one in who.spells.items() if one.name != gone},
        talents=tuple(one for place, one in enumerate(who.talents) if place != last),
    )
    scene.say("unlearns", who, name=gone)
