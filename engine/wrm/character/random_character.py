"""Characters made at random."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from engine.core.commands.kinds import Name
from engine.core.commands.power import Power
from engine.core.text import folded
from engine.dice.source import Die
from engine.refusal import Illegal
from engine.tracker.roster.archetype import archetype_called
from engine.tracker.scene import SceneVerbs
from engine.wrm.character.archetypes import WrmArchetype, archetype_draft
from engine.wrm.character.creation import (
    Draft,
    character_from_draft,
    create,
    silver_left,
    why_skill_barred,
    why_talent_barred,
)
from engine.wrm.character.gear import price_of
from engine.wrm.content import ATTRIBUTES, Attribute, Race, WrmContent
from engine.wrm.magic.casting import why_spell_barred
from engine.wrm.state import Hero, WrmScene, WrmTable

verb = SceneVerbs()

OptionT = TypeVar("OptionT")

_LEAST_MAGE_OF_A_CASTER = 4
_MOST_ARMOR_PENALTY = 4
_HIGHEST_STARTING_CIRCLE = 2
_BASIC_GEAR = ("adventurer's-kit", "backpack", "torch", "week's-rations")


def random_draft(table: WrmTable, content: WrmContent, roll: Callable[[int], int]) -> Draft:
    """Draft a legal character with a weapon that they can use, armor that suits them, and any spells.

    `roll` throws a die with the number of sides that it is given.
    """
    return _RandomChooser(table, content, roll).choose_everything()


class _RandomChooser:
    """Fills in a draft step by step. Each choice depends on those before it."""

    def __init__(self, table: WrmTable, content: WrmContent, roll: Callable[[int], int]) -> None:
        self.table = table
        self.content = content
        self.roll = roll
        self.draft = Draft()

    def choose_everything(self) -> Draft:
        self._choose_levels()
        self._choose_race()
        weapon = self._pick_weapon()
        self._choose_skills(weapon)
        self._choose_talent()
        self._choose_purchases(weapon)
        self._choose_name()
        return self.draft

    @property
    def _is_caster(self) -> bool:
        return self.draft.levels["mage"] >= _LEAST_MAGE_OF_A_CASTER and not self.table.plays_with("no-magic")

    def _character(self) -> Hero:
        return character_from_draft(self.table, self.content, self.draft)

    def _pick(self, options: Sequence[OptionT]) -> OptionT:
        if not options:
            raise Illegal("The homebrew in use leaves too little to choose from at random.")
        return options[self.roll(len(options)) - 1]

    def _choose_levels(self) -> None:
        rules = self.table.rules
        levels = dict.fromkeys(ATTRIBUTES, 0)
        favourite = self._pick(ATTRIBUTES)
        weighted = (favourite, favourite, *ATTRIBUTES)
        for _ in range(rules.levels):
            raised = self._pick([attribute for attribute in weighted if levels[attribute] < rules.highest])
            levels[raised] += 1
        self.draft.levels = levels

    def _choose_race(self) -> None:
        self.draft.race = self._pick([key for key, race in self.content.races.items() if self._suits(race)])

    def _suits(self, race: Race) -> bool:
        if not self._is_caster:
            return True
        return not any("mana_factor" in self.content.talents[key].perks for key in race.talents)

    def _pick_weapon(self) -> str:
        levels = self.draft.levels
        better: Attribute = "warrior" if levels["warrior"] >= levels["rogue"] else "rogue"
        usable_skills = {key for key, skill in self.content.skills.items() if levels[skill.attribute]}
        suitable = [
            key
            for key, weapon in self.content.weapons.items()
            if weapon.attribute == better and weapon.price and weapon.skill in usable_skills
        ]
        return self._pick(suitable)

    def _choose_skills(self, weapon: str) -> None:
        chosen = self.draft.skills
        chosen.append(self.content.weapons[weapon].skill)
        if self._is_caster and "thaumaturgy" not in chosen:
            chosen.append("thaumaturgy")
        who = self._character()
        allowed = [
            key for key, skill in self.content.skills.items() if not why_skill_barred(self.table, who, skill)
        ]
        while len(chosen) < self.table.rules.skills:
            chosen.append(self._pick([key for key in allowed if key not in chosen]))

    def _choose_talent(self) -> None:
        """A caster takes Spellcaster at a table where spells need it."""
        who = self._character()
        spellcaster = []
        others = []
        for key, talent in self.content.talents.items():
            if talent in who.talents or why_talent_barred(
                self.table, self.content, who, talent, starting=True
            ):
                continue
            if "circles" in talent.perks:
                spellcaster.append(key)
            elif self._is_caster or not talent.magical:
                others.append(key)
        self.draft.talent = self._pick(spellcaster if self._is_caster and spellcaster else others)

    def _choose_purchases(self, weapon: str) -> None:
        """Buy down a list of wishes, skipping whatever there is no silver left for."""
        ammunition = self.content.weapons[weapon].ammunition
        armor = self._pick_armor()
        spells = self._pick_spells_and_book()
        wares = self.content.wares()
        for key in (weapon, ammunition, armor, *_BASIC_GEAR, *spells):
            if key not in wares or key in self.draft.purchases:
                continue
            price = price_of(self.table, wares[key]) or 0
            if price <= silver_left(self.table, self.content, self.draft):
                self.draft.purchases.append(key)

    def _pick_armor(self) -> str:
        most_penalty = 0 if self._is_caster else _MOST_ARMOR_PENALTY
        suitable = [
            key
            for key, armor in self.content.armor.items()
            if armor.kind == "armor" and armor.defense and armor.price and armor.penalty <= most_penalty
        ]
        return self._pick(suitable)

    def _pick_spells_and_book(self) -> list[str]:
        if not self._is_caster:
            return []
        who = self._character()
        allowed = {
            key: spell
            for key, spell in self.content.spells.items()
            if spell.circle <= _HIGHEST_STARTING_CIRCLE and not why_spell_barred(self.table, who, spell)
        }
        for_fights = [key for key, spell in allowed.items() if spell.damage or spell.healing]
        if not for_fights:
            return []
        return [
            self._pick(for_fights),
            self._pick(for_fights),
            self._pick(list(allowed)),
            "leather-spellbook",
        ]

    def _choose_name(self) -> None:
        taken = {folded(who.name) for who in self.table.characters.values()}
        names = [f"{first} {last}" for first in self.content.names.first for last in self.content.names.last]
        free = [name for name in names if folded(name) not in taken]
        if not free:
            raise Illegal("The names have run out. Give one.")
        self.draft.name = self._pick(free)


@verb("Surprise me: a whole character", seats=Power(needs_approval=True, makes_character=True))
def surprise(scene: WrmScene, name: Annotated[str, Name(), "Name"] = "") -> None:
    """A legal, equipped and named character, made at random."""

    def roll(sides: int) -> int:
        return scene.ctx.dice.roll(Die(sides, purpose="a surprise", real=False))

    draft = random_draft(scene.table, scene.ctx.content, roll)
    if name:
        draft.name = name
    create(scene, draft)


@verb("A ready-made character", seats=Power(needs_approval=True, makes_character=True))
def ready_made(
    scene: WrmScene, archetype: Annotated[str, Name(), "Archetype"], name: Annotated[str, Name(), "Name"] = ""
) -> None:
    """One of the game's archetypes, legal and equipped, under its own name or another."""
    chosen = archetype_called(archetype, scene.ctx.archetypes(), WrmArchetype)
    draft = archetype_draft(scene.table, scene.ctx.content, chosen)
    if name:
        draft.name = name
    create(scene, draft)
