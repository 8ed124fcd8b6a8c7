"""Reads an action's numbers from the English in which d20 games print it."""

import re
from collections.abc import Sequence
from typing import Any

from engine.dice.printed import read_damage
from engine.generic.block import MAX_USES, Damage, Kind, NamedAction
from engine.refusal import Malformed
from engine.words import plain_minus
from saves.exchange.creatures.values import DICE, key_of, name_of, one_line

_AMOUNT = (
    rf"\b(?:[0-9]{{1,4}} ?\((?P<rolled>{DICE})\)|(?P<dice>{DICE})|(?P<fixed>[0-9]{{1,4}})(?: \([0-9]+\))?)"
)
_DAMAGE = re.compile(rf"{_AMOUNT} ?(?:(?P<type>[a-z]{{1,20}}) (?:or [a-z]{{1,20}} )?)?damage", re.IGNORECASE)
_BARE_DAMAGE = re.compile(rf"{_AMOUNT}(?: (?!plus|and|or|damage)(?P<type>[a-z]{{1,20}}))?", re.IGNORECASE)
_TO_HIT = re.compile(
    r"([+-] ?[0-9]{1,3})(?: to hit| vs\b)|Attack(?: Roll)?: ?([+-] ?[0-9]{1,3})", re.IGNORECASE
)
_STRIKE = re.compile(r"(?P<weapon>[^+]{0,60})(?P<bonus>\+[0-9]{1,3})\b.{0,300}?\bDamage:? (?P<damage>.*)")
_SHORT_ATTACK = re.compile(rf"(?:(?P<bonus>[+-][0-9]{{1,3}}),? )?\(?(?P<damage>{DICE}.*)")
_RANGE_WORD = re.compile(r"^(Melee|Ranged)\b\W*")
_SAVE = re.compile(
    r"DC (?P<dc>[0-9]{1,3}) (?P<basic>basic )?(?P<save>[a-z]{3,20})(?: or [a-z]{3,20})? sav"
    r"|\b(?!spell)(?P<save_first>[a-z]{3,20}) Sav(?:ing Throw|e):? \(?DC (?P<dc_last>[0-9]{1,3})",
    re.IGNORECASE,
)
_HALF = re.compile(r"half (as much|(the )?([a-z]+ )?damage)|half on a succ", re.IGNORECASE)
_LATER = re.compile(r",? (if|when|every|at the (start|end)|for each)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\. ")
_RECHARGE = re.compile(r"\brecharge(?:s on)?:? ([1-6])", re.IGNORECASE)
_LIMIT = re.compile(
    r"\b([0-9]{1,2}) ?/ ?(day|turn|round|(?:short |long )?rest)|recharges? after", re.IGNORECASE
)
_COST = re.compile(r"\bcosts ([1-9])", re.IGNORECASE)
_BRACKETS = re.compile(r" ?\([^()]*\)")
_OPTION = re.compile(r"(?P<name>[A-Z][\w' -]{2,40})\. (?P<text>.+)")


def damage_of(dice: str, kind: str = "") -> tuple[Damage, ...]:
    """Make one part of an action's damage, or none if the dice cannot be rolled."""
    try:
        return (Damage(read_damage(dice.replace(" ", "")).dice, name_of(kind)),)
    except (Malformed, ValueError):
        return ()


def limits_in(text: str) -> dict[str, Any]:
    """Read a recharge, a number of uses or a cost, as the fields of an action."""
    limits: dict[str, Any] = {}
    if recharge := _RECHARGE.search(text):
        limits["recharge"] = int(recharge[1])
    elif limit := _LIMIT.search(text):
        limits["uses"] = min(int(limit[1] or 1), MAX_USES)
        if (limit[2] or "").lower() in ("turn", "round"):
            limits["refill"] = "turn"
    if cost := _COST.search(text):
        limits["cost"] = int(cost[1])
    return limits


def without_limits(title: str) -> str:
    bare = _BRACKETS.sub(lambda found: "" if limits_in(found[0]) else found[0], title)
    return name_of(bare.rstrip(". :")) or title


def read_actions(title: str, lines: Sequence[str], kind: Kind) -> list[NamedAction]:
    """Read one entry. If it offers several named saves, as a dragon's breaths do, each is an action."""
    options = [found for found in map(_OPTION.fullmatch, lines[1:]) if found and _SAVE.search(found["text"])]
    if len(options) < 2 or _TO_HIT.search(lines[0]):
        return with_rider_apart(read_action(title, one_line(" ".join(lines)), kind))
    return [read_action(found["name"], found["text"], kind).but(**limits_in(title)) for found in options]


def read_action(title: str, text: str, kind: Kind = "action") -> NamedAction:
    action = NamedAction(name=without_limits(title), text=text, kind=kind, **limits_in(title))
    text = _tidied(text)
    save = _SAVE.search(text)
    if save:
        action = action.but(
            dc=int(save["dc"] or save["dc_last"]), save=key_of(save["save"] or save["save_first"])
        )
    if attack := _as_attack(action, text):
        return attack
    if not save:
        first = _SENTENCE_END.split(text)[0]
        return action.but(damage=_damage_in(first)) if " takes " in first else action
    damage = _damage_of_save(text)
    return action.but(damage=damage, half=bool(damage and (save["basic"] or _HALF.search(text))))


