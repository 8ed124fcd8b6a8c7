"""What the challenge screen says of who answers, and of a suggested build."""

from typing import TYPE_CHECKING

from textual.content import Content

from engine.astral.content import Rules
from engine.astral.duel.actions import head_start
from engine.astral.state import Wizard
from tui.widgets.paint import KEY, MUTED, short, text

if TYPE_CHECKING:
    from engine.astral.computer.suggesting import Suggestion


def answering_tip(challenger: Wizard, rival: Wizard) -> Content:
    """Say that the wizard who answers has the advantage, and how to swap."""
    if challenger.computer and not rival.computer:
        words = "You will answer, which is an advantage. ", " makes you the challenger."
    else:
        words = "Whoever answers has the advantage. ", f" lets {short(challenger.name, 20)} answer."
    return text((f"  {words[0]}", MUTED), ("s", KEY), (words[1], MUTED))


def riposte_tip(challenger: Wizard, rules: Rules) -> Content:
    """Say what Riposte changes. Its head start makes up for not answering, so neither has the advantage."""
    start = f"{short(challenger.name, 10)} starts at +{head_start(rules)}"
    return text(
        ("  Riposte: ", "bold $secondary"), (f"Confuse and Dodge leave Feint bonuses; {start}.", MUTED)
    )


def outlook(suggestion: "Suggestion", other: Wizard) -> str:
    """Say how often a suggested build wins, and what that figure assumes."""
    wins = f"This wins {suggestion.chance:.0%} of the time"
    if other.computer is None or suggestion.with_slips is None:
        return f"{wins}, assuming the best reply and best play."
    if round(100 * suggestion.with_slips) == round(100 * suggestion.chance):
        return f"{wins} against {short(other.name, 20)}'s own build."
    return f"{wins} against their build, or {suggestion.with_slips:.0%} with their usual slips."
