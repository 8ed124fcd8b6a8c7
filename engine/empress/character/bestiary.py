"""From a stat block of the bestiary to a character, and back."""

from dataclasses import replace
from typing import get_args

from msgspec.structs import asdict

from engine.core.check import total
from engine.core.commands.kinds import OneOf, Several, Whole, YesNo
from engine.core.commands.verb import Argument, Verb
from engine.core.lookup import entry_called
from engine.empress.arguments import SpellId
from engine.empress.character import creatures, derived, foe_magic, gear
from engine.empress.content import SAVES, Ability, Ailment, EmpressContent, EmpressMonster, Rules
from engine.empress.magic.vocabulary import CreatureKind
from engine.empress.state import Adventurer, EmpressScene, Score
from engine.tracker.roster.bestiary import MONSTER_NUMBERS
from engine.tracker.state import Combatant

PLAIN_SCORE = 10
PLAIN_LUCK = 7
NUMBERS = (
    Argument("hc", Whole(), "Hit Class, with armor"),
    Argument("ac", Whole(0, 100), "Armor's share of it"),
    *(argument for argument in MONSTER_NUMBERS if argument.name != "defense"),
    Argument("move", Whole(0), "Feet a round"),
    Argument("hit_dice", Whole(1, 100), "Hit Dice, for spells"),
    Argument("kinds", Several(OneOf("kind", get_args(CreatureKind))), "Kinds, such as undead"),
    Argument("spells", Several(SpellId(), repeats=True), "Spells"),
    Argument("caster_level", Whole(1, 100), "Caster level"),
    Argument("casts_as", OneOf("magician", ("sorcerer", "mystic")), "Casts as"),
    Argument("full_rules", YesNo(), "Fights on past 0 hit points"),
)
"""The numbers of a stat block that `add` and `set` take."""


def with_own_numbers(verb: Verb) -> Verb:
    """Make a tracker verb that improvises monsters take this game's numbers. Others stay as they are."""
    if MONSTER_NUMBERS[0] not in verb.arguments:
        return verb
    kept = [argument for argument in verb.arguments if argument not in MONSTER_NUMBERS]
    return replace(verb, arguments=(*kept, *NUMBERS))


def from_block(scene: EmpressScene, plain: Combatant, block: EmpressMonster) -> Adventurer:
    """Make a character with plain scores, and with the block's skills and gear as their own."""
    scores: dict[Ability, Score] = dict.fromkeys(SAVES, Score(PLAIN_SCORE))
    scores["luck"] = Score(PLAIN_LUCK)
    who = Adventurer(
        **asdict(plain),
        abilities=scores,
        block=block.without_extras().but(gear=(), skills={}),
        venom=_venom(scene, block),
        full_rules=block.full_rules,
        skills=_skills_by_id(scene.ctx.content, block),
    )
    assert who.block
    who = foe_magic.with_block_spells(scene, who, who.block)
    outfitting = scene.outfitting(who)
    # The last thing given of each kind is the one in use.
    for name in reversed(block.gear):
        gear.give(outfitting, outfitting[who], name, 1, stow=False)
    return outfitting[who]


def _venom(scene: EmpressScene, block: EmpressMonster) -> Ailment | None:
    if not block.venom:
        return None
    _, ailment = entry_called(block.venom, scene.ctx.content.ailments | scene.table.ailments, "ailment")
    return ailment


def _skills_by_id(content: EmpressContent, block: EmpressMonster) -> dict[str, int]:
    skills = {}
    for name, level in block.skills.items():
        key, _ = entry_called(name, content.skills, "skill")
        skills[key] = level
    return skills


def to_block(rules: Rules, who: Adventurer) -> EmpressMonster:
    """Make the stat block from which more like this character could be added."""
    block = foe_magic.with_known_spells(rules, who.block or _block_of_pc(rules, who), who)
    if block.kinds or creatures.hit_dice_of_block(block.but(hp=who.max_hp)) != creatures.hit_dice(who):
        # Their hit points may be kept as a plain number, which would suggest other Hit Dice.
        block = block.but(hit_dice=min(creatures.hit_dice(who), 100))
    items = sorted(who.items.values(), key=lambda item: (item.stowed, item.name))
    return block.but(
        name=who.kind,
        hp=who.max_hp,
        temper=who.temper,
        hc=block.hc + who.extra_hc,
        gear=tuple(item.name for item in items),
        skills={key: derived.skill_level(rules, who, key) for key in who.skills},
        full_rules=who.full_rules,
    )


def _block_of_pc(rules: Rules, who: Adventurer) -> EmpressMonster:
    own_armor = total(derived.armor_class(who.but(items={})))
    power = total(derived.attack_modifier(rules, who, "toughness"))
    aim = total(derived.attack_modifier(rules, who, "dexterity"))
    return EmpressMonster(
        name=who.kind,
        hc=rules.hit_class + own_armor,
        ac=own_armor,
        attack=max(power, aim),
        damage=rules.unarmed.damage,
        save=total(derived.save_bonus(rules, who, "toughness")),
        init_bonus=total(derived.initiative(rules, who.but(effects={}))),
    )
