"""What is typed at the prompts for damage and healing: an amount, and any first letters of where it goes.

For example `3`, `2 dex` or `d4 mental fat`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.commands.offer import Offer
from engine.core.text import folded
from engine.empress.arguments import PAIRS
from engine.empress.content import ABILITIES, HARMS, SAVES, Harm
from engine.empress.lasting import reading
from engine.empress.state import Adventurer, Score
from tui.tracker.suggestions import Typed


class _AbilityHarm(NamedTuple):
    """One kind of harm to an ability, or to a pair of them such as `physical`."""

    abilities: str
    harm: Harm


class _Request(NamedTuple):
    amount: str
    first_letters: list[str]
    rest_of_command: str

    def fits(self, *words: str) -> bool:
        """Say whether there is an amount, and each typed word starts one of these words, in order."""
        if not self.amount:
            return False
        words_left = iter(words)
        return all(any(word.startswith(start) for word in words_left) for start in self.first_letters)


def _read(text: str) -> _Request:
    typed = Typed(text)
    amount = " ".join(word for word in typed.words if not word.isalpha())
    first_letters = [folded(word) for word in typed.words if word.isalpha()]
    return _Request(amount, first_letters, typed.after(amount))


def _ability_harms() -> list[_AbilityHarm]:
    """List every harm to every ability, with the commonest first."""
    common = [_AbilityHarm(ability, "damage") for ability in SAVES]
    common += [_AbilityHarm(pair, "fatigue") for pair in PAIRS]
    every = [_AbilityHarm(abilities, harm) for harm in HARMS for abilities in (*ABILITIES, *PAIRS)]
    return common + [harm for harm in every if harm not in common]


def _points_of(score: Score, harm: Harm) -> int:
    return {"fatigue": score.fatigue, "damage": score.damage, "loss": score.loss}[harm]


def _suffers(who: Adventurer, abilities: str, harm: Harm) -> bool:
    meant = PAIRS.get(abilities, [abilities])
    return any(_points_of(who.abilities[ability], harm) for ability in ABILITIES if ability in meant)


def _hit_points(request: _Request, verb: str, names: Sequence[str]) -> list[Offer]:
    if not request.fits("hit", "points", "hp"):
        return []
    return [Offer(f"{request.amount} hit points", verb, {"who": names}, typed=request.rest_of_command)]


def harms(victims: Sequence[Adventurer], text: str) -> list[Offer]:
    request = _read(text)
    names = [who.name for who in victims]
    offers = _hit_points(request, "hurt", names)
    for situation in sorted({word for who in victims for word in reading.named_situations(who)}):
        if request.first_letters and request.fits(*folded(situation).split()):
            warded = {"who": names, "situation": [situation]}
            title = f"{request.amount} hit points, by {situation}"
            offers.append(Offer(title, "hurt", warded, typed=request.rest_of_command))
    for abilities, harm in _ability_harms():
        if request.fits(abilities, harm):
            title = f"{request.amount} {abilities} {harm}"
            given = {"who": names, "abilities": abilities}
            offers.append(Offer(title, harm, given, typed=request.rest_of_command))
    return offers


def healings(patients: Sequence[Adventurer], text: str) -> list[Offer]:
    """Offer hit points, and only such harms as one of the patients has."""
    request = _read(text)
    names = [who.name for who in patients]
    offers = _hit_points(request, "heal", names)
    for abilities, harm in _ability_harms():
        if request.fits(abilities, harm) and any(_suffers(who, abilities, harm) for who in patients):
            title = f"{request.amount} {abilities} {harm}"
            given = {"who": names, "abilities": abilities, "of": harm}
            offers.append(Offer(title, "mend", given, typed=request.rest_of_command))
    return offers
