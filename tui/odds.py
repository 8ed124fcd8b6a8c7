"""The live odds of a command that is still being made."""

from contextlib import suppress

from engine.core.check import Check
from engine.core.commands.parser import verb_of
from engine.core.play import check_for
from engine.refusal import Refusal
from engine.words import percent
from saves.session import Session


def check_of(session: Session, line: str) -> Check | None:
    """None if the command makes no check, would be refused, or has odds that cannot be worked out."""
    with suppress(Refusal):
        if not verb_of(line, session.table, session.context()).only_looks:
            check = check_for(line, session.table, session.context())
            # Odds that cost too much are refused only when they are asked for.
            return check if check and check.chance >= 0 else None
    return None


def odds_of(session: Session, line: str) -> str:
    check = check_of(session, line)
    return f"{percent(check.chance)}: {check}" if check else ""
