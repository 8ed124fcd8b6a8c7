"""What a casting costs in body."""

from typing import NamedTuple

from engine.core.check import Term, counting, total
from engine.dice.expression import Expression, Pool, Sum
from engine.empress.character.derived import casting_modifier
from engine.empress.content import Ability, Harm, Rules
from engine.empress.state import Adventurer, KnownSpell
from engine.words import listed


class Price(NamedTuple):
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
        where = (
            "physical"
            if self.abilities == ("toughness", "dexterity")
            else listed(one.title() for one in self.abilities)
        )
        return (
            f"{self.points}{f'+d{self.die}' * bool(self.die)} {where} {self.harm}{' and a mark' * self.mark}"
        )


def in_blood(rules: Rules, known: KnownSpell) -> Price:
    return Price(rules.blood * known.spell.level, "damage", ("toughness",))


def ease(rules: Rules, who: Adventurer, known: KnownSpell) -> list[Term]:
    """What picks the row of the mystic's table."""
    modifier = Term("Casting Modifier", total(casting_modifier(rules, who, known.calling)))
    return [
        modifier,
        *counting(Term("invested", known.invested)),
        Term("twice the level", -2 * known.spell.level),
    ]


def for_a_mystic(rules: Rules, who: Adventurer, known: KnownSpell) -> Price:
    score = total(ease(rules, who, known))
    row = next((one for one in rules.costs if score >= one.least), rules.costs[-1])
    return Price(row.points[known.spell.level - 1], row.harm, row.abilities, row.die, row.mark)
