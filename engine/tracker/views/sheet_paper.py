"""A sheet's lines as they are printed."""

from engine.core.check import total
from engine.tracker.views.sheet import AT_THE_TABLE
from engine.tracker.views.sheet_line import Odds, SheetLine, Working
from engine.words import percent


def belongs_on_paper(line: SheetLine) -> bool:
    # The rest are there for what they offer on the screen.
    return line.printed and line.section != AT_THE_TABLE


def explanation_on_one_line(line: SheetLine) -> str:
    rows = line.origin.splitlines()
    rows += [working_in_words(working) for working in line.workings if working.terms or working.dice]
    rows += line.about.splitlines()
    rows += [_odds_in_words(odds) for odds in line.odds() if odds.printed]
    kept = [" ".join(row.split()).rstrip(".") for row in rows if row.strip() not in ("", line.label)]
    return "; ".join(kept)


def working_in_words(working: Working) -> str:
    """Write out a sum, as in "To hit: d6 + Warrior 4" or "4 base, +2 Leather = 6"."""
    if working.dice:
        words = " ".join([working.dice, *(str(term) for term in working.terms if term.value)])
    else:
        base, *modifiers = working.terms
        added = [f"{term.value:+} {term.name}" for term in modifiers if term.value]
        words = ", ".join([f"{base.value} {base.name}", *added])
        if added:
            words += f" = {total(working.terms)}"
    return f"{working.title}: {words}" if working.title else words


def _odds_in_words(odds: Odds) -> str:
    chances = [f"{name} {'?' if chance is None else percent(chance)}" for name, chance in odds.chances]
    return f"{odds.title}: {', '.join(chances)}"
