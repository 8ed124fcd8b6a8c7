"""Choosing the rows of a spell's tables."""

from fractions import Fraction

from engine.core.check import Term, nonzero_terms
from engine.dice.expression import Expression, Pool
from engine.dice.odds import spread_of
from engine.empress.character import creatures
from engine.empress.magic.amounts import amount_at
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Row, SpellTable
from engine.empress.state import Adventurer

MOST_REROLLS = 100
BEST_ON_A_NATURAL_1 = 2


def dice_of(table: SpellTable, level: int) -> Expression:
    """Return a table's roll. One that names none has a die as large as its last number, or its rows."""
    if table.roll:
        return amount_at(table.roll, level)
    return Pool(1, max(len(table.rows), *(row.up_to or 0 for row in table.rows)))


def _suits(release: Release, row: Row, target: Adventurer) -> bool:
    return not row.kinds or creatures.is_any_of(release.scene.table.rules, target, row.kinds)


def _row_at(release: Release, table: SpellTable, target: Adventurer, number: int) -> Row | None:
    rows = [row for row in table.rows if _suits(release, row, target)]
    if table.by == "roll" and all(row.up_to is None for row in rows):
        return rows[number - 1] if 1 <= number <= len(rows) else None
    return next((row for row in rows if row.up_to is None or number <= row.up_to), None)


def rows_by_number(release: Release, table: SpellTable, target: Adventurer) -> list[Row]:
    """List the rows that someone's own numbers choose, in a table that does not go by a roll."""
    if table.by == "every row":
        return [row for row in table.rows if _suits(release, row, target)]
    if table.by == "hit points":
        number = target.hp
    elif table.by == "mind":
        number = target.current("mind")
    elif table.by == "hit dice over level":
        number = creatures.hit_dice(target) - release.level
    else:
        number = creatures.hit_dice(target)
    row = _row_at(release, table, target, number)
    return [row] if row else []


def counts_half(release: Release, target: Adventurer) -> bool:
    """Say whether someone fits a row that takes only half as much of the spell's pool."""
    by_number = [table for table in release.spell.tables if table.by != "roll"]
    return any(row.counts_half for table in by_number for row in rows_by_number(release, table, target))


def roll_rows(release: Release, table: SpellTable, target: Adventurer) -> list[Row]:
    """Roll on a table for one target. A row that says to roll again gives way to those rolls' rows."""
    row = _roll_row(release, table, target)
    if row is None or not row.again:
        return [row] if row else []
    rows: list[Row | None] = []
    for _ in range(MOST_REROLLS):
        another = _roll_row(release, table, target)
        if another is None or not another.again:
            rows.append(another)
        if len(rows) == row.again:
            break
    return [another for another in rows if another]


def _roll_row(release: Release, table: SpellTable, target: Adventurer) -> Row | None:
    dice = dice_of(table, release.level)
    mod = release.asked.mod if table.takes_mod else 0
    purpose = f"{release.spell.name} on {target.name}"
    throw = release.scene.throw(release.roller, purpose, dice, nonzero_terms(Term("modifier", mod)))
    number = throw.total
    if mod and number - mod == 1:
        number = min(number, BEST_ON_A_NATURAL_1)
    row = _row_at(release, table, target, number)
    result = "nothing"
    if row:
        result = "roll again" if row.again else row.name or row.about
    release.note(f"on {target.name}", f"{throw}, {result}" if result else str(throw))
    return row


def chances_of_rows(
    release: Release, table: SpellTable, target: Adventurer
) -> list[tuple[Row | None, Fraction]]:
    """List the rows that one roll on a table may choose, each with its chance. None is no row."""
    spread = spread_of(dice_of(table, release.level))
    # Beyond the table's own numbers, every total chooses as the nearest of these does.
    edges = sorted({*range(len(table.rows) + 1), *(row.up_to or 0 for row in table.rows)})
    chances = []
    left = Fraction(1)
    for edge in edges:
        above = spread.at_least(edge + 1)
        chances.append((_row_at(release, table, target, edge), left - above))
        left = above
    chances.append((_row_at(release, table, target, edges[-1] + 1), left))
    return [(row, chance) for row, chance in chances if chance]
