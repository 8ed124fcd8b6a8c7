"""The live odds of a command that is still being made."""

from contextlib import suppress
from fractions import Fraction

from textual.content import Content

from engine.core.check import Check
from engine.core.commands.parser import verb_of
from engine.core.play import check_for
from engine.refusal import Refusal
from saves.session import Session
from tui.art.look import Role
from tui.art.parts import meter, whole_percent
from tui.widgets.paint import MUTED, cell, text


def check_of(session: Session, line: str) -> Check | None:
    """The check that a command would make. None if it makes none, or it or its odds would be refused."""
    with suppress(Refusal):
        if verb_of(line, session.table, session.context()).only_looks:
            return None
        check = check_for(line, session.table, session.context())
        # Reading `chance` works the odds out, which is refused if it would cost too much.
        if check and check.chance >= 0:
            return check
    return None


def odds_of(session: Session, line: str) -> str:
    """A command's chance and check in words, or an empty string."""
    check = check_of(session, line)
    return f"{whole_percent(check.chance)}: {check}" if check else ""


def chance_role(chance: Fraction | float) -> Role:
    """The colour of a chance that one hopes for."""
    if chance >= 0.6:
        return "success"
    return "warning" if chance >= 0.3 else "error"


def chance_meter(chance: Fraction | None, width: int) -> Content:
    """A meter `width` columns long, and five more for the chance in figures. None is no roll at all."""
    if chance is None:
        return cell(("-", MUTED), width + 5, right=True)
    figures = cell((whole_percent(chance), "bold"), 5, right=True)
    return text(meter(chance, width, f"${chance_role(chance)}"), figures)