def _tidied(text: str) -> str:
    """Mend what scanning a book leaves, such as 1 d6."""
    return re.sub(r"(?<=\([0-9]) (?=d[0-9])", "", plain_minus(text))


def with_rider_apart(action: NamedAction) -> list[NamedAction]:
    """Split off the save that follows a hit, if it is against damage, as with a venomous bite."""
    text = _tidied(action.text)
    if action.attack is None or action.dc is None:
        return [action]
    sentences = _SENTENCE_END.split(text)
    start = next((index for index, sentence in enumerate(sentences) if _SAVE.search(sentence)), 0)
    rest = ". ".join(sentences[start:])
    save = _SAVE.search(rest)
    damage = _damage_of_save(rest[save.start() :]) if save else ()
    if not damage:
        return [action]
    rider = NamedAction(
        name=f"{_BRACKETS.sub('', action.name)} {damage[0].type or 'save'}",
        text=f"After a hit with {action.name}.",
        kind="free",
        dc=action.dc,
        save=action.save,
        half=bool(_HALF.search(text)),
        damage=damage,
    )
    return [action.but(dc=None, save=""), rider]


def _as_attack(action: NamedAction, text: str) -> NamedAction | None:
    if in_name := _TO_HIT.search(action.name):
        name = name_of(action.name[: in_name.start()].rstrip(" ,(")) or action.name
        full_text = one_line(f"{action.name[in_name.start() :]}: {action.text}")
        return action.but(name=name, text=full_text, attack=_bonus(in_name), damage=_damage_of_hit(text))
    to_hit = _TO_HIT.search(text)
    # A caster's "+7 to hit with spell attacks" is no attack of its own.
    if to_hit and not text[to_hit.end() :].startswith(" with spell"):
        rest = text[to_hit.end() :]
        hit = re.search(r"\bHit\b[:.]? ?", rest)
        return action.but(attack=_bonus(to_hit), damage=_damage_of_hit(rest[hit.end() :] if hit else rest))
    if _RANGE_WORD.match(action.name) and (strike := _STRIKE.match(text)):
        weapon = _RANGE_WORD.sub("", action.name) or re.sub(r"^\W+", "", strike["weapon"]).capitalize()
        damage = _bare_damage(strike["damage"])
        return action.but(name=name_of(weapon) or action.name, attack=int(strike["bonus"]), damage=damage)
    if action.dc is None and (short := _SHORT_ATTACK.match(text)):
        return action.but(attack=int(short["bonus"] or 0), damage=_bare_damage(short["damage"]))
    return None


def _bonus(found: re.Match[str]) -> int:
    return int((found[1] or found[2]).replace(" ", ""))


def _part(found: re.Match[str]) -> tuple[Damage, ...]:
    return damage_of(found["rolled"] or found["dice"] or found["fixed"], found["type"] or "")


def _bare_damage(text: str) -> tuple[Damage, ...]:
    """Read a list such as 2d6+2 piercing plus 1d4 fire."""
    parts = [_BARE_DAMAGE.match(piece) for piece in text.split(" plus ")]
    return tuple(damage for part in parts if part for damage in _part(part))


def _damage_of_hit(text: str) -> tuple[Damage, ...]:
    """Read what every hit deals, without what a failed save or a circumstance adds."""
    sentence = _SENTENCE_END.split(text)[0]
    sentence = re.split(r"\bDC [0-9]|saving throw", sentence, flags=re.IGNORECASE)[0]
    return _damage_in(sentence) or _bare_damage(sentence.lstrip(" ,:(") if re.search(DICE, sentence) else "")


def _damage_of_save(text: str) -> tuple[Damage, ...]:
    """Read the damage in the sentence that calls for a save, or in one of the next that says it failed."""
    sentences = _SENTENCE_END.split(text)
    start = next((index for index, sentence in enumerate(sentences) if _SAVE.search(sentence)), 0)
    failures = [sentence for sentence in sentences[start + 1 : start + 4] if "fail" in sentence.lower()]
    for sentence in (sentences[start], *failures):
        is_a_cause = sentence.startswith("If") and "fail" not in sentence and " or take" not in sentence
        if not is_a_cause and (damage := _damage_in(sentence)):
            return damage
    return ()


def _damage_in(sentence: str) -> tuple[Damage, ...]:
    parts: list[Damage] = []
    for found in _DAMAGE.finditer(sentence):
        before = sentence[: found.start()]
        later = _LATER.match(sentence, found.end())
        if not parts:
            if later and later[1].lower() != "if":
                break
            parts += _part(found)
        elif before.endswith((" plus ", " damage and ")) and not later:
            parts += _part(found)
        elif len(parts) > 1:
            # What follows is another way to deal the same parts, as with two hands.
            break
    return tuple(parts)
