"""Growing, one advance at a time."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from engine.core.check import Term, Throw, total
from engine.core.commands.kinds import Prose
from engine.core.commands.power import Power
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated, name_from
from engine.dice.expression import Expression
from engine.refusal import Illegal, Malformed, Refusal
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.views.card import dice_and_bonus
from engine.wrm.arguments import MageOrScholar, Who
from engine.wrm.character.creation import talents_on_offer, why_skill_barred, why_talent_barred
from engine.wrm.character.derived import attribute_title, perk_terms
from engine.wrm.checks.rolls import D6
from engine.wrm.content import Attribute, Talent
from engine.wrm.state import MAX_TALENTS, Hero, WrmScene, WrmScope, WrmTable

verb = SceneVerbs()

Gain: TypeAlias = Literal["warrior", "rogue", "mage", "hp", "mana", "skill", "talent"]


def _skill_and_talent_names(scope: WrmScope) -> list[str]:
    skills = [skill.name for skill in scope.content.skills.values()]
    talents = [talent.name for talent in scope.content.talents.values()]
    return skills + talents


_SKILL_OR_TALENT = Suggested(_skill_and_talent_names)


@verb("Advance", rule="W4, W11", seats=Power(actor="who", needs_approval=True))
def advance(
    scene: WrmScene,
    who: Who,
    gain: Annotated[Gain, MageOrScholar("advance", get_args(Gain)), "What is gained"],
    name: Annotated[str, _SKILL_OR_TALENT, "Which skill or talent"] = "",
) -> None:
    """One advance: a level in an attribute, a d6 of hit points or mana, a skill, or a talent."""
    needs_name = gain in ("skill", "talent")
    if needs_name and not name:
        raise Malformed(f"Name the {gain}.")
    if name and not needs_name:
        raise Malformed("Only a skill or a talent takes a name.")
    match gain:
        case "skill":
            _gain_skill(scene, who, name)
        case "talent":
            _gain_talent(scene, who, name)
        case "hp":
            _gain_hit_points(scene, who)
        case "mana":
            _gain_mana(scene, who)
        case _:
            _gain_level(scene, who, gain)


def _gain_level(scene: WrmScene, who: Hero, attribute: Attribute) -> None:
    level = who.base_level(attribute) + 1
    scene.change(who, **{attribute: level})
    gain = f"{attribute_title(scene.table, attribute)} {level} (hit points, mana and Fate do not follow)"
    scene.say("advances", who, gain=gain)


def _gain_hit_points(scene: WrmScene, who: Hero) -> None:
    roll = _roll_advance(scene, who, perk_terms(who, "hp_advance"))
    points = max(1, roll.total)
    after = scene.change(who, max_hp=who.max_hp + points)
    if not who.is_dead:
        scene.change(who, hp=who.hp + points)
    scene.say("advances", who, gain=f"{roll}, for {who.max_hp} → {after.max_hp} hp")


def _gain_mana(scene: WrmScene, who: Hero) -> None:
    roll = _roll_advance(scene, who, [])
    points = max(1, roll.total)
    after = scene.change(who, max_mana=who.max_mana + points)
    if not who.is_dead:
        scene.change(who, mana=who.mana + points)
    scene.say("advances", who, gain=f"{roll}, for {who.max_mana} → {after.max_mana} mana")


def _roll_advance(scene: WrmScene, who: Hero, terms: list[Term]) -> Throw:
    return scene.throw(who, "advance", _advance_dice(scene.table), terms)


def _advance_dice(table: WrmTable) -> Expression | int:
    return table.rules.flat_advance if table.plays_with("flat-advance") else D6


def points_gained(table: WrmTable, who: Hero, gain: Gain) -> str:
    """Spell what an advance in hit points or mana adds, as in "d6-2"."""
    bonus = total(perk_terms(who, "hp_advance")) if gain == "hp" else 0
    return dice_and_bonus(_advance_dice(table), bonus)


def as_advanced(scene: WrmScene, who: Hero, gain: Gain | None, name: str) -> Hero:
    """Return someone as an advance would leave them, barred or not. What is rolled for is left out."""
    if gain is None or gain in ("hp", "mana"):
        return who
    trial = WrmScene(scene.table, replace(scene.ctx, force=True))
    try:
        advance(trial, who, gain, name)
    except Refusal:
        return who
    return trial[who]


def _gain_skill(scene: WrmScene, who: Hero, name: str) -> None:
    key, skill = entry_called(name, scene.ctx.content.skills, "skill")
    if key in who.skills:
        raise Illegal(f"{who.name} has {skill.name} already.")
    barred = why_skill_barred(scene.table, who, skill)
    scene.ctx.require(not barred, barred)
    scene.change(who, skills=who.skills | {key: skill})
    scene.say("advances", who, gain=f"the skill {skill.name}")


def _has_for_good(who: Hero, talent: Talent) -> bool:
    """Say whether someone has a talent already, and cannot take it a second time."""
    return who.has_talent(talent.name) and not talent.repeatable


def _gain_talent(scene: WrmScene, who: Hero, name: str) -> None:
    _, talent = entry_called(name, scene.ctx.content.talents, "talent")
    if _has_for_good(who, talent):
        raise Illegal(f"{who.name} has {talent.name} already.")
    if len(who.talents) >= MAX_TALENTS:
        raise Illegal(f"A character has at most {MAX_TALENTS} talents.")
    barred = why_talent_barred(scene.table, scene.ctx.content, who, talent, starting=False)
    scene.ctx.require(not barred, barred)
    scene.change(who, talents=(*who.talents, talent))
    scene.say("advances", who, gain=f"the talent {talent.name}")


class Learnable(NamedTuple):
    """A skill or talent that someone lacks. `barred` is a reason against it, which the GM may overrule."""

    key: str
    name: str
    about: str
    barred: str


def skills_to_learn(scene: WrmScene, who: Hero) -> list[Learnable]:
    return [
        Learnable(key, skill.name, skill.about, why_skill_barred(scene.table, who, skill))
        for key, skill in scene.ctx.content.skills.items()
        if key not in who.skills
    ]


def talents_to_learn(scene: WrmScene, who: Hero) -> list[Learnable]:
    content = scene.ctx.content
    found = []
    for key, talent in talents_on_offer(content).items():
        if not _has_for_good(who, talent):
            barred = why_talent_barred(scene.table, content, who, talent, starting=False)
            found.append(Learnable(key, talent.name, talent.about, barred))
    return found


@verb("Name a craft or cause", seats=Power(actor="who", needs_approval=True))
def choose(
    scene: WrmScene,
    who: Who,
    talent: Annotated[str, _SKILL_OR_TALENT, "Talent"],
    text: Annotated[str, Prose(), "Their choice"],
) -> None:
    """Settle the choice that a talent leaves open, such as a Craftsman's craft."""
    place = _place_of_choice(who, talent)
    settled = who.talents[place].but(chosen=name_from(text))
    talents = list(who.talents)
    talents[place] = settled
    scene.change(who, talents=tuple(talents))
    scene.say("chooses", who, talent=settled.name, chosen=settled.chosen)


