"""What a casting costs the caster's body."""

from typing import NamedTuple

from engine.core.check import Term, nonzero_terms, total
from engine.dice.expression import Expression, Pool, Sum
from engine.empress.character.derived import casting_modifier
from engine.empress.content import Ability, Harm, Rules
from engine.empress.magic.stored import KnownSpell
from engine.empress.state import Adventurer
from engine.tracker.builds import by_build
from engine.words import listed


class Price(NamedTuple):
    """Harm to each of some abilities: `points`, plus a roll of `die` if there is one, and perhaps a mark."""

    points: int
    harm: Harm
    abilities: tuple[Ability, ...]
    die: int = 0
    mark: bool = False

    @property
    def dice(self) -> Expression:
        return Sum((self.points, Pool(1, self.die))) if self.die else self.points

    def __str__(self) -> str:
        if not (self.points or self.die):
            return "nothing"
        amount = f"{self.points}+d{self.die}" if self.die else str(self.points)
        if self.abilities == ("toughness", "dexterity"):
            abilities = "physical"
        else:
            abilities = listed(ability.title() for ability in self.abilities)
        words = f"{amount} {abilities} {self.harm}"
        return f"{words} and a mark" if self.mark else words


class Toll(NamedTuple):
    """The most that a price can take from one ability."""

    ability: Ability
    now: int
    lowest: int

    @property
    def drops_them(self) -> bool:
        return self.lowest <= 0


def worst_tolls(who: Adventurer, price: Price) -> list[Toll]:
    """List the lowest score that paying a price could leave in each ability that it harms."""
    most = price.points + price.die
    return [Toll(ability, who.current(ability), who.current(ability) - most) for ability in price.abilities]


def blood_price(rules: Rules, known: KnownSpell) -> Price:
    """Return what a sorcerer pays to cast a spell that is not stored."""
    return Price(rules.blood * known.spell.level, "damage", ("toughness",))


def cost_table_terms(rules: Rules, who: Adventurer, known: KnownSpell) -> list[Term]:
    """List the terms whose sum picks the row of the mystic's cost table."""
    return [
        Term("Casting Modifier", total(casting_modifier(rules, who, known.calling))),
        *nonzero_terms(Term("invested", known.invested)),
        Term("twice the level", -2 * known.spell.level),
    ]


@by_build
def mystic_price(rules: Rules, who: Adventurer, known: KnownSpell) -> Price:
    """Return what a mystic pays to cast a spell, by the cost table."""
    score = total(cost_table_terms(rules, who, known))
    row = next((row for row in rules.costs if score >= row.least), rules.costs[-1])
    return Price(row.points[known.spell.level - 1], row.harm, row.abilities, row.die, row.mark)
