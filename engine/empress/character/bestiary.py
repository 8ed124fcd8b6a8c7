"""From a stat block to a character, and back."""

from dataclasses import replace
from typing import Any

from msgspec.structs import asdict

from engine.core.check import total
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Argument, Verb
from engine.core.lookup import entry_called
from engine.empress.character import gear
from engine.empress.character.derived import armor_class, attack_modifier, initiative, save_bonus, skill_level
from engine.empress.content import ABILITIES, Foe
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, Score
from engine.tracker.roster.bestiary import IMPROVISED
from engine.tracker.state import Combatant

PLAIN_SCORE, PLAIN_LUCK = 10, 7
NUMBERS = (
    Argument("hc", Whole(), "Hit Class, with armor"),
    Argument("ac", Whole(0, 100), "Armor's share of it"),
    *(one for one in IMPROVISED if one.name != "defense"),
    Argument("move", Whole(0), "Feet a round"),
    Argument("full_rules", YesNo(), "Fights on past 0 hit points"),
)


def with_own_numbers(verb: Verb) -> Verb:
    """A verb that improvises monsters, made to take this game's."""
    if IMPROVISED[0] not in verb.arguments:
        return verb
    return replace(verb, arguments=(*(one for one in verb.arguments if one not in IMPROVISED), *NUMBERS))


def from_block(scene: EmpressScene, plain: Combatant, block: Foe) -> Adventurer:
    scores: Any = dict.fromkeys(ABILITIES, Score(PLAIN_SCORE)) | {"luck": Score(PLAIN_LUCK)}
    ailments = scene.ctx.content.ailments | scene.table.ailments
    who = Adventurer(
        **asdict(plain),
        abilities=scores,
        block=block.but(about="", gear=(), skills={}),
        venom=entry_called(block.venom, ailments, "ailment")[1] if block.venom else None,
        full_rules=block.full_rules,
        skills={
            entry_called(name, scene.ctx.content.skills, "skill")[0]: level
            for name, level in block.skills.items()
        },
    )
    kit = scene.outfitting(who)
    for name in reversed(block.gear):
        gear.give(kit, kit[who], name, 1, stow=False)
    return kit[who]


def as_block(table: EmpressTable, who: Adventurer) -> Foe:
    rules = table.rules
    things = tuple(one.name for one in sorted(who.items.values(), key=lambda one: (one.stowed, one.name)))
    block = who.block or Foe(
        name=who.kind,
        hc=rules.hit_class + total(armor_class(who.but(items={}))),
        ac=total(armor_class(who.but(items={}))),
        attack=max(total(attack_modifier(rules, who, one)) for one in ABILITIES[:2]),
        damage=rules.unarmed.damage,
        save=total(save_bonus(rules, who, "toughness")),
        init_bonus=total(initiative(rules, who.but(effects={}))),
    )
    skills = {key: skill_level(rules, who, key) for key in who.skills}
    return block.but(
        name=who.kind,
        hp=who.max_hp,
        hc=block.hc + who.extra_hc,
        gear=things,
        skills=skills,
        full_rules=who.full_rules,
    )
