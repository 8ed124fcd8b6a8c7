"""A spell as it is for one cast: in another of its forms, or with what the GM has changed."""

from typing import NamedTuple

from msgspec.structs import asdict

from engine.core.commands.kinds import DamageText
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.core.text import MAX_NAME, folded, hyphenated
from engine.empress.content import Spell
from engine.empress.magic.amounts import check_amount, grows, is_plain_amount, span_at
from engine.empress.magic.vocabulary import Form, Row
from engine.refusal import Illegal
from engine.tracker.time.durations import TimeText

NONE = "none"


class AmountOrNone(DamageText):
    """Dice, or an amount by level such as "1d4 per level". The word `none` is read as an empty text."""

    def value(self, text: str, scope: Scope) -> str:
        if text.lower() == NONE:
            return ""
        return super().value(text, scope) if is_plain_amount(text) else check_amount(text).dice


class LastsOrNone(TimeText):
    """A length of time, which may go by level or be such as "until dawn". `none` is an empty text."""

    def value(self, text: str, scope: Scope) -> str:
        if text.lower() == NONE:
            return ""
        span_at(text)
        return text.strip()


def form_name(spell: Spell, form: Form) -> str:
    """Name a form in full. One whose name starts with a small letter goes by the spell's name as well."""
    if form.name[:1].islower():
        return f"{spell.name}, {form.name}"[:MAX_NAME]
    return form.name or f"{spell.name}, reversed"


def in_form(spell: Spell, form: Form) -> Spell:
    """Return one of a spell's other forms as a spell of the same level."""
    whole = form.but(
        name=form_name(spell, form), range=form.range or spell.range, area=form.area or spell.area
    )
    return Spell(level=spell.level, **asdict(whole))


def chosen_form(spell: Spell, name: str | None = None, reverse: bool = False) -> Spell:
    """Return the form of a spell that has this name, or its reverse, or else the spell as it is."""
    if not (name or reverse):
        return spell
    if not spell.forms:
        raise Illegal(f"{spell.name} has no reverse, and no other form.")
    forms = [in_form(spell, form) for form in spell.forms]
    if not name:
        if spell.forms[0].name[:1].islower():
            raise Illegal(f"{spell.name} has no reverse. Choose another form of it with form=.")
        return forms[0]
    candidates = [(spell.name, hyphenated(spell.name), spell)]
    for form, whole in zip(spell.forms, forms, strict=True):
        if folded(name) == folded(whole.name):
            return whole
        own_name = form.name or whole.name
        candidates.append((own_name, hyphenated(own_name), whole))
    return find(name, candidates, f"form of {spell.name}")


class Changes(NamedTuple):
    """What a GM gives in place of a spell's own. What is None stays as it is."""

    save: str | None = None
    damage: str | None = None
    half: bool | None = None
    lasts: str | None = None
    limits: bool = True

    def in_words(self) -> str:
        parts = []
        if self.save is not None:
            parts.append("no save" if self.save == NONE else f"a {self.save.title()} save")
        if self.damage is not None:
            parts.append(f"{self.damage or 'no'} damage")
        if self.half is not None:
            parts.append("a save halves it" if self.half else "a save negates it")
        if self.lasts is not None:
            parts.append(f"lasts {self.lasts}" if self.lasts else "does not last")
        if not self.limits:
            parts.append("no limits on its targets")
        return ", ".join(parts)


def with_changes(spell: Spell, changes: Changes) -> Spell:
    """Return a spell with a GM's changes."""
    if changes.save is not None:
        # A save that the GM names is everyone's, at once and with no modifier.
        plain = spell.but(save_if=None, save_later=False, save_mod=0, save_mod_by_count=())
        spell = plain.but(save=None if changes.save == NONE else changes.save)
    if changes.damage is not None:
        spell = spell.but(damage=changes.damage)
    if changes.half is not None:
        spell = spell.but(half=changes.half)
    if changes.lasts is not None:
        spell = spell.but(lasts=changes.lasts)
    if not changes.limits:
        spell = spell.but(limits=None, alone=None)
    return spell


def for_one_cast(spell: Spell, changes: Changes) -> Spell:
    """Return a spell with changes for one cast. They count as typed, and reach its tables' rows too."""
    if spell.per_level and (changes.damage or changes.lasts):
        spell = with_levels_written_out(spell)
    changed = with_changes(spell, changes)
    if not spell.tables:
        return changed
    tables = tuple(
        table.but(rows=tuple(_changed_row(row, changes) for row in table.rows)) for table in spell.tables
    )
    rows = [row for table in spell.tables for row in table.rows]
    # What only the rows had is changed only in the rows, or it would count twice.
    if not spell.save and any(row.save for row in rows):
        changed = changed.but(save=None)
    if not spell.damage and any(row.damage for row in rows):
        changed = changed.but(damage="")
    if not spell.acts and any(row.lasts for row in rows):
        changed = changed.but(lasts=spell.lasts)
    return changed.but(tables=tables)


def _changed_row(row: Row, changes: Changes) -> Row:
    if row.save and changes.save is not None:
        row = row.but(save=None if changes.save == NONE else changes.save)
    if row.damage and changes.damage is not None:
        row = row.but(damage=changes.damage)
    if row.damage and changes.half is not None:
        row = row.but(half=changes.half)
    if row.lasts and changes.lasts is not None:
        row = row.but(lasts=changes.lasts or "instant")
    return row


def with_levels_written_out(spell: Spell) -> Spell:
    """Return a spell without `per_level`, whose damage and duration say "per level" themselves."""
    damage = spell.damage
    if damage and not grows(damage):
        damage = f"({damage}) per level"
    lasts = spell.lasts
    span = span_at(lasts or "instant")
    if span.kind == "timed" and not grows(lasts):
        length = f"({span.length}) rounds" if span.in_rounds else f"(({span.length})*{span.unit}) seconds"
        lasts = f"{length} per level"
    return spell.but(per_level=False, damage=damage, lasts=lasts)
