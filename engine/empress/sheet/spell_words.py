"""A spell in words: at length for one caster, in a few letters for their card, and as the book has it."""

from engine.empress.content import Spell
from engine.empress.magic.amounts import amount_at, grows
from engine.empress.magic.forms import form_name
from engine.empress.magic.release.words import (
    effect_in_words,
    lasting_at_level,
    save_in_words,
    spell_in_words,
)
from engine.empress.magic.vocabulary import Outcome
from engine.tracker.lasting_words import describe_lasting
from engine.words import listed


def outcomes_of(spell: Spell) -> list[Outcome]:
    """List the spell itself, and then every row of its tables."""
    return [spell, *(row for table in spell.tables for row in table.rows)]


def is_hostile(spell: Spell) -> bool:
    """Say whether a spell is cast at foes, so that each has a chance to escape it."""
    if spell.tends:
        return False
    if spell.aim == "foe":
        return True
    return bool(spell.damage or (spell.save and not spell.aim))


def left_to_the_gm(spell: Spell) -> str:
    """Say how much of a spell the table cannot work out. It is empty if the table plays it all."""
    if not any(outcome.judged for outcome in outcomes_of(spell)):
        return ""
    played = spell.but(lasts="").acts or spell.tables or spell.summons or spell.tends
    return "the GM judges part of it" if played else "the GM judges its effect"


def details(spell: Spell, level: int) -> dict[str, str]:
    """Word a spell under headings, with what it does first and its amounts worked out for a level."""
    words = spell_in_words(spell, level)
    first = {heading: words[heading] for heading in ("Does", "Save", "Lasts", "Range") if heading in words}
    return first | words


def in_brief(spell: Spell, level: int) -> str:
    """Give the one thing about a spell that fits a card's grid, such as "3d4" or "helpless"."""
    if spell.damage:
        plain = Spell(name=spell.name, level=spell.level, damage=spell.damage, per_level=spell.per_level)
        return effect_in_words(plain, level).removesuffix(" damage")
    if spell.heals:
        return f"heal {amount_at(spell.heals, level)}"
    if spell.regains:
        return f"heal 1/{spell.regains} lost"
    if spell.stabilises:
        return "stabilises"
    if spell.summons:
        return "summons"
    for outcome in outcomes_of(spell):
        if words := _outcome_in_brief(outcome, level):
            return words
    if spell.save and is_hostile(spell):
        return f"{spell.save.title()} save"
    return "GM judges" if spell.judged else ""


def _outcome_in_brief(outcome: Outcome, level: int) -> str:
    if outcome.kills:
        return "kills"
    if outcome.condition:
        return outcome.condition.replace("-", " ")
    if outcome.dispels:
        return "dispels"
    if outcome.cures:
        return "cures"
    if outcome.does is None:
        return ""
    weightiest = next(iter(describe_lasting(lasting_at_level(outcome.does, level))), "")
    without_limits, _, _ = weightiest.partition(" (")
    return without_limits


def book_facts(spell: Spell) -> list[str]:
    """List a spell's numbers for a caster of any level. Its own level is first."""
    parts = [f"level {spell.level}"]
    if spell.range:
        parts.append(f"range {_range_as_written(spell.range)}")
    if save := save_in_words(spell):
        parts.append(f"save: {save}")
    elif is_hostile(spell) and not any(outcome.save for outcome in outcomes_of(spell)):
        parts.append("no save")
    if spell.damage:
        parts.append(f"damage {_as_written(spell, spell.damage)}")
    if spell.heals:
        parts.append(f"heals {spell.heals}")
    if spell.does:
        parts += describe_lasting(spell.does)
    if spell.lasts == "instant":
        parts.append("instant")
    elif spell.lasts:
        parts.append(f"lasts {_as_written(spell, spell.lasts)}")
    if spell.forms:
        parts.append(f"also cast as {listed((form_name(spell, form) for form in spell.forms), 'or')}")
    if judged := left_to_the_gm(spell):
        parts.append(judged)
    return parts


def book_entry(spell: Spell) -> str:
    """Give a spell's range, save and duration, which a short pane must not cut, and then its description."""
    # The description says as much as what lasts, in better words.
    lasting = describe_lasting(spell.does) if spell.does and spell.about else []
    _, *numbers = [fact for fact in book_facts(spell.but(forms=())) if fact not in lasting]
    words = ", ".join(numbers)
    return f"{words[0].upper()}{words[1:]}. {spell.about}".strip() if words else spell.about


def _range_as_written(text: str) -> str:
    """Put the unit after a range's first number, as in "30 ft + 10 per level"."""
    first, _, rest = text.partition(" ")
    if not first.isdigit() or "ft" in rest or "feet" in rest:
        return text
    return f"{first} ft {rest}".strip()


def _as_written(spell: Spell, amount: str) -> str:
    return f"{amount} per level" if spell.per_level and not grows(amount) else amount
