"""Reads a monster of the 5e-bits database, in either edition or its older, flatter form."""

from fractions import Fraction
from typing import Any

from engine.generic.block import Damage, Kind, NamedAction
from engine.tracker.roster.bestiary import MAX_ATTACKS
from saves.exchange.creatures.actions import damage_of
from saves.exchange.creatures.draft import MOST_PARTS, Draft
from saves.exchange.creatures.multiattack import named_in
from saves.exchange.creatures.values import ABILITIES, bonuses, fields, items, key_of, name_of, whole, words

_ACTIONS: dict[str, Kind] = {
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_TEXTS = {
    "speed": "Speed",
    "condition_immunities": "Condition immunities",
    "senses": "Senses",
    "languages": "Languages",
    "gear": "Gear",
    "xp": "XP",
    "desc": "Description",
}
_FRACTIONS = {str(float(Fraction(1, part))): f"1/{part}" for part in (2, 4, 8)}


def is_creature(entry: dict[str, Any]) -> bool:
    return "name" in entry and ("hit_points" in entry or "armor_class" in entry)


def read(entry: dict[str, Any], draft: Draft) -> None:
    subtype = words(entry.get("subtype"))
    kind = words(f"{words(entry.get('size'))} {words(entry.get('type'))} {subtype and f'({subtype})'}")
    draft.about = words([kind, entry.get("alignment")])
    draft.set_hit_points(entry.get("hit_points"), entry.get("hit_points_roll") or entry.get("hit_dice"))
    _read_armor(entry, draft)
    scores = fields(entry.get("ability_scores")) or entry
    draft.set_abilities({short: scores.get(long) for short, long in ABILITIES.items()})
    draft.init_bonus = whole(entry.get("initiative", entry.get("initiative_bonus")))
    _read_proficiencies(entry, draft)
    draft.set_defences(
        entry.get("damage_resistances"), entry.get("damage_immunities"), entry.get("damage_vulnerabilities")
    )
    for trait in map(fields, items(entry.get("special_abilities") or entry.get("traits"))):
        draft.add_trait(_title(trait), _text(trait))
    draft.lists_actions = "actions" in entry or "index" in entry
    for key, action_kind in _ACTIONS.items():
        for action in map(fields, items(entry.get(key))):
            made = draft.add_action(_title(action), _text(action), action_kind)
            if len(made) == 1:
                draft.actions[-1] = _completed(made[0], action)
    for action in map(fields, items(entry.get("actions"))):
        draft.multiattack = draft.multiattack or _multiattack(action, draft)
    challenge = words(entry.get("challenge_rating"))
    draft.add_text("Challenge", _FRACTIONS.get(challenge, challenge))
    for key, label in _TEXTS.items():
        draft.add_text(label, entry.get(key))


def _read_armor(entry: dict[str, Any], draft: Draft) -> None:
    first, *others = items(entry.get("armor_class")) or [None]
    if not isinstance(first, dict):
        draft.set_armor_class(first, entry.get("armor_desc"))
        return
    remarks = [first.get("armor") or first.get("desc")]
    for other in map(fields, others):
        cause = other.get("spell") or other.get("condition") or other.get("armor") or other.get("desc")
        remarks.append(f"{words(other.get('value'))} with {words(cause or other.get('type'))}")
    draft.set_armor_class(first.get("value"), words(remarks) and f"({words(remarks)})")


def _read_proficiencies(entry: dict[str, Any], draft: Draft) -> None:
    draft.saves = bonuses({short: entry.get(f"{long}_save") for short, long in ABILITIES.items()})
    draft.saves |= bonuses(entry.get("saving_throws"))
    draft.skills = bonuses(entry.get("skills"))
    for proficiency in map(fields, items(entry.get("proficiencies"))):
        kind, _, name = words(proficiency.get("proficiency") or proficiency.get("name")).partition(": ")
        known = draft.skills if kind == "Skill" else draft.saves
        known |= bonuses({name: proficiency.get("value")})


def _usage(entry: dict[str, Any]) -> str:
    """Word a limit on uses as a book does after a name."""
    usage = fields(entry.get("usage"))
    match usage.get("type"):
        case "per day":
            return f" ({whole(usage.get('times')) or 1}/Day)"
        case "recharge on roll":
            return f" (Recharge {whole(usage.get('min_value')) or 6})"
        case "recharge after rest":
            return " (Recharges after a rest)"
    return ""


def _title(entry: dict[str, Any]) -> str:
    name = name_of(entry.get("name")).rstrip(".")
    return name and name + _usage(entry)


def _text(entry: dict[str, Any]) -> object:
    """Return an entry's words. The later edition lists a caster's spells apart from them."""
    text = entry.get("desc")
    if not words(text).endswith(":"):
        return text
    spells = map(fields, items(fields(entry.get("spellcasting")).get("spells")))
    return f"{words(text)} {', '.join(map(_title, spells))}"


def _first_option(choice: object) -> dict[str, Any]:
    options = fields(choice).get("from")
    return fields(next(iter(items(fields(options).get("options") or options)), None))


def _completed(action: NamedAction, entry: dict[str, Any]) -> NamedAction:
    """Fill in what the words did not give. They come first, since the fields mix in later damage."""
    is_unread = action.attack is None and action.dc is None
    if is_unread and entry.get("attack_bonus"):
        action = action.but(attack=whole(entry["attack_bonus"]))
    save = fields(entry.get("dc"))
    if is_unread and (dc := whole(save.get("dc_value"))):
        action = action.but(dc=dc, save=key_of(save.get("dc_type")), half=save.get("success_type") == "half")
    if is_unread and not action.damage and (action.attack is not None or action.dc is not None):
        action = action.but(damage=_damage(entry))
    return action


def _damage(entry: dict[str, Any]) -> tuple[Damage, ...]:
    parts: list[Damage] = []
    for part in map(fields, items(entry.get("damage") or entry)[:MOST_PARTS]):
        part = _first_option(part) or part
        bonus = whole(part.get("damage_bonus"))
        dice = words(part.get("damage_dice")) + (f"{bonus:+}" if bonus else "")
        parts += damage_of(dice, words(part.get("damage_type")))
    return tuple(parts)


def _multiattack(entry: dict[str, Any], draft: Draft) -> tuple[str, ...]:
    """List the attacks that an entry's fields name, or none if they leave the number to its words."""
    option = _first_option(entry.get("action_options"))
    made: list[str] = []
    for part in map(
        fields, [*items(entry.get("actions")), *items(option.get("items") or option)][:MOST_PARTS]
    ):
        count = whole(part.get("count"))
        if count is None:
            return ()
        if attack := named_in(words(part.get("action_name")), draft.attacks()):
            made += [attack.name] * min(count, MAX_ATTACKS)
    return tuple(made[:MAX_ATTACKS])
