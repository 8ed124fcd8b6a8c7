"""Reads a stat block of Obsidian's Fantasy Statblocks. A layout may add any key, which is kept as text."""

import re
from typing import Any

from engine.generic.block import Kind
from engine.tracker.roster.bestiary import MAX_ATTACKS
from saves.exchange.creatures.actions import without_limits
from saves.exchange.creatures.draft import Draft
from saves.exchange.creatures.values import ABILITIES, bonuses, fields, items, lines_of, whole, words
from saves.exchange.spreadsheets import cells

_ACTIONS: dict[str, Kind] = {
    "actions": "action",
    "attacks": "action",
    "melee": "action",
    "ranged": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "triggered_actions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "legendary",
    "lair_actions": "free",
}
_FOR_THE_PLUGIN = re.compile(
    r"name|layout|(force)?columns?(width|height)?|dice|render|image|token|statblock(-link)?|bestiary|export"
    r"|monster|creature|extends|levelordinal|cssclass(es)?|obsidianuimode|tags|aliases|publish|created|updated"
)
_TAG = re.compile(r"(trait|rare)_[0-9]+")
_LABELS = {"cr": "Challenge", "pd": "PD", "md": "MD", "xp": "XP", "thac0": "THAC0"}
_SAVES_BY_ARMOR = ("fortitude", "reflex", "will")
_BASES = ("monster", "creature", "extends")


def base_of(entry: dict[str, Any]) -> str:
    """Name the creature that a block only shows or alters, if it does."""
    return next((words(entry[key]) for key in _BASES if entry.get(key)), "")


def merged(base: dict[str, Any], entry: dict[str, Any]) -> dict[str, Any]:
    """Lay a block over the one that it alters. A key such as actions+ adds to a list, and actions- cuts."""
    result = {key: value for key, value in base.items() if key not in _BASES}
    for key, value in entry.items():
        before = items(result.get(key[:-1]))
        if key.endswith("+"):
            result[key[:-1]] = [*before, *items(value)]
        elif key.endswith("-"):
            cut = set(map(_bare_name, items(value)))
            result[key[:-1]] = [item for item in before if _bare_name(item) not in cut]
        else:
            result[key] = value
    return result


def _bare_name(item: object) -> str:
    return without_limits(words(fields(item).get("name", item)))


def read(entry: dict[str, Any], draft: Draft) -> None:
    left = {key: value for key, value in entry.items() if not _FOR_THE_PLUGIN.fullmatch(key)}

    def take(*keys: str) -> Any:
        return next((left.pop(key) for key in keys if key in left), None)

    kind = " ".join(words(take(key)) for key in ("size", "type", "subtype"))
    tags = [take(key) for key in list(left) if _TAG.fullmatch(key)]
    draft.about = words([kind.strip(), take("alignment"), *tags])
    draft.set_hit_points(take("hp", "hit_points"), take("hit_dice", "hd"))
    draft.set_armor_class(take("ac", "armor_class", "defense"), take("ac_class"))
    draft.init_bonus = whole(take("modifier", "initiative", "init"))
    scores = items(left.get("stats"))
    if len(scores) == len(ABILITIES):
        _read_scores(take("stats"), draft)
    modifiers = [whole(modifier) for modifier in items(left.get("abilitymods"))]
    if len(modifiers) == len(ABILITIES):
        take("abilitymods")
        _read_scores([10 + 2 * (modifier or 0) for modifier in modifiers], draft)
    by_armor = bonuses(left.get("armorclass"))
    draft.saves = {key: by_armor[key] for key in _SAVES_BY_ARMOR if key in by_armor}
    # An old-school save is a number to reach, which stays as text.
    if "thac0" not in left and "thaco" not in left and bonuses(left.get("saves")):
        draft.saves |= bonuses(take("saves"))
    if bonuses(left.get("skillsaves", left.get("skills"))):
        draft.skills = bonuses(take("skillsaves", "skills"))
    draft.set_defences(take("damage_resistances"), take("damage_immunities"), take("damage_vulnerabilities"))
    _read_plain_attack(left, draft)
    uses = re.search(r"(?i)(?:take|uses:) ([1-9])\b", words(left.get("legendary_description")))
    draft.legendary = int(uses[1]) if uses else None
    for key, value in left.items():
        _read_other(key, value, draft)
    draft.lists_actions = bool(draft.actions)


def _read_scores(scores: list[Any], draft: Draft) -> None:
    signed = any(words(score).startswith(("+", "-")) for score in scores if isinstance(score, str))
    if signed:
        scores = [10 + 2 * (whole(score) or 0) for score in scores]
    draft.set_abilities(dict(zip(ABILITIES, scores, strict=True)))


def _read_plain_attack(entry: dict[str, Any], draft: Draft) -> None:
    """Read the one line of attacks that an old-school layout has."""
    lines = [entry[key] for key in ("damage", "attack", "attacks") if isinstance(entry.get(key), str)]
    draft.damage = next(filter(None, map(cells.dice_within, map(words, lines))), None)
    count = cells.attack_count(words(lines[-1])) if lines else None
    if count and 0 < count <= MAX_ATTACKS:
        draft.attack_count = count
    draft.attack = cells.thac0(words(entry.get("thac0", entry.get("thaco"))))
    if draft.attack is None:
        draft.attack = cells.bonus_within(words(lines))


def _read_other(key: str, value: object, draft: Draft) -> None:
    label = _LABELS.get(key, key.replace("_", " ").capitalize())
    entries = items(value)
    if not any("name" in fields(entry) or "desc" in fields(entry) for entry in entries):
        draft.add_text(label, value)
        return
    for entry in entries:
        name = fields(entry).get("name")
        text = _described(entry)
        if key in _ACTIONS:
            draft.add_action(name, text, _ACTIONS[key])
        else:
            draft.add_trait(name or (label if text else ""), text)


def _described(entry: object) -> str:
    """Return an entry's words, followed by those of the entries within it."""
    if not isinstance(entry, dict):
        return words(entry)
    lines = lines_of(entry.get("desc"))
    for inner in map(fields, items(entry.get("traits"))):
        if lines and not lines[-1].endswith("."):
            lines[-1] += "."
        lines.append(f"{words(inner.get('name'))}: {words(inner.get('desc'))}")
    return "\n".join(lines)
