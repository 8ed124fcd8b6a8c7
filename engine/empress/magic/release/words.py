"""What a spell does, in words, with its amounts worked out for one caster's level."""

from engine.dice.expression import Sum
from engine.empress.content import Spell
from engine.empress.magic.amounts import amount_at, grows, range_at, repeated, span_at
from engine.empress.magic.release.outcomes import damage_dice
from engine.empress.magic.vocabulary import Limits, Outcome, Row, SaveIf, SpellTable, Summons
from engine.tracker.lasting import ByLevel, Lasting
from engine.tracker.lasting_words import describe_lasting
from engine.words import counted, listed


def spell_in_words(spell: Spell, level: int) -> dict[str, str]:
    """Word a spell under the headings Range, Area, Affects, Save, Does and Lasts, and one for each table.

    A heading with nothing to say is left out.
    """
    lines = {
        "Range": range_at(spell.range, level) if spell.range else "",
        "Area": spell.area,
        "Affects": limits_in_words(spell, level),
        "Save": save_in_words(spell),
        "Does": effect_in_words(spell, level),
        "Lasts": duration_in_words(spell, level),
    }
    for table in spell.tables:
        heading = _heading_of(table, level)
        rows = "; ".join(_row_in_words(spell, row, level) for row in table.rows)
        lines[heading] = f"{lines[heading]}; {rows}" if heading in lines else rows
    return {heading: text for heading, text in lines.items() if text}


def effect_in_words(spell: Spell, level: int) -> str:
    """Say what a spell does as it is cast, as in "3d4 damage". Its tables are left out."""
    parts = _deeds(spell, spell, level)
    if spell.splits and spell.damage:
        parts.append("split among its targets")
    if spell.summons:
        parts.append(_summons_in_words(spell.summons, level))
    if spell.gives_hit_points:
        parts.append("gives the caster's own hit points")
    if spell.extends:
        parts.append(f"a spell lasts {spell.extends}% longer")
    if spell.recalls:
        parts.append(f"stores a spell of up to level {spell.recalls} at once")
    if spell.makes_permanent:
        parts.append("a spell lasts for ever")
    if spell.on_caster and (price := _outcome_in_words(spell, spell.on_caster, level)):
        parts.append(f"on the caster: {price}")
    if spell.saved and (deeds := _outcome_in_words(spell, spell.saved, level)):
        parts.append(f"on a passed save: {deeds}")
    return ", ".join(parts)


def duration_in_words(spell: Spell, level: int) -> str:
    if not spell.lasts:
        return ""
    span = span_at(spell.lasts, level)
    if spell.per_level and not grows(spell.lasts) and span.kind == "timed":
        span = span._replace(length=repeated(span.length, level))
    return f"{span}, shared" if spell.splits and span.kind == "timed" else str(span)


def save_in_words(spell: Spell) -> str:
    """Word a spell's own save, as in "Spirit negates, at -2 with 1 target"."""
    if spell.save is None or spell.tends:
        return ""
    parts = [_save_of(spell)]
    for count, modifier in enumerate(spell.save_mod_by_count, 1):
        if modifier:
            parts.append(f"at {modifier:+} with {counted(count, 'target')}")
    if spell.save_if:
        parts.append(f"only {_who_saves(spell.save_if)}")
    if spell.save_later:
        parts.append("made later")
    return ", ".join(parts)


def limits_in_words(spell: Spell, level: int) -> str:
    """Say whom a spell can affect, as in "2d8 hit dice in all, weakest first, not undead"."""
    usual = _limit_phrases(spell.limits, level) if spell.limits else []
    words = ", ".join(usual)
    if spell.alone:
        differing = [phrase for phrase in _limit_phrases(spell.alone, level) if phrase not in usual]
        if spell.limits and spell.limits.hit_dice and not spell.alone.hit_dice:
            differing.append("of any size")
        if differing:
            lone = ", ".join(differing)
            words = f"{words}; or alone, {lone}" if words else f"alone, {lone}"
    return words


def _limit_phrases(limits: Limits, level: int) -> list[str]:
    parts = []
    if limits.count:
        count = amount_at(limits.count, level)
        parts.append(counted(count, "creature") if isinstance(count, int) else f"{count} creatures")
    if limits.pool:
        parts.append(f"{amount_at(limits.pool, level)} {limits.pool_of} in all, weakest first")
    if limits.only:
        parts.append(f"only {listed(limits.only, 'or')}")
    unless = f" unless {listed(limits.any_size, 'or')}" if limits.any_size else ""
    if limits.hit_dice:
        parts.append(f"up to {amount_at(limits.hit_dice, level)} hit dice{unless}")
    if limits.hit_points:
        parts.append(f"up to {amount_at(limits.hit_points, level)} hit points{unless}")
    if limits.immune:
        parts.append(f"not {listed(limits.immune, 'or')}")
    return parts


