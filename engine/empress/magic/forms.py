"""A spell as it is for one cast: in another of its forms, or with what the GM has changed."""

from msgspec.structs import asdict

from engine.core.commands.kinds import Kind
from engine.core.lookup import find
from engine.core.scope import Scope
from engine.empress.content import Spell
from engine.empress.magic.amounts import check_amount, span_at
from engine.empress.magic.vocabulary import Form
from engine.refusal import Illegal

NONE = "none"


class AmountOrNone(Kind[str]):
    """Dice, or an amount by level such as "1d4 per level". The word `none` is read as an empty text."""

    shape = "DICE"

    def value(self, text: str, scope: Scope) -> str:
        return "" if text.lower() == NONE else check_amount(text).dice


class LastsOrNone(Kind[str]):
    """A length of time, which may go by level or be such as "until dawn". `none` is an empty text."""

    shape = "TIME"

    def value(self, text: str, scope: Scope) -> str:
        if text.lower() == NONE:
            return ""
        span_at(text)
        return text.strip()


def form_name(spell: Spell, form: Form) -> str:
    return form.name or f"{spell.name}, reversed"


def in_form(spell: Spell, form: Form) -> Spell:
    """Return one of a spell's other forms as a spell of the same level."""
    inherited = {"name": form_name(spell, form), "range": form.range or spell.range, "area": form.area or spell.area}
    return Spell(level=spell.level, **(asdict(form) | inherited))


def chosen_form(spell: Spell, name: str | None = None, reverse: bool = False) -> Spell:
    """Return the form of a spell that has this name, or its reverse, or else the spell as it is."""
    if not (name or reverse):
        return spell
    if not spell.forms:
        raise Illegal(f"{spell.name} has no reverse, and no other form.")
    forms = [in_form(spell, form) for form in spell.forms]
    if not name:
        return forms[0]
    return find(name, [(form.name, "", form) for form in (spell, *forms)], f"form of {spell.name}")


def with_changes(
    spell: Spell,
    save: str | None = None,
    damage: str | None = None,
    half: bool | None = None,
    lasts: str | None = None,
) -> Spell:
    """Return a spell with what the GM gave in place of its own. What is None stays as it is."""
    if save is not None:
        # A save that the GM names is everyone's, at once and with no modifier.
        plain = spell.but(save_if=None, save_later=False, save_mod=0, save_mod_by_count=())
        spell = plain.but(save=None if save == NONE else save)
    if damage is not None:
        spell = spell.but(damage=damage)
    if half is not None:
        spell = spell.but(half=half)
    if lasts is not None:
        spell = spell.but(lasts=lasts)
    return spell
