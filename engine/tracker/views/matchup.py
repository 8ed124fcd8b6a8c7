"""How a creature of the bestiary would measure up to the party, with nothing at the table changed."""

from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from engine.dice.source import Dice, Given, Roller, Steady
from engine.tracker.roster.verbs import bring_in
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Group, Monster
from engine.tracker.views.card import Card, Move, Odds

MOST_HEROES = 8
"""The exact odds are slow to work out, so the rest of a larger party is left out."""


class Blow(NamedTuple):
    """The best move between a hero and the creature, whichever of them makes it."""

    hero: str
    move: str
    odds: Odds


class Matchup:
    """Seats one such creature on a copy of the table, with middling rolls for its hit points."""

    def __init__(self, scene: Scene, monster: Monster) -> None:
        self._scene = type(scene)(scene.table, replace(scene.ctx, dice=Dice(_middling(), Given())))
        standing = scene.standing("party")
        self.heroes = standing[:MOST_HEROES]
        (self.creature,) = bring_in(self._scene, Group(monster))
        self.card = self._card_of(self.creature)
        self.defense = scene.game.views.defense(self._scene, self.creature)
        self.defense_title = scene.game.views.defense_titles[0]

    def _card_of(self, who: Combatant) -> Card[Combatant]:
        return self._scene.game.views.card(self._scene, who)

    def its_blows(self) -> list[Blow]:
        blows = [_best_blow(hero, self.card.moves, hero) for hero in self.heroes]
        return [blow for blow in blows if blow]

    def their_blows(self) -> list[Blow]:
        blows = [_best_blow(hero, self._card_of(hero).moves, self.creature) for hero in self.heroes]
        return [blow for blow in blows if blow]


def _middling() -> Roller:
    """Make dice that fall just under and just over their mean, by turns."""
    rounding = cycle((1, 2))
    return Steady(lambda sides: (sides + next(rounding)) // 2)


def _best_blow(hero: Combatant, moves: list[Move[Combatant]], target: Combatant) -> Blow | None:
    """Find the move that is likeliest to put the target down. Of equals, take the first on the card."""
    blows = [Blow(hero.name, move.name, move.odds(target)) for move in moves if move.odds and not move.barred]
    return max(blows, key=lambda blow: blow.odds.fells or 0, default=None)