def _save_of(outcome: Outcome) -> str:
    assert outcome.save
    words = outcome.save.title()
    if outcome.half:
        words += " for half"
    elif outcome.acts:
        words += " negates"
    return f"{words}, at {outcome.save_mod:+}" if outcome.save_mod else words


def _who_saves(rule: SaveIf) -> str:
    cases = []
    if rule.unwilling:
        cases.append("if unwilling")
    if rule.several:
        cases.append("with several targets")
    if rule.kinds:
        cases.append(f"for a {listed(rule.kinds, 'or')}")
    if rule.hit_dice_over is not None:
        cases.append(f"over {rule.hit_dice_over} hit dice")
    if rule.mind_over is not None:
        cases.append(f"with Mind over {rule.mind_over}")
    if rule.mind_under is not None:
        cases.append(f"with Mind under {rule.mind_under}")
    return listed(cases, "or") or "by the GM's word"


def _deeds(spell: Spell, outcome: Outcome, level: int) -> list[str]:
    parts = []
    if outcome.damage:
        dice = damage_dice(spell, outcome, level)
        if isinstance(dice, Sum) and len(set(dice.terms)) == 1:
            dice = repeated(dice.terms[0], len(dice.terms))
        parts.append(f"{dice} damage")
    if outcome.double_against:
        parts.append(f"doubled against {listed(outcome.double_against, 'or')}")
    if outcome.drains:
        parts.append("which heals the caster")
    if outcome.heals:
        parts.append(f"heals {amount_at(outcome.heals, level)}")
    if outcome.kills:
        parts.append("kills")
    parts += [f"takes {points} {ability.title()} for good" for ability, points in outcome.loses.items()]
    parts += [f"{amount_at(amount, level)} {counts}" for counts, amount in outcome.rolls.items()]
    if outcome.condition:
        parts.append(outcome.condition.replace("-", " "))
    if outcome.does:
        parts += describe_lasting(lasting_at_level(outcome.does, level))
    if outcome.cures:
        parts.append(f"ends {listed(outcome.cures)}")
    if outcome.dispels:
        parts.append("ends every spell")
    return parts


def lasting_at_level(does: Lasting, level: int) -> Lasting:
    """Return a lasting effect with its amounts by level written out for one caster, and nothing rolled."""

    def written(amount: ByLevel) -> ByLevel:
        if isinstance(amount, int):
            return amount
        dice = amount_at(amount, level)
        return dice if isinstance(dice, int) else str(dice)

    modifiers = [modifier.but(by=written(modifier.by)) for modifier in does.modifiers]
    return does.but(
        modifiers=tuple(modifiers),
        temp_hp=written(does.temp_hp),
        pool=written(does.pool),
        doubles=written(does.doubles),
    )


def _outcome_in_words(spell: Spell, outcome: Outcome, level: int) -> str:
    parts = [outcome.name, *_deeds(spell, outcome, level)]
    if not any(parts):
        parts = [outcome.about.rstrip(".")]
    if outcome.lasts:
        parts.append(str(span_at(outcome.lasts, level)))
    if outcome.save:
        parts.append(_save_of(outcome))
    return ", ".join(part for part in parts if part)


def _heading_of(table: SpellTable, level: int) -> str:
    if table.by == "every row":
        return "In turn"
    if table.by == "roll":
        return f"By {amount_at(table.roll, level)}" if table.roll else "By a roll"
    rolled = f", on {amount_at(table.roll, level)}" if table.roll else ""
    return f"By {table.by}{rolled}"


def _row_in_words(spell: Spell, row: Row, level: int) -> str:
    fits = [listed(row.kinds, "or")] if row.kinds else []
    if row.up_to is not None:
        fits.append(f"up to {row.up_to}")
    if row.needs:
        fits.append(f"needing {row.needs}")
    does = counted(row.again, "more roll") if row.again else _outcome_in_words(spell, row, level) or "nothing"
    if row.then_roll:
        does += f", then roll {amount_at(row.then_roll, level)}"
    return f"{', '.join(fits)}: {does}" if fits else does


def _summons_in_words(summons: Summons, level: int) -> str:
    words = summons.name or summons.monster.replace("-", " ") or "a creature"
    if summons.count:
        words += f" x{amount_at(summons.count, level)}"
    if summons.pool:
        words += f" ({amount_at(summons.pool, level)} hit dice in all)"
    return f"summons {words}, which may break loose" if summons.contest else f"summons {words}"