def _place_of_choice(who: Hero, name: str) -> int:
    """Find a talent that has a choice. Of several copies, take the last that is open, or else the last."""
    settled = {
        talent.name: place for place, talent in enumerate(who.talents) if talent.asks and talent.chosen
    }
    still_open = {
        talent.name: place for place, talent in enumerate(who.talents) if talent.asks and not talent.chosen
    }
    candidates = [(talent, hyphenated(talent), place) for talent, place in (settled | still_open).items()]
    return find(name, candidates, f"talent of {who.name}'s with a choice")


@verb("Strike out a skill, talent or spell")
def unlearn(scene: WrmScene, who: Who, name: Annotated[str, _SKILL_OR_TALENT, "Name"]) -> None:
    """Take a skill, talent or spell off a sheet, as when a spell book is lost."""
    names = {entry.name for entry in (*who.skills.values(), *who.talents, *who.spells.values())}
    candidates = [(known, hyphenated(known), known) for known in sorted(names)]
    lost = find(name, candidates, f"skill, talent or spell of {who.name}'s")
    scene.change(
        who,
        skills={key: skill for key, skill in who.skills.items() if skill.name != lost},
        spells={key: spell for key, spell in who.spells.items() if spell.name != lost},
        talents=_without_last_copy(who.talents, lost),
    )
    scene.say("unlearns", who, name=lost)


def _without_last_copy(talents: tuple[Talent, ...], name: str) -> tuple[Talent, ...]:
    for place in reversed(range(len(talents))):
        if talents[place].name == name:
            return talents[:place] + talents[place + 1 :]
    return talents
