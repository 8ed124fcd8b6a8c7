"""Reads which attacks a multiattack makes. Where it offers a choice, the first is taken."""

import re
from collections.abc import Sequence

from engine.generic.block import NamedAction
from engine.tracker.roster.bestiary import MAX_ATTACKS

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"\b({'|'.join(_NUMBERS)}|[0-9]{{1,2}})\b"
_LISTED = re.compile(rf"{_NUMBER} (?:attacks? )?(?:with|to) (.{{1,60}}?)(?=,| and |$)")
_COUNTED = re.compile(rf"{_NUMBER} (.{{0,60}}?)attacks?\b")
_OTHER_CHOICE = re.compile(rf",? or (?:it |makes |uses )*(?=(?:{'|'.join(_NUMBERS)}|[0-9])\b)")
_ONLY_ONE = "only one of which"


def _stems(text: str) -> str:
    """Reduce text to its words in the singular, so that "claws" finds Claw (Bear Form Only)."""
    text = re.sub(r"\([^()]*\)", "", text.lower()).replace("hooves", "hoof")
    return "".join(f" {word.removesuffix('s')} " for word in re.findall(r"\w+", text))


def named_in(text: str, actions: Sequence[NamedAction]) -> NamedAction | None:
    """Find the action that a text names first."""
    stems = _stems(text)
    places = [(stems.find(_stems(action.name) or "?"), -len(action.name)) for action in actions]
    found = [(place, index) for index, place in enumerate(places) if place[0] >= 0]
    return actions[min(found)[1]] if found else None


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word) + 1


def read_multiattack(text: str, attacks: Sequence[NamedAction], traits: str = "") -> tuple[str, ...]:
    """List the names of the `attacks` that are made. The `traits` may say how many heads there are."""
    if not attacks:
        return ()
    text = text.lower().replace("twice", "two attacks").replace("three times", "three attacks")
    if heads := re.search(rf"has {_NUMBER} heads", traits):
        text = text.replace("as many", heads[1])
    sentence = next((sentence for sentence in text.split(". ") if _COUNTED.search(sentence)), "")
    choices = _OTHER_CHOICE.split(sentence.rstrip("."))[:MAX_ATTACKS]
    made = _from_list(choices[0], attacks)
    if not made and _LISTED.search(choices[0]):
        # The first choice names a weapon that this form of the creature lacks.
        made = next(filter(None, (_from_list(choice, attacks) for choice in choices)), [])
    made = made or _from_counts(choices[0], attacks)
    return tuple(action.name for action in made[:MAX_ATTACKS])


def _from_list(sentence: str, attacks: Sequence[NamedAction]) -> list[NamedAction]:
    """Read the form "three attacks: one with its bite and two with its claws"."""
    made = []
    for count, weapon in _LISTED.findall(sentence):
        if action := named_in(weapon, attacks):
            made += [action] * _count(count)
    return made


def _from_counts(sentence: str, attacks: Sequence[NamedAction]) -> list[NamedAction]:
    """Read the form "two claw attacks", in which "melee" or no word at all may stand for the weapon."""
    made: list[NamedAction] = []
    for found in _COUNTED.finditer(sentence):
        count = _count(found[1])
        rest = sentence[found.end() :]
        named = named_in(found[2], attacks)
        if named is None and made:
            continue
        if named is None and "different" in rest:
            return list(attacks[:count])
        if named is None and _ONLY_ONE in rest and (once := named_in(rest, attacks)):
            other = next((action for action in attacks if action is not once), once)
            return [once, *[other] * (count - 1)]
        made += [named or named_in(rest, attacks) or attacks[0]] * count
    return made
