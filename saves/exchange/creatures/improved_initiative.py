"""Reads Improved Initiative's creatures: one, a list, or all those in the export of an account."""

import json
from contextlib import suppress
from typing import Any

from engine.generic.block import Kind
from saves.exchange.creatures.draft import Draft
from saves.exchange.creatures.values import ABILITIES, bonuses, fields, items, name_of, whole, words

_ACTIONS: dict[str, Kind] = {
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}
_TEXTS = {
    "Challenge": "Challenge",
    "Speed": "Speed",
    "ConditionImmunities": "Condition immunities",
    "Senses": "Senses",
    "Languages": "Languages",
    "Description": "Description",
    "Source": "Source",
}
_SHELVES = ("Creatures.", "PersistentCharacters.", "PlayerCharacters.")


def is_creature(entry: dict[str, Any]) -> bool:
    return "HP" in entry and ("Abilities" in entry or isinstance(entry["HP"], dict))


def in_export(tree: dict[str, Any]) -> list[Any]:
    """List the stat blocks of an account or of a saved encounter. An account may hold each as JSON text."""
    stored = list(items(tree.get("Combatants")))
    for key, value in tree.items():
        if key.removeprefix("ImprovedInitiative.").startswith(_SHELVES):
            with suppress(ValueError, RecursionError):
                stored.append(json.loads(value) if isinstance(value, str) else value)
    return [fields(entry).get("StatBlock", entry) for entry in stored]


def read(entry: dict[str, Any], draft: Draft) -> None:
    draft.about = words(entry.get("Type"))
    hp = fields(entry.get("HP"))
    draft.set_hit_points(hp.get("Value", entry.get("HP")), hp.get("Notes"))
    armor = fields(entry.get("AC"))
    draft.set_armor_class(armor.get("Value", entry.get("AC")), armor.get("Notes"))
    draft.set_abilities({key: fields(entry.get("Abilities")).get(key.capitalize()) for key in ABILITIES})
    # Its modifier is added to that of Dexterity.
    draft.init_bonus = whole(draft.dexterity_bonus() + (whole(entry.get("InitiativeModifier")) or 0))
    draft.saves = _modifiers(entry.get("Saves"))
    draft.skills = _modifiers(entry.get("Skills"))
    draft.set_defences(
        entry.get("DamageResistances"), entry.get("DamageImmunities"), entry.get("DamageVulnerabilities")
    )
    for trait in map(fields, items(entry.get("Traits"))):
        draft.add_trait(_title(trait), trait.get("Content"))
    draft.lists_actions = not entry.get("Player")
    for key, kind in _ACTIONS.items():
        for action in map(fields, items(entry.get(key))):
            draft.add_action(_title(action), action.get("Content"), kind)
    for key, label in _TEXTS.items():
        draft.add_text(label, entry.get(key))


def _modifiers(value: object) -> dict[str, int]:
    return bonuses({words(entry.get("Name")): entry.get("Modifier") for entry in map(fields, items(value))})


def _title(entry: dict[str, Any]) -> str:
    name = name_of(entry.get("Name"))
    usage = words(entry.get("Usage")).strip("()")
    return f"{name} ({usage})" if name and usage else name
