"""The exact chance that a spell takes hold of each of its targets."""

from fractions import Fraction
from typing import NamedTuple

from engine.core.check import total
from engine.dice.odds import spread_of
from engine.empress.magic.release import reach, saves, tables
from engine.empress.magic.release.moment import Release
from engine.empress.magic.vocabulary import Outcome, Row, SpellTable
from engine.empress.state import Adventurer

D20_FACES = range(1, 21)


class Chance(NamedTuple):
    """The chance that a spell takes hold of one target, and `why` in a few words."""

    target: Adventurer
    chance: Fraction
    why: str


def chances(release: Release) -> list[Chance]:
    """Work out each target's chance, with the spell's limits shared among them all.

    It takes hold if it reaches them, they fail any save, and any table gives them a row that they fail
    against. This raises `NoOdds` for dice that have no exact odds.
    """
    reached = reach.chances_to_reach(release)
    return [_chance_for(release, target, reached[target.id]) for target in release.targets]


def _chance_for(release: Release, target: Adventurer, reached: Fraction) -> Chance:
    if not reached:
        return Chance(target, reached, reach.why_immune(release, target) or "it cannot reach so many")
    spell = release.spell
    if spell.save or any(row.save for table in spell.tables for row in table.rows):
        bonus = total(release.dc_terms)
        holds = sum((_at_dc(release, target, face + bonus) for face in D20_FACES), Fraction(0)) / 20
    else:
        holds = _at_dc(release, target, 0)

    reasons = []
    if reached < 1:
        reasons.append("if it reaches so many")
    if spell.save and saves.gets_save(release, spell, target):
        reasons.append(f"{spell.save.title()} save{' for half' if spell.half else ''}")
    if spell.tables and _needs_a_row(release):
        reasons.append("by its table")
    return Chance(target, reached * holds, ", ".join(reasons) or "no save")


def _needs_a_row(release: Release) -> bool:
    """Say whether the spell does nothing to a target but through its tables."""
    spell = release.spell
    return not spell.but(lasts="").acts or spell.aim == "self"


def _at_dc(release: Release, target: Adventurer, dc: int) -> Fraction:
    spell = release.spell
    holds = _to_fail(release, spell, target, dc)
    if not (spell.tables and _needs_a_row(release)):
        return holds
    escapes = Fraction(1)
    for table in spell.tables:
        escapes *= 1 - _by_table(release, table, target, dc)
    return holds * (1 - escapes)


def _to_fail(release: Release, outcome: Outcome, target: Adventurer, dc: int) -> Fraction:
    """Give the chance that any save against an outcome goes the spell's way."""
    if not saves.gets_save(release, outcome, target):
        return Fraction(1)
    if release.asked.result is not None:
        return Fraction(release.asked.result)
    passes = saves.save_check(release, outcome, target, dc).chance
    return passes if outcome is release.spell and saves.works_on_a_pass(release.spell) else 1 - passes


def _by_row(release: Release, row: Row | None, target: Adventurer, dc: int) -> Fraction:
    if row is None or not (row.acts or row.about or row.name):
        return Fraction(0)
    return _to_fail(release, row, target, dc)


def _by_table(release: Release, table: SpellTable, target: Adventurer, dc: int) -> Fraction:
    if table.by == "roll":
        return _by_roll(release, table, target, dc)
    # One roll serves every row, so each row that it reaches adds its chance to those that need less.
    chance = Fraction(0)
    escapes = Fraction(1)
    for row in sorted(tables.rows_by_number(release, table, target), key=lambda row: row.needs):
        rolled = Fraction(1)
        if table.roll and row.needs:
            rolled = spread_of(tables.dice_of(table, release.level)).at_least(row.needs)
        holds = _by_row(release, row, target, dc)
        chance += rolled * escapes * holds
        escapes *= 1 - holds
    return chance


def _by_roll(release: Release, table: SpellTable, target: Adventurer, dc: int) -> Fraction:
    rows = tables.chances_of_rows(release, table, target)
    final = [(row, chance) for row, chance in rows if row is None or not row.again]
    if not final:
        return Fraction(0)
    holds = sum((chance * _by_row(release, row, target, dc) for row, chance in final), Fraction(0))
    holds_on_a_reroll = holds / sum(chance for _, chance in final)
    for row, chance in rows:
        if row and row.again:
            holds += chance * (1 - (1 - holds_on_a_reroll) ** row.again)
    return holds
