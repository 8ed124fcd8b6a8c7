"""Who duels whom next."""

from typing import NamedTuple

from engine.astral.events import DuelEnded
from engine.astral.ladder.club import next_pair
from engine.astral.state import Duel, Ladder, Wizard, equal_points

LARGE_GAP = 1.1
"""A wizard with this many times the other's Magic Points is a clear favourite."""


class Pairing(NamedTuple):
    """The ids of two wizards who mean to duel, before anything is announced."""

    challenger: str
    rival: str
    ranked: bool = True
    equal: bool = False
    """Whether they are to duel at equal points."""

    def wizards(self, table: Ladder) -> tuple[Wizard, Wizard]:
        """Return the challenger and the rival, with the Magic Points that each would have to spend."""
        first, second = table.characters[self.challenger], table.characters[self.rival]
        if duel := table.duel_of(self.challenger):
            return duel.fielded(first), duel.fielded(second)
        if self.equal:
            points = equal_points(first, second)
            return first.but(magic=points), second.but(magic=points)
        return first, second

    def points_ratio(self, table: Ladder) -> float:
        """Return the stronger wizard's own Magic Points as a multiple of the weaker's."""
        first, second = table.characters[self.challenger], table.characters[self.rival]
        return max(first.magic, second.magic) / equal_points(first, second)

    def is_on(self, table: Ladder) -> bool:
        """Say whether both wizards are still on the ladder."""
        return self.challenger in table.characters and self.rival in table.characters

    def swapped(self) -> "Pairing":
        return self._replace(challenger=self.rival, rival=self.challenger)


def pairing_of(duel: Duel) -> Pairing:
    return Pairing(duel.challenger.id, duel.rival.id, duel.ranked, bool(duel.points))


def pair_up(first: Wizard, second: Wizard) -> Pairing:
    """Pair two wizards. The first challenges, except that a person always challenges the computer."""
    if first.computer and not second.computer:
        return Pairing(second.id, first.id)
    return Pairing(first.id, second.id)


def _computers_from_weakest(table: Ladder) -> list[Wizard]:
    """List them by Rank. A tie goes by who joined first, since the rivals join from the weakest up."""
    return sorted((wizard for wizard in table.roster() if wizard.computer), key=lambda wizard: wizard.rank)


def likely_rivals(table: Ladder, who: Wizard) -> list[Wizard]:
    """List everyone else, with those whom a wizard has yet to beat first.

    Within each part, people come by Rank, and then the computer's wizards from the weakest up.
    """
    people = [wizard for wizard in table.by_rank() if not wizard.computer and wizard.id != who.id]
    computers = [wizard for wizard in _computers_from_weakest(table) if wizard.id != who.id]
    return sorted(people + computers, key=lambda wizard: wizard.id in who.beaten)


def next_at_club(table: Ladder) -> Pairing | None:
    """Return the club night's next duel, if a night is on and not everyone has met."""
    pair = next_pair(table) if table.club else None
    if pair is None:
        return None
    challenger, rival = pair
    return Pairing(challenger.id, rival.id)


def next_rival(table: Ladder, ended: DuelEnded) -> Pairing | None:
    """After a person beats the computer, pair them with its weakest wizard that they have yet to beat.

    They keep the seat that they had, as challenger or as the one who answers.
    """
    if ended.winner not in table.characters:
        return None
    winner = table.characters[ended.winner]
    loser = ended.duel.opponent_of(winner.id)
    if winner.computer or not table.is_computer(loser.id):
        return None
    for rival in _computers_from_weakest(table):
        if rival.id != loser.id and rival.id not in winner.beaten:
            pairing = Pairing(winner.id, rival.id, equal=bool(ended.duel.points))
            return pairing if winner.id == ended.duel.challenger.id else pairing.swapped()
    return None
